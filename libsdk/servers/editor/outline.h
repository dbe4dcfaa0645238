/* One definition as the form shows it: what its own file says, part by part beside what it inherits. */
#ifndef RIFT_SERVERS_EDITOR_OUTLINE_H
#define RIFT_SERVERS_EDITOR_OUTLINE_H

#include "servers/editor/study.h"

typedef struct RiftPart RiftPart;

/* A value or a block: the one that a field holds, which may be nothing yet, or one entry of its list. */
struct RiftPart
{
	const RiftPart *parent;
	const RiftField *field;
	RiftStr key;
	/* Among its parent's parts with that key. */
	size_t index, count;
	/* Each may be NULL: as the item writes it, as its base has it, and after scales, patches and balance tables. */
	const RiftNode *own;
	const RiftMerged *inherited, *final;
};

typedef RIFT_ARRAY(RiftPart) RiftParts;

typedef struct RiftOutlined
{
	const RiftStudy *study;
	const RiftEntry *entry;
	RiftArena *arena;
	/* NULL for a definition that cannot be edited here, all of whose parts then count as inherited. */
	RiftDoc *doc;
	/* The definition's place among the top-level nodes. */
	size_t position;
	RiftPart *root;
} RiftOutlined;

/* `text` is that of the entry's file, followed by RIFT_READ_PADDING zeros. */
RiftOutlined rift_outlined_open(const RiftStudy *study, const RiftEntry *entry, RiftStr text, RiftArena *arena);
/* Goes on with a changed text. Parts from before are then out of date. False, changing nothing, if it has errors. */
bool rift_outlined_reread(RiftOutlined *item, RiftStr text);

/* NULL for a value. */
const RiftBlock *rift_part_block(const RiftPart *part);
/* Never NULL: a key that the schema lacks has a field that takes anything. */
const RiftField *rift_part_field(const RiftPart *block, RiftStr key);
/* In the order that they have after inheritance. None if neither the item nor its base gives the key. */
RiftParts rift_parts(const RiftOutlined *item, const RiftPart *block, RiftStr key);
/* What the base has under a key, whether or not the item's own list takes its place. */
RiftParts rift_inherited_parts(const RiftOutlined *item, const RiftPart *block, RiftStr key);
/* The first of a field that is no list is always there, if only as an empty part. Otherwise NULL if there is none. */
const RiftPart *rift_part_at(const RiftOutlined *item, const RiftPart *block, RiftStr key, size_t index);
/* The part that now stands where one stood before the text changed. */
const RiftPart *rift_part_again(const RiftOutlined *item, const RiftPart *part);

/* The item's own, or else the inherited one as a person would write it. */
RiftStr rift_part_value(const RiftOutlined *item, const RiftPart *part);
RiftStr rift_part_child_value(const RiftOutlined *item, const RiftPart *block, const char *key);
/* The field that tells a list's blocks apart, and what one of them has in it. NULL and empty if there is none. */
const RiftField *rift_list_key(const RiftField *list);
RiftStr rift_part_identity(const RiftOutlined *item, const RiftPart *part);
/* NULL if none of them has that identity. */
const RiftPart *rift_parts_find(const RiftOutlined *item, RiftParts parts, RiftStr identity);
bool rift_part_is_identity(const RiftPart *part);
/* Changes when the part does, or when another may have come to stand in its place. It has 31 bits. */
uint32_t rift_part_stamp(const RiftOutlined *item, const RiftPart *part);
/* A field's value from its usual form in a resolved tree: `true` for `1`, and an id without the project's own. */
RiftStr rift_readable_value(const RiftStudy *study, const RiftField *field, RiftStr value);

#endif
