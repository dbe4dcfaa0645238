#include "pipeline/pack.h"
#include "../command.h"

enum
{
	LARGEST_SHOWN = 5,
	/* JSON has them all. */
	NAMES_SHOWN = 20
};

static int compare_sizes(const void *a, const void *b)
{
	const RiftParcel *first = a, *second = b;
	return first->size == second->size ? rift_str_compare(first->path, second->path)
	                                   : RIFT_COMPARE(second->size, first->size);
}

static RiftParcels largest_of(RiftParcels parcels, RiftArena *arena)
{
	parcels.items = rift_alloc_copy(arena, parcels.items, parcels.count, sizeof(RiftParcel));
	rift_sort(parcels.items, parcels.count, sizeof(RiftParcel), compare_sizes);
	parcels.count = RIFT_MIN(parcels.count, (size_t)LARGEST_SHOWN);
	return parcels;
}

static void write_names(RiftBuffer *out, const char *heading, RiftStrList names)
{
	if (names.count)
		rift_append_format(out, "%s (%zu):\n", heading, names.count);
	for (size_t i = 0; i < RIFT_MIN(names.count, (size_t)NAMES_SHOWN); i++)
		rift_append_format(out, "  %.*s\n", RIFT_STR_ARG(names.items[i]));
	if (names.count > NAMES_SHOWN)
		rift_append_format(out, "  and %zu more, which --format json lists\n", names.count - NAMES_SHOWN);
}

static void write_lists(RiftBuffer *out, const RiftPackResult *result)
{
	const RiftChanges *changes = &result->changes;
	write_names(out, "Left out", result->contents.left_out);
	write_names(out, "Assets that nothing in the mod names", result->contents.unused);
	RiftParcels largest = largest_of(result->contents.sources, out->arena);
	rift_append(out, "Largest files:\n");
	for (size_t i = 0; i < largest.count; i++)
		rift_append_format(out, "  %10llu  %s\n", (unsigned long long)largest.items[i].size,
		                   largest.items[i].path.data);
	write_names(out, "Added since the last pack", changes->added);
	write_names(out, "Changed since the last pack", changes->changed);
	write_names(out, "Removed since the last pack", changes->removed);
	if (changes->has_last_pack && changes->added.count + changes->changed.count + changes->removed.count == 0)
		rift_append(out, "No file has changed since the last pack.\n");
}

static void write_steps(RiftBuffer *out, const RiftPackResult *result, RiftSite site)
{
	const RiftPage *page = &result->page;
	if (page->id.size)
		rift_append_format(out, "\nThis updates item %s%s%s%s. Visibility: %s.\n", page->id.data,
		                   page->sends_title ? ", its title" : "", page->sends_description ? ", its description" : "",
		                   page->sends_preview ? ", its preview" : "", rift_visibility_name(page->visibility));
	else
		rift_append_format(out, "\nThis makes a new item. Visibility: %s.\n", rift_visibility_name(page->visibility));
	rift_append_format(out, "To upload, put in your %s and run:\n\n  %s\n\n",
	                   site == RIFT_STEAM ? "account's name" : "access token", result->command.data);
	if (!page->id.size)
		rift_append(out, site == RIFT_STEAM
		                     ? "SteamCMD writes the item's id into that file, and the next pack records it.\n"
		                     : "That makes the page. Then pack again, which records the id and prints the command "
		                       "that sends the zip.\n");
	if (site == RIFT_MODIO)
		rift_append(out, "Uploads are under mod.io's terms: https://mod.io/terms\n");
}

static void write_text(RiftBuffer *out, const RiftPackResult *result, RiftSite site)
{
	size_t count = result->contents.shipped.count;
	write_lists(out, result);
	rift_append_format(out, "Packed %s: %zu file%s, %llu bytes.\n", result->content.data, count, rift_plural(count),
	                   (unsigned long long)result->size);
	if (site != RIFT_NO_SITE)
		write_steps(out, result, site);
}

static void write_json(Invocation *call, const RiftPackResult *result)
{
	json_text(call, "output", rift_str(result->output));
	json_text(call, "content", result->content);
	json_text(call, "id", result->page.id);
	json_text(call, "command", result->command);
	json_count(call, "files", result->contents.shipped.count);
	json_count(call, "bytes", result->size);
	json_texts(call, "left_out", result->contents.left_out);
	json_texts(call, "unused", result->contents.unused);
	json_texts(call, "added", result->changes.added);
	json_texts(call, "changed", result->changes.changed);
	json_texts(call, "removed", result->changes.removed);
	RiftParcels largest = largest_of(result->contents.sources, &call->task->arena);
	json_member(call, "largest");
	rift_append_char(&call->out, '[');
	for (size_t i = 0; i < largest.count; i++)
	{
		rift_append_json_after(&call->out, i ? ",{\"file\":" : "{\"file\":", largest.items[i].path);
		rift_append_format(&call->out, ",\"bytes\":%llu}", (unsigned long long)largest.items[i].size);
	}
	rift_append_char(&call->out, ']');
}

static bool is_id(const char *text)
{
	return !text || (text[0] >= '1' && !text[strspn(text, "0123456789")]);
}

/* NULL if there is none. */
static const char *misuse(const RiftPackOptions *options)
{
	if (!is_id(options->game) || !is_id(options->id))
		return "--app and --id each take a number above 0";
	if (options->site == RIFT_NO_SITE && (options->game || options->id || options->note || options->visibility))
		return "--app, --id, --note and --visibility are for steam and modio";
	return options->replaces_page && options->site != RIFT_STEAM ? "--replace-page is for steam" : NULL;
}

static void run(Invocation *call)
{
	RiftStr site = rift_str(option_text(call, "--for"));
	RiftPackOptions options = {.folder = path_operand(call, 0),
	                           .site = rift_str_is(site, "steam")   ? RIFT_STEAM
	                                   : rift_str_is(site, "modio") ? RIFT_MODIO
	                                                                : RIFT_NO_SITE,
	                           .output = option_text(call, "-o"),
	                           .packs = option_text(call, "--packs"),
	                           .game = option_text(call, "--app"),
	                           .id = option_text(call, "--id"),
	                           .note = option_text(call, "--note"),
	                           .visibility = option_text(call, "--visibility"),
	                           .replaces_page = option_given(call, "--replace-page")};
	const char *fault = site.size ? misuse(&options) : "say what to pack for: --for steam, --for modio or --for zip";
	if (fault)
	{
		usage_error(call, "%s", fault);
		return;
	}
	RiftPackResult result;
	bool is_packed = rift_pack(&options, &result, call->task);
	if (call->format == FORMAT_JSON)
	{
		if (is_packed)
			write_json(call, &result);
		return;
	}
	if (result.recorded_in.size)
		rift_append_format(&call->out, "Recorded the item's id in %.*s.\n", RIFT_STR_ARG(result.recorded_in));
	if (is_packed)
		write_text(&call->out, &result, options.site);
	else
		rift_append_format(
		    &call->out, "Nothing was packed.%s\n",
		    result.fails_check ? " To ship with the errors that it has, run `riftmod check --write-baseline`." : "");
}

const Command pack_command = {
    .name = "pack",
    .operands = "[DIR] --for SITE",
    .summary = "Check and build a mod, and prepare its upload",
    .details = "DIR is a project or a mod for The Riftbreaker, by default the current folder. riftmod uploads nothing\n"
               "itself: it prints the command that does.",
    .max_operands = 1,
    .takes = TAKES_JOBS | TAKES_JSON,
    .options =
        (const Option[]){
            {"--for", "steam|modio|zip", "Where it goes"},
            {"-o", "OUT", "The folder to write (default: one in the project's build/)"},
            {"--note", "TEXT", "The change note (default: this version's entry in the change log)"},
            {"--visibility", "public|friends|private|unlisted", "Who sees the item (default for a new one: private)"},
            {"--app", "NUMBER", "The game's number on the site"},
            {"--id", "NUMBER", "Record the id of an item that is already on the site"},
            {"--replace-page", NULL, "Send the title, description and preview with an update too"},
            {"--packs", "DIR", "The Riftbreaker's `packs` folder"},
            {0},
        },
    .run = run,
};
