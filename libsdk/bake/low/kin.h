/*
 * Meshes that differ only in where their vertices are. Exporters make them whenever they apply a transform or a bend to
 * a copy. One of a family is simplified, and the result is fitted to each of the others and checked against it.
 */
#ifndef RIFT_BAKE_LOW_KIN_H
#define RIFT_BAKE_LOW_KIN_H

#include "bake/bake.h"

typedef struct RiftKin
{
	/* The first mesh of its family, which may be itself. */
	uint32_t elder;
	/* Takes the elder roughly onto this mesh. NULL for an elder. */
	const RiftMatrix *from_elder;
} RiftKin;

/* One for each of the bake's meshes. */
RiftKin *rift_find_kin(const RiftBake *bake, RiftArena *arena, size_t jobs);

#endif
