/* The whole job of packing: check and build a mod, and write the folder that is uploaded. */
#ifndef RIFT_PIPELINE_PACK_H
#define RIFT_PIPELINE_PACK_H

#include "workshop/contents.h"
#include "workshop/ledger.h"
#include "workshop/page.h"

typedef struct RiftPackOptions
{
	/* A project, a folder inside one, or a mod for The Riftbreaker. */
	const char *folder;
	RiftSite site;
	/* The rest may be NULL. The default output is a folder in the project's `build/`. */
	const char *output, *packs;
	/* The game's number on the site, and an id to record for the mod. */
	const char *game, *id;
	const char *note, *visibility;
	bool replaces_page;
} RiftPackOptions;

/* It lives in the task's arena. */
typedef struct RiftPackResult
{
	const char *output;
	/* The zip or the bundle. */
	RiftStr content;
	uint64_t size;
	RiftContents contents;
	RiftChanges changes;
	/* These are zeroed without a site. */
	RiftPage page;
	RiftStr command;
	/* The file that this run wrote an id into, even if it failed later. */
	RiftStr recorded_in;
	/* A mod with no project file has errors that a baseline would accept. */
	bool fails_check;
} RiftPackResult;

/* False after reporting, and then the last pack is as it was. */
bool rift_pack(const RiftPackOptions *options, RiftPackResult *result, RiftTask *task);

#endif
