/* The whole job of testing: build a project and those that it depends on, mount them, and play its scenarios. */
#ifndef RIFT_PIPELINE_TEST_H
#define RIFT_PIPELINE_TEST_H

#include "pipeline/build.h"
#include "scenario/scenario.h"

typedef RIFT_ARRAY(RiftScenarioResult) RiftScenarioResults;

/* Without maps or assets, and writing no file. They need the task's arena. NULL after reporting. */
RiftMods *rift_project_mount(const char *folder, RiftTask *task);
/* The same for an editor, whose options hold its unsaved texts. They need `home`. */
RiftMods *rift_project_mount_edited(RiftBuildOptions options, RiftArena *home, RiftTask *task);

/* Those whose name or file holds `only`, in the order of their files. False if the project does not build. */
bool rift_test(const char *folder, RiftStr only, RiftScenarioResults *results, RiftTask *task);

#endif
