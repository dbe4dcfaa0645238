#ifndef RIFT_PROJECT_SCENE_BUDGETS_H
#define RIFT_PROJECT_SCENE_BUDGETS_H

#include "project/project.h"

/* From the project that holds a scene's file. None if there is no project, or after reporting its faults. */
RiftProjectBudgets rift_budgets_of_scene(const char *path, RiftTask *task);

#endif
