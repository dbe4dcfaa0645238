/*
 * A search for the cheapest reading of a file. A reading pays for each brace that it adds or drops, and for each line
 * whose indentation disagrees with its nesting. Only the few best readings are kept, so the time is linear.
 * Indentation is compared with the neighbouring lines, not with a rule, and a sloppy stretch pays only at its ends.
 */
#include "doc/ent_braces.h"

#include <stdlib.h>

#define SIGNATURE_FACTOR 0x9E3779B97F4A7C15u

enum
{
	MEND = 12,
	JUDGED_MEND = 6,
	/* Neighbouring blocks with one key and one indentation are a list. Parting them outweighs two mends. */
	APART_FROM_TWIN = 2 * MEND + 4,
	MISALIGNED_CLOSE = 5,
	OUTSIDE_ITS_BLOCK = 4,
	BELOW_A_KEY = 5,
	UNEVEN = 2,
	SLIGHTLY_UNEVEN = 1,

	CLEAR_LEAD = 3,
	/* A reading this far behind the best is given up. */
	HOPELESS = 4 * MEND,
	CHARGED_STRAYS = 3,
	BEAM_WIDTH = 8,
	READINGS_PER_DEPTH = 2,
	TAB_WIDTH = 4,
	NO_INDENT = -1
};

typedef struct Item
{
	RiftEntItem kind;
	uint32_t offset, end;
	RiftSpan key;
	/* Of its line. */
	int indent;
	bool starts_line, has_value;
} Item;

/* The blocks in a block that open no further in than it does. */
typedef struct Strays
{
	int count;
	RiftSpan last_key;
} Strays;

typedef struct Block
{
	const struct Block *outer;
	RiftSpan key;
	int key_indent, brace_indent;
	/* Its first line is indented. */
	bool is_indented;
	Strays outer_strays;
	/* Tells this block and those around it from any others. */
	uint64_t signature;
} Block;

typedef struct MendList
{
	const struct MendList *earlier;
	RiftMend mend;
} MendList;

typedef struct Reading
{
	int64_t cost;
	size_t depth;
	const Block *block;
	const MendList *mends;
	/* The block's latest node, and whether a `{` would now be that node's. */
	RiftSpan key;
	int indent;
	bool can_open, has_value;
	Strays strays;
	/* Some line is badly out of place, or another reading of the same lines was nearly as good. */
	bool is_in_doubt;
} Reading;

typedef struct Beam
{
	Reading items[BEAM_WIDTH];
	size_t count;
} Beam;

typedef struct Search
{
	RiftArena *arena;
	RiftStr text;
	bool is_balanced;
	int mend_cost;
	Item previous, item, next;
} Search;

int rift_ent_indent(const char *line)
{
	int width = 0;
	for (; (*line == ' ' || *line == '\t') && width < INT16_MAX; line++)
		width += *line == ' ' ? 1 : TAB_WIDTH - width % TAB_WIDTH;
	return width;
}

static Item read_item(RiftEntScanner *scanner)
{
	RiftNode node = {0};
	RiftEntItem kind = rift_ent_scan(scanner, &node);
	RiftSpan span = rift_span_between(&scanner->doc->source, scanner->item, RIFT_MAX(scanner->at, scanner->item));
	return (Item){.kind = kind,
	              .offset = span.offset,
	              .end = span.offset + span.length,
	              .key = node.key_span,
	              .indent = rift_ent_indent(scanner->line),
	              .starts_line = scanner->item == scanner->line_text,
	              .has_value = node.value_count};
}

static uint64_t signature_of(const Reading *reading)
{
	return reading->block ? reading->block->signature : 0;
}

/* The reading with the same open blocks, else the worst at a crowded depth or in a full beam, else NULL. */
static Reading *find_rival(Beam *beam, const Reading *reading)
{
	Reading *worst = NULL, *worst_at_depth = NULL;
	size_t count_at_depth = 0;
	for (Reading *other = beam->items; other < beam->items + beam->count; other++)
	{
		if (other->depth == reading->depth && signature_of(other) == signature_of(reading))
			return other;
		if (!worst || other->cost > worst->cost)
			worst = other;
		if (other->depth == reading->depth && (!count_at_depth++ || other->cost > worst_at_depth->cost))
			worst_at_depth = other;
	}
	return count_at_depth == READINGS_PER_DEPTH ? worst_at_depth : beam->count == BEAM_WIDTH ? worst : NULL;
}

static void offer(Beam *beam, const Reading *reading)
{
	Reading *rival = find_rival(beam, reading);
	if (!rival)
	{
		beam->items[beam->count++] = *reading;
		return;
	}
	bool is_close = signature_of(rival) == signature_of(reading) && llabs(rival->cost - reading->cost) < CLEAR_LEAD;
	if (reading->cost < rival->cost)
		*rival = *reading;
	rival->is_in_doubt |= is_close;
}

static int distance_cost(int a, int b, int full)
{
	return a == b ? 0 : a == b + 1 || a + 1 == b ? SLIGHTLY_UNEVEN : full;
}

static int block_indent(const Block *block)
{
	return RIFT_MIN(block->key_indent, block->brace_indent);
}

static int closing_cost(const Block *block, const Item *close)
{
	return RIFT_MIN(distance_cost(close->indent, block->key_indent, MISALIGNED_CLOSE),
	                distance_cost(close->indent, block->brace_indent, MISALIGNED_CLOSE));
}

static void charge(Reading *reading, int cost)
{
	reading->cost += cost;
	reading->is_in_doubt |= cost > UNEVEN;
}

static void add_mend(Search *search, Reading *reading, RiftMendKind kind, RiftSpan key)
{
	MendList *list = RIFT_NEW_RAW(search->arena, MendList, 1);
	*list = (MendList){reading->mends, {kind, search->item.offset, search->previous.end, key}};
	reading->mends = list;
	reading->cost += search->mend_cost;
}

static void open_block(Search *search, Reading *reading, int brace_indent, const Item *first)
{
	Block *block = RIFT_NEW_RAW(search->arena, Block, 1);
	int key_indent = reading->can_open && reading->indent != NO_INDENT ? reading->indent : brace_indent;
	*block = (Block){reading->block,
	                 reading->key,
	                 key_indent,
	                 brace_indent,
	                 first->indent > RIFT_MIN(key_indent, brace_indent),
	                 reading->strays,
	                 (signature_of(reading) + search->item.offset + 1) * SIGNATURE_FACTOR};
	reading->strays = (Strays){0};
	reading->block = block;
	reading->depth++;
	reading->indent = NO_INDENT;
	reading->can_open = false;
}

static void close_block(Reading *reading)
{
	reading->indent = block_indent(reading->block);
	reading->strays = reading->block->outer_strays;
	reading->block = reading->block->outer;
	reading->depth--;
	reading->can_open = false;
}

static void take_node(const Search *search, Reading *reading)
{
	const Item *node = &search->item;
	if (node->starts_line)
	{
		bool is_outside = reading->block && node->indent <= block_indent(reading->block);
		bool is_below_key = reading->can_open && !reading->has_value && node->indent > reading->indent;
		if (reading->indent == NO_INDENT)
			charge(reading, is_outside ? OUTSIDE_ITS_BLOCK : 0);
		else if (node->indent != reading->indent)
			charge(reading, distance_cost(node->indent, reading->indent, is_below_key ? BELOW_A_KEY : UNEVEN) +
			                    is_outside * OUTSIDE_ITS_BLOCK);
		reading->cost += !search->is_balanced && !reading->block && node->indent;
		reading->indent = node->indent;
	}
	reading->key = node->key;
	reading->has_value = node->has_value;
	reading->can_open = true;
}

static bool are_twins(const Search *search, RiftSpan a, RiftSpan b)
{
	const char *text = search->text.data;
	return a.length && rift_str_equal((RiftStr){text + a.offset, a.length}, (RiftStr){text + b.offset, b.length});
}

static void charge_if_stray(const Search *search, Reading *reading)
{
	const Block *outer = reading->block;
	if (!outer || search->item.indent > block_indent(outer))
		return;
	if (are_twins(search, reading->key, outer->key) && (outer->is_indented || !search->is_balanced))
		charge(reading, APART_FROM_TWIN);
	else if (outer->is_indented)
	{
		charge(reading, reading->strays.count++ < CHARGED_STRAYS ? OUTSIDE_ITS_BLOCK : 0);
		reading->strays.last_key = reading->key;
	}
}

static void take_close(const Search *search, Reading *reading)
{
	charge(reading, closing_cost(reading->block, &search->item));
	if (are_twins(search, reading->strays.last_key, search->next.key))
		charge(reading, APART_FROM_TWIN);
	close_block(reading);
}

static void take_open(Search *search, Reading *reading)
{
	const Item *open = &search->item;
	if (!reading->can_open)
	{
		reading->key = (RiftSpan){0};
		add_mend(search, reading, RIFT_ADD_KEY, reading->key);
	}
	else if (open->starts_line && reading->indent != NO_INDENT)
		charge(reading, distance_cost(open->indent, reading->indent, UNEVEN));
	charge_if_stray(search, reading);
	/* Few nodes have both a value and a block. */
	reading->cost += reading->can_open && reading->has_value;
	open_block(search, reading, open->indent, &search->next);
}

/* Whether the item is a brace that the lines around it give a reason to doubt. */
static bool may_be_spare(const Search *search, const Reading *reading)
{
	const Item *item = &search->item, *next = &search->next;
	bool is_next_deeper = next->starts_line && next->indent > item->indent;
	if (item->kind == RIFT_ENT_OPEN && reading->can_open && next->kind == RIFT_ENT_OPEN && next->indent == item->indent)
		return false;
	if (item->kind == RIFT_ENT_OPEN)
		return !reading->can_open || !is_next_deeper || (item->starts_line && item->indent != reading->indent);
	return item->kind == RIFT_ENT_CLOSE && (!reading->block || closing_cost(reading->block, item) || is_next_deeper ||
	                                        next->kind == RIFT_ENT_OPEN || !item->starts_line);
}

static void offer_as_written(Search *search, Reading reading, Beam *beam)
{
	const Item *item = &search->item;
	if (item->kind == RIFT_ENT_NODE)
		take_node(search, &reading);
	else if (item->kind == RIFT_ENT_OPEN)
		take_open(search, &reading);
	else if (item->kind == RIFT_ENT_CLOSE && reading.block)
		take_close(search, &reading);
	else if (item->kind == RIFT_ENT_CLOSE || reading.block)
		return;
	offer(beam, &reading);
}

static void offer_without(Search *search, Reading reading, Beam *beam)
{
	add_mend(search, &reading, RIFT_DROP_BRACE, (RiftSpan){0});
	if (search->item.kind == RIFT_ENT_OPEN && reading.can_open && !reading.has_value)
		reading.cost += search->next.indent > search->item.indent ? MEND : OUTSIDE_ITS_BLOCK + 1;
	offer(beam, &reading);
}

static bool may_lack_open(const Search *search, const Reading *reading)
{
	const Item *item = &search->item;
	if (!item->starts_line || reading->indent == NO_INDENT)
		return false;
	/* The key may be lost along with its brace. */
	if (!reading->can_open)
		return !search->is_balanced && item->kind == RIFT_ENT_NODE && item->indent > reading->indent;
	if (item->kind == RIFT_ENT_CLOSE)
		return item->indent == reading->indent && !reading->has_value;
	return item->kind != RIFT_ENT_END && item->indent > reading->indent;
}

static bool may_lack_close(const Search *search, const Reading *reading)
{
	const Item *item = &search->item, *next = &search->next;
	if (item->kind == RIFT_ENT_END)
		return true;
	int indent = RIFT_MAX(reading->block->key_indent, reading->block->brace_indent);
	bool opens_outside = item->kind == RIFT_ENT_NODE && next->kind == RIFT_ENT_OPEN && next->indent <= indent;
	return item->starts_line && (opens_outside || item->indent + (item->kind == RIFT_ENT_CLOSE) <= indent);
}

static void advance(Search *search, Reading reading, Beam *beam)
{
	const Item *item = &search->item;
	offer_as_written(search, reading, beam);
	if (may_lack_open(search, &reading))
	{
		Reading opened = reading;
		opened.key = reading.can_open ? reading.key : (RiftSpan){0};
		add_mend(search, &opened, RIFT_ADD_OPEN, opened.key);
		opened.cost += reading.has_value || !reading.can_open;
		open_block(search, &opened, reading.indent, item);
		offer_as_written(search, opened, beam);
	}
	if (may_be_spare(search, &reading))
		offer_without(search, reading, beam);
	for (size_t added = 0;
	     reading.block && may_lack_close(search, &reading) && (added < BEAM_WIDTH || item->kind == RIFT_ENT_END);
	     added++)
	{
		add_mend(search, &reading, RIFT_ADD_CLOSE, reading.block->key);
		/* With no indentation to go by, a block more likely ends before another block than before a field. */
		reading.cost += !reading.block->is_indented && item->has_value ? OUTSIDE_ITS_BLOCK + 1 : 0;
		close_block(&reading);
		offer_as_written(search, reading, beam);
	}
}

static void advance_beam(Search *search, const Beam *beam, Beam *following)
{
	int64_t least = INT64_MAX;
	for (size_t i = 0; i < beam->count; i++)
		least = RIFT_MIN(least, beam->items[i].cost);
	following->count = 0;
	for (size_t i = 0; i < beam->count; i++)
		if (beam->items[i].cost < least + HOPELESS)
			advance(search, beam->items[i], following);
}

static RiftMends list_mends(RiftArena *arena, const Reading *best)
{
	RiftMends mends = {.are_certain = !best->is_in_doubt};
	for (const MendList *list = best->mends; list; list = list->earlier)
		mends.count++;
	mends.items = RIFT_NEW_RAW(arena, RiftMend, mends.count);
	size_t at = mends.count;
	for (const MendList *list = best->mends; list; list = list->earlier)
		mends.items[--at] = list->mend;
	return mends;
}

RiftMends rift_ent_find_mends(RiftDoc *doc, bool is_balanced, bool will_be_judged)
{
	RiftArena scratch = {0};
	RiftEntScanner scanner = rift_ent_scanner(doc, NULL);
	Search search = {.arena = &scratch,
	                 .text = doc->source.text,
	                 .is_balanced = is_balanced,
	                 .mend_cost = will_be_judged ? JUDGED_MEND : MEND,
	                 .next = read_item(&scanner)};
	Beam beams[2] = {{.items = {{.indent = NO_INDENT}}, .count = 1}}, *beam = &beams[0];
	do
	{
		search.previous = search.item;
		search.item = search.next;
		search.next = read_item(&scanner);
		Beam *following = &beams[beam == beams];
		advance_beam(&search, beam, following);
		beam = following;
	} while (search.item.kind != RIFT_ENT_END);

	RiftMends mends = list_mends(doc->source.arena, &beam->items[0]);
	mends.are_certain &= !is_balanced;
	rift_arena_free(&scratch);
	return mends;
}
