/* Patience diff: pieces that occur once in both versions anchor the rest. */
#include "doc/differ.h"

#include "base/table.h"

/* A stretch that is still unexplained after this many rounds of anchoring counts as one change. */
#define MAX_ROUNDS 12

typedef struct Differ
{
	RiftArena *arena;
	RiftPieces original;
	size_t version;
	RiftPieceChanges changes;
} Differ;

typedef struct Anchor
{
	size_t old_at, new_at;
} Anchor;

typedef RIFT_ARRAY(Anchor) Anchors;

RiftPieces rift_pieces_between(RiftPieces pieces, size_t start, size_t end)
{
	return (RiftPieces){pieces.items + start, end - start};
}

/* From a piece to its place, or to the count if it is there twice. */
static RiftTable index_pieces(RiftArena *arena, RiftPieces pieces)
{
	RiftTable places = {0};
	for (size_t i = 0; i < pieces.count; i++)
		if (rift_table_add(arena, &places, pieces.items[i], i) != i)
			rift_table_set(arena, &places, pieces.items[i], pieces.count);
	return places;
}

const bool *rift_longest_rise(RiftArena *arena, RiftPositions positions)
{
	/* For each length, the index at which the lowest rise of that length ends. */
	size_t *ends = RIFT_NEW(arena, size_t, positions.count + 1), *earlier = RIFT_NEW(arena, size_t, positions.count);
	size_t longest = 0;
	for (size_t i = 0; i < positions.count; i++)
	{
		size_t low = 0;
		for (size_t high = longest; low < high;)
		{
			size_t middle = (low + high + 1) / 2;
			if (positions.items[ends[middle]] < positions.items[i])
				low = middle;
			else
				high = middle - 1;
		}
		earlier[i] = ends[low];
		ends[low + 1] = i;
		longest = RIFT_MAX(longest, low + 1);
	}
	bool *is_in_rise = RIFT_NEW(arena, bool, positions.count);
	for (size_t i = ends[longest]; longest--; i = earlier[i])
		is_in_rise[i] = true;
	return is_in_rise;
}

/* The most that are in order on both sides, from the last to the first. */
static Anchors find_anchors(RiftArena *arena, RiftPieces old, RiftPieces fresh)
{
	RiftTable old_places = index_pieces(arena, old), new_places = index_pieces(arena, fresh);
	RiftPositions in_old = {0}, in_fresh = {0};
	for (size_t i = 0; i < fresh.count; i++)
	{
		size_t at = rift_table_get(&old_places, fresh.items[i]);
		if (at >= old.count || rift_table_get(&new_places, fresh.items[i]) != i)
			continue;
		RIFT_PUSH(arena, &in_old, at);
		RIFT_PUSH(arena, &in_fresh, i);
	}
	const bool *is_in_rise = rift_longest_rise(arena, in_old);
	Anchors anchors = {0};
	for (size_t i = in_old.count; i--;)
		if (is_in_rise[i])
			RIFT_PUSH(arena, &anchors, (Anchor){in_old.items[i], in_fresh.items[i]});
	return anchors;
}

static void find_changes(Differ *differ, RiftPieces old, RiftPieces fresh, int round)
{
	while (old.count && fresh.count && rift_str_equal(old.items[0], fresh.items[0]))
		old = rift_pieces_between(old, 1, old.count), fresh = rift_pieces_between(fresh, 1, fresh.count);
	while (old.count && fresh.count && rift_str_equal(old.items[old.count - 1], fresh.items[fresh.count - 1]))
		old.count--, fresh.count--;
	Anchors anchors =
	    old.count && fresh.count && round < MAX_ROUNDS ? find_anchors(differ->arena, old, fresh) : (Anchors){0};
	size_t start = (size_t)(old.items - differ->original.items);
	if (!anchors.count && (old.count || fresh.count))
		RIFT_PUSH(differ->arena, &differ->changes, (RiftPieceChange){start, start + old.count, differ->version, fresh});
	if (!anchors.count)
		return;
	for (const Anchor *anchor = anchors.items; anchor && anchor < anchors.items + anchors.count; anchor++)
	{
		find_changes(differ, rift_pieces_between(old, anchor->old_at + 1, old.count),
		             rift_pieces_between(fresh, anchor->new_at + 1, fresh.count), round + 1);
		old.count = anchor->old_at;
		fresh.count = anchor->new_at;
	}
	find_changes(differ, old, fresh, round + 1);
}

static int compare_changes(const void *a, const void *b)
{
	const RiftPieceChange *x = a, *y = b;
	return x->start != y->start ? RIFT_COMPARE(x->start, y->start)
	       : x->end != y->end   ? RIFT_COMPARE(x->end, y->end)
	                            : RIFT_COMPARE(x->version, y->version);
}

void rift_changes_sort(RiftPieceChanges *changes)
{
	rift_sort(changes->items, changes->count, sizeof(RiftPieceChange), compare_changes);
}

bool rift_changes_equal(const RiftPieceChange *a, const RiftPieceChange *b)
{
	bool is_same = a->start == b->start && a->end == b->end && a->pieces.count == b->pieces.count;
	for (size_t i = 0; is_same && i < a->pieces.count; i++)
		is_same = rift_str_equal(a->pieces.items[i], b->pieces.items[i]);
	return is_same;
}

RiftPieceChanges rift_find_changes(RiftArena *arena, const RiftPieces *versions, size_t count)
{
	Differ differ = {.arena = arena, .original = versions[0]};
	for (differ.version = 1; differ.version < count; differ.version++)
		find_changes(&differ, differ.original, versions[differ.version], 0);
	rift_changes_sort(&differ.changes);
	return differ.changes;
}
