/* What a site shows of a mod, gathered from the project, the manifest, the README and the change log. */
#ifndef RIFT_WORKSHOP_PAGE_H
#define RIFT_WORKSHOP_PAGE_H

#include "games/riftbreaker/workspace.h"
#include "project/project.h"

/* In bytes. */
#define RIFT_STEAM_LONGEST_TITLE 128
#define RIFT_STEAM_LONGEST_TEXT 7999

typedef enum RiftSite
{
	RIFT_STEAM,
	RIFT_MODIO,
	RIFT_NO_SITE
} RiftSite;

/* In Steam's order. */
typedef enum RiftVisibility
{
	RIFT_PUBLIC,
	RIFT_FRIENDS,
	RIFT_PRIVATE,
	RIFT_UNLISTED,
	RIFT_VISIBILITY_KEPT
} RiftVisibility;

const char *rift_visibility_name(RiftVisibility visibility);

typedef struct RiftPageSources
{
	RiftSite site;
	/* A mod without riftmod.json has only a folder and a game here. */
	const RiftProject *project;
	RiftVfs *files;
	/* Zeroed, unless the author keeps a manifest. */
	const RiftWorkspace *manifest;
	/* A picture that the build made, such as one of its map. May be empty. */
	RiftStr drawing;
	/* From the command line. Both may be empty. */
	RiftStr note, visibility;
	bool replaces_page;
} RiftPageSources;

typedef struct RiftPage
{
	/* The game's number on the site, and the mod's, which is empty for a new one. */
	RiftStr game, id;
	RiftStr title, summary, version;
	/* In the site's markup. */
	RiftStr description, note;
	/* A PNG or a JPEG. */
	RiftStr preview;
	RiftStrList tags;
	RiftVisibility visibility;
	/* What is not sent stays on the site as it is. */
	bool sends_title, sends_description, sends_preview;
} RiftPage;

/* Empty until it has been uploaded there. */
RiftStr rift_site_id(RiftSite site, const RiftProject *project, const RiftWorkspace *manifest);
/* The author's picture, or NULL. */
const RiftVfsFile *rift_find_preview(const RiftPageSources *sources);
RiftPage rift_page_gather(const RiftPageSources *sources, RiftTask *task);

#endif
