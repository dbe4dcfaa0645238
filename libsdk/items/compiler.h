/* What the files that compile items share. Others use items/compile.h. */
#ifndef RIFT_ITEMS_COMPILER_H
#define RIFT_ITEMS_COMPILER_H

#include "items/compile.h"
#include "items/inherit.h"
#include "items/read.h"
#include "items/rules/rules.h"
#include "resolve/near.h"

#define MOST_DEPENDENCIES 256

typedef enum Role
{
	ROLE_NONE,
	ROLE_GENERATOR,
	ROLE_BALANCE,
	ROLE_TEXTS
} Role;

struct RiftItemCompiler
{
	RiftItemOptions options;
	RiftTask *task;
	RiftCheck *check;
	/* The top level of a file of items. */
	const RiftBlock *top;
	/* For each of the check's files. */
	Role *roles;
	RiftDefinitionFile *files;
	size_t file_count;

	RiftAssetUses assets;
	RiftInheritance inheritance;
	RiftCatalogue catalogue;
	RiftInspection inspection;
	RiftItems items;
	/* Made for the first id that a behaviour misspells. */
	RiftNearNames near_ids;
	bool is_resolved;

	/* The compiler of the project that is being built, which holds those of all that it depends on, however far. */
	RiftItemCompiler *root;
	RiftItemCompiler *dependencies[MOST_DEPENDENCIES];
	size_t dependency_count;
	/* Where its own dependencies are among those. */
	RIFT_ARRAY(size_t) needs;
	RiftNeighbours neighbours;
};

/* Resolves the definitions of each dependency that is at hand, and lists it or its absence in `inheritance`. */
void rift_load_dependencies(RiftItemCompiler *compiler);
/* All that its files refer to or extend. */
RiftStrList *rift_used_names(const RiftItemCompiler *compiler);

#endif
