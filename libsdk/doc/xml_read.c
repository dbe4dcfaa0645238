/* XML. libxml2 judges and decodes the text; a cursor that keeps step with its events finds the spans. */
#include "doc/readers.h"

#include "base/buffer.h"
#include "base/utf8.h"

#include <libxml/parser.h>

#define SPACES " \t\r\n"

typedef struct Level
{
	RiftNode *node;
	RiftBlockBuilder block;
	/* Where the element's text starts in Reader.text. */
	size_t text_start;
	bool is_self_closed;
} Level;

typedef struct Reader
{
	RiftDoc *doc;
	RiftTask *task;
	RiftArena *arena;
	xmlParserCtxt *parser;
	/* Just past the last tag. */
	const char *at, *end;
	/* The text of the open elements, innermost last. */
	RiftBuffer text;
	Level levels[RIFT_MAX_DEPTH + 1];
	size_t depth, node_count;
	size_t fault_count;
	int fault_line;
	/* What libxml2 goes on to report may only follow from an earlier fault. */
	bool is_lost;
} Reader;

/* As libxml2 lays one out. */
typedef struct Attribute
{
	const xmlChar *name, *prefix, *space, *value, *value_end;
} Attribute;

static RiftSpan span_of(const Reader *reader, const char *start, const char *end)
{
	return rift_span_between(&reader->doc->source, start, end);
}

static const char *find(const Reader *reader, const char *at, char c)
{
	const char *found = memchr(at, c, (size_t)(reader->end - at));
	return found ? found : reader->end;
}

static const char *past(const Reader *reader, const char *at, const char *mark)
{
	size_t offset = rift_str_find(rift_str_between(at, reader->end), rift_str(mark));
	return offset == SIZE_MAX ? reader->end : at + offset + strlen(mark);
}

/* Widens the open element's value to cover this text. */
static void note_text(Reader *reader, const char *start, const char *end)
{
	RiftNode *node = reader->levels[reader->depth].node;
	RiftStr text = rift_str_trim(rift_str_between(start, end));
	if (text.size == 0)
		return;
	bool is_first = node->value_span.offset == node->key_span.offset;
	const char *first = is_first ? text.data : reader->doc->source.text.data + node->value_span.offset;
	node->value_span = span_of(reader, first, text.data + text.size);
}

/* The `<` of the next start or end tag. */
static const char *next_tag(Reader *reader)
{
	for (const char *at = reader->at, *tag;;)
	{
		tag = find(reader, at, '<');
		note_text(reader, at, tag);
		if (tag[1] != '?' && tag[1] != '!')
			return tag;
		bool is_comment = tag[1] == '!' && tag[2] == '-';
		at = tag[1] == '?' ? past(reader, tag, "?>")
		     : is_comment  ? past(reader, RIFT_MIN(tag + 4, reader->end), "-->")
		                   : past(reader, tag, "]]>");
		if (is_comment)
			RIFT_PUSH(reader->arena, &reader->doc->comments, span_of(reader, tag, at));
		else if (tag[1] == '!')
			note_text(reader, tag, at);
	}
}

/* Most text is in the file as it is, and needs no copy. */
static RiftStr keep(Reader *reader, RiftStr decoded, const char *written)
{
	RiftStr in_file = rift_str_slice(rift_str_between(written, reader->end), 0, decoded.size);
	return rift_str_equal(in_file, decoded) ? in_file : rift_str_copy(reader->arena, decoded);
}

static RiftNode *new_node(Reader *reader, const xmlChar *name, const char *written)
{
	RiftNode *node = rift_node_new(reader->arena, keep(reader, rift_str((const char *)name), written), (RiftStr){0});
	reader->at = written;
	while ((uint8_t)*reader->at > ' ' && *reader->at != '=' && *reader->at != '/' && *reader->at != '>')
		reader->at++;
	node->key_span = node->value_span = span_of(reader, written, reader->at);
	return node;
}

/* Moves past `name="value"`, and gives the opening quote. */
static const char *skip_attribute(Reader *reader)
{
	const char *quote = reader->at;
	while (*quote && *quote != '"' && *quote != '\'')
		quote++;
	reader->at = *quote ? RIFT_MIN(find(reader, quote + 1, *quote) + 1, reader->end) : quote;
	return quote;
}

/* libxml2 lists namespace declarations apart from attributes. */
static void skip_namespaces(Reader *reader)
{
	for (;; skip_attribute(reader))
	{
		while (*reader->at && (uint8_t)*reader->at <= ' ')
			reader->at++;
		if (*reader->at != 'x' || strncmp(reader->at, "xmlns", 5) != 0 || !strchr(":=" SPACES, reader->at[5]))
			return;
	}
}

/* `_key` stands in for a key that is no XML name, and `_value` is the element's own value. */
static void add_attribute(Reader *reader, Level *level, const Attribute *attribute)
{
	skip_namespaces(reader);
	RiftNode *node = new_node(reader, attribute->name, reader->at), *element = level->node;
	const char *quote = skip_attribute(reader);
	node->value = keep(reader, rift_str_between((const char *)attribute->value, (const char *)attribute->value_end),
	                   RIFT_MIN(quote + 1, reader->end));
	node->value_count = 1;
	node->value_span = span_of(reader, quote, reader->at);
	node->end = node->value_span.offset + node->value_span.length;
	if (attribute->prefix)
		return;
	if (rift_str_is(node->key, "_key"))
	{
		element->key = node->value;
		element->value_span = element->value_count ? element->value_span : node->value_span;
		element->key_span = node->value_span;
	}
	else if (rift_str_is(node->key, "_value"))
	{
		element->value = node->value;
		element->value_span = node->value_span;
		element->value_count = 1;
	}
	else
		rift_block_add(&level->block, node);
}

static void stop(Reader *reader)
{
	reader->doc->is_unread = reader->is_lost = true;
	xmlStopParser(reader->parser);
}

static void on_start(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *space, int space_count,
                     const xmlChar **spaces, int attribute_count, int defaulted_count, const xmlChar **attributes)
{
	(void)prefix, (void)space, (void)space_count, (void)spaces, (void)defaulted_count;
	Reader *reader = context;
	RiftNode *node = new_node(reader, name, RIFT_MIN(next_tag(reader) + 1, reader->end));
	reader->node_count += 1 + (size_t)attribute_count;
	if (reader->depth == RIFT_MAX_DEPTH || reader->node_count > RIFT_MAX_NODES)
	{
		rift_doc_too_large(reader->doc, reader->task, node->key_span, reader->node_count);
		stop(reader);
		return;
	}
	rift_block_add(&reader->levels[reader->depth].block, node);
	Level *level = &reader->levels[++reader->depth];
	*level = (Level){.node = node, .block = {&node->child}, .text_start = reader->text.size};
	for (int i = 0; i < attribute_count; i++, attributes += 5)
		add_attribute(reader, level,
		              &(Attribute){attributes[0], attributes[1], attributes[2], attributes[3], attributes[4]});
	skip_namespaces(reader);
	level->is_self_closed = *reader->at == '/';
	reader->at = RIFT_MIN(reader->at + 1 + level->is_self_closed, reader->end);
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *space)
{
	(void)name, (void)prefix, (void)space;
	Reader *reader = context;
	const Level *level = &reader->levels[reader->depth];
	RiftNode *node = level->node;
	if (!level->is_self_closed)
		reader->at = RIFT_MIN(find(reader, next_tag(reader), '>') + 1, reader->end);
	if (reader->text.size > level->text_start)
	{
		RiftStr text = rift_str_trim(rift_str_slice(rift_buffer_text(&reader->text), level->text_start, SIZE_MAX));
		node->value = keep(reader, text, reader->doc->source.text.data + node->value_span.offset);
		node->value_count = 1;
	}
	node->has_block = node->child != NULL;
	node->end = span_of(reader, reader->at, reader->at).offset;
	reader->text.size = level->text_start;
	reader->depth--;
}

static void on_text(void *context, const xmlChar *characters, int size)
{
	Reader *reader = context;
	RiftStr text = {(const char *)characters, (size_t)size};
	if (reader->text.size > reader->levels[reader->depth].text_start || rift_str_trim(text).size)
		rift_append_str(&reader->text, text);
}

static void report(Reader *reader, const char *at, RiftStr message, const char *help)
{
	RiftDiagnostic *fault = rift_doc_fault(reader->doc, reader->task, RIFT_DIAG_XML_SYNTAX,
	                                       span_of(reader, at, at + (at < reader->end)), "%.*s", RIFT_STR_ARG(message));
	if (help)
		rift_help(reader->task, fault, "%s", help);
}

static void on_doctype(void *context, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
	(void)name, (void)public_id, (void)system_id;
	Reader *reader = context;
	report(reader, past(reader, reader->at, "<!DOCTYPE") - 1, RIFT_STR("riftmod reads no DOCTYPE"),
	       "remove it, and write out any entity that it defines");
	stop(reader);
}

static const char *usual_cause(int code, const char *at)
{
	if (rift_curly_quote_size(at))
		return "this quote is a typographic one: type a plain `\"` at each end";
	switch (code)
	{
	case XML_ERR_LT_IN_ATTRIBUTE:
		return "write `&lt;` for `<`, or add the quote that ends the attribute before";
	case XML_ERR_NAME_REQUIRED:
	case XML_ERR_ENTITYREF_SEMICOL_MISSING:
	case XML_ERR_UNDECLARED_ENTITY:
		return "in text, write `&amp;` for `&` and `&lt;` for `<`";
	case XML_ERR_ATTRIBUTE_NOT_STARTED:
	case XML_ERR_ATTRIBUTE_WITHOUT_VALUE:
		return "write `name=\"value\"`";
	case XML_ERR_TAG_NAME_MISMATCH:
	case XML_ERR_TAG_NOT_FINISHED:
		return "end every element with `</Name>`, or its start tag with `/>`";
	case XML_ERR_DOCUMENT_END:
		return "XML has one outer element: put several between `<riftmod>` and `</riftmod>`";
	case XML_ERR_RESERVED_XML_NAME:
		return "nothing may stand before `<?xml`, not even an empty line";
	default:
		return NULL;
	}
}

/* libxml2 counts lines and characters from 1. */
static const char *locate(const Reader *reader, const xmlError *error)
{
	RiftStr rest = reader->doc->source.text;
	for (int line = 1; line < error->line; line++)
		rest = rift_str_between(past(reader, rest.data, "\n"), reader->end);
	for (int column = 1; column < error->int2 && rest.size && *rest.data != '\n'; column++)
		rift_utf8_next(&rest);
	return rest.data;
}

static void report_error(Reader *reader, const xmlError *error)
{
	RiftSource *source = &reader->doc->source;
	bool is_about_bytes = error->code == XML_ERR_INVALID_CHAR || error->code == XML_ERR_INVALID_ENCODING;
	if (is_about_bytes && rift_report_not_utf8(source, span_of(reader, source->text.data, reader->end), reader->task))
		return;
	const char *at = locate(reader, error);
	RiftStr lines = rift_str(error->message), message = RIFT_STR("this is not well-formed XML");
	rift_str_split(&lines, '\n', &message);
	size_t function_size = rift_str_find(message, RIFT_STR(": "));
	if (function_size != SIZE_MAX && rift_str_starts_with(message, RIFT_STR("xml")))
		message = rift_str_slice(message, function_size + 2, message.size);
	report(reader, at, message, usual_cause(error->code, at));
}

static bool leaves_tags_whole(const xmlError *error)
{
	return error->code == XML_ERR_ENTITYREF_SEMICOL_MISSING || error->code == XML_ERR_UNDECLARED_ENTITY ||
	       error->code == XML_ERR_ATTRIBUTE_REDEFINED ||
	       (error->code == XML_ERR_NAME_REQUIRED && strstr(error->message, "EntityRef"));
}

#if LIBXML_VERSION >= 21200
static void on_error(void *context, const xmlError *error)
#else
static void on_error(void *context, xmlError *error)
#endif
{
	Reader *reader = context;
	if (error->level != XML_ERR_FATAL || reader->is_lost)
		return;
	if (!reader->fault_count || error->line != reader->fault_line)
		report_error(reader, error);
	reader->doc->is_unread = true;
	reader->fault_line = error->line;
	reader->is_lost = ++reader->fault_count == RIFT_MAX_SYNTAX_FAULTS || !leaves_tags_whole(error);
}

static int feed(void *context, char *buffer, int size)
{
	RiftStr *rest = context, part = rift_str_slice(*rest, 0, (size_t)size);
	memcpy(buffer, part.data, part.size);
	*rest = rift_str_slice(*rest, part.size, rest->size);
	return (int)part.size;
}

/* Left alone, libxml2 prints bytes that it cannot convert, and then fails in the usual way as well. */
static void stay_silent(void *context, const char *format, ...)
{
	(void)context;
	(void)format;
}

void rift_read_xml(RiftDoc *doc, RiftTask *task)
{
	RiftStr text = doc->source.text, unfed = text;
	Reader reader = {.doc = doc,
	                 .task = task,
	                 .arena = doc->source.arena,
	                 .at = text.data,
	                 .end = text.data + text.size,
	                 .text = {.arena = doc->source.arena},
	                 .levels = {{.node = &doc->root, .block = {&doc->root.child}}}};
	/* With no handler to declare an entity, only the five built-in ones exist to be replaced. */
	xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
	                         .internalSubset = on_doctype,
	                         .startElementNs = on_start,
	                         .endElementNs = on_end,
	                         .characters = on_text,
	                         .ignorableWhitespace = on_text,
	                         .cdataBlock = on_text,
	                         .serror = on_error};
	xmlInitParser();
	xmlSetGenericErrorFunc(NULL, stay_silent);
	reader.parser = xmlCreateIOParserCtxt(&handler, &reader, feed, NULL, &unfed, XML_CHAR_ENCODING_NONE);
	if (!reader.parser)
		rift_out_of_memory();
	/* Editors change a file's encoding and leave its declaration, so that counts only where the text is not UTF-8. */
	bool is_utf8 = rift_utf8_valid_size(text) == text.size;
	xmlCtxtUseOptions(reader.parser, XML_PARSE_NONET | XML_PARSE_NOENT | (is_utf8 ? XML_PARSE_IGNORE_ENC : 0));
	bool has_failed = xmlParseDocument(reader.parser) != 0;
	xmlFreeParserCtxt(reader.parser);
	if (has_failed && !doc->is_unread)
		report_error(&reader, &(xmlError){.code = XML_ERR_INVALID_ENCODING});
	doc->is_unread |= has_failed;
	if (doc->root.child && rift_str_is(doc->root.child->key, "riftmod"))
		doc->root.child = doc->root.child->child;
}
