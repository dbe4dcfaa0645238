/* The whole job of building: check a project, compile its items, bake its maps and write one bundle. */
#ifndef RIFT_PIPELINE_BUILD_H
#define RIFT_PIPELINE_BUILD_H

#include "items/picture_cache.h"
#include "pipeline/maps.h"
#include "pipeline/watch.h"

/* What one build leaves for the next with the same options. Start with `{.watch.top = the project's folder}`. */
typedef struct RiftBuildMemory
{
	RiftPictureCache pictures;
	RiftBakedMaps maps;
	/* Its `output` is the bundle that holds those maps. */
	RiftWatch watch;
} RiftBuildMemory;

void rift_build_memory_free(RiftBuildMemory *memory);

typedef struct RiftBuildOptions
{
	/* The project's, or a folder inside it. */
	const char *folder;
	/* A file, or a folder to put it in. NULL is `build/` in the project, unless that is in a game's `mods`. */
	const char *output;
	/* If it is not NULL, this empty buffer gets the bundle, and no file is written. */
	RiftBuffer *into;
	RiftMapOptions maps;
	/* For a bundle that is only to be played or looked at. It has no assets either. */
	bool skips_maps;
	/* For The Riftbreaker: its packs or NULL, and whether the output is the mod's folder in that game's `mods`. */
	const char *packs;
	bool installs;
	/* Texts that an editor has yet to save, in place of the files with their paths. */
	const RiftVfsMadeFile *unsaved;
	size_t unsaved_count;
	/* With `skips_maps`: assets that need no second look. May be NULL. */
	struct RiftAssetMemory *sound_assets;
	/* May be NULL. */
	RiftBuildMemory *memory;
} RiftBuildOptions;

/* It lives in the task's arena. */
typedef struct RiftBuildResult
{
	RiftProject project;
	const char *output;
	uint64_t size;
	size_t item_count, patch_count, asset_count, language_count;
	/* Of a mod for The Riftbreaker, where `patch_count` is that of the files that patches changed. */
	size_t file_count;
	RiftMapSummaries maps;
	/* The assets and the maps' files that went into it, from the top of the project. */
	RiftStrList used_files;
	/* With a memory: a source changed while it was being read, so nothing was written or reported. */
	bool is_abandoned;
} RiftBuildResult;

/* False after reporting, and then the previous output is as it was. */
bool rift_build(const RiftBuildOptions *options, RiftBuildResult *result, RiftTask *task);

/* Loads the project that `folder` is or lies in, finds its maps and opens its files. NULL after reporting. */
RiftVfs *rift_project_open(const char *folder, RiftProject *project, RiftTask *task);
void rift_report_no_project(const char *folder, RiftTask *task);

#endif
