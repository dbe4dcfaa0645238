#include "doc/encoding.h"
#include "scene/obj.h"

bool rift_obj_open(RiftObj *obj, const RiftSceneFile *file, RiftObjText *text)
{
	RiftEncoding encoding;
	*text = (RiftObjText){.file = *file};
	bool is_open =
	    rift_source_open(&text->source, &encoding, &obj->scratch, file->name, file->content, obj->reader->task);
	obj->has_failed |= !is_open;
	return is_open;
}

static bool is_line_end(char c)
{
	return c == '\n' || c == '\r';
}

/* A backslash at the end of a line joins the next one to it, and is then a gap like any other. */
static bool is_gap(const char *at)
{
	return (unsigned char)*at <= ' ' || (*at == '\\' && is_line_end(at[1]));
}

/* The first byte that is at most `limit`, sought eight at a time. The zeros after the text end the search. */
static const char *find_up_to(const char *at, char limit)
{
	const uint64_t ones = UINT64_MAX / UINT8_MAX;
	for (;; at += sizeof ones)
	{
		uint64_t bytes;
		memcpy(&bytes, at, sizeof bytes);
		uint64_t found = (bytes - ones * (uint64_t)(limit + 1)) & ~bytes & ones << 7;
		if (found)
			return at + __builtin_ctzll(found) / 8;
	}
}

RiftStr rift_obj_next_word(RiftObjText *text)
{
	const char *at = text->rest.data, *end = at + text->rest.size;
	while (at < end && is_gap(at))
		at++;
	const char *start = at < end &&*at == '#' ? at = end : at;
	if (at < end)
	{
		at = find_up_to(at, ' ');
		at -= is_gap(at - 1);
	}
	text->rest = (RiftStr){at, (size_t)(end - at)};
	return (RiftStr){start, (size_t)(at - start)};
}

static size_t line_end(RiftStr all, size_t start)
{
	size_t end = start;
	for (;; end++)
	{
		end = (size_t)(find_up_to(all.data + end, '\r') - all.data);
		if (end < all.size && !is_line_end(all.data[end]))
			continue;
		if (end == all.size || end == start || all.data[end - 1] != '\\' || all.data[start] == '#')
			return end;
		end += all.data[end] == '\r' && all.data[end + 1] == '\n';
	}
}

bool rift_obj_next_line(RiftObjText *text)
{
	RiftStr all = text->source.text;
	while (text->next_line < all.size)
	{
		size_t end = line_end(all, text->next_line);
		text->rest = (RiftStr){all.data + text->next_line, end - text->next_line};
		text->next_line = end + 1;
		text->keyword = rift_obj_next_word(text);
		if (text->keyword.size)
			return true;
	}
	return false;
}

static bool parse_number(RiftStr word, double *number)
{
	if (rift_parse_number(word, number))
		return true;
	char copy[64];
	size_t comma = rift_str_find(word, RIFT_STR(","));
	if (comma == SIZE_MAX || word.size > sizeof copy)
		return false;
	memcpy(copy, word.data, word.size);
	copy[comma] = '.';
	return rift_parse_number((RiftStr){copy, word.size}, number);
}

size_t rift_obj_numbers(RiftObjText *text, double *numbers, size_t capacity)
{
	for (size_t count = 0; count < capacity; count++)
	{
		RiftStr before = text->rest;
		double number;
		if (!parse_number(rift_obj_next_word(text), &number) || fabs(number) > 1e30)
		{
			text->rest = before;
			return count;
		}
		numbers[count] = number;
	}
	return capacity;
}

RiftPlace rift_obj_place(RiftObjText *text)
{
	size_t start = (size_t)(text->keyword.data - text->source.text.data);
	return rift_source_place(&text->source, (RiftSpan){(uint32_t)start, (uint32_t)(text->next_line - 1 - start)});
}

void rift_obj_fault(RiftObj *obj, RiftObjText *text, const char *fault)
{
	if (!obj->has_failed)
		rift_report(obj->reader->task, RIFT_DIAG_BAD_SCENE, rift_obj_place(text), "%s", fault);
	obj->has_failed = true;
}
