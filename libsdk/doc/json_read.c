/* JSON, with each value's span and a number's own digits. cJSON judges and decodes any value that is not plain. */
#include "base/file.h"
#include "doc/json_faults.h"

#include <cjson/cJSON.h>

#define NUMBER_CHARACTERS "0123456789+-.eE"

typedef struct Reader
{
	RiftDoc *doc;
	RiftTask *task;
	RiftArena *arena;
	const char *at, *end, *fault;
	size_t depth, node_count;
} Reader;

/* Where a value goes. With no key, it must hold keys of its own. */
typedef struct Target
{
	RiftNode *parent;
	RiftBlockBuilder *block;
	const RiftToken *key;
} Target;

static void read_value(Reader *reader, Target target);

static char skip_spaces(Reader *reader)
{
	const char *at = reader->at;
	while ((uint8_t)*at <= ' ' && at < reader->end)
		at++;
	reader->at = at;
	return *at;
}

static void fail(Reader *reader, const char *at)
{
	if (!reader->doc->is_unread)
		reader->fault = at;
	reader->doc->is_unread = true;
}

static bool take(Reader *reader, char punctuation)
{
	bool is_there = skip_spaces(reader) == punctuation;
	reader->at += is_there;
	return is_there;
}

static bool expect(Reader *reader, char punctuation)
{
	if (!take(reader, punctuation))
		fail(reader, reader->at);
	return !reader->doc->is_unread;
}

/* Takes the string or number at the reader's place. NULL after a fault. */
static cJSON *parse(Reader *reader)
{
	const char *end;
	cJSON *json = cJSON_ParseWithLengthOpts(reader->at, (size_t)(reader->end - reader->at), &end, false);
	if (json)
		reader->at = end;
	else
		fail(reader, reader->at);
	return json;
}

static RiftStr decode_string(Reader *reader)
{
	const char *open = reader->at;
	cJSON *json = parse(reader);
	RiftStr text = rift_str_copy(reader->arena, rift_str(cJSON_GetStringValue(json)));
	cJSON_Delete(json);
	if (memchr(open, '\n', (size_t)(reader->at - open)) || rift_json_is_windows_path(text))
		fail(reader, open);
	return text;
}

static RiftStr take_string(Reader *reader)
{
	const char *start = reader->at + 1, *end = start + strcspn(start, "\"\\\n");
	if (*end != '"')
		return decode_string(reader);
	reader->at = end + 1;
	return rift_str_between(start, end);
}

static RiftStr take_number(Reader *reader)
{
	RiftStr text = {reader->at, strspn(reader->at, NUMBER_CHARACTERS)};
	if (rift_parse_number(text, &(double){0}))
		reader->at += text.size;
	else
		cJSON_Delete(parse(reader));
	/* cJSON stops where a number does, and would leave the rest of `1.2.3` to us. */
	if (reader->at != text.data + text.size)
		fail(reader, text.data);
	return text;
}

static RiftStr take_word(Reader *reader)
{
	RiftStr word = *reader->at == 't' ? RIFT_STR("true") : *reader->at == 'f' ? RIFT_STR("false") : RIFT_STR("null");
	if (!rift_str_starts_with(rift_str_between(reader->at, reader->end), word))
	{
		fail(reader, reader->at);
		return (RiftStr){0};
	}
	reader->at += word.size;
	return rift_str_between(reader->at - word.size, reader->at);
}

static RiftToken take_scalar(Reader *reader)
{
	const char *start = reader->at;
	RiftStr text = *start == '"'                            ? take_string(reader)
	               : *start == '-' || rift_is_digit(*start) ? take_number(reader)
	                                                        : take_word(reader);
	return (RiftToken){text, rift_span_between(&reader->doc->source, start, reader->at)};
}

static RiftToken take_key(Reader *reader)
{
	if (skip_spaces(reader) == '"')
		return take_scalar(reader);
	fail(reader, reader->at);
	return (RiftToken){0};
}

static RiftNode *add_node(Reader *reader, Target target)
{
	RiftNode *node = rift_node_new(reader->arena, target.key->text, (RiftStr){0});
	node->key_span = node->value_span = target.key->span;
	if (++reader->node_count == RIFT_MAX_NODES + 1)
		rift_doc_too_large(reader->doc, reader->task, node->key_span, reader->node_count);
	return rift_block_add(target.block, node);
}

static void end_node(const Reader *reader, RiftNode *node)
{
	node->end = (uint32_t)(reader->at - reader->doc->source.text.data);
}

/* `$value` is the value of the object's own key. The other special members are for editors and people. */
static void read_member(Reader *reader, Target target)
{
	RiftStr key = target.key->text;
	bool is_special = key.size && (key.data[0] == '$' || key.data[0] == '/');
	bool is_value = is_special && rift_str_is(key, "$value");
	if (!is_value &&
	    !(is_special && (rift_str_is(key, "$schema") || rift_str_is(key, "$comment") || rift_str_is(key, "//"))))
	{
		read_value(reader, target);
		return;
	}
	RiftNode holder = {0}, *parent = target.parent;
	read_value(reader, (Target){&holder, &(RiftBlockBuilder){&holder.child}, target.key});
	if (is_value && holder.child)
	{
		parent->value = holder.child->value;
		parent->value_span = holder.child->value_span;
		parent->value_count = holder.child->value_count;
	}
}

static void read_object(Reader *reader, Target target)
{
	RiftNode *node = target.key ? add_node(reader, target) : target.parent;
	RiftBlockBuilder own = {&node->child}, *block = target.key ? &own : target.block;
	node->has_block = true;
	for (bool is_first = true; !take(reader, '}') && (is_first || expect(reader, ',')); is_first = false)
	{
		RiftToken key = take_key(reader);
		if (!expect(reader, ':'))
			return;
		read_member(reader, (Target){node, block, &key});
	}
	end_node(reader, node);
}

static bool holds_only_numbers(const char *at)
{
	at += strspn(at, " \t\r\n");
	return *at != ']' && at[strspn(at, NUMBER_CHARACTERS ", \t\r\n")] == ']';
}

static void read_entries(Reader *reader, Target target)
{
	for (bool is_first = true; !take(reader, ']') && (is_first || expect(reader, ',')); is_first = false)
	{
		/* Each entry is known by its own place, not by the key that all of them share. */
		skip_spaces(reader);
		RiftToken key = {target.key ? target.key->text : (RiftStr){0},
		                 rift_span_between(&reader->doc->source, reader->at, reader->at + 1)};
		bool is_own_place = target.key && !is_first && *reader->at == '{';
		read_value(reader, (Target){target.parent, target.block, is_own_place ? &key : target.key});
	}
}

static void read_vector(Reader *reader, Target target)
{
	const char *start = reader->at - 1;
	RiftNode holder = {0}, *node = add_node(reader, target);
	read_entries(reader, (Target){&holder, &(RiftBlockBuilder){&holder.child}, target.key});
	char *joined = rift_alloc_raw(reader->arena, (size_t)(reader->at - start), 1);
	size_t size = 0, count = 0;
	for (const RiftNode *number = holder.child; number; number = number->next, count++)
	{
		if (count)
			joined[size++] = ' ';
		memcpy(joined + size, number->value.data, number->value.size);
		size += number->value.size;
	}
	node->value = (RiftStr){joined, size};
	node->value_count = (uint8_t)RIFT_MIN(count, RIFT_MAX_VALUE_COUNT);
	node->value_span = rift_span_between(&reader->doc->source, start, reader->at);
	end_node(reader, node);
}

static void read_container(Reader *reader, Target target)
{
	const char *start = reader->at++;
	if (++reader->depth > RIFT_MAX_DEPTH)
		rift_doc_too_large(reader->doc, reader->task, rift_span_between(&reader->doc->source, start, reader->at), 0);
	else if (*start == '{')
		read_object(reader, target);
	else if (target.key && holds_only_numbers(reader->at))
		read_vector(reader, target);
	else
		read_entries(reader, target);
	reader->depth--;
}

static void read_scalar(Reader *reader, Target target)
{
	bool is_null = *reader->at == 'n';
	RiftToken value = take_scalar(reader);
	if (reader->doc->is_unread)
		return;
	if (!target.key)
	{
		rift_doc_fault(reader->doc, reader->task, RIFT_DIAG_JSON_SYNTAX, value.span,
		               "the file must hold an object, `{ }`, or a list of objects");
		reader->doc->is_unread = true;
		return;
	}
	RiftNode *node = add_node(reader, target);
	if (!is_null)
	{
		node->value = value.text;
		node->value_span = value.span;
		node->value_count = 1;
	}
	end_node(reader, node);
}

static void read_value(Reader *reader, Target target)
{
	char first = skip_spaces(reader);
	if (first == '{' || first == '[')
		read_container(reader, target);
	else
		read_scalar(reader, target);
}

/* Gives the offset of the first fault, which is yet to be reported, or SIZE_MAX. */
static size_t read_text(RiftDoc *doc, RiftTask *task)
{
	RiftStr text = doc->source.text;
	Reader reader = {
	    .doc = doc, .task = task, .arena = doc->source.arena, .at = text.data, .end = text.data + text.size};
	read_value(&reader, (Target){&doc->root, &(RiftBlockBuilder){&doc->root.child}, NULL});
	skip_spaces(&reader);
	if (reader.at != reader.end)
		fail(&reader, reader.at);
	return reader.fault ? (size_t)(reader.fault - text.data) : SIZE_MAX;
}

/* Reading stops at a fault, so each is mended in a copy of the text, and that is read again. */
static void report_faults(RiftDoc *doc, size_t fault, RiftTask *task)
{
	RiftStr text = doc->source.text;
	char *mended = rift_alloc_copy(doc->source.arena, text.data, text.size + RIFT_READ_PADDING, 1);
	for (size_t count = 1; rift_report_json_fault(doc, mended, fault, task) && count < RIFT_MAX_SYNTAX_FAULTS; count++)
	{
		RiftTask unheard = {.jobs = 1};
		size_t next = read_text(&(RiftDoc){.source = {.text = {mended, text.size}, .arena = &unheard.arena}}, &unheard);
		rift_task_free(&unheard);
		if (next == SIZE_MAX || next <= fault)
			return;
		fault = next;
	}
}

void rift_read_json(RiftDoc *doc, RiftTask *task)
{
	doc->is_unread = rift_report_not_utf8(&doc->source, (RiftSpan){0, (uint32_t)doc->source.text.size}, task) != NULL;
	size_t fault = doc->is_unread ? SIZE_MAX : read_text(doc, task);
	if (fault != SIZE_MAX)
		report_faults(doc, fault, task);
}
