/* The whole job of testing: build a project and those that it depends on, mount them, and play its scenarios. */
#ifndef RIFT_PIPELINE_TEST_H
#define RIFT_PIPELINE_TEST_H

#include "scenario/scenario.h"

typedef RIFT_ARRAY(RiftScenarioResult) RiftScenarioResults;

/* Those whose name or file holds `only`, in the order of their files. False if the project does not build. */
bool rift_test(const char *folder, RiftStr only, RiftScenarioResults *results, RiftTask *task);

#endif
