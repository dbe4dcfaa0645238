/* The vertices and indices of one merged mesh, made when a writer asks, so that the merged world is never in memory. */
#ifndef RIFT_BAKE_MERGE_H
#define RIFT_BAKE_MERGE_H

#include "bake/bake.h"

/*
 * Any number of threads may call these at once. Each writes packed values, and may scribble on RIFT_STREAM_SLACK bytes
 * after them: `out` needs that room, and arrays that lie end to end must be filled in rising order.
 */

/* Relative to the cell's origin. Gives the exact bounds of what it wrote. */
RiftBounds rift_merge_positions(const RiftBake *bake, const RiftBatch *batch, float *out);
/* Any other attribute that the batch has. A piece without it gets zero UVs or white. */
void rift_merge_attribute(const RiftBake *bake, const RiftBatch *batch, RiftAttribute attribute, float *out);
/* Mirrored objects are turned over, so that every triangle faces outward. */
void rift_merge_indices(const RiftBake *bake, const RiftBatch *batch, uint16_t *out);

static inline bool rift_batch_has(const RiftBatch *batch, RiftAttribute attribute)
{
	return batch->attributes >> attribute & 1;
}

#endif
