/* Turns trees into the cells of format/data.h. */
#ifndef RIFT_BUNDLE_CELLS_H
#define RIFT_BUNDLE_CELLS_H

#include "base/buffer.h"
#include "bundle/layout.h"
#include "resolve/path.h"

/* One thread uses it at a time. */
typedef struct RiftCellWriter
{
	const RiftLayoutPlan *plan;
	RiftTask *task;
	RiftBuffer *out;
	/* For the values being read. */
	RiftArena *arena;
	RiftValues values;
	bool is_patch;
} RiftCellWriter;

/* A cell that has room in `out` and is yet to be filled. All that it holds is then added at the end of `out`. */
typedef struct RiftCellPlace
{
	size_t at;
	/* Where its parent is, or for a root the record's key. */
	size_t parent;
	uint32_t field;
	unsigned depth;
} RiftCellPlace;

/* Zeroed room at the end of `out`, in whole multiples of 8 bytes. Returns where it starts. */
size_t rift_cells_reserve(RiftBuffer *out, size_t size);

/* Each returns a hash of what in it bears on play, which is 0 if nothing does. */
uint64_t rift_write_tree(RiftCellWriter *cells, RiftCellPlace place, const RiftMerged *tree);
uint64_t rift_write_default(RiftCellWriter *cells, RiftCellPlace place);
uint64_t rift_write_paths(RiftCellWriter *cells, RiftCellPlace place, const RiftFieldPath *paths, size_t count);

#endif
