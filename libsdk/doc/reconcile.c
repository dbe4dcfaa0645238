#include "doc/reconcile.h"

#include "base/buffer.h"
#include "doc/differ.h"

/* The quote that is open after a character, or 0. A single one opens only the value of an XML attribute. */
static char quote_after(RiftStr text, size_t at, char open)
{
	char c = text.data[at], before = (char)(at ? text.data[at - 1] : 0);
	if (open)
		return (char)(c == open && before != '\\' ? 0 : open);
	return (char)(c == '"' || (c == '\'' && before == '=') ? c : 0);
}

/* A piece is a line, or one of several values on a line. It starts with its separator, and never inside quotes. */
static RiftPieces split_pieces(RiftArena *arena, RiftStr text)
{
	RiftStrList pieces = {0};
	RIFT_RESERVE(arena, &pieces, 1);
	char quote = 0;
	size_t start = 0;
	for (size_t at = 1; at <= text.size; at++)
	{
		char c = (char)(at < text.size ? text.data[at] : '\n'), was_open = quote;
		bool ends_line = c == '\r' || (c == '\n' && text.data[at - 1] != '\r');
		quote = (char)(ends_line ? 0 : quote_after(text, at - 1, quote));
		bool ends_value = !quote && (strchr(",{}<", c) || (was_open && strchr(" />", c)));
		if (ends_line || ends_value || at == text.size)
		{
			RIFT_PUSH(arena, &pieces, rift_str_slice(text, start, at));
			start = at;
		}
	}
	return (RiftPieces){pieces.items, pieces.count};
}

static bool is_in_word(char c)
{
	return rift_is_letter(c) || rift_is_digit(c) || c == '_';
}

/* Each piece up to the end of its first word. */
static RiftPieces keys_of(RiftArena *arena, RiftPieces pieces)
{
	RiftStr *keys = RIFT_NEW(arena, RiftStr, pieces.count + 1);
	for (size_t i = 0; i < pieces.count; i++)
	{
		RiftStr piece = pieces.items[i];
		size_t end = 0;
		while (end < piece.size && (is_in_word(piece.data[end]) || !end || !is_in_word(piece.data[end - 1])))
			end++;
		keys[i] = rift_str_slice(piece, 0, end);
	}
	return (RiftPieces){keys, pieces.count};
}

/* Values that stand side by side and have all changed are one change to the differ. Their keys tell them apart. */
static void take_apart(RiftArena *arena, RiftPieces original, RiftPieceChange whole, RiftPieceChanges *parts)
{
	RiftPieces keys[] = {keys_of(arena, rift_pieces_between(original, whole.start, whole.end)),
	                     keys_of(arena, whole.pieces)};
	RiftPieceChanges rekeyed = rift_find_changes(arena, keys, RIFT_COUNT(keys));
	for (size_t old = 0, fresh = 0, next = 0; old < keys[0].count || fresh < keys[1].count;)
	{
		bool is_rekeyed = next < rekeyed.count && rekeyed.items[next].start == old;
		size_t end = is_rekeyed ? rekeyed.items[next].end : old + 1,
		       count = is_rekeyed ? rekeyed.items[next++].pieces.count : 1;
		RiftPieces pieces = rift_pieces_between(whole.pieces, fresh, fresh + count);
		if (is_rekeyed || !rift_str_equal(original.items[whole.start + old], pieces.items[0]))
			RIFT_PUSH(arena, parts, (RiftPieceChange){whole.start + old, whole.start + end, whole.version, pieces});
		old = end;
		fresh += count;
	}
}

static void append_pieces(RiftBuffer *out, const RiftStr *pieces, size_t start, size_t end)
{
	for (size_t i = start; i < end; i++)
		rift_append_str(out, pieces[i]);
}

/* Changes that overlap, and the pieces of the original that they cover. */
typedef struct Knot
{
	const RiftPieceChange *changes;
	size_t count, start, end;
} Knot;

static Knot take_knot(const RiftPieceChange *changes, size_t count)
{
	Knot knot = {changes, 1, changes->start, changes->end};
	for (; knot.count < count; knot.count++)
	{
		const RiftPieceChange *next = &changes[knot.count];
		if (next->start >= knot.end && !rift_changes_equal(next, next - 1))
			break;
		knot.end = RIFT_MAX(knot.end, next->end);
	}
	return knot;
}

static RiftStr text_of(RiftArena *arena, RiftPieces original, Knot knot, size_t version)
{
	RiftBuffer out = {.arena = arena};
	size_t done = knot.start;
	for (const RiftPieceChange *change = knot.changes; change < knot.changes + knot.count; change++)
		if (change->version == version)
		{
			append_pieces(&out, original.items, done, change->start);
			append_pieces(&out, change->pieces.items, 0, change->pieces.count);
			done = change->end;
		}
	append_pieces(&out, original.items, done, knot.end);
	return rift_buffer_text(&out);
}

RiftStr rift_reconcile(RiftArena *arena, RiftStr original, RiftStr preferred, RiftStr other, RiftClashes *clashes)
{
	RiftPieces versions[] = {split_pieces(arena, original), split_pieces(arena, preferred), split_pieces(arena, other)};
	RiftPieceChanges wholes = rift_find_changes(arena, versions, RIFT_COUNT(versions)), changes = {0};
	for (size_t i = 0; i < wholes.count; i++)
		take_apart(arena, versions[0], wholes.items[i], &changes);
	rift_changes_sort(&changes);
	RiftBuffer out = {.arena = arena};
	size_t done = 0;
	for (size_t i = 0; i < changes.count;)
	{
		Knot knot = take_knot(changes.items + i, changes.count - i);
		RiftStr taken = text_of(arena, versions[0], knot, knot.count > 1 ? 1 : knot.changes->version);
		RiftStr dropped = knot.count > 1 ? text_of(arena, versions[0], knot, 2) : taken;
		if (!rift_str_equal(taken, dropped))
			RIFT_PUSH(arena, clashes, (RiftClash){taken, dropped});
		append_pieces(&out, versions[0].items, done, knot.start);
		rift_append_str(&out, taken);
		done = knot.end;
		i += knot.count;
	}
	append_pieces(&out, versions[0].items, done, versions[0].count);
	return rift_buffer_text(&out);
}
