/* Keeping the id that a site gives a new item, so that the next upload updates it. */
#ifndef RIFT_WORKSHOP_IDS_H
#define RIFT_WORKSHOP_IDS_H

#include "workshop/page.h"

typedef struct RiftIdKeeper
{
	const RiftProject *project;
	/* The ids go here if it has a document, and else into riftmod.json. */
	const RiftWorkspace *manifest;
	/* The last pack's, which has a copy of Steam's file. */
	const char *pack_folder;
} RiftIdKeeper;

/* The name of the file that holds the ids. */
RiftStr rift_id_file(const RiftIdKeeper *keeper);
/* These two give true if they changed that file, which must then be read again. */
bool rift_record_id(const RiftIdKeeper *keeper, RiftSite site, RiftStr id, RiftTask *task);
/* Moves the id from what a first upload left in the project. */
bool rift_collect_id(const RiftIdKeeper *keeper, RiftSite site, RiftTask *task);

#endif
