/* `{GUID}.manifest`, the game's WorkspaceManifest: a mod's title, description and workshop ids. */
#ifndef RIFT_GAMES_RIFTBREAKER_WORKSPACE_H
#define RIFT_GAMES_RIFTBREAKER_WORKSPACE_H

#include "doc/doc.h"
#include "vfs/vfs.h"

/* Zeroed is an empty manifest. Any text may be empty. */
typedef struct RiftWorkspace
{
	/* The file's stem, with its braces. */
	RiftStr guid;
	/* As plain text. The file has them in base64. */
	RiftStr title, description;
	RiftStr version, author, homepage, game_version;
	/* As Steam numbers it: 0 is public and 2 private. */
	RiftStr visibility;
	/* Empty until the mod has been uploaded there. */
	RiftStr steam_id, modio_id;
	RiftStrList tags;
	/* What it was read from, or NULL. */
	RiftDoc *doc;
} RiftWorkspace;

/* The first manifest at the top of a tree, or NULL. */
const RiftVfsFile *rift_workspace_find(const RiftVfs *tree);
/* `content` is padded as rift_doc_read asks. It lives in the task's arena. False after reporting. */
bool rift_workspace_read(RiftStr name, RiftStr content, RiftWorkspace *workspace, RiftTask *task);
RiftStr rift_workspace_text(const RiftWorkspace *workspace, RiftArena *arena);
/* The text of one that was read, with one key's value replaced or added and no other byte changed. It is not encoded.
 */
RiftStr rift_workspace_with(const RiftDoc *manifest, const char *key, RiftStr value, RiftArena *arena);

#endif
