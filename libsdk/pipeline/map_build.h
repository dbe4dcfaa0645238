/* One map's turn in a build, once its meshes are baked. The stages that take part are listed in maps.c. */
#ifndef RIFT_PIPELINE_MAP_BUILD_H
#define RIFT_PIPELINE_MAP_BUILD_H

#include "bake/report/panel.h"
#include "bundle/writer.h"
#include "items/items.h"

typedef struct RiftMapBuild
{
	const RiftProjectMap *map;
	/* In full, such as `town:centre`. */
	RiftStr name;
	/* May be NULL. Only for panels: a change to the items alone does not bake a map again. */
	const RiftItems *items;
	/* With the scene, and the shard in its options. */
	const RiftBake *bake;
	bool is_instanced;
	/* NULL if only the report is wanted. Sections whose key is the rift_checksum of `name` stay with the map. */
	RiftBundleWriter *writer;
	bool makes_report;
	/* The map's own. Its arena lasts until the report is made. */
	RiftTask *task;

	/* What a stage may add to: the report, the summary's lines, and its JSON members, each after a comma. */
	RiftPanels panels;
	RiftBuffer text, json;
} RiftMapBuild;

typedef void RiftMapStage(RiftMapBuild *build);

#endif
