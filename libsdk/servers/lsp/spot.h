/* A file's tree beside its schema, however broken the text, and the way down that tree to the cursor. */
#ifndef RIFT_SERVERS_LSP_SPOT_H
#define RIFT_SERVERS_LSP_SPOT_H

#include "servers/lsp/files.h"

typedef struct RiftLspTree
{
	/* NULL for a file that is not made of keys and blocks, such as a script. */
	RiftDoc *doc;
	/* Both NULL if no schema describes the file. */
	const RiftSchema *schema;
	const RiftBlock *top;
	bool holds_weapons;
} RiftLspTree;

/* `text` is the file's, or one like it. All is in the task's arena. */
RiftLspTree rift_lsp_read_tree(const RiftLspFile *file, RiftStr text, RiftTask *task);

typedef struct RiftLspLevel
{
	const RiftNode *node;
	/* What the node is, and what its children are the fields of. NULL where the schema does not say. */
	const RiftField *field;
	const RiftBlock *block;
} RiftLspLevel;

typedef enum RiftLspPart
{
	RIFT_LSP_BETWEEN,
	RIFT_LSP_ON_KEY,
	RIFT_LSP_ON_VALUE
} RiftLspPart;

typedef struct RiftLspSpot
{
	/* The first is the file. The last is the node that the cursor is on, or else the block that it is in. */
	RIFT_ARRAY(RiftLspLevel) levels;
	RiftLspPart part;
} RiftLspSpot;

RiftLspSpot rift_lsp_spot(RiftArena *arena, const RiftLspTree *tree, size_t offset);

static inline const RiftLspLevel *rift_lsp_innermost(const RiftLspSpot *spot)
{
	return &spot->levels.items[spot->levels.count - 1];
}

/* The field that says what the value under the cursor may be: the node's own, or its block's label. May be NULL. */
const RiftField *rift_lsp_value_field(const RiftLspSpot *spot);
/* On the value of a transition's `to`: the block whose `State` blocks it chooses from. NULL anywhere else. */
const RiftNode *rift_lsp_machine(const RiftLspSpot *spot);

#endif
