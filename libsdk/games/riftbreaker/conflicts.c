#include "games/riftbreaker/conflicts.h"

#include "base/path.h"

#define GAME_NAME "the game"

typedef struct Finder
{
	const RiftNamedMod *mods;
	size_t mod_count;
	RiftPacks *packs;
	RiftVfs *game;
	RiftTask *task;
	/* Every file or name of every mod, most of which turn out to have one party. */
	RiftConflicts all;
	RiftTable indices;
} Finder;

/* Every mod may have a README, a manifest and a preview, and none of them is in another's way. */
static bool may_be_in_the_way(RiftStr path)
{
	if (!rift_path_extension(path).size ||
	    rift_path_has_extension_among(path, ".bak .ini .json .manifest .md .tmp .txt .xlsx"))
		return false;
	return rift_path_folder(path).size || rift_syntax_of(path) || rift_path_has_extension(path, ".csv");
}

static void add_party(Finder *finder, RiftStr key, RiftConflict subject, RiftStr game_path, RiftParty party)
{
	RiftArena *arena = &finder->task->arena;
	size_t index = rift_table_add(arena, &finder->indices, key, finder->all.count);
	if (index == finder->all.count)
	{
		const RiftVfsFile *original = finder->game && game_path.size ? rift_vfs_find(finder->game, game_path) : NULL;
		subject.is_in_game = original;
		if (original)
			RIFT_PUSH(arena, &subject.parties, (RiftParty){RIFT_STR(GAME_NAME), finder->game, original, NULL});
		RIFT_PUSH(arena, &finder->all, subject);
	}
	RiftConflict *conflict = &finder->all.items[index];
	if (conflict->parties.count == 0 || conflict->parties.items[conflict->parties.count - 1].files != party.files)
		RIFT_PUSH(arena, &conflict->parties, party);
}

static void add_files(Finder *finder, RiftNamedMod mod)
{
	RiftVfsFiles files = rift_vfs_files(mod.files);
	for (size_t i = 0; i < files.count; i++)
	{
		RiftStr path = files.items[i].path;
		if (may_be_in_the_way(path))
			add_party(finder, rift_vfs_key(&finder->task->arena, path),
			          (RiftConflict){.kind = RIFT_STR("file"), .name = path}, path,
			          (RiftParty){mod.name, mod.files, &files.items[i], NULL});
	}
}

static bool is_overridden(const Finder *finder, RiftStr path, size_t first_mod)
{
	for (size_t i = first_mod; i < finder->mod_count; i++)
		if (rift_vfs_find(finder->mods[i].files, path))
			return true;
	return false;
}

/* Only files that are loaded count: one that is overridden defines nothing. */
static void add_names(Finder *finder, size_t mod_index, const RiftCheckedFile *file)
{
	RiftNamedMod mod = finder->mods[mod_index];
	for (size_t i = 0; i < file->summary.definitions.count; i++)
	{
		const RiftDefinition *definition = &file->summary.definitions.items[i];
		if (definition->kind->is_per_file)
			continue;
		RiftStr kind = rift_str_copy(&finder->task->arena, definition->kind->name);
		RiftStr game_path = finder->packs ? rift_packs_find(finder->packs, kind.data, definition->name) : (RiftStr){0};
		add_party(finder, rift_format(&finder->task->arena, "\n%s\n%.*s", kind.data, RIFT_STR_ARG(definition->name)),
		          (RiftConflict){.kind = kind, .name = definition->name},
		          game_path.size && !is_overridden(finder, game_path, 0) ? game_path : (RiftStr){0},
		          (RiftParty){mod.name, mod.files, file->file, definition});
	}
}

static int compare_conflicts(const void *a, const void *b)
{
	const RiftConflict *x = a, *y = b;
	int order = rift_str_is(y->kind, "file") - rift_str_is(x->kind, "file");
	order = order ? order : rift_str_compare(x->kind, y->kind);
	return order ? order : rift_str_compare(x->name, y->name);
}

RiftConflicts rift_find_conflicts(const RiftNamedMod *mods, size_t count, RiftPacks *packs, RiftTask *task)
{
	Finder finder = {mods, count, packs, packs ? rift_packs_files(packs, task) : NULL, task, {0}, {0}};
	const RiftSchema *schema = packs ? packs->schema : rift_schema_load(RIFT_RIFTBREAKER, task);
	for (size_t i = 0; i < count; i++)
	{
		add_files(&finder, mods[i]);
		const RiftCheck *summaries = schema ? rift_summarize_mod(mods[i].files, schema, task) : NULL;
		for (size_t file = 0; summaries && file < summaries->file_count; file++)
			if (!is_overridden(&finder, summaries->files[file].file->path, i + 1))
				add_names(&finder, i, &summaries->files[file]);
	}
	RiftConflicts found = {0};
	for (size_t i = 0; i < finder.all.count; i++)
		if (finder.all.items[i].parties.count > 1)
			RIFT_PUSH(&task->arena, &found, finder.all.items[i]);
	rift_sort(found.items, found.count, sizeof(RiftConflict), compare_conflicts);
	RiftDocCache cache = {0};
	for (size_t i = 0; i < found.count; i++)
	{
		rift_progress(task, "Comparing", i, found.count);
		if (rift_str_is(found.items[i].kind, "file"))
			rift_compare_files(&found.items[i], task);
		else
			rift_compare_definitions(&found.items[i], &cache, task);
	}
	rift_arena_free(&cache.arena);
	return found;
}
