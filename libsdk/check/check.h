/* Checking a tree of files: each by itself and in parallel, then across files on their summaries alone. */
#ifndef RIFT_CHECK_CHECK_H
#define RIFT_CHECK_CHECK_H

#include "resolve/game_names.h"
#include "resolve/index.h"

typedef struct RiftCheck RiftCheck;

typedef struct RiftCheckedFile
{
	const RiftVfsFile *file;
	/* As diagnostics show it. */
	RiftStr name;
	/* The block that its top level is. NULL for a file that the schema does not describe. */
	const RiftBlock *top;
	/* Set while the `on_file` hooks run, and afterwards with `keeps_trees`. NULL if there is no `top`. */
	RiftDoc *doc;
	RiftSummary summary;
	/* It has been read and checked. A hook that reads another kind of file sets this. */
	bool is_checked;
	/* Reading gave up, so what it defines is not known. */
	bool is_unread;
	/* It says that the mod needs others, whose names are not known. */
	bool declares_dependencies;
	RIFT_ARRAY(struct RiftUnplaced) unplaced;
} RiftCheckedFile;

/* One file's turn, on any thread. */
typedef struct RiftFileCheck
{
	RiftCheck *check;
	RiftCheckedFile *file;
	/* In the check's `files`. A hook keeps what it learns in an array of its own under this index. */
	size_t index;
	/* Below the task's `jobs`, and no two files have the same one at once. */
	size_t worker;
	/* The first is emptied after this file, and the second lasts as long as the task. */
	RiftArena *scratch, *lasting;
	RiftTask *task;
	RiftSource source;
} RiftFileCheck;

/* More rules. Any member may be NULL. They run in this order. */
typedef struct RiftCheckHooks
{
	void *context;
	/* The files are listed and none has been read. */
	void (*on_start)(void *context, RiftCheck *check);
	/* True for a file that is not to be read at all, such as a map's scene. It can still be referred to. */
	bool (*skips)(void *context, RiftStr path);
	/* For every file, after the schema has had its say. It may report, and add to the summary. */
	void (*on_file)(void *context, RiftFileCheck *turn);
	/* Every file has its summary and the index is filled. Here a hook may add names that are defined elsewhere. */
	void (*on_indexed)(void *context, RiftCheck *check);
	/* For every file again, now that any name can be looked up. Its tree is gone, unless trees are kept. */
	void (*on_summary)(void *context, RiftFileCheck *turn);
	void (*on_finish)(void *context, RiftCheck *check);
} RiftCheckHooks;

typedef struct RiftCheckOptions
{
	const RiftSchema *schema;
	const RiftCheckHooks *hooks;
	size_t hook_count;
	/* Put before each file's path in diagnostics, as for one mod in a folder of several. */
	RiftStr shown_folder;
	/* The project's id, and those of the mods that it depends on, whose names cannot be checked here. */
	RiftStr own_namespace;
	RiftStrList other_namespaces;
	/* What the game itself holds. NULL if that is not known. */
	const RiftGameNames *game_names;
	/* The game has names and files of its own, so that without `game_names` one that is not found may still exist. */
	bool has_game_content;
	/* The tree is only part of a mod, so a file that it lacks may still exist. */
	bool is_fragment;
	/* For a build: every text and tree stays in the task's arena. */
	bool keeps_trees;
	/* For finding each place where a name stands. */
	bool keeps_every_use;
	/* The tree is some of this earlier check's files, as they are now. What they lack is looked up there. */
	const RiftCheck *whole;
} RiftCheckOptions;

struct RiftCheck
{
	RiftCheckOptions options;
	RiftVfs *vfs;
	RiftTask *task;
	/* One for each of the tree's files, in the same order. */
	RiftCheckedFile *files;
	size_t file_count;
	/* How many of them were read. */
	size_t checked_count;
	RiftIndex index;
	struct RiftReferences *references;
};

/* Runs every stage. The result is in the task's arena and points into `vfs`. */
RiftCheck *rift_check(RiftVfs *vfs, const RiftCheckOptions *options, RiftTask *task);

/* Only the first stage: each file by itself, up to its summary. */
RiftCheck *rift_check_files(RiftVfs *vfs, const RiftCheckOptions *options, RiftTask *task);

/* The check that this one is a part of, or else itself. */
const RiftCheck *rift_check_whole(const RiftCheck *check);

/* The file's bytes, for a hook that reads another kind of file. False after reporting. */
bool rift_check_read(RiftFileCheck *turn, RiftStr *content);
RiftPlace rift_check_place(RiftFileCheck *turn, RiftSpan span);
/* For `on_indexed`, when no text is at hand: the line is found later, with each file read once. */
RiftDiagnostic *rift_check_report(RiftCheck *check, size_t file, RiftSpan span, RiftDiagCode code, const char *format,
                                  ...) RIFT_PRINTF(5, 6);
/* Likewise, gives the diagnostic the help "the first is at FILE:LINE". */
void rift_check_cite_first(RiftCheck *check, RiftDiagnostic *diagnostic, size_t file, RiftSpan span);

#endif
