#include "manual/snippet.h"

#define LONGEST_LINE 200

/* Both give SIZE_MAX on a line that is too long, as in JSON that a program wrote. */
static size_t line_start(RiftStr text, size_t at)
{
	size_t start = at;
	while (start && text.data[start - 1] != '\n' && at - start < LONGEST_LINE)
		start--;
	return at - start < LONGEST_LINE ? start : SIZE_MAX;
}

static size_t line_end(RiftStr text, size_t at)
{
	size_t end = at;
	while (end < text.size && text.data[end] != '\n' && end - at < LONGEST_LINE)
		end++;
	return end - at < LONGEST_LINE ? end : SIZE_MAX;
}

static size_t character_start(RiftStr text, size_t at)
{
	while (at && at < text.size && (text.data[at] & 0xC0) == 0x80)
		at--;
	return at;
}

RiftStr rift_snippet_of(RiftStr text, const RiftNode *node, size_t lines_around, size_t *lines_before)
{
	size_t start = RIFT_MIN(node->key_span.offset, text.size), next;
	size_t end = character_start(text, RIFT_MIN(RIFT_MAX(node->end, start), start + RIFT_LONGEST_SNIPPET));
	*lines_before = 0;
	for (size_t i = 0; i <= lines_around && start && (next = line_start(text, start - (i > 0))) != SIZE_MAX; i++)
	{
		start = next;
		*lines_before = i;
	}
	for (size_t i = 0; i <= lines_around && end < text.size && (next = line_end(text, end + (i > 0))) != SIZE_MAX; i++)
		end = next;
	return rift_str_slice(text, start, end);
}

static size_t indentation(RiftStr line)
{
	size_t size = 0;
	while (size < line.size && (line.data[size] == ' ' || line.data[size] == '\t'))
		size++;
	return size;
}

RiftStrList rift_snippet_lines(RiftArena *arena, RiftStr snippet)
{
	RiftStrList lines = {0};
	size_t shared = SIZE_MAX;
	for (RiftStr line; rift_str_split(&snippet, '\n', &line);)
	{
		line.size -= rift_str_ends_with(line, RIFT_STR("\r"));
		shared = indentation(line) < line.size ? RIFT_MIN(shared, indentation(line)) : shared;
		RIFT_PUSH(arena, &lines, line);
	}
	for (size_t i = 0; i < lines.count; i++)
		lines.items[i] = rift_str_slice(lines.items[i], shared, SIZE_MAX);
	while (lines.count && !lines.items[lines.count - 1].size)
		lines.count--;
	return lines;
}

RiftStr rift_shortened(RiftArena *arena, RiftStr text, size_t longest)
{
	if (text.size <= longest)
		return text;
	return rift_format(arena, "%.*s\xE2\x80\xA6", (int)character_start(text, longest), text.data);
}
