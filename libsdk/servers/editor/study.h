/* One check of the project with its unsaved edits, which all that the page shows is read from. */
#ifndef RIFT_SERVERS_EDITOR_STUDY_H
#define RIFT_SERVERS_EDITOR_STUDY_H

#include "items/asset_memory.h"
#include "pipeline/snapshot.h"
#include "pipeline/watch.h"
#include "riftmod/runtime.h"
#include "servers/editor/drafts.h"

/* Start with `{.jobs = n}`. */
typedef struct RiftStudy
{
	size_t jobs;
	RiftSnapshot *snapshot;
	/* With no name or id if riftmod.json cannot be read. */
	const RiftProject *project;
	const RiftDiagnostics *diagnostics;
	RiftVfs *files;
	/* The top level of a file of items. NULL if the game has none, or cannot be loaded. */
	const RiftBlock *top;
	const RiftSchema *schema;
	const RiftCatalogue *catalogue;
	/* For each diagnostic, the definition that it lies in, or NULL. */
	const RiftEntry **culprits;
	/* Once the test range has asked for them, and the files with errors that they were built without. */
	RiftMods *mods;
	RiftStrList left_out;

	/* That of the drafts which were checked. */
	uint64_t revision;
	RiftWatch watch;
	RiftAssetMemory sound_assets;
} RiftStudy;

/* Raises the drafts' revision if a file on disk has changed since the last time. */
void rift_study_watch(RiftStudy *study, RiftDrafts *drafts);
/* Checks again, unless the revision is the same. */
void rift_study_update(RiftStudy *study, const RiftDrafts *drafts);
void rift_study_free(RiftStudy *study);

/* Whether it is written in this project, and is not a tier. */
bool rift_is_own_entry(const RiftEntry *entry);
/* By its id in full, or as this project would write it. NULL if there is none. */
const RiftEntry *rift_study_find(const RiftStudy *study, RiftStr id, RiftArena *scratch);
/* What a field of a definition makes it start from. NULL for any other field. */
const RiftEntry *rift_study_base(const RiftStudy *study, const RiftMerged *field);
/* An id or a file as this project would write it: `rifle` for `arsenal:rifle`. */
RiftStr rift_study_short_name(const RiftStudy *study, RiftStr name);

#endif
