/* What a mod's author has decided about its findings: levels, ignore comments, the baseline, and certain mends. */
#ifndef RIFT_CHECK_POLICY_POLICY_H
#define RIFT_CHECK_POLICY_POLICY_H

#include "check/check.h"
#include "project/project.h"

/* At the top of a mod. It is no definition, so the checker passes over it. */
#define RIFT_BASELINE_FILE "riftmod-baseline.json"

typedef enum RiftBaselineUse
{
	RIFT_BASELINE_READ,
	RIFT_BASELINE_SKIP,
	RIFT_BASELINE_WRITE
} RiftBaselineUse;

typedef struct RiftPolicy
{
	/* NULL for a mod with no riftmod.json. */
	const RiftProject *project;
	/* The codes of Lua rules. */
	RiftStrList custom_codes;
	/* For a game that loads bundles: riftmod's own errors cannot be waived, since no sound bundle can follow. */
	bool keeps_errors;
	RiftBaselineUse baseline;
	/* Mends the sources. If any was mended, the findings are stale and the mod must be checked again. */
	bool fixes;
	/* The file or folder that the user named, if it is not the whole mod. Nothing else is mended. */
	RiftStr part;
} RiftPolicy;

typedef struct RiftPolicyCounts
{
	size_t ignored, accepted, fixed;
} RiftPolicyCounts;

/* Acts on the task's diagnostics from index `first`, which are this check's, and adds to `counts`. */
void rift_policy_apply(const RiftCheck *check, const RiftPolicy *policy, size_t first, RiftPolicyCounts *counts);

#endif
