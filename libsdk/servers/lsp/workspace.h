/* What the server knows: the editor's folders, the mods in them, and the documents that are open. */
#ifndef RIFT_SERVERS_LSP_WORKSPACE_H
#define RIFT_SERVERS_LSP_WORKSPACE_H

#include "pipeline/revision.h"
#include "servers/lsp/server.h"
#include "servers/lsp/text.h"

typedef struct RiftLspDocument RiftLspDocument;

typedef struct RiftLspTop
{
	RiftStr folder;
	/* Folders below it that are other mods. */
	RiftStrList foreign_folders;
} RiftLspTop;

typedef struct RiftLspFolder
{
	RiftArena arena, survey;
	RiftStr path;
	/* In `survey`: the mods that `riftmod check` would find in it, or the project that it lies in. */
	RIFT_ARRAY(RiftLspTop) tops;
} RiftLspFolder;

/* What the editor shows for a file that is not open. */
typedef struct RiftLspShown
{
	RiftStr name;
	/* Of its diagnostics. Zero is none. */
	uint64_t hash;
} RiftLspShown;

typedef struct RiftLspMod
{
	RiftArena arena;
	RiftLspTop top;
	/* Set for a document that belongs to no mod, and is checked by itself. */
	const RiftLspDocument *lone;
	/* NULL until it is first checked. */
	RiftSnapshot *snapshot;
	double seconds_to_check;
	/* It needs a new snapshot, and none is under way that would do. */
	bool is_stale;
	bool is_wanted;

	RiftArena shown_arena;
	RIFT_ARRAY(RiftLspShown) shown;
	/* Of the diagnostics that are about no file. */
	uint64_t remarks_hash;
} RiftLspMod;

struct RiftLspDocument
{
	RiftArena arena;
	/* The URI is the client's own spelling. The path is empty for a text that is no file. */
	RiftStr uri, path;
	int version;
	RiftBuffer content;
	/* Which of the server's edits was its last, and the last that its diagnostics cover. */
	uint64_t edit, checked_edit;

	/* The project that it lies in, or else what looks like its mod. They point into `path`, and may be empty. */
	RiftStr project_top, likely_top;
	/* The same for the output of a build, which is no part of a mod around it. */
	RiftStr output_top;
	RiftLspMod *mod;
	/* From the top of the mod. It points into `path`. */
	RiftStr name;
	/* It comes from the game's packs, so its faults are not the modder's. */
	bool is_game_copy;

	RiftRevision revision;
	uint64_t shown_edit, shown_hash;
};

/* What the client can do. */
typedef struct RiftLspClient
{
	RiftLspUnit unit;
	/* Without these it knows only the first kinds of completion, and takes only commands for code actions. */
	bool knows_later_kinds, takes_code_actions;
	bool prepares_renames, has_snippets, has_markdown_hovers, has_symbol_trees, watches_files, escapes_drives;
} RiftLspClient;

typedef enum RiftLspPhase
{
	RIFT_LSP_UNINITIALIZED,
	RIFT_LSP_RUNNING,
	RIFT_LSP_SHUT_DOWN
} RiftLspPhase;

struct RiftLspServer
{
	RiftArena arena;
	RiftLspOptions options;
	RiftLspFrames frames;
	RiftLspClient client;
	RiftLspPhase phase;
	bool has_exited;

	RIFT_ARRAY(RiftLspFolder *) folders;
	RIFT_ARRAY(RiftLspMod *) mods;
	RIFT_ARRAY(RiftLspDocument *) documents;
	/* Files have been made or deleted, so the mods may be others now. */
	bool needs_survey;

	/* Of the edits to any document: how many there have been, and how many have been looked at. */
	uint64_t edit_count, seen_edit;
	/* When something last changed, and when the disk is next to be looked at. */
	double change_time, look_time;
	/* The snapshot that another thread is taking, or NULL. */
	struct RiftLspErrand *errand;
};

typedef RIFT_ARRAY(RiftVfsMadeFile) RiftLspTexts;

/* mods.c */
void rift_lsp_add_folder(RiftLspServer *server, RiftStr uri);
void rift_lsp_remove_folder(RiftLspServer *server, RiftStr uri);
void rift_lsp_free_folder(RiftLspFolder *folder);
/* Looks on disk for what is around a document, or around everything. */
void rift_lsp_locate(RiftLspDocument *document);
void rift_lsp_survey(RiftLspServer *server);
/* Makes the mods those that the folders and documents call for, and gives each document its own. */
void rift_lsp_assign_mods(RiftLspServer *server);
/* The innermost that holds a path, and the path from its top. NULL if there is none. */
RiftLspMod *rift_lsp_mod_of(const RiftLspServer *server, RiftStr path, RiftStr *name);
RiftStr rift_lsp_path_in(RiftArena *arena, const RiftLspMod *mod, RiftStr name);

/* documents.c. Both give NULL for one that is not open. */
RiftLspDocument *rift_lsp_document(const RiftLspServer *server, RiftStr uri);
RiftLspDocument *rift_lsp_document_at(const RiftLspServer *server, RiftStr path);
void rift_lsp_free_document(RiftLspDocument *document);
RiftStr rift_lsp_content(const RiftLspDocument *document);
RiftLspTexts rift_lsp_unsaved(RiftArena *arena, const RiftLspServer *server, const RiftLspMod *mod);

/* checking.c */
/* Gives every mod a snapshot, and publishes what the latest edits have caused. */
void rift_lsp_catch_up(RiftLspServer *server);
/* Makes the mod's snapshot know of every name, even if that takes a whole check. */
void rift_lsp_settle(RiftLspServer *server, RiftLspMod *mod);
/* Starts and ends the work that waits for a pause. Gives the seconds until there may be more, or -1. */
double rift_lsp_tend(RiftLspServer *server);
/* A file of `mod`, which may be NULL, has changed on disk. That also concerns the projects that depend on others. */
void rift_lsp_note_disk_change(RiftLspServer *server, RiftLspMod *mod);
/* Lets go of the mod's snapshot, and of any that is under way. */
void rift_lsp_forget_check(RiftLspServer *server, RiftLspMod *mod);
RiftSnapshotOptions rift_lsp_snapshot_options(RiftArena *arena, const RiftLspServer *server, const RiftLspMod *mod);

/* diagnostics.c */
/* None while its latest edit awaits a snapshot. */
RiftDiagnostics rift_lsp_findings(const RiftLspDocument *document);
void rift_lsp_write_diagnostic(RiftBuffer *out, RiftLspText *text, const RiftDiagnostic *diagnostic);
/* These two send only what the editor does not show yet. */
void rift_lsp_publish_document(RiftLspServer *server, RiftLspDocument *document);
void rift_lsp_publish_closed_files(RiftLspServer *server, RiftLspMod *mod);
void rift_lsp_withdraw(RiftLspServer *server, RiftStr uri);
/* Withdraws what the mod has shown for files that are not open: for one of them, or with an empty name for all. */
void rift_lsp_withdraw_closed(RiftLspServer *server, RiftLspMod *mod, RiftStr name);

/* server.c. `members` follow `"jsonrpc"`. */
void rift_lsp_send(const RiftLspServer *server, RiftStr members);

#endif
