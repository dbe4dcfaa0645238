#include "scene/json.h"

/* As for cJSON, any control character is white space. Gives 0 at the end. */
static char peek(RiftJsonWalk *walk)
{
	for (; walk->at < walk->text.size; walk->at++)
	{
		char c = walk->text.data[walk->at];
		if ((unsigned char)c > ' ')
			return c;
	}
	return 0;
}

static bool take(RiftJsonWalk *walk, char wanted)
{
	if (walk->has_failed || peek(walk) != wanted)
		return false;
	walk->at++;
	return true;
}

static bool expect(RiftJsonWalk *walk, char wanted)
{
	walk->has_failed = !take(walk, wanted);
	return !walk->has_failed;
}

/* From an opening quote to its closing one, or to `end`. */
static const char *string_end(const char *at, const char *end)
{
	for (at++; at < end && *at != '"'; at++)
		if (*at == '\\' && at + 1 < end)
			at++;
	return at;
}

/* From an opening bracket to its closing one, or to `end`. */
static const char *brackets_end(const char *at, const char *end)
{
	static const signed char steps[256] = {['{'] = 1, ['['] = 1, ['}'] = -1, [']'] = -1};
	for (ptrdiff_t depth = 0; at < end; at++)
	{
		if (*at == '"' && (at = string_end(at, end)) == end)
			break;
		depth += steps[(unsigned char)*at];
		if (depth == 0)
			break;
	}
	return at;
}

RiftSpan rift_json_skip(RiftJsonWalk *walk)
{
	char first = peek(walk);
	const char *start = walk->text.data + walk->at, *end = walk->text.data + walk->text.size, *at = start;
	if (first == '"' || first == '{' || first == '[')
	{
		at = first == '"' ? string_end(at, end) : brackets_end(at, end);
		walk->has_failed |= at == end;
		at += at != end;
	}
	else
		while (at < end && !strchr(",]} \t\r\n", *at))
			at++;
	walk->has_failed |= at == start;
	RiftSpan span = {(uint32_t)walk->at, (uint32_t)(at - start)};
	walk->at += span.length;
	return span;
}

bool rift_json_enter(RiftJsonWalk *walk, char bracket)
{
	return take(walk, bracket);
}

bool rift_json_next_element(RiftJsonWalk *walk, bool is_first)
{
	return !walk->has_failed && !take(walk, ']') && (is_first || expect(walk, ','));
}

bool rift_json_next_member(RiftJsonWalk *walk, bool is_first, RiftStr *key)
{
	if (walk->has_failed || take(walk, '}') || (!is_first && !expect(walk, ',')))
		return false;
	walk->has_failed = peek(walk) != '"';
	if (walk->has_failed)
		return false;
	RiftSpan quoted = rift_json_skip(walk);
	*key = rift_str_slice(walk->text, quoted.offset + 1, quoted.offset + quoted.length - 1);
	return expect(walk, ':');
}

bool rift_json_at_end(RiftJsonWalk *walk)
{
	return peek(walk) == 0;
}

RiftStr rift_json_member_text(RiftStr object, const char *key)
{
	RiftJsonWalk walk = {.text = object};
	if (!rift_json_enter(&walk, '{'))
		return (RiftStr){0};
	RiftStr found, text = {0};
	for (bool is_first = true; rift_json_next_member(&walk, is_first, &found); is_first = false)
	{
		RiftSpan value = rift_json_skip(&walk);
		if (rift_str_is(found, key))
			text = (RiftStr){object.data + value.offset, value.length};
	}
	return text;
}

cJSON *rift_json_parse(RiftStr text, size_t *fault)
{
	const char *end = text.data;
	cJSON *json = cJSON_ParseWithLengthOpts(text.data, text.size, &end, false);
	size_t size = text.size ? (size_t)(end - text.data) : 0;
	if (fault)
		*fault = size;
	if (json && size == text.size)
		return json;
	cJSON_Delete(json);
	return NULL;
}

void rift_json_print(RiftBuffer *out, const cJSON *json)
{
	char *text = cJSON_PrintUnformatted(json);
	if (!text)
		rift_out_of_memory();
	rift_append(out, text);
	cJSON_free(text);
}

void rift_json_append_compact(RiftBuffer *out, RiftStr json_text)
{
	for (RiftJsonWalk walk = {.text = json_text}; !rift_json_at_end(&walk);)
	{
		size_t start = walk.at;
		if (json_text.data[start] == '"')
			rift_json_skip(&walk);
		else
			walk.at++;
		rift_append_str(out, rift_str_slice(json_text, start, walk.at));
	}
}

void rift_json_remove(cJSON *object, const char *key)
{
	for (cJSON *member = rift_json_members(object), *next; member; member = next)
	{
		next = member->next;
		if (strcmp(member->string, key) == 0)
			cJSON_Delete(cJSON_DetachItemViaPointer(object, member));
	}
}

static void set_member(cJSON *object, const char *key, cJSON *value)
{
	rift_json_remove(object, key);
	if (!cJSON_AddItemToObject(object, key, value))
		rift_out_of_memory();
}

void rift_json_set_number(cJSON *object, const char *key, double number)
{
	set_member(object, key, cJSON_CreateNumber(number));
}

void rift_json_set_text(cJSON *object, const char *key, RiftStr json_text, RiftArena *scratch)
{
	RiftBuffer compact = {.arena = scratch};
	rift_json_append_compact(&compact, json_text);
	set_member(object, key, cJSON_CreateRaw(rift_buffer_text(&compact).data));
}

void rift_json_remove_extension(cJSON *object, const char *name)
{
	cJSON *extensions = rift_json_get(object, "extensions");
	rift_json_remove(extensions, name);
	if (extensions && !extensions->child)
		rift_json_remove(object, "extensions");
}
