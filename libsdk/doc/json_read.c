/* JSON. cJSON judges and decodes the text; a walk beside its tree finds each value's span, and a number's own digits.
 */
#include "base/file.h"
#include "doc/json_faults.h"

#include <cjson/cJSON.h>

/* cJSON's tree is many times its text, so an object or array larger than this is handed to it an entry at a time. */
#define PIECE_SIZE ((size_t)32 << 10)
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

/* `json` is the value at the reader's place, or NULL if cJSON has not seen it yet. */
static void read_value(Reader *reader, const cJSON *json, Target target);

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

static cJSON *parse(const Reader *reader, size_t most)
{
	/* cJSON would pass over a byte order mark. */
	return *reader->at == '\xEF'
	           ? NULL
	           : cJSON_ParseWithLength(reader->at, RIFT_MIN((size_t)(reader->end - reader->at), most));
}

/* NULL after a fault, and for a container that is too large or whose fault is yet to be found. */
static cJSON *parse_piece(Reader *reader)
{
	char first = *reader->at;
	if (first == '{' || first == '[')
	{
		bool is_likely_large = (first == '[' || reader->depth == 0) && (size_t)(reader->end - reader->at) > PIECE_SIZE;
		return is_likely_large ? NULL : parse(reader, PIECE_SIZE);
	}
	cJSON *json = parse(reader, SIZE_MAX);
	/* cJSON stops where a number does, and would leave the rest of `1.2.3` to us. */
	if (!json || (cJSON_IsNumber(json) &&
	              !rift_parse_number((RiftStr){reader->at, strspn(reader->at, NUMBER_CHARACTERS)}, &(double){0})))
		fail(reader, reader->at);
	return json;
}

static RiftStr take_string(Reader *reader, const char *decoded)
{
	const char *open = reader->at, *at = open + 1 + strcspn(open + 1, "\"\\\n");
	bool is_plain = *at == '"';
	for (; *at != '"'; at += 1 + (*at == '\\'))
		if (*at == '\n')
			fail(reader, open);
	reader->at = at + 1;
	if (!is_plain && rift_json_is_windows_path(rift_str(decoded)))
		fail(reader, open);
	return is_plain ? rift_str_between(open + 1, at) : rift_str_copy(reader->arena, rift_str(decoded));
}

static RiftToken take_scalar(Reader *reader, const char *decoded)
{
	const char *start = reader->at;
	if (*start != '"')
		reader->at += *start == 'f'  ? strlen("false")
		              : *start > '9' ? strlen("true")
		                             : strspn(start, NUMBER_CHARACTERS);
	RiftStr text = *start == '"' ? take_string(reader, decoded) : rift_str_between(start, reader->at);
	return (RiftToken){text, rift_span_between(&reader->doc->source, start, reader->at)};
}

static RiftToken take_key(Reader *reader, const cJSON *member)
{
	cJSON *piece = NULL;
	if (skip_spaces(reader) != '"')
		fail(reader, reader->at);
	else if (!member)
		piece = parse_piece(reader);
	if (!member && !piece)
		return (RiftToken){0};
	RiftToken key = take_scalar(reader, member ? member->string : piece->valuestring);
	cJSON_Delete(piece);
	return key;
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
static void read_member(Reader *reader, const cJSON *member, Target target)
{
	RiftStr key = target.key->text;
	bool is_special = key.size && (key.data[0] == '$' || key.data[0] == '/');
	bool is_value = is_special && rift_str_is(key, "$value");
	if (!is_value &&
	    !(is_special && (rift_str_is(key, "$schema") || rift_str_is(key, "$comment") || rift_str_is(key, "//"))))
	{
		read_value(reader, member, target);
		return;
	}
	RiftNode holder = {0}, *parent = target.parent;
	read_value(reader, member, (Target){&holder, &(RiftBlockBuilder){&holder.child}, target.key});
	if (is_value && holder.child)
	{
		parent->value = holder.child->value;
		parent->value_span = holder.child->value_span;
		parent->value_count = holder.child->value_count;
	}
}

static void read_object(Reader *reader, const cJSON *json, Target target)
{
	RiftNode *node = target.key ? add_node(reader, target) : target.parent;
	RiftBlockBuilder own = {&node->child}, *block = target.key ? &own : target.block;
	node->has_block = true;
	const cJSON *member = json ? json->child : NULL;
	for (bool is_first = true; !take(reader, '}') && (is_first || expect(reader, ',')); is_first = false)
	{
		RiftToken key = take_key(reader, member);
		if (!expect(reader, ':'))
			return;
		read_member(reader, member, (Target){node, block, &key});
		member = member ? member->next : NULL;
	}
	end_node(reader, node);
}

static bool holds_only_numbers(const char *at)
{
	at += strspn(at, " \t\r\n");
	return *at != ']' && at[strspn(at, NUMBER_CHARACTERS ", \t\r\n")] == ']';
}

static void read_entries(Reader *reader, const cJSON *json, Target target)
{
	const cJSON *entry = json ? json->child : NULL;
	for (bool is_first = true; !take(reader, ']') && (is_first || expect(reader, ',')); is_first = false)
	{
		/* Each entry is known by its own place, not by the key that all of them share. */
		skip_spaces(reader);
		RiftToken key = {target.key ? target.key->text : (RiftStr){0},
		                 rift_span_between(&reader->doc->source, reader->at, reader->at + 1)};
		bool is_own_place = target.key && !is_first && *reader->at == '{';
		read_value(reader, entry, (Target){target.parent, target.block, is_own_place ? &key : target.key});
		entry = entry ? entry->next : NULL;
	}
}

static void read_vector(Reader *reader, const cJSON *json, Target target)
{
	const char *start = reader->at - 1;
	RiftNode holder = {0}, *node = add_node(reader, target);
	read_entries(reader, json, (Target){&holder, &(RiftBlockBuilder){&holder.child}, target.key});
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

static void read_container(Reader *reader, const cJSON *json, Target target)
{
	const char *start = reader->at++;
	if (++reader->depth > RIFT_MAX_DEPTH)
		rift_doc_too_large(reader->doc, reader->task, rift_span_between(&reader->doc->source, start, reader->at), 0);
	else if (*start == '{')
		read_object(reader, json, target);
	else if (target.key && holds_only_numbers(reader->at))
		read_vector(reader, json, target);
	else
		read_entries(reader, json, target);
	reader->depth--;
}

static void read_scalar(Reader *reader, const cJSON *json, Target target)
{
	RiftToken value = take_scalar(reader, json->valuestring);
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
	if (!cJSON_IsNull(json))
	{
		node->value = value.text;
		node->value_span = value.span;
		node->value_count = 1;
	}
	end_node(reader, node);
}

static void read_value(Reader *reader, const cJSON *json, Target target)
{
	char first = skip_spaces(reader);
	cJSON *piece = json ? NULL : parse_piece(reader);
	json = json ? json : piece;
	if (first == '{' || first == '[')
		read_container(reader, json, target);
	else if (json)
		read_scalar(reader, json, target);
	cJSON_Delete(piece);
}

/* Gives the offset of the first fault, which is yet to be reported, or SIZE_MAX. */
static size_t read_text(RiftDoc *doc, RiftTask *task)
{
	RiftStr text = doc->source.text;
	Reader reader = {
	    .doc = doc, .task = task, .arena = doc->source.arena, .at = text.data, .end = text.data + text.size};
	read_value(&reader, NULL, (Target){&doc->root, &(RiftBlockBuilder){&doc->root.child}, NULL});
	skip_spaces(&reader);
	if (reader.at != reader.end)
		fail(&reader, reader.at);
	return reader.fault ? (size_t)(reader.fault - text.data) : SIZE_MAX;
}

/* cJSON stops at a fault, so each is mended in a copy of the text, and that is read again. */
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
