#include "pipeline/build.h"
#include "../command.h"
#include "pipeline/exports.h"

#include <errno.h>

static void write_count(RiftBuffer *out, size_t count, const char *one, const char *many)
{
	if (count)
		rift_append_format(out, "%zu %s, ", count, count == 1 ? one : many);
}

static void write_text(RiftBuffer *out, const RiftBuildResult *result)
{
	for (size_t i = 0; i < result->maps.count; i++)
	{
		const RiftMapSummary *map = &result->maps.items[i];
		rift_append_format(out, "Map %s%s\n%.*s", map->name.data, map->text.size ? ":" : " has not changed.",
		                   RIFT_STR_ARG(map->text));
	}
	rift_append_format(out, "Built %s: ", result->output);
	write_count(out, result->item_count, "item", "items");
	write_count(out, result->patch_count, result->file_count ? "patched file" : "patch",
	            result->file_count ? "patched files" : "patches");
	write_count(out, result->file_count, "file", "files");
	write_count(out, result->asset_count, "asset", "assets");
	write_count(out, result->language_count, "language", "languages");
	write_count(out, result->maps.count, "map", "maps");
	rift_append_integer(out, (int64_t)result->size);
	rift_append(out, " bytes.\n");
}

static void write_json(Invocation *call, const RiftBuildResult *result)
{
	json_text(call, "output", rift_str(result->output));
	json_count(call, "bytes", result->size);
	json_count(call, "items", result->item_count);
	json_count(call, "patches", result->patch_count);
	json_count(call, "assets", result->asset_count);
	json_count(call, "languages", result->language_count);
	json_count(call, "files", result->file_count);
	json_member(call, "maps");
	rift_append_char(&call->out, '[');
	for (size_t i = 0; i < result->maps.count; i++)
	{
		const RiftMapSummary *map = &result->maps.items[i];
		rift_append_json_after(&call->out, i ? ",{\"name\":" : "{\"name\":", map->name);
		rift_append_format(&call->out, ",\"summary\":%s}", map->json.size ? map->json.data : "null");
	}
	rift_append_char(&call->out, ']');
}

/* False if there is nothing to tell. */
static bool build_once(Invocation *call, const RiftBuildOptions *options)
{
	RiftBuildResult result;
	bool is_built = rift_build(options, &result, call->task);
	if (result.project.folder.size)
		rift_exports_refresh(&result.project);
	if (is_built && call->format == FORMAT_JSON)
		write_json(call, &result);
	else if (is_built)
		write_text(&call->out, &result);
	else if (call->format == FORMAT_TEXT && result.output && !result.is_abandoned)
		rift_append_format(&call->out, "Nothing was built%s.\n",
		                   rift_is_file(result.output) ? ", and the last bundle is as it was" : "");
	return !result.is_abandoned;
}

/* Until it is interrupted, or the project's folder is gone. */
static void build_on_every_save(Invocation *call, RiftBuildOptions options, const char *top)
{
	RiftBuildMemory memory = {.watch = {.top = top, .glb_folder = options.maps.glb_folder}};
	RiftArena lasting = call->task->arena;
	call->task->arena = (RiftArena){0};
	options.memory = &memory;
	for (bool is_first = true; rift_is_folder(top); rift_arena_reset(&call->task->arena))
	{
		rift_watch_wait(&memory.watch);
		if (!build_once(call, &options))
			continue;
		if (is_first && call->format == FORMAT_TEXT)
			rift_append(&call->out, "Watching for changes. Ctrl+C stops.\n");
		print_results(call);
		is_first = false;
	}
	rift_report_unreadable(call->task, rift_str(top), ENOENT);
	rift_arena_adopt(&call->task->arena, &lasting);
	rift_build_memory_free(&memory);
}

static void run(Invocation *call)
{
	RiftBuildOptions options = {.folder = path_operand(call, 0),
	                            .output = option_text(call, "-o"),
	                            .packs = option_text(call, "--packs"),
	                            .installs = option_given(call, "--install"),
	                            .maps = {.is_instanced = option_given(call, "--instanced"),
	                                     .report_folder = option_text(call, "--report"),
	                                     .glb_folder = option_text(call, "--glb")}};
	if (options.installs && options.output)
		usage_error(call, "`--install` and `-o` both say where the mod goes; give one");
	if (call->is_misused || !option_shard(call, &options.maps.shard, &options.maps.shard_count))
		return;
	const char *top = option_given(call, "--watch") ? rift_project_find(&call->task->arena, options.folder) : NULL;
	if (top)
		build_on_every_save(call, options, top);
	else
		build_once(call, &options);
}

const Command build_command = {
    .name = "build",
    .operands = "[DIR]",
    .summary = "Check a project and write its bundle, or its files for The Riftbreaker",
    .details = "DIR is a folder with riftmod.json, by default the current one. After an error the last output stays.",
    .max_operands = 1,
    .takes = TAKES_JOBS | TAKES_JSON,
    .options =
        (const Option[]){
            {"-o", "OUT",
             "The bundle, or a folder for it (default: build/ID.rift); for The Riftbreaker, the mod's folder"},
            {"--packs", "DIR", "The Riftbreaker's packs, for patches and for the weapons that items are based on"},
            {"--install", NULL, "Put a mod for The Riftbreaker into the `mods` folder beside those packs"},
            {"--watch", NULL, "Build again on every save, baking only the maps that changed"},
            {"--instanced", NULL, "Keep meshes that repeat often as instances"},
            {"--report", "DIR", "Write each map's bake report there, as NAME.html"},
            {"--glb", "DIR", "Write each baked map there as glTF, as NAME.glb"},
            {"--shard", "I/N", "Bake only share I of N of each map's cells; the first also has the items"},
            {0},
        },
    .run = run,
};
