/* A game's manual, as the files of a site that needs no server. docs/schema-docs.md describes it. */
#ifndef RIFT_MANUAL_MANUAL_H
#define RIFT_MANUAL_MANUAL_H

#include "base/own_folder.h"
#include "manual/uses.h"

#define RIFT_MANUAL_FRONT_PAGE "index.html"

/* One schema's share of the manual. */
typedef struct RiftManualPart
{
	const RiftSchema *schema;
	RiftUses uses;
	/* What the uses were found in, such as `the game's packs`. */
	const char *source;
} RiftManualPart;

/* The first part is the game's. */
RiftFolderFiles rift_manual_files(RiftArena *arena, const RiftManualPart *parts, size_t part_count);

#endif
