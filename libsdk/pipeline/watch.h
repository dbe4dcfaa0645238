/* Waiting for a source of a project, or of one of its dependencies, to be saved, added or removed. */
#ifndef RIFT_PIPELINE_WATCH_H
#define RIFT_PIPELINE_WATCH_H

#include "base/notifier.h"
#include "base/os.h"
#include "base/str.h"

/* Start with `{.top = the project's folder}`. */
typedef struct RiftWatch
{
	const char *top;
	/* The bundle as it was last written, which may lie among the sources under any name. */
	RiftFileInfo output;
	/* Where the build puts baked maps, whose .glb files are then no sources. May be NULL. */
	const char *glb_folder;
	RiftArena arena;
	/* The project's and its dependencies'. */
	RiftStrList tops;
	uint64_t stamp;
	RiftNotifier notifier;
} RiftWatch;

/*
 * Returns once the files are not as they were when it last returned, and so at once the first time. A save during the
 * build that follows is not missed.
 */
void rift_watch_wait(RiftWatch *watch);
/* Whether they have changed since it last returned. */
bool rift_watch_has_news(RiftWatch *watch);
void rift_watch_end(RiftWatch *watch);

#endif
