#include "workshop/contents.h"

#include "base/path.h"
#include "games/riftbreaker/content.h"
#include "vfs/folder.h"
#include "workshop/names.h"
#include "workshop/survey.h"

#define GAME_ASSETS ".dds .png .mesh .skeleton .ogg .wav"
/* The game is not known to load these, but a mod that names one may need it. */
#define OTHER_MEDIA ".png .tga .jpg .jpeg .bmp .mp3 .ttf .otf"
#define BUNDLE_ASSETS ".png .tga .jpg .jpeg .bmp .glb .gltf .obj .ogg .wav"

enum
{
	MAX_DEPTH = 100
};

typedef struct Sorter
{
	const RiftProject *project;
	RiftVfs *tree;
	RiftTask *task;
	RiftArena *arena;
	RiftStr top;
	RiftContents contents;
	/* Each file or folder that is a link. */
	RiftTable links;
} Sorter;

/* From the top of the mod. Empty for what lies outside, or nowhere. */
static RiftStr target_of(const Sorter *sorter, RiftStr path)
{
	const char *real = rift_real_path(sorter->arena, rift_path_join(sorter->arena, sorter->top, path).data);
	return rift_real_path_below(sorter->top.data, real);
}

/* Finds what a tree does not show: the folders that it passes over, and which of its files are links. */
static void look_into(Sorter *sorter, RiftStr folder, size_t depth)
{
	RiftArena scratch = {0};
	RiftFolderEntries entries = {0};
	rift_folder_list(&scratch, rift_path_join(&scratch, sorter->top, folder).data, &entries);
	for (const RiftFolderEntry *entry = entries.items; entry && entry < entries.items + entries.count; entry++)
	{
		if (entry->info.kind == RIFT_FILE_REGULAR)
			continue;
		RiftStr path = rift_path_join(sorter->arena, folder, entry->name);
		if (entry->info.kind == RIFT_FILE_LINK && target_of(sorter, path).size)
			rift_table_add(sorter->arena, &sorter->links, path, 0);
		else if (entry->info.kind != RIFT_FILE_FOLDER)
			RIFT_PUSH(sorter->arena, &sorter->contents.left_out, path);
		else if (!rift_folder_is_passed_over(path) && depth < MAX_DEPTH)
			look_into(sorter, path, depth + 1);
		else if (!rift_str_equal_nocase(path, RIFT_STR("build")))
			RIFT_PUSH(sorter->arena, &sorter->contents.left_out, rift_format(sorter->arena, "%s/", path.data));
	}
	rift_arena_free(&scratch);
}

static Sorter new_sorter(const RiftProject *project, RiftVfs *tree, RiftTask *task)
{
	Sorter sorter = {.project = project,
	                 .tree = tree,
	                 .task = task,
	                 .arena = &task->arena,
	                 .top = rift_str(rift_real_path(&task->arena, project->folder.data))};
	look_into(&sorter, RIFT_STR(""), 0);
	return sorter;
}

static RiftContents finish(Sorter *sorter)
{
	RiftStrList *left_out = &sorter->contents.left_out;
	rift_str_sort(left_out->items, left_out->count);
	rift_check_shipped_names(sorter->contents.shipped, sorter->task);
	return sorter->contents;
}

static RiftParcel parcel_of(const Sorter *sorter, const RiftVfsFile *file)
{
	RiftParcel parcel = {.path = rift_str_copy(sorter->arena, file->path),
	                     .size = file->size,
	                     .disk_path = rift_vfs_disk_path(sorter->tree, file, sorter->arena)};
	RiftStr content = {0};
	if (!parcel.disk_path)
	{
		rift_vfs_read(sorter->tree, file, UINT64_MAX, sorter->arena, &content, sorter->task);
		parcel.content = content.data;
		parcel.size = content.size;
	}
	return parcel;
}

/* A pattern is a file, a folder, or `*` and the end of a name. */
static bool is_listed(RiftProjectPaths patterns, RiftStr path)
{
	for (size_t i = 0; i < patterns.count; i++)
	{
		RiftStr pattern = patterns.items[i].path;
		if (rift_str_starts_with(pattern, RIFT_STR("*"))
		        ? rift_str_ends_with_nocase(path, rift_str_slice(pattern, 1, SIZE_MAX))
		        : rift_path_within(pattern, path))
			return true;
	}
	return false;
}

static bool is_for_players(const RiftProject *project, RiftStr path)
{
	bool is_hidden = rift_str_starts_with(path, RIFT_STR(".")) || rift_str_has(path, "/.");
	if (is_hidden || is_listed(project->workshop.excluded, path))
		return false;
	return is_listed(project->workshop.included, path) ||
	       (rift_game_loads(path) && !is_listed(project->lua_rules, path) && !is_listed(project->generators, path));
}

/* A link ships only what would be shipped under its own name. */
static bool leads_to_unwanted(const Sorter *sorter, RiftStr path)
{
	for (RiftStr part = path; sorter->links.count && part.size; part = rift_path_folder(part))
		if (rift_table_has(&sorter->links, part))
		{
			RiftStr target = target_of(sorter, path);
			return !target.size || !is_for_players(sorter->project, target);
		}
	return false;
}

/* `a.old.lua` or `backup/a.lua`, but only while there is an `a.lua`, since these words have other uses too. */
static bool is_backup(const Sorter *sorter, RiftStr path)
{
	static const char *const marks[] = {"/backup/", "/backups/", ".backup.", ".bak.", ".old.", ".orig."};
	RiftArena scratch = {0};
	RiftStr whole = rift_format(&scratch, "/%.*s", RIFT_STR_ARG(path));
	bool has_original = false;
	for (size_t at = 0; at < whole.size && !has_original; at++)
		for (size_t i = 0; i < RIFT_COUNT(marks) && !has_original; i++)
		{
			RiftStr mark = rift_str(marks[i]);
			if (!rift_str_starts_with_nocase(rift_str_slice(whole, at, SIZE_MAX), mark))
				continue;
			RiftStr original = rift_format(&scratch, "%.*s%s", (int)at, whole.data, whole.data + at + mark.size - 1);
			has_original = rift_vfs_find(sorter->tree, rift_str_slice(original, 1, SIZE_MAX));
		}
	rift_arena_free(&scratch);
	return has_original && !is_listed(sorter->project->workshop.included, path);
}

static void sort_mod(Sorter *sorter)
{
	RiftVfsFiles files = rift_vfs_files(sorter->tree);
	for (const RiftVfsFile *file = files.items; file && file < files.items + files.count; file++)
		if (is_for_players(sorter->project, file->path) && !leads_to_unwanted(sorter, file->path) &&
		    !is_backup(sorter, file->path))
			RIFT_PUSH(sorter->arena, &sorter->contents.shipped, parcel_of(sorter, file));
		else
			RIFT_PUSH(sorter->arena, &sorter->contents.left_out, rift_str_copy(sorter->arena, file->path));
}

RiftParcels rift_files_for_players(const RiftProject *project, RiftVfs *tree, RiftTask *task)
{
	Sorter sorter = new_sorter(project, tree, task);
	sort_mod(&sorter);
	return sorter.contents.shipped;
}

static bool is_game_asset(RiftStr path)
{
	return rift_path_folder(path).size && rift_path_has_extension_among(path, GAME_ASSETS);
}

static void survey_mod(Sorter *sorter)
{
	RiftContents *contents = &sorter->contents;
	RiftSurvey survey = {.top = sorter->top};
	for (size_t i = 0; i < contents->shipped.count; i++)
		if (is_game_asset(contents->shipped.items[i].path))
			rift_mentions_seek(&survey.mentions, contents->shipped.items[i].path, sorter->arena);
	RiftStrList media = {0};
	for (size_t i = 0; i < contents->left_out.count; i++)
	{
		RiftStr path = contents->left_out.items[i];
		if (rift_path_has_extension_among(path, OTHER_MEDIA) && !is_listed(sorter->project->workshop.excluded, path) &&
		    rift_mentions_seek(&survey.mentions, path, sorter->arena))
			RIFT_PUSH(sorter->arena, &media, path);
	}
	rift_survey(contents->shipped, &survey, sorter->task);
	for (size_t i = 0; i < contents->shipped.count; i++)
		if (is_game_asset(contents->shipped.items[i].path) &&
		    !rift_is_mentioned(&survey.mentions, contents->shipped.items[i].path))
			RIFT_PUSH(sorter->arena, &contents->unused, contents->shipped.items[i].path);
	for (size_t i = 0; i < media.count; i++)
		if (rift_is_mentioned(&survey.mentions, media.items[i]))
			rift_help(sorter->task,
			          rift_report(sorter->task, RIFT_DIAG_LEFT_OUT, (RiftPlace){.file = media.items[i]},
			                      "the mod names this file, but it is not of a kind that is shipped"),
			          "if the game needs it, list it under `workshop.include` in " RIFT_PROJECT_FILE);
}

RiftContents rift_contents_of_mod(const RiftProject *project, RiftVfs *tree, RiftTask *task)
{
	Sorter sorter = new_sorter(project, tree, task);
	sort_mod(&sorter);
	survey_mod(&sorter);
	sorter.contents.sources = sorter.contents.shipped;
	return finish(&sorter);
}

static bool is_definition(const RiftProject *project, RiftStr path)
{
	return (rift_path_has_extension_among(path, ".ent .json .xml") && !rift_path_within(RIFT_STR("tests"), path)) ||
	       is_listed(project->texts, path) || is_listed(project->balance_tables, path) ||
	       is_listed(project->generators, path);
}

RiftContents rift_contents_of_bundle(const RiftProject *project, RiftVfs *tree, const char *bundle,
                                     RiftStrList used_files, RiftTask *task)
{
	Sorter sorter = new_sorter(project, tree, task);
	RiftContents *contents = &sorter.contents;
	RiftVfsFiles files = rift_vfs_files(tree);
	bool *is_used = RIFT_NEW(sorter.arena, bool, files.count);
	for (size_t i = 0; i < used_files.count; i++)
	{
		const RiftVfsFile *file = rift_vfs_find(tree, used_files.items[i]);
		if (file)
			is_used[file - files.items] = true;
	}
	for (size_t i = 0; i < files.count; i++)
	{
		RiftParcel parcel = parcel_of(&sorter, &files.items[i]);
		bool is_asset = rift_path_folder(parcel.path).size && rift_path_has_extension_among(parcel.path, BUNDLE_ASSETS);
		if (is_used[i] || is_definition(project, parcel.path))
			RIFT_PUSH(sorter.arena, &contents->sources, parcel);
		else if (is_asset && !rift_str_equal_nocase(parcel.path, project->workshop.preview.path))
			RIFT_PUSH(sorter.arena, &contents->unused, parcel.path);
		else
			RIFT_PUSH(sorter.arena, &contents->left_out, parcel.path);
	}
	RiftFileInfo info = {0};
	rift_os_info(bundle, &info);
	RIFT_PUSH(sorter.arena, &contents->shipped,
	          (RiftParcel){.path = rift_path_name(rift_str(bundle)), .size = info.size, .disk_path = bundle});
	rift_survey(contents->sources, &(RiftSurvey){0}, task);
	rift_survey(contents->shipped, &(RiftSurvey){.top = sorter.top}, task);
	return finish(&sorter);
}
