/* A project and those that it depends on, built in memory and mounted as a game would. */
#ifndef RIFT_PIPELINE_MOUNT_H
#define RIFT_PIPELINE_MOUNT_H

#include "pipeline/build.h"
#include "riftmod/runtime.h"

/* Without maps or assets, and writing no file. They need the task's arena. NULL after reporting. */
RiftMods *rift_project_mount(const char *folder, RiftTask *task);
/* The same for an editor, whose options hold its unsaved texts. They need `home`. */
RiftMods *rift_project_mount_edited(RiftBuildOptions options, RiftArena *home, RiftTask *task);

#endif
