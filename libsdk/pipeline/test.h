/* The whole job of testing: build a project and those that it depends on, mount them, and play its scenarios. */
#ifndef RIFT_PIPELINE_TEST_H
#define RIFT_PIPELINE_TEST_H

#include "scenario/scenario.h"

typedef RIFT_ARRAY(RiftScenarioResult) RiftScenarioResults;

/* Without maps or assets, and leaving no file behind. NULL after reporting. */
RiftMods *rift_project_mount(const char *folder, RiftTask *task);
/* The same with texts that an editor has yet to save. */
RiftMods *rift_project_mount_edited(const char *folder, const RiftVfsMadeFile *unsaved, size_t count, RiftTask *task);

/* Those whose name or file holds `only`, in the order of their files. False if the project does not build. */
bool rift_test(const char *folder, RiftStr only, RiftScenarioResults *results, RiftTask *task);

#endif
