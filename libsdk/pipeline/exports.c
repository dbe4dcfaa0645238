#include "pipeline/exports.h"

#include "base/builtin.h"
#include "base/output.h"
#include "base/path.h"
#include "base/version.h"
#include "check/policy/policy.h"
#include "export/bulk.h"
#include "export/export.h"
#include "games/riftbreaker/rules.h"
#include "games/riftbreaker/weapons.h"

#define STAMP RIFT_EXPORTS_FOLDER "/stamp"

typedef struct Writing
{
	const RiftProject *project;
	RiftStrList *written;
	RiftTask *task;
} Writing;

static const char *path_in(RiftArena *arena, const RiftProject *project, RiftStr path)
{
	return rift_path_join(arena, project->folder, path).data;
}

/* Reports a path of the project that leads out of it, by a link of its own or of a folder above it. */
static bool stays_inside(const RiftProject *project, RiftStr path, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	const char *top = rift_real_path(arena, project->folder.data), *real = NULL;
	for (RiftStr part = path; !real && part.size; part = rift_path_folder(part))
		real = rift_real_path(arena, path_in(arena, project, part));
	if (top && (!real || rift_real_path_within(top, real)))
		return true;
	rift_report(task, RIFT_DIAG_OUTSIDE_FOLDER, (RiftPlace){.file = path}, "a link leads this out of the project");
	return false;
}

static bool has_own_game(const RiftProject *project)
{
	return !rift_is_builtin_game(project->game.path);
}

const RiftSchema *rift_project_schema(const RiftProject *project, RiftTask *task)
{
	RiftStr game = project->game.path;
	if (!has_own_game(project))
		return rift_schema_load(game.data, task);
	return stays_inside(project, game, task) ? rift_schema_load(path_in(&task->arena, project, game), task) : NULL;
}

const RiftSchema *rift_schema_of_items(const RiftSchema *game, RiftTask *task)
{
	return rift_is_riftbreaker(game) ? rift_schema_builtin(RIFT_WEAPON_SCHEMA, task) : game;
}

static uint64_t hash_own_game(const RiftProject *project, uint64_t hash, RiftTask *task)
{
	RiftVfs *tree = stays_inside(project, project->game.path, task)
	                    ? rift_vfs_open(path_in(&task->arena, project, project->game.path), task)
	                    : NULL;
	if (!tree)
		return hash;
	RiftVfsFiles files = rift_vfs_files(tree);
	RiftStr content;
	for (size_t i = 0; i < files.count; i++)
		if (rift_syntax_of(files.items[i].path) &&
		    rift_vfs_read(tree, &files.items[i], RIFT_MAX_TEXT_SIZE, &task->arena, &content, task))
			hash = rift_hash(content.data, content.size, hash);
	rift_vfs_close(tree);
	return hash;
}

/* Stands for all that the folder is made from, and costs far less than making it. */
static RiftStr stamp_of(const RiftProject *project, RiftTask *task)
{
	uint64_t hash = rift_hash(project->game.path.data, project->game.path.size, 0);
	hash = rift_builtin_hash("schemas/", hash);
	hash = has_own_game(project) ? hash_own_game(project, hash, task) : hash;
	return rift_format(&task->arena, "riftmod " RIFT_VERSION " %016llx", (unsigned long long)hash);
}

static void write_file(const Writing *writing, const char *path, RiftStr content)
{
	RiftTask *task = writing->task;
	if (!rift_task_failed(task) && stays_inside(writing->project, rift_str(path), task) &&
	    rift_file_write(path_in(&task->arena, writing->project, rift_str(path)), content, task))
		RIFT_PUSH(&task->arena, writing->written, rift_str(path));
}

static void write_export(const Writing *writing, const char *path, const RiftSchema *schema)
{
	RiftBuffer out = {.arena = &writing->task->arena};
	(rift_path_has_extension(rift_str(path), ".xsd") ? rift_export_xsd : rift_export_json_schema)(schema, &out);
	write_file(writing, path, rift_buffer_text(&out));
}

/* A link in its place could lead to a folder of sources, whose files would then be replaced. */
static bool has_folder_of_its_own(const RiftProject *project, RiftTask *task)
{
	RiftStr folder = RIFT_STR(RIFT_EXPORTS_FOLDER);
	const char *real = rift_real_path(&task->arena, path_in(&task->arena, project, folder));
	if (!real || rift_str_equal_nocase(rift_path_name(rift_str(real)), folder))
		return true;
	rift_report(task, RIFT_DIAG_OUTSIDE_FOLDER, (RiftPlace){.file = folder}, "this is a link to another folder");
	return false;
}

/* The stamp goes last, so that a run which is cut short is not taken for a whole one. */
static void write_folder(const Writing *writing)
{
	RiftTask *task = writing->task;
	RiftStr stamp = stamp_of(writing->project, task);
	const RiftSchema *game = rift_task_failed(task) ? NULL : rift_project_schema(writing->project, task);
	if (!game || !rift_may_spell_out(game, task) || !has_folder_of_its_own(writing->project, task))
		return;
	const RiftSchema *items = rift_schema_of_items(game, task);
	write_file(writing, RIFT_EXPORTS_FOLDER "/.gitignore", RIFT_STR("*\n"));
	write_export(writing, RIFT_EXPORTS_FOLDER "/" RIFT_PROJECT_EXPORT, rift_schema_builtin(RIFT_PROJECT_SCHEMA, task));
	write_export(writing, RIFT_EXPORTS_FOLDER "/game.schema.json", items);
	write_export(writing, RIFT_EXPORTS_FOLDER "/game.xsd", items);
	if (has_own_game(writing->project))
	{
		const RiftSchema *language = rift_schema_builtin(RIFT_SCHEMA_OF_SCHEMAS, task);
		write_export(writing, RIFT_EXPORTS_FOLDER "/schemas.schema.json", language);
		write_export(writing, RIFT_EXPORTS_FOLDER "/schemas.xsd", language);
	}
	write_file(writing, STAMP, stamp);
}

RiftStr rift_exports_settings(RiftArena *arena, const RiftProject *project)
{
	RiftBuffer out = {.arena = arena};
	bool is_own = has_own_game(project), is_riftbreaker = rift_project_is_for_riftbreaker(project);
	const char *game = project->game.path.data;
	rift_append(&out, "{\n\t\"json.schemas\": [\n\t\t{\"url\": \"./" RIFT_EXPORTS_FOLDER "/" RIFT_PROJECT_EXPORT
	                  "\", \"fileMatch\": [\"" RIFT_PROJECT_FILE "\"]},\n");
	if (is_own)
	{
		rift_append_json_after(&out,
		                       "\t\t{\"url\": \"./" RIFT_EXPORTS_FOLDER "/schemas.schema.json\", \"fileMatch\": [",
		                       rift_format(arena, "%s/**/*.json", game));
		rift_append(&out, "]},\n");
	}
	rift_append(&out, "\t\t{\"url\": \"./" RIFT_EXPORTS_FOLDER "/game.schema.json\", \"fileMatch\": [");
	if (is_riftbreaker)
		rift_append(&out, "\"items/**/*.json\"");
	else
		rift_append(&out, "\"*.json\", \"!" RIFT_PROJECT_FILE "\", \"!" RIFT_BASELINE_FILE "\", \"!.*/*\"");
	if (is_own)
		rift_append_json_after(&out, ", ", rift_format(arena, "!%s/**", game));
	rift_append(&out, "]}\n\t],\n\t\"xml.fileAssociations\": [\n");
	if (is_own)
	{
		rift_append_json_after(&out, "\t\t{\"systemId\": \"" RIFT_EXPORTS_FOLDER "/schemas.xsd\", \"pattern\": ",
		                       rift_format(arena, "**/%s/**.xml", game));
		rift_append(&out, "},\n");
	}
	rift_append_format(
	    &out, "\t\t{\"systemId\": \"" RIFT_EXPORTS_FOLDER "/game.xsd\", \"pattern\": \"**/%s/**.xml\"}\n\t]\n}\n",
	    is_riftbreaker ? "items" : "{items,maps,missions,tests,tiles}");
	return rift_buffer_text(&out);
}

bool rift_exports_write(const RiftProject *project, RiftStrList *written, RiftTask *task)
{
	Writing writing = {project, written, task};
	write_folder(&writing);
	if (!rift_is_file(path_in(&task->arena, project, RIFT_STR(RIFT_VSCODE_SETTINGS))))
		write_file(&writing, RIFT_VSCODE_SETTINGS, rift_exports_settings(&task->arena, project));
	return !rift_task_failed(task);
}

/* Empty if it is missing, or cannot be had. */
static RiftStr read_own_file(const RiftProject *project, RiftStr path, RiftTask *quiet)
{
	const char *full = path_in(&quiet->arena, project, path);
	RiftStr content;
	bool is_read = rift_is_file(full) && stays_inside(project, path, quiet) &&
	               rift_file_load(&quiet->arena, full, RIFT_MAX_TEXT_SIZE, &content) == 0;
	return is_read ? content : RIFT_STR("");
}

bool rift_exports_are_in_settings(const RiftProject *project)
{
	RiftTask quiet = {.jobs = 1};
	RiftStr settings = read_own_file(project, RIFT_STR(RIFT_VSCODE_SETTINGS), &quiet);
	bool are_named = rift_str_find(settings, RIFT_STR(RIFT_EXPORTS_FOLDER "/")) != SIZE_MAX;
	rift_task_free(&quiet);
	return are_named;
}

static bool is_stale(const RiftProject *project, RiftTask *quiet)
{
	return rift_is_folder(path_in(&quiet->arena, project, RIFT_STR(RIFT_EXPORTS_FOLDER))) &&
	       !rift_str_equal(read_own_file(project, RIFT_STR(STAMP), quiet), stamp_of(project, quiet));
}

static bool is_missed(const RiftProject *project, RiftTask *quiet)
{
	return !rift_is_folder(path_in(&quiet->arena, project, RIFT_STR(RIFT_EXPORTS_FOLDER))) &&
	       rift_str_find(read_own_file(project, RIFT_STR(RIFT_PROJECT_FILE), quiet),
	                     RIFT_STR(RIFT_EXPORTS_FOLDER "/" RIFT_PROJECT_EXPORT)) != SIZE_MAX;
}

void rift_exports_refresh(const RiftProject *project)
{
	RiftTask quiet = {.jobs = 1};
	if (is_stale(project, &quiet) || is_missed(project, &quiet))
		write_folder(&(Writing){project, &(RiftStrList){0}, &quiet});
	rift_task_free(&quiet);
}

void rift_exports_check(const RiftProject *project, RiftTask *task)
{
	RiftTask quiet = {.jobs = 1};
	if (is_stale(project, &quiet))
		rift_help(task,
		          rift_report(task, RIFT_DIAG_STALE_EXPORT, project->game.place,
		                      "the schemas in " RIFT_EXPORTS_FOLDER ", from which editors complete, are out of date"),
		          "`riftmod build` or `riftmod schema export` writes them again");
	rift_task_free(&quiet);
}
