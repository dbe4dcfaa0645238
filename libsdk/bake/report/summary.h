/* What a baked map costs to draw. It comes from the plan's counts, so it is cheap. */
#ifndef RIFT_BAKE_REPORT_SUMMARY_H
#define RIFT_BAKE_REPORT_SUMMARY_H

#include "bake/bake.h"
#include "base/count_text.h"

typedef enum RiftMeasure
{
	RIFT_TRIANGLES,
	RIFT_DRAW_CALLS,
	RIFT_MEASURES
} RiftMeasure;

typedef struct RiftLoad
{
	uint64_t of[RIFT_MEASURES];
} RiftLoad;

typedef struct RiftCellLoad
{
	RiftLoad layers[RIFT_BAKE_LAYERS];
	/* For a viewer in the cell: the high layer of the cells within the view radius, and the low layer of all others. */
	RiftLoad view;
} RiftCellLoad;

/* Of this shard's cells. */
typedef struct RiftSummary
{
	const RiftBake *bake;
	uint32_t view_radius;
	/* High objects, and how they show from afar. */
	uint64_t objects, authored, derived, left_out;
	uint64_t cell_count;
	/* The high objects drawn one by one. */
	RiftLoad before;
	RiftLoad layers[RIFT_BAKE_LAYERS];
	/* One for each of the bake's cells. */
	RiftCellLoad *cells;
	/* The most of each measure in any view, and the cell whose view has the most triangles. NULL if there is none. */
	RiftLoad worst_view;
	const RiftBakeCell *worst_cell;
} RiftSummary;

/* A radius of 0 is the default, 1. */
RiftSummary rift_summarize(const RiftBake *bake, uint32_t view_radius, RiftArena *arena);

/* `triangles` or `draw calls`. */
const char *rift_measure_name(RiftMeasure measure);

/* All the copies of one mesh near a cell. */
typedef struct RiftHeavyKind
{
	const RiftObject *example;
	uint64_t copies;
	RiftLoad load;
} RiftHeavyKind;

typedef RIFT_ARRAY(RiftHeavyKind) RiftHeavyKinds;

/* The high objects within `radius` cells of a cell, or with NULL in the whole map. The heaviest come first. */
RiftHeavyKinds rift_heaviest(const RiftBake *bake, const RiftBakeCell *cell, uint32_t radius, RiftMeasure measure,
                             RiftArena *arena);

#endif
