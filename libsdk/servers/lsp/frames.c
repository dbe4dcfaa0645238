#include "servers/lsp/frames.h"

#define LENGTH_FIELD RIFT_STR("content-length:")

enum
{
	LONGEST_HEADER = 4096,
	ESCAPE_SIZE = sizeof "\\u0000" - 1
};

void rift_lsp_frames_add(RiftLspFrames *frames, RiftStr bytes)
{
	RiftBuffer *kept = &frames->bytes;
	if (frames->taken)
		memmove(kept->data, kept->data + frames->taken, kept->size - frames->taken);
	kept->size -= frames->taken;
	frames->taken = 0;
	rift_append_str(kept, bytes);
}

static RiftStr waiting(const RiftLspFrames *frames)
{
	size_t size = frames->bytes.size - frames->taken;
	return (RiftStr){size ? frames->bytes.data + frames->taken : "", size};
}

static bool seek_length_field(RiftLspFrames *frames)
{
	size_t dropped = (size_t)RIFT_MIN(frames->refused, waiting(frames).size);
	frames->refused -= dropped;
	for (frames->taken += dropped; waiting(frames).size >= LENGTH_FIELD.size; frames->taken++)
		if (rift_str_equal_nocase(rift_str_slice(waiting(frames), 0, LENGTH_FIELD.size), LENGTH_FIELD))
			return true;
	return false;
}

/* With its empty line. Zero if that has not come. */
static size_t header_size(RiftStr text)
{
	for (size_t at = 0; at + 1 < text.size; at++)
	{
		size_t end = at + 1 + (text.data[at + 1] == '\r');
		if (text.data[at] == '\n' && end < text.size && text.data[end] == '\n')
			return end + 1;
	}
	return 0;
}

/* 1 for the first half of a pair, 2 for the second, and 0 for any other text. */
static int surrogate_half(RiftStr text, size_t at)
{
	if (at + ESCAPE_SIZE > text.size || memcmp(text.data + at, "\\u", 2) != 0 ||
	    rift_ascii_lower(text.data[at + 2]) != 'd')
		return 0;
	char digit = rift_ascii_lower(text.data[at + 3]);
	return digit >= 'c' ? 2 : digit >= '8';
}

/*
 * An editor's text may hold a NUL or half a surrogate pair, at which cJSON would cut the string or refuse the message.
 * U+FFFD keeps every position in the text as the editor counts it.
 */
static void replace_unreadable_escapes(char *json, size_t size)
{
	RiftStr text = {json, size};
	for (size_t at = 0; at < size; at++)
	{
		if (json[at] != '\\')
			continue;
		if (surrogate_half(text, at) == 1 && surrogate_half(text, at + ESCAPE_SIZE) == 2)
			at += ESCAPE_SIZE;
		else if (surrogate_half(text, at) || rift_str_starts_with(rift_str_slice(text, at, size), RIFT_STR("\\u0000")))
			memcpy(json + at, "\\ufffd", ESCAPE_SIZE);
		at++;
	}
}

static bool refuse(RiftLspFrames *frames, size_t size, const char *fault, RiftLspMessage *message)
{
	frames->taken += size;
	*message = (RiftLspMessage){.fault = fault};
	return true;
}

bool rift_lsp_frames_take(RiftLspFrames *frames, RiftLspMessage *message)
{
	if (!seek_length_field(frames))
		return false;
	RiftStr text = waiting(frames), rest = rift_str_slice(text, LENGTH_FIELD.size, LONGEST_HEADER), digits;
	size_t start = header_size(rift_str_slice(text, 0, LONGEST_HEADER));
	int64_t size = -1;
	if (!start && text.size < LONGEST_HEADER)
		return false;
	if (!start || !rift_str_split(&rest, '\n', &digits) || !rift_parse_integer(rift_str_trim(digits), &size) ||
	    size < 0)
		return refuse(frames, LENGTH_FIELD.size, "the header gives no length", message);
	if (size > RIFT_LSP_LARGEST_MESSAGE)
	{
		frames->refused = (uint64_t)size;
		return refuse(frames, start, "the message is larger than 256 MiB", message);
	}
	if (text.size - start < (size_t)size)
		return false;
	char *json = frames->bytes.data + frames->taken + start;
	replace_unreadable_escapes(json, (size_t)size);
	frames->taken += start + (size_t)size;
	*message = (RiftLspMessage){cJSON_ParseWithLength(json, (size_t)size), "the message is not JSON"};
	return true;
}

const cJSON *rift_lsp_member(const cJSON *json, const char *path)
{
	for (RiftStr rest = rift_str(path), name; json && rift_str_split(&rest, '.', &name);)
		for (json = cJSON_IsObject(json) ? json->child : NULL; json && !rift_str_is(name, json->string);)
			json = json->next;
	return json;
}

RiftStr rift_lsp_string(const cJSON *json, const char *path)
{
	return rift_str(cJSON_GetStringValue(rift_lsp_member(json, path)));
}

bool rift_lsp_is_true(const cJSON *json, const char *path)
{
	return cJSON_IsTrue(rift_lsp_member(json, path));
}

const cJSON *rift_lsp_first_entry(const cJSON *json, const char *path)
{
	const cJSON *array = rift_lsp_member(json, path);
	return cJSON_IsArray(array) ? array->child : NULL;
}

bool rift_lsp_lists(const cJSON *json, const char *path, const char *word)
{
	RIFT_LSP_EACH (entry, json, path)
		if (rift_str_is(rift_str(cJSON_GetStringValue(entry)), word))
			return true;
	return false;
}
