/* The steps of rift_policy_apply. Each takes a finding away by setting its entry to NULL, and says how many it took. */
#ifndef RIFT_CHECK_POLICY_FINDINGS_H
#define RIFT_CHECK_POLICY_FINDINGS_H

#include "check/policy/policy.h"

/* Some of one file's findings, in order of place. */
typedef struct RiftFindings
{
	RiftDiagnostic **items;
	size_t count;
} RiftFindings;

bool rift_can_waive(const RiftPolicy *policy, const RiftDiagnostic *finding);

size_t rift_drop_ignored(RiftFindings findings, RiftSource *source, const RiftPolicy *policy);
/* Gives the text with every mend made that overlaps no other, and counts them in `fixed`. */
RiftStr rift_apply_fixes(RiftFindings findings, RiftStr text, RiftArena *arena, size_t *fixed);

/* These two take the findings of all files. */
size_t rift_drop_accepted(RiftFindings findings, const RiftCheck *check, const RiftPolicy *policy);
size_t rift_accept_all(RiftFindings findings, const RiftCheck *check, const RiftPolicy *policy);

#endif
