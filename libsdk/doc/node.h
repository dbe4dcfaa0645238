/*
 * The tree that every syntax is read into. A node is a key, perhaps a value, and perhaps a block of nodes.
 *
 *   .ent                    JSON                              XML
 *   damage "12"             "damage": 12                      damage="12" or <damage>12</damage>
 *   Slot {..}  Slot {..}    "Slot": [{..}, {..}]              <Slot../> <Slot../>
 *   tag "a"  tag "b"        "tag": ["a", "b"]                 <tag>a</tag> <tag>b</tag>
 *   offset 0 1 0            "offset": [0, 1, 0]               offset="0 1 0"
 *   CostDesc                "CostDesc": {} or null            <CostDesc/>
 *   volume "Ball" {..}      "volume": {"$value": "Ball", ..}  <volume _value="Ball" ../>
 *
 * Three habits make code blind to the syntax. Rely on the order of nodes only where they have the same key. Take a key
 * alone, an empty block and an empty value alike. Read vectors and lists with the functions made for them.
 */
#ifndef RIFT_DOC_NODE_H
#define RIFT_DOC_NODE_H

#include "base/source.h"

/* No tree that was read is deeper, so walking one by recursion is safe. */
#define RIFT_MAX_DEPTH 200

/* The prefix of a value such as `float:"0.5"`. */
typedef enum RiftValueType
{
	RIFT_UNTYPED,
	RIFT_TYPED_STRING,
	RIFT_TYPED_INT,
	RIFT_TYPED_FLOAT
} RiftValueType;

typedef struct RiftNode RiftNode;

struct RiftNode
{
	/* Without quotes, prefix or escapes, and with no NUL at the end. A number is the text that was written. */
	RiftStr key;
	/* Several tokens, or a JSON array of numbers, are joined by single spaces. */
	RiftStr value;
	RiftNode *child, *next;
	/* As written, quotes included. A node with no value has the key's span for both. */
	RiftSpan key_span, value_span;
	/* The offset just past the node and its block. */
	uint32_t end;
	/* The innermost `#ifdef` arm around the node, or 0. */
	unsigned arm : 16;
	/* How many tokens make the value, up to 255. `key ""` has one. */
	unsigned value_count : 8;
	unsigned type : 2;
	unsigned has_block : 1;
	/* A syntax fault was reported on this key or value, which is now a guess. Report nothing more about either. */
	unsigned is_damaged : 1;
};

static inline const RiftNode *rift_first_child(const RiftNode *parent)
{
	return parent ? parent->child : NULL;
}

/* Both take a NULL parent. */
#define RIFT_EACH_CHILD(node, parent) \
	for (const RiftNode *(node) = rift_first_child(parent); (node); (node) = (node)->next)
#define RIFT_EACH_NAMED(node, parent, key) \
	for (const RiftNode *(node) = rift_child(parent, key); (node); (node) = rift_next_named(node))

/* The first child with this key, or NULL. These four take a NULL parent, so that look-ups chain. */
const RiftNode *rift_child(const RiftNode *parent, const char *key);
const RiftNode *rift_child_str(const RiftNode *parent, RiftStr key);
/* Empty if there is no such child. */
RiftStr rift_child_value(const RiftNode *parent, const char *key);
size_t rift_child_count(const RiftNode *parent);
/* The next sibling with the same key, or NULL. */
const RiftNode *rift_next_named(const RiftNode *node);

/*
 * Reads `0 1 0`, `2,3`, or a block of `x y z w` (or `r g b a`), whose missing axes keep what `numbers` holds. Gives how
 * many numbers there are, which for a block is `capacity`, or 0 if the node is no vector or has more than `capacity`.
 */
size_t rift_node_vector(const RiftNode *node, double *numbers, size_t capacity);
/* 0 for `x` or `r`, and so on. SIZE_MAX for a key that is no axis. */
size_t rift_axis_index(RiftStr key);

/* Keys, values, types and children in order. Spans, quotes and siblings do not count. */
bool rift_node_equal(const RiftNode *a, const RiftNode *b);

/* The text is not copied. A value whose `data` is NULL is no value. */
RiftNode *rift_node_new(RiftArena *arena, RiftStr key, RiftStr value);

/* Adds children to a node, each in constant time. */
typedef struct RiftBlockBuilder
{
	RiftNode **tail;
} RiftBlockBuilder;

/* Gives the node a block if it has none, and goes on after its last child. */
RiftBlockBuilder rift_block_builder(RiftNode *parent);

static inline RiftNode *rift_block_add(RiftBlockBuilder *block, RiftNode *child)
{
	*block->tail = child;
	block->tail = &child->next;
	return child;
}

size_t rift_after_spaces(RiftStr text, size_t at);

#endif
