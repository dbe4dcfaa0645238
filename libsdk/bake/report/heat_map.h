/* A map of the cells in SVG, coloured by what each costs. */
#ifndef RIFT_BAKE_REPORT_HEAT_MAP_H
#define RIFT_BAKE_REPORT_HEAT_MAP_H

#include "bake/report/summary.h"

typedef struct RiftHeatMap
{
	const char *title;
	RiftMeasure measure;
	/* The view from each cell, and not its high layer. */
	bool is_of_views;
	/* Cells past it are marked. Zero for none. */
	uint64_t budget;
} RiftHeatMap;

/* A <figure> with its legend, for a summary that has cells. */
void rift_append_heat_map(RiftBuffer *out, const RiftSummary *summary, const RiftHeatMap *map, RiftArena *scratch);

#endif
