#include "servers/editor/study.h"

#include "games/riftbreaker/weapons.h"
#include "pipeline/native_draft.h"

static void forget(RiftStudy *study)
{
	rift_mods_close(study->mods);
	rift_snapshot_free(study->snapshot);
	*study = (RiftStudy){.jobs = study->jobs, .watch = study->watch, .sound_assets = study->sound_assets};
}

void rift_study_free(RiftStudy *study)
{
	forget(study);
	rift_watch_end(&study->watch);
	rift_arena_free(&study->sound_assets.arena);
}

void rift_study_watch(RiftStudy *study, RiftDrafts *drafts)
{
	if (study->watch.tops.count && !rift_watch_has_news(&study->watch))
		return;
	/* A new watch's first wait returns at once. */
	rift_watch_end(&study->watch);
	study->watch = (RiftWatch){.top = drafts->top};
	rift_watch_wait(&study->watch);
	drafts->revision++;
}

bool rift_is_own_entry(const RiftEntry *entry)
{
	return !entry->is_foreign && !entry->is_tier;
}

/* A file's definitions follow each other in the catalogue, in the order written. */
static const RiftEntry *find_culprit(const RiftCatalogue *catalogue, size_t first, RiftPlace place)
{
	const RiftEntry *culprit = NULL;
	for (size_t low = first, high = catalogue->entries.count; low < high && place.line;)
	{
		size_t middle = low + (high - low) / 2;
		const RiftEntry *entry = catalogue->entries.items[middle];
		if (rift_is_own_entry(entry) && entry->written->origin == catalogue->entries.items[first]->written->origin &&
		    entry->written->key_offset <= place.span.offset)
			culprit = entry, low = middle + 1;
		else
			high = middle;
	}
	return culprit;
}

static void find_culprits(RiftStudy *study)
{
	const RiftCatalogue *catalogue = study->catalogue;
	const RiftDiagnostics *diagnostics = study->diagnostics;
	RiftArena *arena = &study->snapshot->task.arena;
	RiftTable firsts = {0};
	study->culprits = RIFT_NEW(arena, const RiftEntry *, diagnostics->count);
	for (size_t i = 0; diagnostics->count && i < catalogue->entries.count; i++)
		if (rift_is_own_entry(catalogue->entries.items[i]))
			rift_table_add(arena, &firsts, rift_origin_name(catalogue->entries.items[i]->written->origin), i);
	for (size_t i = 0; i < diagnostics->count; i++)
	{
		RiftPlace place = diagnostics->items[i]->place;
		study->culprits[i] = find_culprit(catalogue, rift_table_get(&firsts, place.file), place);
	}
}

static void find_items(RiftStudy *study)
{
	static const RiftCatalogue no_items = {0};
	static const RiftProject no_project = {0};
	RiftSnapshot *snapshot = study->snapshot;
	const RiftItemCompiler *compiler = snapshot->job.draft ? snapshot->job.draft->compiler : snapshot->job.compiler;
	study->project = snapshot->mod.project ? snapshot->mod.project : &no_project;
	study->diagnostics = &snapshot->task.diagnostics;
	study->files = snapshot->mod.tree;
	study->catalogue = compiler ? rift_item_compiler_catalogue(compiler) : &no_items;
	study->schema = compiler              ? rift_item_compiler_result(compiler)->schema
	                : snapshot->job.draft ? rift_schema_builtin(RIFT_WEAPON_SCHEMA, &snapshot->task)
	                                      : NULL;
	study->top = study->schema ? rift_schema_top(study->schema, RIFT_STR("items.ent")) : NULL;
}

void rift_study_update(RiftStudy *study, const RiftDrafts *drafts)
{
	if (study->snapshot && study->revision == drafts->revision)
		return;
	forget(study);
	RiftArena scratch = {0};
	RiftUnsavedTexts texts = rift_unsaved_texts(drafts, &scratch);
	study->snapshot = rift_snapshot_take(&(RiftSnapshotOptions){.folder = drafts->top,
	                                                            .unsaved = texts.items,
	                                                            .unsaved_count = texts.count,
	                                                            .sound_assets = &study->sound_assets,
	                                                            .jobs = study->jobs});
	rift_arena_free(&scratch);
	find_items(study);
	find_culprits(study);
	study->revision = drafts->revision;
}

const RiftEntry *rift_study_find(const RiftStudy *study, RiftStr id, RiftArena *scratch)
{
	const RiftEntry *entry = rift_catalogue_find(study->catalogue, id);
	return entry ? entry : rift_catalogue_find(study->catalogue, rift_id_qualify(scratch, study->project->id, id));
}

const RiftEntry *rift_study_base(const RiftStudy *study, const RiftMerged *field)
{
	return field->field->is_base ? rift_catalogue_find(study->catalogue, field->value) : NULL;
}

RiftStr rift_study_short_name(const RiftStudy *study, RiftStr name)
{
	RiftStr owner = rift_id_owner(name);
	return owner.size && rift_str_equal(owner, study->project->id) ? rift_str_slice(name, owner.size + 1, SIZE_MAX)
	                                                               : name;
}
