/* A project's maps, from their scenes into a bundle. */
#ifndef RIFT_PIPELINE_MAPS_H
#define RIFT_PIPELINE_MAPS_H

#include "bundle/writer.h"
#include "items/items.h"
#include "scene/map_reading.h"

typedef struct RiftMapOptions
{
	/* From 0. Both are 0 for the whole of each map. */
	uint32_t shard, shard_count;
	/* For every map, whatever the project says. */
	bool is_instanced;
	/* Draws the first map, for an upload that has no picture. */
	bool draws_picture;
	/* Folders that get each map's report, and its bake as glTF. Either may be NULL. */
	const char *report_folder, *glb_folder;
} RiftMapOptions;

typedef struct RiftBakedMap
{
	/* From the top of the project. */
	RiftStrList sources;
	/* Of the map's name, its settings and those files. */
	uint64_t stamp;
} RiftBakedMap;

/* The maps that a bundle holds, and what they were made from. Zeroed is none. */
typedef struct RiftBakedMaps
{
	RiftArena arena;
	RIFT_ARRAY(RiftBakedMap) maps;
} RiftBakedMaps;

typedef struct RiftMapSummary
{
	RiftStr name;
	/* The bake's summary in both forms. Empty for a map that was carried over. */
	RiftStr text, json;
	/* A JPEG, if one was asked for. */
	RiftStr picture;
	/* A page of HTML, likewise. */
	RiftStr report;
} RiftMapSummary;

typedef RIFT_ARRAY(RiftMapSummary) RiftMapSummaries;

typedef struct RiftMapJob
{
	const RiftProject *project;
	RiftVfs *files;
	/* It may hold a map that the check has read. It is left empty by any map that is baked. */
	RiftMapReading *last_map;
	/* May be NULL. */
	const RiftItems *items;
	RiftMapOptions options;
	/* NULL to make reports and write nothing. */
	RiftBundleWriter *writer;
	/* Those of the bundle that is being replaced, which are carried over if they have not changed. May be NULL. */
	const RiftBakedMaps *before;

	/* The results. The caller frees the arena of `baked`. */
	RiftBakedMaps baked;
	RiftMapSummaries summaries;
} RiftMapJob;

/* Goes on after a map that fails, so that one run reports on them all. */
void rift_write_maps(RiftMapJob *job, RiftTask *task);

/*
 * Bakes one map as a build would, writes nothing, and gives its report in the task's arena. Empty after reporting, if
 * it cannot be baked; a broken budget still gives the page. `items` may be NULL, and then no mission is shown.
 */
RiftStr rift_map_report(const RiftProject *project, RiftVfs *files, const RiftItems *items, const RiftProjectMap *map,
                        RiftTask *task);

#endif
