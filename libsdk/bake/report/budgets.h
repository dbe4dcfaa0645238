/* Holds a baked map against the budgets in riftmod.json. */
#ifndef RIFT_BAKE_REPORT_BUDGETS_H
#define RIFT_BAKE_REPORT_BUDGETS_H

#include "bake/report/summary.h"
#include "project/project.h"

/* For each budget that is broken, reports the worst cells and their heaviest objects. */
void rift_check_budgets(const RiftSummary *summary, const RiftProjectBudgets *budgets, RiftTask *task);

#endif
