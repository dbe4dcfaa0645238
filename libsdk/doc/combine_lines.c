#include "doc/combine_lines.h"

#include "base/buffer.h"
#include "doc/differ.h"
#include "doc/encoding.h"

static RiftPieces split_lines(RiftArena *arena, RiftStr text)
{
	RiftStrList lines = {0};
	RIFT_RESERVE(arena, &lines, 1);
	for (RiftStr line; text.size && rift_str_split(&text, '\n', &line);)
		RIFT_PUSH(arena, &lines, rift_str_slice(line, 0, line.size - rift_str_ends_with(line, RIFT_STR("\r"))));
	return (RiftPieces){lines.items, lines.count};
}

static void append_lines(RiftBuffer *out, RiftPieces lines, const char *line_end)
{
	for (size_t i = 0; i < lines.count; i++)
	{
		rift_append_str(out, lines.items[i]);
		rift_append(out, line_end);
	}
}

RiftLineMerge rift_combine_lines(RiftArena *arena, const RiftStr *texts, size_t count, bool adds_freely)
{
	RiftPieces *versions = RIFT_NEW(arena, RiftPieces, count);
	for (size_t i = 0; i < count; i++)
		versions[i] = split_lines(arena, texts[i]);
	RiftPieceChanges changes = rift_find_changes(arena, versions, count);

	RiftLineMerge merge = {0};
	RiftBuffer out = {.arena = arena};
	const char *line_end = rift_line_end_of(texts[count - 1]);
	const RiftPieceChange *last = NULL;
	for (size_t i = 0; i < changes.count; i++)
	{
		const RiftPieceChange *change = &changes.items[i];
		if (last && rift_changes_equal(change, last))
			continue;
		if (last && (change->start < last->end || (change->start == last->end && !adds_freely)))
		{
			RIFT_PUSH(arena, &merge.clashes, change->start + 1);
			continue;
		}
		append_lines(&out, rift_pieces_between(versions[0], last ? last->end : 0, change->start), line_end);
		append_lines(&out, change->pieces, line_end);
		last = change;
	}
	append_lines(&out, rift_pieces_between(versions[0], last ? last->end : 0, versions[0].count), line_end);
	merge.text = rift_buffer_text(&out);
	return merge;
}
