/* Waiting for a source of a project, or of one of its dependencies, to be saved, added or removed. */
#ifndef RIFT_PIPELINE_WATCH_H
#define RIFT_PIPELINE_WATCH_H

#include "base/str.h"

typedef struct RiftWatch
{
	RiftArena arena;
	RiftStrList folders;
	uint64_t stamp;
} RiftWatch;

/* Start before a build, so that a save during it is not missed. False if the folder is in no project. */
bool rift_watch_start(RiftWatch *watch, const char *folder);
/* Returns once the files are not as they were at the start. */
void rift_watch_wait(const RiftWatch *watch);
void rift_watch_end(RiftWatch *watch);

#endif
