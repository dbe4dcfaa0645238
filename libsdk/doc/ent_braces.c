/*
 * A search for the cheapest reading of a file. A reading pays for each brace that it adds or drops, and for each line
 * whose indentation disagrees with its nesting. Only the best reading at each depth is kept, so the time is linear.
 * Indentation is compared with the neighbouring lines, not with a rule, and a sloppy stretch pays only at its ends.
 */
#include "doc/ent_braces.h"

enum
{
	MEND = 12,
	MISALIGNED_CLOSE = 5,
	OUTSIDE_ITS_BLOCK = 4,
	UNEVEN = 2,
	SLIGHTLY_UNEVEN = 1,

	BEAM_WIDTH = 8,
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

typedef struct Block
{
	const struct Block *outer;
	RiftSpan key;
	int key_indent, brace_indent;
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
	bool has_misfit;
} Reading;

typedef struct Beam
{
	Reading items[BEAM_WIDTH];
	size_t count;
} Beam;

typedef struct Search
{
	RiftArena *arena;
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

/* Gives the reading's place in the beam, or NULL if it is no better than what is there. */
static Reading *offer(Beam *beam, const Reading *reading)
{
	Reading *rival = NULL;
	for (size_t i = 0; i < beam->count && !rival; i++)
		if (beam->items[i].depth == reading->depth)
			rival = &beam->items[i];
	if (!rival && beam->count < BEAM_WIDTH)
	{
		beam->items[beam->count] = *reading;
		return &beam->items[beam->count++];
	}
	bool is_full = !rival;
	for (size_t i = 0; is_full && i < beam->count; i++)
		if (!rival || beam->items[i].cost > rival->cost)
			rival = &beam->items[i];
	if (rival->cost <= reading->cost)
		return NULL;
	*rival = *reading;
	return rival;
}

static int distance_cost(int a, int b, int full)
{
	return a == b ? 0 : a == b + 1 || a + 1 == b ? SLIGHTLY_UNEVEN : full;
}

static int closing_cost(const Block *block, const Item *close)
{
	return RIFT_MIN(distance_cost(close->indent, block->key_indent, MISALIGNED_CLOSE),
	                distance_cost(close->indent, block->brace_indent, MISALIGNED_CLOSE));
}

static void charge(Reading *reading, int cost)
{
	reading->cost += cost;
	reading->has_misfit |= cost > UNEVEN;
}

static void add_mend(Search *search, Reading *reading, RiftMendKind kind, RiftSpan key)
{
	MendList *list = RIFT_NEW_RAW(search->arena, MendList, 1);
	*list = (MendList){reading->mends, {kind, search->item.offset, search->previous.end, key}};
	reading->mends = list;
	reading->cost += MEND;
}

static void open_block(Search *search, Reading *reading, int brace_indent)
{
	Block *block = RIFT_NEW_RAW(search->arena, Block, 1);
	int key_indent = reading->can_open && reading->indent != NO_INDENT ? reading->indent : brace_indent;
	*block = (Block){reading->block, reading->key, key_indent, brace_indent};
	reading->block = block;
	reading->depth++;
	reading->indent = NO_INDENT;
	reading->can_open = false;
}

static void close_block(Reading *reading)
{
	reading->indent = reading->block->key_indent;
	reading->block = reading->block->outer;
	reading->depth--;
	reading->can_open = false;
}

static int block_indent(const Block *block)
{
	return RIFT_MIN(block->key_indent, block->brace_indent);
}

static void take_node(Reading *reading, const Item *node)
{
	if (node->starts_line)
	{
		bool is_outside = reading->block && node->indent <= block_indent(reading->block);
		if (reading->indent == NO_INDENT)
			charge(reading, is_outside ? OUTSIDE_ITS_BLOCK : 0);
		else if (node->indent != reading->indent)
			charge(reading, distance_cost(node->indent, reading->indent, UNEVEN) + is_outside * OUTSIDE_ITS_BLOCK);
		reading->indent = node->indent;
	}
	reading->key = node->key;
	reading->has_value = node->has_value;
	reading->can_open = true;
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
	/* Few nodes have both a value and a block. */
	reading->cost += reading->can_open && reading->has_value;
	open_block(search, reading, open->indent);
}

/* Whether the item is a brace that the lines around it give a reason to doubt. */
static bool may_be_spare(const Search *search, const Reading *reading)
{
	const Item *item = &search->item, *next = &search->next;
	bool is_next_deeper = next->starts_line && next->indent > item->indent;
	if (item->kind == RIFT_ENT_OPEN)
		return !reading->can_open || !is_next_deeper || (item->starts_line && item->indent != reading->indent);
	return item->kind == RIFT_ENT_CLOSE && (!reading->block || closing_cost(reading->block, item) || is_next_deeper ||
	                                        next->kind == RIFT_ENT_OPEN || !item->starts_line);
}

static void offer_as_written(Search *search, Reading reading, Beam *beam)
{
	const Item *item = &search->item;
	if (item->kind == RIFT_ENT_NODE)
		take_node(&reading, item);
	else if (item->kind == RIFT_ENT_OPEN)
		take_open(search, &reading);
	else if (item->kind == RIFT_ENT_CLOSE && reading.block)
	{
		charge(&reading, closing_cost(reading.block, item));
		close_block(&reading);
	}
	else if (item->kind == RIFT_ENT_CLOSE || reading.block)
		return;
	offer(beam, &reading);
}

static void offer_without(Search *search, Reading reading, Beam *beam)
{
	add_mend(search, &reading, RIFT_DROP_BRACE, (RiftSpan){0});
	offer(beam, &reading);
}

static bool may_lack_open(const Item *item, const Reading *reading)
{
	if (!reading->can_open || !item->starts_line || reading->indent == NO_INDENT)
		return false;
	if (item->kind == RIFT_ENT_CLOSE)
		return item->indent == reading->indent && !reading->has_value;
	return item->kind != RIFT_ENT_END && item->indent > reading->indent;
}

static bool may_lack_close(const Item *item, const Reading *reading)
{
	if (!reading->block || item->kind == RIFT_ENT_END)
		return reading->block;
	int indent = RIFT_MAX(reading->block->key_indent, reading->block->brace_indent);
	return item->starts_line && item->indent + (item->kind == RIFT_ENT_CLOSE) <= indent;
}

static void advance(Search *search, Reading reading, Beam *beam)
{
	const Item *item = &search->item;
	offer_as_written(search, reading, beam);
	if (may_lack_open(item, &reading))
	{
		Reading opened = reading;
		add_mend(search, &opened, RIFT_ADD_OPEN, reading.key);
		opened.cost += reading.has_value;
		open_block(search, &opened, reading.indent);
		offer_as_written(search, opened, beam);
	}
	if (may_be_spare(search, &reading))
		offer_without(search, reading, beam);
	for (size_t added = 0; may_lack_close(item, &reading) && (added < BEAM_WIDTH || item->kind == RIFT_ENT_END); added++)
	{
		add_mend(search, &reading, RIFT_ADD_CLOSE, reading.block->key);
		close_block(&reading);
		offer_as_written(search, reading, beam);
	}
}

static RiftMends list_mends(RiftArena *arena, const Reading *best)
{
	RiftMends mends = {.are_certain = !best->has_misfit};
	for (const MendList *list = best->mends; list; list = list->earlier)
		mends.count++;
	mends.items = RIFT_NEW_RAW(arena, RiftMend, mends.count);
	size_t at = mends.count;
	for (const MendList *list = best->mends; list; list = list->earlier)
		mends.items[--at] = list->mend;
	return mends;
}

RiftMends rift_ent_find_mends(RiftDoc *doc)
{
	RiftArena scratch = {0};
	RiftEntScanner scanner = rift_ent_scanner(doc, NULL);
	Search search = {.arena = &scratch, .next = read_item(&scanner)};
	Beam beams[2] = {{.items = {{.indent = NO_INDENT}}, .count = 1}}, *beam = &beams[0];
	int64_t balance = 0;
	do
	{
		search.previous = search.item;
		search.item = search.next;
		search.next = read_item(&scanner);
		balance += (search.item.kind == RIFT_ENT_OPEN) - (search.item.kind == RIFT_ENT_CLOSE);
		Beam *following = &beams[beam == beams];
		following->count = 0;
		for (size_t i = 0; i < beam->count; i++)
			advance(&search, beam->items[i], following);
		beam = following;
	} while (search.item.kind != RIFT_ENT_END);

	RiftMends mends = list_mends(doc->source.arena, &beam->items[0]);
	mends.cancel_out = balance == 0;
	rift_arena_free(&scratch);
	return mends;
}
