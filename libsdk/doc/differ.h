/* How versions of a text, cut into lines or other pieces, differ from their original. */
#ifndef RIFT_DOC_DIFFER_H
#define RIFT_DOC_DIFFER_H

#include "base/str.h"

/* `items` is never NULL. */
typedef struct RiftPieces
{
	const RiftStr *items;
	size_t count;
} RiftPieces;

/* Pieces that take the place of the original's from `start` up to `end`. */
typedef struct RiftPieceChange
{
	size_t start, end, version;
	RiftPieces pieces;
} RiftPieceChange;

typedef RIFT_ARRAY(RiftPieceChange) RiftPieceChanges;

/* `versions[0]` is the original. The changes of all the others, sorted by place and then by version. */
RiftPieceChanges rift_find_changes(RiftArena *arena, const RiftPieces *versions, size_t count);
void rift_changes_sort(RiftPieceChanges *changes);
/* Whichever versions made them. */
bool rift_changes_equal(const RiftPieceChange *a, const RiftPieceChange *b);
RiftPieces rift_pieces_between(RiftPieces pieces, size_t start, size_t end);

typedef RIFT_ARRAY(size_t) RiftPositions;
/* For each position, whether it is among the most that are in rising order. */
const bool *rift_longest_rise(RiftArena *arena, RiftPositions positions);

#endif
