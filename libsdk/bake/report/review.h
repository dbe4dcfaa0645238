/* What follows every bake: its summary and budgets, and on request the audit and the HTML report. */
#ifndef RIFT_BAKE_REPORT_REVIEW_H
#define RIFT_BAKE_REPORT_REVIEW_H

#include "bake/audit/audit.h"
#include "bake/report/budgets.h"
#include "bake/report/panel.h"

/* Zeroed gives the summary alone. */
typedef struct RiftReviewOptions
{
	RiftProjectBudgets budgets;
	bool is_audited;
	/* The report holds an audit too. It is made even when a budget is broken. */
	bool makes_report;
	/* They follow the bake's own. */
	RiftPanels panels;
} RiftReviewOptions;

/* It points into the bake and the task's arena. */
typedef struct RiftReview
{
	RiftSummary summary;
	bool is_audited;
	RiftAudit audit;
	/* A page of HTML, if one was asked for. */
	RiftStr report;
} RiftReview;

/* A broken budget is an error of the task, so review a bake before committing its output. */
RiftReview rift_review_bake(const RiftBake *bake, const RiftReviewOptions *options, RiftTask *task);

/* A few lines for a terminal. */
void rift_review_text(const RiftReview *review, RiftBuffer *out);
/* One JSON object. Each of `more_members` starts with a comma. */
void rift_review_json(const RiftReview *review, RiftStr more_members, RiftBuffer *out);

#endif
