/* The files that are being edited: their unsaved texts, the history of changes, and saving. */
#ifndef RIFT_SERVERS_EDITOR_DRAFTS_H
#define RIFT_SERVERS_EDITOR_DRAFTS_H

#include "base/table.h"
#include "doc/encoding.h"
#include "doc/reconcile.h"
#include "vfs/vfs.h"

#define RIFT_LARGEST_DRAFT ((uint64_t)32 << 20)

/* A text that owns its memory, and is followed by RIFT_READ_PADDING zeros. */
typedef struct RiftKeptText
{
	RiftArena arena;
	RiftStr text;
} RiftKeptText;

typedef struct RiftFileDraft
{
	/* From the top of the project. */
	RiftStr path;
	RiftEncoding encoding;
	/* Decoded: the file as `edited` was made from it, and as it was last seen. Empty while there is no file. */
	RiftKeptText saved, seen, edited;
} RiftFileDraft;

typedef struct RiftUndoStep
{
	RiftFileDraft *draft;
	RiftKeptText before, after;
	/* The item to show once it is undone, and once it is redone. */
	RiftKeptText item_before, item_after;
	/* Changes in a row with the same topic, such as the keystrokes in one field, are one step. 0 is none. */
	uint64_t topic;
	/* It is undone and redone together with the step before it. */
	bool is_joined;
} RiftUndoStep;

/* Start with `{.top = the project's real path}`. */
typedef struct RiftDrafts
{
	const char *top;
	RiftArena arena;
	RIFT_ARRAY(RiftFileDraft *) files;
	RiftTable indices;
	/* Those from `done_count` on have been undone. */
	RIFT_ARRAY(RiftUndoStep) steps;
	size_t done_count;
	/* Rises whenever an edited text changes, or a file under one. */
	uint64_t revision;
} RiftDrafts;

void rift_drafts_free(RiftDrafts *drafts);

/* With links resolved. The file need not exist. NULL after reporting that it leads out of the project. */
const char *rift_drafts_disk_path(const RiftDrafts *drafts, RiftStr path, RiftTask *task);
/* Up to date with the disk. The file need not exist. NULL after reporting, as for a path that leads outside. */
RiftFileDraft *rift_draft_open(RiftDrafts *drafts, RiftStr path, RiftTask *task);
bool rift_draft_is_unsaved(const RiftFileDraft *draft);
typedef RIFT_ARRAY(RiftVfsMadeFile) RiftUnsavedTexts;

/* They point into the drafts. */
RiftUnsavedTexts rift_unsaved_texts(const RiftDrafts *drafts, RiftArena *arena);
/* What a file with this path holds if it defines nothing. */
RiftStr rift_text_of_nothing(RiftStr path);

/* Takes what others have written to the files that have unsaved edits into those edits, unless the two clash. */
void rift_drafts_follow_disk(RiftDrafts *drafts, RiftTask *task);
/* `preferred` is the edited text, and `other` the file. While there are any, the draft is not saved. */
RiftClashes rift_draft_clashes(const RiftFileDraft *draft, RiftArena *arena);
/* Decides every clash of a draft. Changes that do not clash are kept from both sides. */
void rift_draft_settle(RiftDrafts *drafts, RiftFileDraft *draft, bool keeps_edits, RiftArena *scratch);

typedef struct RiftDraftChange
{
	RiftStr text, item_before, item_after;
	uint64_t topic;
	bool is_joined;
} RiftDraftChange;

void rift_draft_change(RiftDrafts *drafts, RiftFileDraft *draft, RiftDraftChange change);
/*
 * Takes up edits that were made when the file held `saved`, as a part of the last step if there is one. The file is not
 * read yet, so they are not lost to one that cannot be read just now.
 */
void rift_draft_resume(RiftDrafts *drafts, RiftStr path, RiftStr saved, RiftStr edited);
/* Undoes or redoes a step, and gives the item to show. False if the file has since been changed at the same place. */
bool rift_drafts_step(RiftDrafts *drafts, bool goes_back, RiftStr *item, RiftTask *task);

/* Each file is replaced whole or not at all, and only if it is as it was last seen. Reports what cannot be written. */
void rift_drafts_save(RiftDrafts *drafts, RiftTask *task);

#endif
