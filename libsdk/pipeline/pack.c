#include "pipeline/pack.h"

#include "base/output.h"
#include "base/path.h"
#include "games/riftbreaker/content.h"
#include "games/riftbreaker/packs.h"
#include "pipeline/build.h"
#include "pipeline/destination.h"
#include "pipeline/mods.h"
#include "pipeline/native.h"
#include "vfs/folder.h"
#include "workshop/ids.h"
#include "workshop/upload.h"
#include "workshop/zip.h"

#define LEDGER "contents.txt"
#define LARGEST_MODIO_FILE 500000000

typedef struct Pack
{
	const RiftPackOptions *options;
	RiftPackResult *result;
	RiftTask *task;
	RiftArena *arena;
	/* Without riftmod.json, it has only a folder and a game. */
	RiftProject project;
	bool has_project_file;
	RiftVfs *files;
	RiftWorkspace manifest;
	/* What the zip and the pack's folder are called. */
	RiftStr name;
} Pack;

static bool refuse(const Pack *pack, const char *message, const char *help)
{
	rift_help(pack->task,
	          rift_report(pack->task, RIFT_DIAG_CANNOT_PACK, (RiftPlace){.file = rift_str(pack->options->folder)}, "%s",
	                      message),
	          "%s", help);
	return false;
}

static bool read_manifest(Pack *pack)
{
	const RiftVfsFile *file = rift_workspace_find(pack->files);
	RiftStr content;
	pack->manifest = (RiftWorkspace){0};
	return !file || (rift_vfs_read(pack->files, file, RIFT_MAX_TEXT_SIZE, pack->arena, &content, pack->task) &&
	                 rift_workspace_read(rift_str_copy(pack->arena, file->path), content, &pack->manifest, pack->task));
}

static bool is_one_mod(const Pack *pack)
{
	bool is_top_a_mod;
	RiftStrList folders = rift_find_mods(pack->arena, pack->files, &is_top_a_mod);
	if (is_top_a_mod || folders.count == 1)
		return true;
	return refuse(pack, "this is a folder of mods, not a mod",
	              rift_format(pack->arena, "pack one at a time, such as `%.*s`", RIFT_STR_ARG(folders.items[1])).data);
}

/* A link out of the mod, say to its art sources, is only left out, unless the game would miss what it leads to. */
static void forgive_spare_links(const Pack *pack)
{
	RiftDiagnostics found = rift_take_diagnostics(pack->task, 0);
	for (size_t i = 0; i < found.count; i++)
	{
		RiftStr path = found.items[i]->place.file, rest = path, top = {0};
		rift_str_split(&rest, '/', &top);
		bool is_needed = rift_str_is(path, RIFT_PROJECT_FILE) ||
		                 (rift_path_extension(path).size ? rift_game_loads(path) : rift_is_content_folder(top));
		if (found.items[i]->code != RIFT_DIAG_OUTSIDE_FOLDER || is_needed)
			rift_return_diagnostic(pack->task, found.items[i]);
	}
}

static bool open_mod(Pack *pack)
{
	const char *folder = pack->options->folder;
	if (rift_is_file(folder))
		return refuse(pack, "this is a file, and only a folder can be packed", "name the mod's folder");
	rift_vfs_close(pack->files);
	pack->has_project_file = rift_project_find(pack->arena, folder);
	pack->project = (RiftProject){.folder = rift_str(folder), .game.path = RIFT_STR(RIFT_RIFTBREAKER)};
	pack->files = pack->has_project_file ? rift_project_open(folder, &pack->project, pack->task)
	                                     : rift_vfs_open(folder, pack->task);
	if (!pack->files || !is_one_mod(pack))
		return false;
	RiftStr top = rift_str(rift_real_path(pack->arena, pack->project.folder.data));
	pack->name = pack->project.id.size ? pack->project.id : rift_plain_id(pack->arena, rift_path_name(top));
	if (!rift_project_is_for_riftbreaker(&pack->project))
		return true;
	forgive_spare_links(pack);
	return read_manifest(pack);
}

/* In a folder that holds other things, the pack gets a folder of its own. */
static bool choose_output(Pack *pack)
{
	static const char *const endings[] = {[RIFT_STEAM] = "steam", [RIFT_MODIO] = "modio", [RIFT_NO_SITE] = "zip"};
	const char *chosen = pack->options->output;
	if (chosen && rift_may_own_folder(chosen))
		pack->result->output = chosen;
	else
		pack->result->output = rift_destination(
		    &pack->project, chosen, rift_format(pack->arena, "%s-%s", pack->name.data, endings[pack->options->site]),
		    pack->task);
	return pack->result->output;
}

static bool reopen_after(Pack *pack, const RiftIdKeeper *keeper, bool is_recorded)
{
	if (is_recorded)
		pack->result->recorded_in = rift_id_file(keeper);
	return !is_recorded || open_mod(pack);
}

/* Before anything can fail or be replaced, and for both sites whichever this pack is for. */
static bool keep_ids(Pack *pack)
{
	const RiftPackOptions *options = pack->options;
	if (!pack->has_project_file && !pack->manifest.doc)
		return true;
	RiftIdKeeper keeper = {&pack->project, &pack->manifest, pack->result->output};
	return reopen_after(pack, &keeper, rift_collect_id(&keeper, RIFT_STEAM, pack->task)) &&
	       reopen_after(pack, &keeper, rift_collect_id(&keeper, RIFT_MODIO, pack->task)) &&
	       reopen_after(pack, &keeper,
	                    options->id && rift_record_id(&keeper, options->site, rift_str(options->id), pack->task));
}

static RiftPageSources page_sources(Pack *pack)
{
	const RiftPackOptions *options = pack->options;
	if (options->game)
		pack->project.workshop.steam_app = pack->project.workshop.modio_game = rift_str(options->game);
	return (RiftPageSources){.site = options->site,
	                         .project = &pack->project,
	                         .files = pack->files,
	                         .manifest = &pack->manifest,
	                         .note = rift_str(options->note),
	                         .visibility = rift_str(options->visibility),
	                         .replaces_page = options->replaces_page};
}

static void gather_bundle(Pack *pack, RiftPageSources *sources)
{
	RiftBuildOptions options = {.folder = pack->project.folder.data,
	                            .maps.draws_picture = sources->site != RIFT_NO_SITE && !rift_find_preview(sources)};
	RiftBuildResult built;
	if (!rift_build(&options, &built, pack->task))
		return;
	if (built.maps.count)
		sources->drawing = built.maps.items[0].picture;
	pack->result->contents =
	    rift_contents_of_bundle(&pack->project, pack->files, built.output, built.used_files, pack->task);
}

/* The manifest is the author's, or one that the build made. */
static void name_after_manifest(Pack *pack, const RiftVfs *tree)
{
	const RiftVfsFile *manifest = rift_workspace_find(tree);
	RiftStr guid = manifest ? rift_path_stem(manifest->path) : RIFT_STR("");
	if (guid.size)
		pack->name = rift_str_copy(pack->arena, guid);
	else if (pack->options->site != RIFT_NO_SITE)
		refuse(pack, "the game needs a `{GUID}.manifest` at the top of an uploaded mod",
		       "`riftmod new riftbreaker-adopt FOLDER` gives the mod a GUID, and `--for zip` needs none");
}

/* The `{GUID}.png` that the build made, if it made one. */
static RiftStr built_preview(const Pack *pack)
{
	RiftParcels shipped = pack->result->contents.shipped;
	RiftStr name = rift_format(pack->arena, "%s.png", pack->name.data);
	for (size_t i = 0; i < shipped.count; i++)
		if (shipped.items[i].content && rift_str_equal(shipped.items[i].path, name))
			return (RiftStr){shipped.items[i].content, (size_t)shipped.items[i].size};
	return (RiftStr){0};
}

static void gather_mod(Pack *pack, RiftPageSources *sources)
{
	RiftCheckJob job = {.packs = pack->options->packs};
	bool was_sound = !rift_task_failed(pack->task);
	RiftNativeMod native = {0};
	if (pack->has_project_file)
		rift_native_compile(&job, pack->files, &pack->project, &native, pack->task);
	else
		rift_check_tree(&job, pack->files, NULL, pack->task);
	pack->result->fails_check = was_sound && !pack->has_project_file && rift_task_failed(pack->task);
	RiftVfs *tree = pack->has_project_file ? native.files : pack->files;
	if (!rift_task_failed(pack->task))
	{
		name_after_manifest(pack, tree);
		pack->result->contents = rift_contents_of_mod(&pack->project, tree, pack->task);
	}
	rift_vfs_close(native.files);
	rift_check_job_end(&job);
	sources->drawing = built_preview(pack);
	if (!rift_task_failed(pack->task) && !pack->result->contents.shipped.count)
		refuse(pack, "there is no file here that the game loads", "name the mod's folder");
}

static bool write_zip(void *context, const char *path, RiftTask *task)
{
	const Pack *pack = context;
	RiftFileInfo info = {0};
	if (!rift_zip_write(path, pack->result->contents.shipped, task))
		return false;
	rift_os_info(path, &info);
	pack->result->size = info.size;
	return pack->options->site != RIFT_MODIO || info.size <= LARGEST_MODIO_FILE ||
	       refuse(pack, "the zip is larger than the 500 MB that mod.io takes in one request",
	              "pack with `--for zip`, and add that file on the site");
}

/* Steam installs a folder as it is. The Riftbreaker looks for a zip in it, and other games for a bundle. */
static RiftFolderFile content_file(Pack *pack)
{
	RiftStr folder = rift_str(pack->options->site == RIFT_STEAM ? RIFT_STEAM_CONTENT : "");
	const RiftParcel *bundle = pack->result->contents.shipped.items;
	if (folder.size && !rift_project_is_for_riftbreaker(&pack->project))
	{
		pack->result->size = bundle->size;
		return (RiftFolderFile){.path = rift_path_join(pack->arena, folder, bundle->path),
		                        .copy_of = bundle->disk_path};
	}
	RiftStr name = rift_format(pack->arena, "%s.zip", pack->name.data);
	return (RiftFolderFile){.path = rift_path_join(pack->arena, folder, name), .write = write_zip, .context = pack};
}

static RiftFolderFile ledger_file(Pack *pack)
{
	RiftPackResult *result = pack->result;
	RiftStr last, path = rift_path_join(pack->arena, rift_str(result->output), RIFT_STR(LEDGER));
	if (rift_file_load(pack->arena, path.data, RIFT_MAX_TEXT_SIZE, &last) == 0)
		result->changes = rift_changes_since(last, result->contents.sources, pack->arena);
	return (RiftFolderFile){.path = RIFT_STR(LEDGER),
	                        .content = rift_ledger_text(result->contents.sources, pack->arena)};
}

static void write_pack(Pack *pack)
{
	RiftPackResult *result = pack->result;
	int error = rift_make_folders(result->output);
	if (error)
	{
		rift_report_unwritable(pack->task, result->output, error);
		return;
	}
	RiftFolderFile content = content_file(pack);
	RiftUpload upload = {.page = &result->page,
	                     .project_folder = rift_str(rift_real_path(pack->arena, pack->project.folder.data)),
	                     .pack_folder = rift_str(rift_real_path(pack->arena, result->output)),
	                     .content = content.path};
	RIFT_PUSH(pack->arena, &upload.files, content);
	RIFT_PUSH(pack->arena, &upload.files, ledger_file(pack));
	RIFT_PUSH(pack->arena, &upload.files, (RiftFolderFile){.path = RIFT_STR(RIFT_OUTPUT_MARK)});
	if (pack->options->site == RIFT_STEAM)
		rift_prepare_steam(&upload, pack->task);
	else if (pack->options->site == RIFT_MODIO)
		rift_prepare_modio(&upload, pack->task);
	if (!rift_task_failed(pack->task) && rift_write_own_folder(result->output, upload.files, pack->task) &&
	    upload.receipt.size)
		rift_file_write(rift_path_join(pack->arena, upload.project_folder, RIFT_STR(RIFT_STEAM_RECEIPT)).data,
		                upload.receipt, pack->task);
	result->content = rift_path_join(pack->arena, rift_str(result->output), content.path);
	result->command = upload.command;
}

bool rift_pack(const RiftPackOptions *options, RiftPackResult *result, RiftTask *task)
{
	*result = (RiftPackResult){0};
	Pack pack = {.options = options, .result = result, .task = task, .arena = &task->arena};
	if (open_mod(&pack) && choose_output(&pack) && keep_ids(&pack))
	{
		RiftPageSources sources = page_sources(&pack);
		if (rift_project_is_for_riftbreaker(&pack.project))
			gather_mod(&pack, &sources);
		else
			gather_bundle(&pack, &sources);
		if (options->site != RIFT_NO_SITE && !rift_task_failed(task))
			result->page = rift_page_gather(&sources, task);
		if (!rift_task_failed(task))
			write_pack(&pack);
	}
	rift_vfs_close(pack.files);
	return !rift_task_failed(task);
}
