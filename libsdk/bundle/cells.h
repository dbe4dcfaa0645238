/* Turns trees into the shapes and records of format/data.h. */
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
	RiftArena *arena;
	bool is_patch;
	/* Of the record being made. Until it is finished, the offsets in its words count from the start of `rest`. */
	RiftBuffer shape, rest;
	RIFT_ARRAY(uint32_t) words;
	/* The value being read. */
	RiftValues values;
} RiftCellWriter;

/* A cell that has room in the shape and is yet to be filled. The cells that it holds are added at the shape's end. */
typedef struct RiftCellPlace
{
	size_t at, parent;
	uint32_t field;
	unsigned depth;
} RiftCellPlace;

/* Starts a record, with an empty shape. */
void rift_cells_begin(RiftCellWriter *cells);
/* Zeroed room at the end of the shape, in whole multiples of 8 bytes. Returns where it starts. */
size_t rift_cells_reserve(RiftCellWriter *cells, size_t size);
/* Appends the record, which expects its shape at `shape_at`. */
void rift_cells_finish(RiftCellWriter *cells, RiftStr key, size_t shape_at, RiftBuffer *out);

/* Each returns a hash of what in it bears on play, which is 0 if nothing does. */
uint64_t rift_write_tree(RiftCellWriter *cells, RiftCellPlace place, const RiftMerged *tree);
uint64_t rift_write_default(RiftCellWriter *cells, RiftCellPlace place);
uint64_t rift_write_paths(RiftCellWriter *cells, RiftCellPlace place, const RiftFieldPath *paths, size_t count);

#endif
