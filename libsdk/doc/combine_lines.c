/* Each version is compared with the original by patience diff: lines that occur once in both anchor the rest. */
#include "doc/combine_lines.h"

#include "base/buffer.h"
#include "base/table.h"
#include "doc/encoding.h"

/* A stretch that is still unexplained after this many rounds of anchoring counts as one change. */
#define MAX_ROUNDS 12

typedef struct Lines
{
	const RiftStr *items;
	size_t count;
} Lines;

/* Lines that take the place of the original's from `start` up to `end`. */
typedef struct Change
{
	size_t start, end, version;
	Lines lines;
} Change;

typedef struct Differ
{
	RiftArena *arena;
	Lines original;
	size_t version;
	RIFT_ARRAY(Change) changes;
} Differ;

typedef struct Anchor
{
	size_t old_at, new_at;
	const struct Anchor *previous;
} Anchor;

static Lines split_lines(RiftArena *arena, RiftStr text)
{
	RiftStrList lines = {0};
	RIFT_RESERVE(arena, &lines, 1);
	for (RiftStr line; text.size && rift_str_split(&text, '\n', &line);)
		RIFT_PUSH(arena, &lines, rift_str_slice(line, 0, line.size - rift_str_ends_with(line, RIFT_STR("\r"))));
	return (Lines){lines.items, lines.count};
}

static Lines part_of(Lines lines, size_t start, size_t end)
{
	return (Lines){lines.items + start, end - start};
}

/* From a line to its place, or to the count if it is there twice. */
static RiftTable index_lines(RiftArena *arena, Lines lines)
{
	RiftTable places = {0};
	for (size_t i = 0; i < lines.count; i++)
		if (rift_table_add(arena, &places, lines.items[i], i) != i)
			rift_table_set(arena, &places, lines.items[i], lines.count);
	return places;
}

/* The last of the longest run of anchors that is in order on both sides. */
static const Anchor *find_anchors(RiftArena *arena, Lines old, Lines fresh)
{
	RiftTable old_places = index_lines(arena, old), new_places = index_lines(arena, fresh);
	const Anchor **ends = RIFT_NEW(arena, const Anchor *, fresh.count + 1);
	size_t longest = 0;
	for (size_t i = 0; i < fresh.count; i++)
	{
		size_t at = rift_table_get(&old_places, fresh.items[i]), low = 0;
		if (at >= old.count || rift_table_get(&new_places, fresh.items[i]) != i)
			continue;
		for (size_t high = longest; low < high;)
		{
			size_t middle = (low + high + 1) / 2;
			if (ends[middle]->old_at < at)
				low = middle;
			else
				high = middle - 1;
		}
		ends[low + 1] = rift_alloc_copy(arena, &(Anchor){at, i, ends[low]}, 1, sizeof(Anchor));
		longest = RIFT_MAX(longest, low + 1);
	}
	return ends[longest];
}

static void find_changes(Differ *differ, Lines old, Lines fresh, int round)
{
	while (old.count && fresh.count && rift_str_equal(old.items[0], fresh.items[0]))
		old = part_of(old, 1, old.count), fresh = part_of(fresh, 1, fresh.count);
	while (old.count && fresh.count && rift_str_equal(old.items[old.count - 1], fresh.items[fresh.count - 1]))
		old.count--, fresh.count--;
	const Anchor *anchor =
	    old.count && fresh.count && round < MAX_ROUNDS ? find_anchors(differ->arena, old, fresh) : NULL;
	size_t start = (size_t)(old.items - differ->original.items);
	if (!anchor && (old.count || fresh.count))
		RIFT_PUSH(differ->arena, &differ->changes, (Change){start, start + old.count, differ->version, fresh});
	if (!anchor)
		return;
	for (; anchor; anchor = anchor->previous)
	{
		find_changes(differ, part_of(old, anchor->old_at + 1, old.count),
		             part_of(fresh, anchor->new_at + 1, fresh.count), round + 1);
		old.count = anchor->old_at;
		fresh.count = anchor->new_at;
	}
	find_changes(differ, old, fresh, round + 1);
}

static int compare_changes(const void *a, const void *b)
{
	const Change *x = a, *y = b;
	return x->start != y->start ? RIFT_COMPARE(x->start, y->start)
	       : x->end != y->end   ? RIFT_COMPARE(x->end, y->end)
	                            : RIFT_COMPARE(x->version, y->version);
}

static bool are_same(const Change *a, const Change *b)
{
	bool is_same = a->start == b->start && a->end == b->end && a->lines.count == b->lines.count;
	for (size_t i = 0; is_same && i < a->lines.count; i++)
		is_same = rift_str_equal(a->lines.items[i], b->lines.items[i]);
	return is_same;
}

static void append_lines(RiftBuffer *out, Lines lines, const char *line_end)
{
	for (size_t i = 0; i < lines.count; i++)
	{
		rift_append_str(out, lines.items[i]);
		rift_append(out, line_end);
	}
}

RiftLineMerge rift_combine_lines(RiftArena *arena, const RiftStr *texts, size_t count, bool adds_freely)
{
	Differ differ = {.arena = arena, .original = split_lines(arena, texts[0])};
	for (differ.version = 1; differ.version < count; differ.version++)
		find_changes(&differ, differ.original, split_lines(arena, texts[differ.version]), 0);
	rift_sort(differ.changes.items, differ.changes.count, sizeof(Change), compare_changes);

	RiftLineMerge merge = {0};
	RiftBuffer out = {.arena = arena};
	const char *line_end = rift_line_end_of(texts[count - 1]);
	const Change *last = NULL;
	for (size_t i = 0; i < differ.changes.count; i++)
	{
		const Change *change = &differ.changes.items[i];
		if (last && are_same(change, last))
			continue;
		if (last && (change->start < last->end || (change->start == last->end && !adds_freely)))
		{
			RIFT_PUSH(arena, &merge.clashes, change->start + 1);
			continue;
		}
		append_lines(&out, part_of(differ.original, last ? last->end : 0, change->start), line_end);
		append_lines(&out, change->lines, line_end);
		last = change;
	}
	append_lines(&out, part_of(differ.original, last ? last->end : 0, differ.original.count), line_end);
	merge.text = rift_buffer_text(&out);
	return merge;
}
