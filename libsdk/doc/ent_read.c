/* The brace grammar and Ogre's scripts. A sound file is read once; a doubtful one is searched for mends and reread. */
#include "doc/ent_braces.h"

enum
{
	NODE_BATCH = 128,
	BYTES_PER_NODE = 24
};

typedef struct Level
{
	RiftNode *node;
	/* The line of its `{`, and the blanks that start it, counted as bytes. */
	const char *line;
	ptrdiff_t indent;
} Level;

typedef struct Builder
{
	RiftEntScanner scanner;
	RiftNode *spare, *spare_end;
	/* The open block's latest child. */
	RiftNode *last;
	Level levels[RIFT_MAX_DEPTH + 1];
	size_t depth, node_count;
	bool is_doubtful, is_unbalanced, is_too_large, has_keyless_block;
} Builder;

static RiftNode *spare_node(Builder *builder)
{
	if (builder->spare == builder->spare_end)
	{
		size_t count = RIFT_MIN(NODE_BATCH, (size_t)(builder->scanner.end - builder->scanner.at) / BYTES_PER_NODE + 2);
		builder->spare = RIFT_NEW_RAW(builder->scanner.doc->source.arena, RiftNode, count);
		builder->spare_end = builder->spare + count;
	}
	return builder->spare;
}

static void add_node(Builder *builder, RiftNode *node)
{
	*(builder->last ? &builder->last->next : &builder->levels[builder->depth].node->child) = node;
	builder->last = node;
	builder->is_too_large |= ++builder->node_count > RIFT_MAX_NODES;
}

static uint32_t item_offset(const Builder *builder)
{
	return (uint32_t)(builder->scanner.item - builder->scanner.doc->source.text.data);
}

static void add_keyless_node(Builder *builder)
{
	RiftNode *node = rift_node_new(builder->scanner.doc->source.arena, RIFT_STR(""), (RiftStr){0});
	node->key_span = node->value_span = (RiftSpan){item_offset(builder), 1};
	node->arm = builder->scanner.arm;
	node->is_damaged = builder->is_doubtful = builder->has_keyless_block = true;
	add_node(builder, node);
}

static void open_block(Builder *builder)
{
	if (!builder->last || builder->last->has_block)
		add_keyless_node(builder);
	if (builder->depth == RIFT_MAX_DEPTH)
	{
		builder->is_too_large = true;
		return;
	}
	ptrdiff_t indent = builder->scanner.line_text - builder->scanner.line;
	const Level *outer = &builder->levels[builder->depth];
	builder->is_doubtful |= indent <= outer->indent && builder->scanner.line != outer->line;
	builder->last->has_block = true;
	builder->levels[++builder->depth] = (Level){builder->last, builder->scanner.line, indent};
	builder->last = NULL;
}

static void close_block(Builder *builder, uint32_t end)
{
	const Level *level = &builder->levels[builder->depth];
	builder->is_doubtful |= builder->scanner.line_text - builder->scanner.line != level->indent;
	builder->is_unbalanced |= builder->depth == 0;
	if (builder->depth == 0)
		return;
	builder->last = level->node;
	builder->last->end = end;
	builder->depth--;
}

/* Makes the mends that stand at the scanner's item. False if that item is to be dropped. */
static bool make_mends(Builder *builder, RiftMends *mends)
{
	bool is_kept = true;
	for (; mends->count && mends->items->offset <= item_offset(builder); mends->items++, mends->count--)
	{
		if (mends->items->kind == RIFT_ADD_CLOSE)
			close_block(builder, mends->items->previous_end);
		else if (mends->items->kind == RIFT_ADD_OPEN)
			open_block(builder);
		is_kept &= mends->items->kind != RIFT_DROP_BRACE;
	}
	return is_kept;
}

static void build(Builder *builder, RiftEntScanner scanner, RiftMends mends)
{
	*builder = (Builder){.scanner = scanner, .levels = {{&scanner.doc->root, NULL, -1}}};
	for (RiftEntItem item = RIFT_ENT_NODE; item != RIFT_ENT_END && !builder->is_too_large;)
	{
		item = rift_ent_scan(&builder->scanner, spare_node(builder));
		if (mends.count && !make_mends(builder, &mends))
			continue;
		if (item == RIFT_ENT_NODE)
			add_node(builder, builder->spare++);
		else if (item == RIFT_ENT_OPEN)
			open_block(builder);
		else if (item == RIFT_ENT_CLOSE)
			close_block(builder, item_offset(builder) + 1);
	}
	builder->is_unbalanced |= builder->depth != 0;
}

static bool start_alike(const RiftNode *a, const RiftNode *b)
{
	return a->child && b->child && rift_str_equal(a->child->key, b->child->key);
}

/* A list's entry that lost its key takes that of a neighbour which it resembles. */
static void guess_lost_keys(RiftNode *parent)
{
	for (RiftNode *node = parent->child, *previous = NULL; node; previous = node, node = node->next)
	{
		guess_lost_keys(node);
		if (node->is_damaged && node->key.size == 0 && previous && start_alike(node, previous))
			node->key = previous->key;
		else if (node->is_damaged && node->key.size == 0 && node->next && start_alike(node, node->next))
			node->key = node->next->key;
	}
}

static void mend(Builder *builder, RiftDoc *doc, const RiftJudge *judge, RiftTask *task)
{
	RiftMends mends = rift_ent_find_mends(doc, !builder->is_unbalanced, judge != NULL);
	if (!mends.count)
		return;
	RiftNode *as_written = doc->root.child;
	size_t faults = judge ? judge->count_faults(judge->context, doc) : 0;
	doc->root.child = NULL;
	build(builder, rift_ent_scanner(doc, NULL), mends);
	guess_lost_keys(&doc->root);
	if (judge && (builder->is_too_large || judge->count_faults(judge->context, doc) >= faults))
	{
		doc->root.child = as_written;
		builder->is_too_large = false;
	}
	else
		rift_ent_report_mends(doc, mends, task);
}

void rift_read_ent(RiftDoc *doc, const RiftJudge *judge, RiftTask *task)
{
	Builder builder;
	build(&builder, rift_ent_scanner(doc, task), (RiftMends){0});
	if (!builder.is_too_large && !doc->is_unread && (builder.is_doubtful || builder.is_unbalanced))
		mend(&builder, doc, builder.is_unbalanced || builder.has_keyless_block ? NULL : judge, task);
	if (builder.is_too_large)
		rift_doc_too_large(doc, task, (RiftSpan){item_offset(&builder), 1}, builder.node_count);
}
