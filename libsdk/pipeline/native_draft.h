/* The part of checking a project for The Riftbreaker that makes its files, so that what is checked is what is built. */
#ifndef RIFT_PIPELINE_NATIVE_DRAFT_H
#define RIFT_PIPELINE_NATIVE_DRAFT_H

#include "games/riftbreaker/made.h"
#include "pipeline/check_mod.h"
#include "pipeline/native.h"

typedef struct RiftNativeDraft
{
	RiftNativeMod mod;
	RiftMaking making;
	const RiftProject *project;
	/* NULL if the project has no items. */
	RiftItemCompiler *compiler;
	/* The first icon of an item, or NULL. */
	const RiftVfsFile *icon;
	/* Making the files met no error. */
	bool is_whole;
	size_t next_diagnostic;
} RiftNativeDraft;

/* In the task's arena. The caller closes `mod.files` and frees `compiler`. */
RiftNativeDraft *rift_native_draft(RiftModCheck *mod);
/* After a check of `mod.files`: moves its diagnostics to the sources, and gives the check as one of the sources. */
const RiftCheck *rift_native_trace(RiftNativeDraft *draft, const RiftCheck *check);

#endif
