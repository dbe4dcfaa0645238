/* The part of a schema that a game can meet in a bundle, whatever its language. */
#ifndef RIFT_EXPORT_OUTLINE_H
#define RIFT_EXPORT_OUTLINE_H

#include "schema/schema.h"

typedef enum RiftAccessKind
{
	RIFT_ACCESS_BOOLEAN,
	RIFT_ACCESS_INTEGER,
	RIFT_ACCESS_NUMBER,
	RIFT_ACCESS_TEXT,
	RIFT_ACCESS_VECTOR,
	RIFT_ACCESS_WORD,
	RIFT_ACCESS_FLAGS,
	RIFT_ACCESS_BLOCK,
	/* Its type is not known before it is read. */
	RIFT_ACCESS_DATA
} RiftAccessKind;

typedef struct RiftAccessor
{
	const RiftField *field;
	/* The field's. */
	RiftStr name, doc;
	RiftAccessKind kind;
	/* It reads a map's entry, by a key that the caller gives. */
	bool takes_key;
	/* In the outline's `enums` or `blocks`, for the kinds that have one. */
	size_t target;
} RiftAccessor;

typedef struct RiftOutlineBlock
{
	const RiftBlock *block;
	RIFT_ARRAY(RiftAccessor) accessors;
} RiftOutlineBlock;

typedef struct RiftOutlineEnum
{
	const RiftEnum *words;
	bool serves_as_flags;
} RiftOutlineEnum;

typedef struct RiftOutline
{
	/* The kinds of definition come first. */
	RIFT_ARRAY(RiftOutlineBlock) blocks;
	size_t kind_count;
	RIFT_ARRAY(RiftOutlineEnum) enums;
} RiftOutline;

RiftOutline rift_outline(RiftArena *arena, const RiftSchema *schema);

/* A field's default as a bundle would hold it. One past the last default is the type's zero, or -1 for a word. */
RiftValue rift_accessor_default(RiftArena *arena, const RiftAccessor *accessor, size_t index);
/* An event's or action's doc, with its parameters. */
RiftStr rift_signal_doc(RiftArena *arena, const RiftBlock *signal);

#endif
