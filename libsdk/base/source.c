#include "base/source.h"

#include "base/utf8.h"

enum
{
	/* Bytes between marks, so that finding a place costs the same in a huge file or a huge line as in a small one. */
	MARK_STEP = 512,
	EXCERPT_REACH = 100
};

typedef struct RiftSourceMark
{
	uint32_t offset, line, column;
} Mark;

static bool continues_character(char c)
{
	return ((unsigned char)c & 0xC0) == 0x80;
}

/* Moves back to the first byte of a character. */
static size_t character_start(RiftStr text, size_t offset)
{
	for (int i = 0; i < 3 && offset && offset < text.size && continues_character(text.data[offset]); i++)
		offset--;
	return offset;
}

static Mark advance(Mark mark, RiftStr text, size_t offset)
{
	size_t line_start = mark.offset;
	uint32_t lines = 0;
	for (size_t at = mark.offset; at < offset; at++)
		lines += text.data[at] == '\n';
	if (lines)
	{
		for (line_start = offset; text.data[line_start - 1] != '\n';)
			line_start--;
		mark.column = 1;
	}
	mark.column += (uint32_t)rift_utf8_length(rift_str_slice(text, line_start, offset));
	return (Mark){(uint32_t)offset, mark.line + lines, mark.column};
}

static size_t first_offset(RiftStr text)
{
	return rift_str_starts_with(text, RIFT_STR("\xEF\xBB\xBF")) ? 3 : 0;
}

static Mark locate(RiftSource *source, size_t offset)
{
	if (source->marks.count == 0)
		RIFT_PUSH(source->arena, &source->marks, (Mark){(uint32_t)first_offset(source->text), 1, 1});
	while (source->marks.count <= offset / MARK_STEP)
	{
		size_t next = character_start(source->text, source->marks.count * MARK_STEP);
		Mark mark = advance(source->marks.items[source->marks.count - 1], source->text, next);
		RIFT_PUSH(source->arena, &source->marks, mark);
	}
	return advance(source->marks.items[offset / MARK_STEP], source->text, offset);
}

RiftPlace rift_source_place(RiftSource *source, RiftSpan span)
{
	RiftStr text = source->text;
	size_t first = first_offset(text), offset = RIFT_MAX(RIFT_MIN(span.offset, text.size), first);
	size_t start = offset, end = offset;
	while (start > first && offset - start < EXCERPT_REACH && text.data[start - 1] != '\n')
		start--;
	while (end < text.size && end - offset < EXCERPT_REACH && text.data[end] != '\n' && text.data[end] != '\r')
		end++;
	if (offset - start == EXCERPT_REACH)
		start = RIFT_MAX(character_start(text, start), first);
	if (end - offset == EXCERPT_REACH)
		end = character_start(text, end);

	Mark mark = locate(source, offset);
	return (RiftPlace){.file = source->name,
	                   .line = mark.line,
	                   .column = mark.column,
	                   .span = span,
	                   .excerpt = rift_str_slice(text, start, end),
	                   .excerpt_offset = (uint32_t)(offset - start)};
}

typedef struct PlaceQuery
{
	RiftSource *source;
	RiftPlace place;
} PlaceQuery;

static void find_place(void *context)
{
	PlaceQuery *query = context;
	query->place = rift_source_place(query->source, query->place.span);
}

RiftPlace rift_source_place_locked(RiftSource *source, RiftLock *lock, RiftSpan span)
{
	PlaceQuery query = {source, {.span = span}};
	rift_with_lock(lock, find_place, &query);
	return query.place;
}
