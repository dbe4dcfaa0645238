/* The files and the command that take a pack to a site. */
#ifndef RIFT_WORKSHOP_UPLOAD_H
#define RIFT_WORKSHOP_UPLOAD_H

#include "base/own_folder.h"
#include "workshop/page.h"

/* A first upload leaves the new item's id in one of these, at the top of the project, where no clean-up reaches it. */
#define RIFT_STEAM_RECEIPT "steam-upload.vdf"
#define RIFT_MODIO_RECEIPT "modio-upload.reply"
/* In the pack's folder. */
#define RIFT_STEAM_ITEM "item.vdf"
#define RIFT_STEAM_CONTENT "content"

/* Every path is absolute. */
typedef struct RiftUpload
{
	const RiftPage *page;
	RiftStr project_folder, pack_folder;
	/* From the top of the pack's folder. */
	RiftStr content;

	/* The results. Files are added to those of the pack. */
	RiftFolderFiles files;
	/* What to write to RIFT_STEAM_RECEIPT. Empty if there is nothing. */
	RiftStr receipt;
	RiftStr command;
} RiftUpload;

void rift_prepare_steam(RiftUpload *upload, RiftTask *task);
void rift_prepare_modio(RiftUpload *upload, RiftTask *task);
/* The value of a key in a file that SteamCMD reads and writes. Empty if there is none. */
RiftStr rift_vdf_value(RiftStr vdf, const char *key);

/* For the sites' code. Each adds a file to the pack, and gives its path. */
RiftStr rift_upload_add(RiftUpload *upload, const char *name, RiftStr content, RiftArena *arena);
RiftStr rift_upload_add_preview(RiftUpload *upload, RiftArena *arena);
bool rift_is_windows_path(RiftStr path);
/* One argument for a shell of the system that the path is from. */
const char *rift_quoted_path(RiftStr path, RiftArena *arena);

#endif
