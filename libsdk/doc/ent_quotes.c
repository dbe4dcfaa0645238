/* A line whose quotes are wrong: what its author meant, and how to mend it. */
#include "doc/ent_scan.h"

#include "base/buffer.h"

/* A value that someone wrapped is looked for this far down. */
#define WRAPPED_LINES 4

static size_t quote_size(const char *at)
{
	return *at == '"' ? 1 : rift_curly_quote_size(at);
}

static size_t count_quotes(RiftStr text)
{
	size_t count = 0;
	for (size_t i = 0; i < text.size; i++)
		count += quote_size(text.data + i) != 0;
	return count;
}

static size_t last_quote_size(RiftStr text)
{
	if (text.size >= 3 && rift_curly_quote_size(text.data + text.size - 3))
		return 3;
	return text.size && text.data[text.size - 1] == '"';
}

static RiftStr without_outer_quotes(RiftStr text)
{
	while (text.size && quote_size(text.data))
		text = rift_str_slice(text, quote_size(text.data), text.size);
	while (last_quote_size(text))
		text.size -= last_quote_size(text);
	return text;
}

static const char *trim_end(const char *start, const char *end)
{
	while (end > start + 1 && rift_ent_is_blank(end[-1]))
		end--;
	return end;
}

static bool stands_apart(const char *at)
{
	return rift_ent_is_blank(at[-1]) || at[-1] == '"';
}

/* The line from `start`, less a comment and braces at its end: a quote that is not closed would swallow them. */
static RiftStr node_text(const char *start)
{
	const char *end = start + 1;
	while (*end && *end != '\n' && !(end[0] == '/' && end[1] == '/' && end[-1] != ':'))
		end++;
	end = trim_end(start, end);
	while (end > start + 1 && (end[-1] == '{' || end[-1] == '}') && stands_apart(end - 1))
		end = trim_end(start, end - 1);
	return rift_str_between(start, end);
}

static RiftStr key_text(RiftStr line)
{
	const char *close = *line.data == '"' ? memchr(line.data + 1, '"', line.size - 1) : NULL;
	size_t size = close && !rift_ent_is_blank(close[-1]) ? (size_t)(close - line.data) : 1;
	while (size < line.size && !rift_ent_is_blank(line.data[size]))
		size++;
	return rift_str_slice(line, 0, size);
}

/* Where a value that is left open at `at` is closed on a later line, or NULL. */
static const char *wrapped_end(const char *at)
{
	for (int lines = 0; *at && lines <= WRAPPED_LINES && !strchr("{}\"", *at); at++)
		lines += *at == '\n';
	return *at == '"' && !rift_ent_is_blank(at[-1]) && at[-1] != ':' && strchr("\r\n", at[1]) ? at + 1 : NULL;
}

static const char *describe(RiftStr faulty, const char **help)
{
	bool is_lone = count_quotes(faulty) == 1;
	if (is_lone && *faulty.data == '"')
	{
		*help = "add `\"` at its end";
		return "this quote is never closed";
	}
	if (is_lone && last_quote_size(faulty))
	{
		*help = "add `\"` at its start";
		return "this ends in a quote that was never opened";
	}
	*help = "write one `\"` at each end, and none between";
	return "there is one quote too many or too few here";
}

static void report(RiftEntScanner *scanner, RiftStr faulty)
{
	RiftDoc *doc = scanner->doc;
	RiftSpan span = rift_span_between(&doc->source, faulty.data, faulty.data + faulty.size);
	bool is_curly = rift_curly_quote_size(faulty.data) || last_quote_size(faulty) == 3;
	const char *help = "type a plain `\"` at each end";
	const char *message = is_curly ? "these quotes are typographic ones" : describe(faulty, &help);
	RiftDiagnostic *fault = rift_doc_fault(
	    doc, scanner->task, is_curly ? RIFT_DIAG_CURLY_QUOTE : RIFT_DIAG_UNPAIRED_QUOTE, span, "%s", message);
	RiftStr inner = without_outer_quotes(faulty);
	bool is_wrapped = memchr(faulty.data, '\n', faulty.size);
	rift_help(scanner->task, fault, "%s", is_wrapped ? "a quoted value must stay on one line" : help);
	if (!is_wrapped && count_quotes(inner) == 0 && rift_str_trim(inner).size == inner.size)
		rift_offer_fix(scanner->task, fault, span, rift_format(doc->source.arena, "\"%.*s\"", RIFT_STR_ARG(inner)));
}

/* Joins the words of a value such as `name : "parent`, and gives the one whose quotes do not pair up. */
static RiftStr take_words(RiftArena *arena, RiftStr value, RiftNode *node)
{
	RiftBuffer joined = {.arena = arena};
	RiftStr faulty = value;
	size_t count = 0;
	for (size_t start = 0, end = 0; start < value.size; start = ++end)
	{
		while (end < value.size && !rift_ent_is_blank(value.data[end]))
			end++;
		RiftStr word = rift_str_slice(value, start, end);
		if (word.size && count++)
			rift_append_char(&joined, ' ');
		rift_append_str(&joined, without_outer_quotes(word));
		faulty = count_quotes(word) % 2 ? word : faulty;
	}
	node->value = rift_buffer_text(&joined);
	node->value_count = (uint8_t)RIFT_MIN(count, RIFT_MAX_VALUE_COUNT);
	return faulty;
}

static RiftStr take_value(RiftEntScanner *scanner, RiftStr value, RiftNode *node)
{
	const char *start = value.data, *end = value.data + value.size;
	RiftValueType type = rift_ent_take_type(&start);
	start = RIFT_MIN(start, end);
	const char *wrapped = *start == '"' && count_quotes(value) == 1 ? wrapped_end(end) : NULL;
	end = wrapped ? wrapped : end;
	node->type = type & 3;
	node->value_count = 1;
	node->value = rift_str_trim(without_outer_quotes(rift_str_between(start, end)));
	node->value_span = rift_span_between(&scanner->doc->source, value.data, end);
	RiftStr written = rift_str_between(start, end);
	bool is_header = scanner->doc->syntax == RIFT_SYNTAX_OGRE && (*start == '*' || memchr(start, ':', written.size));
	bool has_words = is_header || (*start != '"' && count_quotes(node->value));
	return has_words ? take_words(scanner->doc->source.arena, written, node) : written;
}

void rift_ent_mend_quotes(RiftEntScanner *scanner, RiftNode *node)
{
	const RiftSource *source = &scanner->doc->source;
	RiftStr line = node_text(scanner->item), key = key_text(line);
	RiftStr value = rift_str_trim(rift_str_slice(line, key.size, line.size));
	*node = (RiftNode){.key = without_outer_quotes(key), .arm = scanner->arm, .is_damaged = true};
	node->key_span = node->value_span = rift_span_between(source, key.data, key.data + key.size);
	if (value.size)
		value = take_value(scanner, value, node);
	node->end = node->value_span.offset + node->value_span.length;
	scanner->at = source->text.data + node->end;
	bool is_in_key = value.size == 0 || count_quotes(key) % 2 || rift_curly_quote_size(key.data);
	if (scanner->task)
		report(scanner, is_in_key ? key : value);
}
