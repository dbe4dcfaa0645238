#include "../inspect/inspect.h"
#include "../inspect/scene.h"
#include "base/file.h"
#include "runtime/bundle.h"

static void report_error(Invocation *call, const RiftError *error)
{
	RiftDiagCode code = RIFT_DIAG_CANNOT_MOUNT;
	if (error->kind == RIFT_ERROR_OUT_OF_MEMORY)
		code = RIFT_DIAG_OUT_OF_MEMORY;
	else if (error->kind == RIFT_ERROR_CANNOT_READ)
		code = RIFT_DIAG_CANNOT_READ;
	else if (error->kind == RIFT_ERROR_OVER_LIMIT)
		code = RIFT_DIAG_OVER_LIMIT;
	else if (error->kind == RIFT_ERROR_NOT_A_BUNDLE || error->kind == RIFT_ERROR_TOO_NEW ||
	         error->kind == RIFT_ERROR_DAMAGED)
		code = RIFT_DIAG_BAD_BUNDLE;
	rift_report(call->task, code, (RiftPlace){.file = rift_str(call->operands[0])}, "%s", error->message);
}

/* A bundle alone is not mounted, since what it depends on may not be at hand. */
static RiftData find_in_bundle(const RiftBundle *bundle, const char *id)
{
	static const RiftCatalogKind kinds[] = {RIFT_CATALOG_DEFINITIONS, RIFT_CATALOG_PATCHES};
	RiftRecord record;
	for (size_t i = 0; i < RIFT_COUNT(kinds); i++)
		if (rift_catalog_find(&bundle->catalogs[kinds[i]], rift_key(id), &record, NULL) == RIFT_SEARCH_FOUND)
			return rift_record_root(bundle, kinds[i], &record, NULL);
	return (RiftData){0};
}

/* From `mods`, or else from `bundle`. */
static void describe_named(Invocation *call, const RiftMods *mods, const RiftBundle *bundle)
{
	RiftArena *arena = &call->task->arena;
	RIFT_ARRAY(RiftData) found = {0};
	for (size_t i = 1; i < call->operand_count; i++)
	{
		const char *id = call->operands[i];
		RiftData definition = mods ? rift_definition_find(mods, id, NULL) : find_in_bundle(bundle, id);
		if (!definition.source && !mods)
			definition = find_in_bundle(bundle, rift_format(arena, "%s:%s", bundle->info.id, id).data);
		if (definition.source)
			RIFT_PUSH(arena, &found, definition);
		else
			rift_report(call->task, RIFT_DIAG_NOT_IN_BUNDLE, (RiftPlace){.file = rift_str(call->operands[0])},
			            "nothing here has the id `%s`", id);
	}
	describe_definitions(call, found.items, found.count);
}

static void inspect_bundle(Invocation *call)
{
	RiftError error;
	RiftBundle *bundle = rift_bundle_open_file(call->operands[0], NULL, &error);
	size_t map_count = 0;
	if (bundle)
		rift_sections_of(bundle, RIFT_SECTION_MAP, &map_count);
	RiftMapTotals *maps = RIFT_NEW(&call->task->arena, RiftMapTotals, map_count);
	if (!bundle || !rift_verify_content(bundle, &error) || !rift_verify_maps(bundle, NULL, maps, &error))
		report_error(call, &error);
	else if (call->operand_count > 1)
		describe_named(call, NULL, bundle);
	else
		describe_bundle(call, bundle, maps, map_count);
	rift_bundle_close(bundle);
}

static void inspect_folder(Invocation *call)
{
	RiftError error;
	RiftMods *mods = rift_mods_open(call->operands[0], NULL, &error);
	bool is_sound = mods != NULL;
	for (size_t i = 0; is_sound && i < rift_mods_count(mods); i++)
		is_sound = rift_bundle_verify(rift_mods_bundle(mods, i), &error);
	if (!is_sound)
		report_error(call, &error);
	else if (rift_mods_count(mods) == 0)
		usage_error(call, "there is no .rift file in `%s`; `riftmod build` makes one", call->operands[0]);
	else if (call->operand_count > 1)
		describe_named(call, mods, NULL);
	else
		describe_mods(call, mods);
	rift_mods_close(mods);
}

static void run(Invocation *call)
{
	if (rift_is_folder(call->operands[0]))
		inspect_folder(call);
	else if (names_scene(call->operands[0]))
		inspect_scene(call, call->operands[0]);
	else
		inspect_bundle(call);
}

const Command inspect_command = {
    .name = "inspect",
    .operands = "FILE [ID...]",
    .summary = "Say what a bundle or a baked scene holds",
    .details = "Every byte of a bundle is verified. With ids, it prints the values of those definitions.\n"
               "A folder of bundles is mounted as a game would, and it shows the load order and who wins.",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .takes = TAKES_JSON,
    .options = (const Option[]){{"--all", NULL, "List every row, and not only the first 50 of each table"}, {0}},
    .run = run,
};
