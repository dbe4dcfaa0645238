/*
 * When what is checked. A changed file is revised at once. If the change may touch other files, a new snapshot follows:
 * of a small mod before anything is published, and of a large one on another thread, when typing pauses.
 */
#include "base/thread.h"
#include "servers/lsp/workspace.h"

#define MOST_FILES_OF_A_SMALL_MOD 500
#define MOST_BYTES_OF_A_SMALL_MOD (4 << 20)
/* Its size does not tell of slow generators or large dependencies. */
#define MOST_SECONDS_FOR_A_SMALL_MOD 0.25

/* The longer a whole check takes, the longer is the pause that it waits for. */
#define SHORTEST_PAUSE 0.15
#define LONGEST_PAUSE 1
#define PAUSE_FOR_EACH_CHECK 4
#define SECONDS_BETWEEN_GLANCES 0.005
/* For a client that does not tell of changes on disk. A large workspace is looked at more seldom. */
#define SECONDS_BETWEEN_LOOKS 1
#define IDLE_FOR_EACH_LOOK 100

typedef struct RiftLspErrand
{
	RiftArena arena;
	RiftLspMod *mod;
	RiftSnapshotOptions options;
	/* The last edit that the texts hold. */
	uint64_t edit;
	RiftThread thread;
	bool is_on_thread;
	atomic_bool is_done;
	/* NULL if memory ran out. */
	RiftSnapshot *snapshot;
	double seconds;
} Errand;

RiftSnapshotOptions rift_lsp_snapshot_options(RiftArena *arena, const RiftLspServer *server, const RiftLspMod *mod)
{
	RiftLspTexts texts = rift_lsp_unsaved(arena, server, mod);
	return (RiftSnapshotOptions){.folder = mod->lone ? NULL : mod->top.folder.data,
	                             .unsaved = texts.items,
	                             .unsaved_count = texts.count,
	                             .game = server->options.game,
	                             .packs = server->options.packs,
	                             .foreign_folders = mod->top.foreign_folders,
	                             .is_fragment = mod->lone != NULL,
	                             .jobs = server->options.jobs};
}

static void revise(RiftLspServer *server, RiftLspDocument *document)
{
	RiftArena scratch = {0};
	RiftLspMod *mod = document->mod;
	RiftLspTexts texts = rift_lsp_unsaved(&scratch, server, mod);
	RiftVfsMadeFile text = {document->name, rift_lsp_content(document)};
	bool is_revised = rift_revise(&document->revision, mod->snapshot, text, texts.items, texts.count);
	if (is_revised)
		document->checked_edit = document->edit;
	mod->is_stale |= !is_revised || !document->revision.is_final;
	rift_arena_free(&scratch);
}

static void drop_snapshot(RiftLspServer *server, RiftLspMod *mod)
{
	for (size_t i = 0; i < server->documents.count; i++)
		if (server->documents.items[i]->mod == mod)
			rift_revision_clear(&server->documents.items[i]->revision);
	rift_snapshot_free(mod->snapshot);
	mod->snapshot = NULL;
}

static void adopt_snapshot(RiftLspServer *server, const Errand *errand)
{
	RiftLspMod *mod = errand->mod;
	drop_snapshot(server, mod);
	mod->snapshot = errand->snapshot;
	mod->seconds_to_check = errand->seconds;
	rift_lsp_publish_closed_files(server, mod);
	for (size_t i = 0; i < server->documents.count; i++)
	{
		RiftLspDocument *document = server->documents.items[i];
		if (document->mod != mod)
			continue;
		document->checked_edit = document->edit <= errand->edit ? document->edit : 0;
		if (!document->checked_edit)
			revise(server, document);
		rift_lsp_publish_document(server, document);
	}
}

static void take_snapshot(void *context)
{
	Errand *errand = context;
	double start = rift_os_seconds();
	errand->snapshot = rift_snapshot_take(&errand->options);
	errand->seconds = rift_os_seconds() - start;
}

static void run_errand(void *context)
{
	Errand *errand = context;
	rift_attempt(take_snapshot, errand);
	errand->is_done = true;
}

static Errand *prepare_errand(RiftLspServer *server, RiftLspMod *mod)
{
	RiftArena own = {0};
	Errand *errand = RIFT_NEW(&own, Errand, 1);
	errand->mod = mod;
	errand->edit = server->edit_count;
	errand->options = rift_lsp_snapshot_options(&own, server, mod);
	errand->arena = own;
	mod->is_stale = false;
	return errand;
}

static void start_errand(RiftLspServer *server, RiftLspMod *mod)
{
	Errand *errand = server->errand = prepare_errand(server, mod);
	RiftSnapshotOptions *options = &errand->options;
	options->unsaved = rift_unsaved_copy(&errand->arena, options->unsaved, options->unsaved_count);
	errand->thread = (RiftThread){.run = run_errand, .context = errand};
	errand->is_on_thread = rift_thread_start(&errand->thread);
	if (!errand->is_on_thread)
		run_errand(errand);
}

static void end_errand(RiftLspServer *server, Errand *errand, bool is_of_use)
{
	if (errand->is_on_thread)
		rift_thread_join(&errand->thread);
	if (!errand->snapshot)
		rift_out_of_memory();
	if (is_of_use)
		adopt_snapshot(server, errand);
	else
		rift_snapshot_free(errand->snapshot);
	server->errand = server->errand == errand ? NULL : server->errand;
	RiftArena own = errand->arena;
	rift_arena_free(&own);
}

void rift_lsp_forget_check(RiftLspServer *server, RiftLspMod *mod)
{
	if (server->errand && server->errand->mod == mod)
		end_errand(server, server->errand, false);
	drop_snapshot(server, mod);
}

void rift_lsp_settle(RiftLspServer *server, RiftLspMod *mod)
{
	if (server->errand && server->errand->mod == mod)
		end_errand(server, server->errand, true);
	if (mod->snapshot && !mod->is_stale)
		return;
	Errand *errand = prepare_errand(server, mod);
	take_snapshot(errand);
	end_errand(server, errand, true);
}

static bool is_small(const RiftLspMod *mod)
{
	RiftVfsFiles files = rift_vfs_files(mod->snapshot->mod.tree);
	if (files.count > MOST_FILES_OF_A_SMALL_MOD || mod->seconds_to_check > MOST_SECONDS_FOR_A_SMALL_MOD)
		return false;
	uint64_t size = 0;
	for (size_t i = 0; i < files.count; i++)
		size += files.items[i].size;
	return size <= MOST_BYTES_OF_A_SMALL_MOD;
}

static void catch_up_with(RiftLspServer *server, RiftLspDocument *document)
{
	RiftLspMod *mod = document->mod;
	if (!mod->snapshot || document->checked_edit == document->edit)
		return;
	revise(server, document);
	if (!mod->is_stale || !is_small(mod))
		rift_lsp_publish_document(server, document);
}

void rift_lsp_catch_up(RiftLspServer *server)
{
	if (server->needs_survey)
		rift_lsp_survey(server);
	if (server->seen_edit != server->edit_count)
		server->change_time = rift_os_seconds();
	for (size_t i = 0; i < server->documents.count; i++)
		if (server->documents.items[i]->edit > server->seen_edit)
			catch_up_with(server, server->documents.items[i]);
	server->seen_edit = server->edit_count;
	for (size_t i = 0; i < server->mods.count; i++)
		if (!server->mods.items[i]->snapshot || is_small(server->mods.items[i]))
			rift_lsp_settle(server, server->mods.items[i]);
}

void rift_lsp_note_disk_change(RiftLspServer *server, RiftLspMod *mod)
{
	for (size_t i = 0; i < server->mods.count; i++)
	{
		RiftLspMod *other = server->mods.items[i];
		const RiftProject *project = other->snapshot ? other->snapshot->mod.project : NULL;
		other->is_stale |= other == mod || (project && project->dependencies.count);
	}
	server->change_time = rift_os_seconds();
}

static void look_at_disk(RiftLspServer *server)
{
	double start = rift_os_seconds();
	for (size_t i = 0; i < server->mods.count; i++)
	{
		RiftLspMod *mod = server->mods.items[i];
		if (!mod->lone && rift_snapshot_is_outdated(mod->snapshot, mod->top.folder.data))
		{
			server->needs_survey = true;
			rift_lsp_note_disk_change(server, mod);
		}
	}
	double now = rift_os_seconds();
	server->look_time = now + SECONDS_BETWEEN_LOOKS + IDLE_FOR_EACH_LOOK * (now - start);
}

static RiftLspMod *first_stale_mod(const RiftLspServer *server)
{
	for (size_t i = 0; i < server->mods.count; i++)
		if (server->mods.items[i]->is_stale)
			return server->mods.items[i];
	return NULL;
}

static double due_time(const RiftLspServer *server, const RiftLspMod *stale)
{
	if (!stale)
		return RIFT_MAX(server->look_time, server->change_time + SHORTEST_PAUSE);
	double pause = PAUSE_FOR_EACH_CHECK * stale->seconds_to_check;
	return server->change_time + RIFT_MIN(RIFT_MAX(pause, SHORTEST_PAUSE), LONGEST_PAUSE);
}

double rift_lsp_tend(RiftLspServer *server)
{
	rift_lsp_catch_up(server);
	if (server->errand && server->errand->is_done)
		end_errand(server, server->errand, true);
	if (server->errand)
		return SECONDS_BETWEEN_GLANCES;
	RiftLspMod *stale = first_stale_mod(server);
	if (!stale && server->client.watches_files)
		return -1;
	double wait = due_time(server, stale) - rift_os_seconds();
	if (wait > 0)
		return wait;
	if (stale)
		start_errand(server, stale);
	else
		look_at_disk(server);
	return 0;
}
