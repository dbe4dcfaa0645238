/* The files that a build makes for the game, and the way back from a fault in one to what its author wrote. */
#ifndef RIFT_GAMES_RIFTBREAKER_MADE_H
#define RIFT_GAMES_RIFTBREAKER_MADE_H

#include "doc/edit.h"
#include "games/riftbreaker/packs.h"

typedef struct RiftMadeFile
{
	RiftStr path, content;
	RiftTraces traces;
	/* The project's own file that it is a patched copy of, or NULL. */
	const RiftVfsFile *source;
} RiftMadeFile;

/* What the stages that make files share. All that they make lives in the task's arena. */
typedef struct RiftMaking
{
	RiftVfs *sources;
	/* NULL if the game is not at hand. */
	RiftPacks *packs;
	/* Put before each path in diagnostics. */
	RiftStr shown_folder;
	/* What cannot be made without the packs is an error, and not a note. */
	bool must_be_whole;
	RiftTask *task;
	/* For each of the project's files: it holds items, patches or their tables, and is not for the game. */
	bool *is_consumed;
	RIFT_ARRAY(RiftMadeFile) files;
} RiftMaking;

/* Adds a new file, or reports at `cause` that the project or the game has one at that path. */
void rift_make_file(RiftMaking *making, RiftMadeFile file, const RiftPlace *cause);
void rift_make_brace_file(RiftMaking *making, RiftStr path, const RiftEdit *root, const RiftPlace *cause);
/* `what` begins a sentence that goes on "needs the game's packs". */
void rift_report_needs_packs(RiftMaking *making, RiftPlace place, RiftStr what);
/*
 * Of the diagnostics from index `first`, moves those in made files to the lines that caused them. Those in text that
 * comes from the game are dropped.
 */
void rift_trace_diagnostics(RiftMaking *making, size_t first);

#endif
