/* Holds a baked map against the budgets in riftmod.json. */
#ifndef RIFT_BAKE_REPORT_BUDGETS_H
#define RIFT_BAKE_REPORT_BUDGETS_H

#include "bake/report/summary.h"
#include "project/project.h"

/* For each budget that is broken, reports the worst cells and their heaviest objects. */
void rift_check_budgets(const RiftSummary *summary, const RiftProjectBudgets *budgets, RiftTask *task);

/* From the project that holds a scene's file. None if there is no project, or after reporting its faults. */
RiftProjectBudgets rift_budgets_of_scene(const char *path, RiftTask *task);

#endif
