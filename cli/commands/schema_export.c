#include "../command.h"
#include "base/file.h"
#include "base/output.h"
#include "base/path.h"
#include "export/export.h"
#include "project/project.h"

typedef struct Language
{
	const char *name, *extensions[2];
	void (*write)(const RiftSchema *schema, RiftBuffer *out);
	RiftStr (*file_name)(RiftArena *arena, const RiftSchema *schema);
} Language;

static const Language languages[] = {
    {"c", {".h", ".hpp"}, rift_export_c, rift_export_c_file},
    {"csharp", {".cs", ".cs"}, rift_export_csharp, rift_export_csharp_file},
};

/* The game that is named, or that of the project at or above a folder, or the sandbox. */
static const RiftSchema *load_schema(Invocation *call)
{
	RiftArena *arena = &call->task->arena;
	const char *game = option_text(call, "--game"), *start = call->operand_count ? call->operands[0] : ".";
	const char *folder = game ? NULL : rift_project_find(arena, start);
	if (!folder)
		return rift_schema_load(game ? game : call->operand_count ? start : "sandbox", call->task);
	RiftProject project;
	if (!rift_project_load(folder, &project, call->task))
		return NULL;
	RiftStr path = project.game.path;
	return rift_schema_load(rift_is_builtin_game(path) ? path.data : rift_path_join(arena, project.folder, path).data,
	                        call->task);
}

/* NULL for both. */
static const Language *choose_language(const char *name, RiftStr output)
{
	for (const Language *language = languages; language < languages + RIFT_COUNT(languages); language++)
		if (name ? strcmp(name, language->name) == 0
		         : rift_path_has_extension(output, language->extensions[0]) ||
		               rift_path_has_extension(output, language->extensions[1]))
			return language;
	return NULL;
}

static void write_file(Invocation *call, const RiftSchema *schema, const Language *language, RiftStr output)
{
	RiftArena *arena = &call->task->arena;
	bool is_folder = rift_is_folder(output.data) || rift_path_extension(output).size == 0;
	RiftStr path = is_folder ? rift_path_join(arena, output, language->file_name(arena, schema)) : output;
	RiftBuffer source = {.arena = arena};
	language->write(schema, &source);
	if (rift_file_write(path.data, rift_buffer_text(&source), call->task))
		rift_append_format(&call->out, "wrote %s\n", path.data);
}

static void run(Invocation *call)
{
	RiftStr output = rift_str(option_text(call, "-o"));
	const Language *language = choose_language(option_text(call, "--for"), output);
	if (!language && (output.size == 0 || (rift_path_extension(output).size && !rift_is_folder(output.data))))
	{
		usage_error(call,
		            "say what to write: `--for c`, `--for csharp`, or `-o` with a .h file, a .cs file or a folder");
		return;
	}
	const RiftSchema *schema = load_schema(call);
	if (schema && output.size == 0)
		language->write(schema, &call->out);
	for (size_t i = 0; schema && output.size && i < RIFT_COUNT(languages); i++)
		if (!language || language == &languages[i])
			write_file(call, schema, &languages[i], output);
}

const Command schema_export_command = {
    .name = "schema export",
    .operands = "[DIR]",
    .summary = "Write typed accessors for a game's components, in C or C#",
    .details = "The game is that of the project in DIR, or the one that --game names.\n"
               "With a folder for -o and no --for, both languages are written.",
    .max_operands = 1,
    .options = (const Option[]){{"--game", "NAME", "A built-in game, or a folder of schemas"},
                                {"--for", "c|csharp", "The language; otherwise that of the file's extension"},
                                {"-o", "OUT", "A file or a folder; otherwise standard output"},
                                {0}},
    .run = run,
};
