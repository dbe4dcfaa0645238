#include "../game.h"
#include "base/output.h"
#include "base/path.h"
#include "export/export.h"
#include "pipeline/exports.h"

#define TARGETS "c|csharp|json-schema|xsd|project"

typedef enum Subject
{
	SUBJECT_GAME,
	SUBJECT_ITEMS,
	SUBJECT_PROJECT_FILE
} Subject;

typedef struct Target
{
	const char *name;
	/* Of the files that are taken to be for it, with spaces between. */
	const char *extensions;
	Subject subject;
	void (*write)(const RiftSchema *schema, RiftBuffer *out);
	RiftStr (*file_name)(RiftArena *arena, const RiftSchema *schema);
} Target;

static RiftStr project_file_name(RiftArena *arena, const RiftSchema *schema)
{
	(void)arena, (void)schema;
	return RIFT_STR(RIFT_PROJECT_EXPORT);
}

static const Target targets[] = {
    {"c", ".h .hpp", SUBJECT_GAME, rift_export_c, rift_export_c_file},
    {"csharp", ".cs", SUBJECT_GAME, rift_export_csharp, rift_export_csharp_file},
    {"json-schema", ".json", SUBJECT_ITEMS, rift_export_json_schema, rift_export_json_schema_file},
    {"xsd", ".xsd", SUBJECT_ITEMS, rift_export_xsd, rift_export_xsd_file},
    {"project", ".json", SUBJECT_PROJECT_FILE, rift_export_json_schema, project_file_name},
};

/* NULL for all. */
static const Target *choose_target(const char *name, RiftStr output)
{
	if (!name && rift_str_is(rift_path_name(output), RIFT_PROJECT_EXPORT))
		name = "project";
	for (const Target *target = targets; target < targets + RIFT_COUNT(targets); target++)
		if (name ? strcmp(name, target->name) == 0 : rift_path_has_extension_among(output, target->extensions))
			return target;
	return NULL;
}

static void export(const Target *target, const RiftSchema *game, RiftBuffer *out, RiftTask *task)
{
	target->write(target->subject == SUBJECT_GAME    ? game
	              : target->subject == SUBJECT_ITEMS ? rift_schema_of_items(game, task)
	                                                 : rift_schema_builtin(RIFT_PROJECT_SCHEMA, task),
	              out);
}

static bool names_folder(RiftStr output)
{
	return rift_is_folder(output.data) || rift_path_extension(output).size == 0;
}

static void write_file(Invocation *call, const RiftSchema *game, const Target *target, RiftStr output)
{
	RiftArena *arena = &call->task->arena;
	RiftStr path = names_folder(output) ? rift_path_join(arena, output, target->file_name(arena, game)) : output;
	RiftBuffer text = {.arena = arena};
	export(target, game, &text, call->task);
	if (rift_file_write(path.data, rift_buffer_text(&text), call->task))
		rift_append_format(&call->out, "wrote %s\n", path.data);
}

static void set_up_editors(Invocation *call, const RiftProject *project)
{
	RiftArena *arena = &call->task->arena;
	RiftStrList written = {0};
	if (!rift_exports_write(project, &written, call->task))
		return;
	for (size_t i = 0; i < written.count; i++)
		rift_append_format(&call->out, "wrote %s\n", written.items[i].data);
	if (!rift_exports_are_in_settings(project))
		rift_append_format(&call->out, "For VS Code to use them, add this to " RIFT_VSCODE_SETTINGS ":\n%s",
		                   rift_exports_settings(arena, project).data);
}

static void run(Invocation *call)
{
	RiftStr output = rift_str(option_text(call, "-o"));
	const Target *target = choose_target(option_text(call, "--for"), output);
	ChosenGame game;
	if (!choose_game(call, "sandbox", &game))
		return;
	if (!target && !output.size && game.project)
		set_up_editors(call, game.project);
	else if (!target && (!output.size || !names_folder(output)))
		usage_error(call, "say what to write: `--for " TARGETS "`, or `-o` with a folder or a file that ends in .h, "
		                  ".cs, .json or .xsd");
	else if (!output.size)
		export(target, game.schema, &call->out, call->task);
	else
		for (size_t i = 0; i < RIFT_COUNT(targets); i++)
			if (!target || target == &targets[i])
				write_file(call, game.schema, &targets[i], output);
}

const Command schema_export_command = {
    .name = "schema export",
    .operands = "[DIR]",
    .summary = "Write a game's schema for editors (JSON Schema, XSD) or as accessors (C, C#)",
    .details =
        "The game is that of the project in DIR, or the one that --game names. With no option, the project gets\n"
        "what editors need to complete its files. With a folder for -o and no --for, everything is written.",
    .max_operands = 1,
    .options =
        (const Option[]){
            GAME_OPTION,
            {"--for", TARGETS, "What to write (default: by the file's extension); `project` is for riftmod.json"},
            {"-o", "OUT", "A file or a folder; otherwise standard output"},
            {0},
        },
    .run = run,
};
