#include "../arguments.h"
#include "../results.h"
#include "base/rule_list.h"
#include "base/version.h"
#include "project/template.h"

typedef struct Term
{
	const char *name, *meaning;
} Term;

static const Term exit_codes[] = {
    [EXIT_DONE] = {"0", "Done, perhaps with warnings."},
    [EXIT_CONTENT] = {"1", "The content has errors."},
    [EXIT_TROUBLE] = {"2", "Wrong usage, or a file cannot be read or written."},
};

static const Term variables[] = {
    {"RIFTMOD_PACKS", "The Riftbreaker's `packs` folder, where `--packs` is not given."},
    {"RIFTMOD_STEAM_DIR", "The one Steam to look for The Riftbreaker in, in place of those of this system."},
    {"RIFTMOD_MODS", "A folder of projects, in which dependencies are looked for first."},
    {"RIFTMOD_SETTINGS_DIR", "The folder of `settings.json`, in place of the user's own."},
    {"RIFTMOD_CACHE_DIR", "The folder for the index of the game's packs, in place of the user's own."},
    {"NO_COLOR", "If set, diagnostics have no colour."},
};

static const Term files[] = {
    {"riftmod.json", "Makes a folder a project. A folder without one is checked as a mod for The Riftbreaker."},
    {"~/.config/riftmod/settings.json", "May name the game's folder of packs, as `packs`."},
    {"~/.cache/riftmod/", "Safe to delete."},
};

/* As roff text, in which what stands between backticks is bold. */
static void write_text(RiftBuffer *out, RiftStr text)
{
	bool is_bold = false;
	for (size_t i = 0; i < text.size; i++)
	{
		char c = text.data[i];
		bool starts_line = out->size && out->data[out->size - 1] == '\n';
		if (c == '`')
			rift_append(out, (is_bold = !is_bold) ? "\\fB" : "\\fR");
		else if (c == '\\' || c == '-')
			rift_append(out, c == '-' ? "\\-" : "\\e");
		else if (c == '\'' || c == '~' || c == '^')
			rift_append(out, c == '\'' ? "\\(aq" : c == '~' ? "\\(ti" : "\\(ha");
		else
			rift_append_format(out, "%s%c", c == '.' && starts_line ? "\\&" : "", c);
	}
	rift_append(out, is_bold ? "\\fR\n" : "\n");
}

/* `more` follows the name in plain type. */
static void write_term(RiftBuffer *out, RiftStr name, const char *more, RiftStr meaning)
{
	rift_append(out, ".TP\n");
	write_text(out, rift_format(out->arena, "`%.*s`%s%s", RIFT_STR_ARG(name), more ? " " : "", more ? more : ""));
	write_text(out, meaning);
}

static void write_terms(RiftBuffer *out, const char *heading, const Term *terms, size_t count)
{
	rift_append_format(out, ".SH %s\n", heading);
	for (size_t i = 0; i < count; i++)
		write_term(out, rift_str(terms[i].name), NULL, rift_str(terms[i].meaning));
}

/* Lines that are laid out in columns stay as they are. */
static void write_details(RiftBuffer *out, RiftStr details)
{
	bool has_columns = rift_str_has(details, "  ");
	rift_append(out, has_columns ? ".PP\n.nf\n" : ".PP\n");
	write_text(out, rift_str_trim(details));
	rift_append(out, has_columns ? ".fi\n" : "");
}

static void write_command(RiftBuffer *out, const Command *command)
{
	rift_append(out, ".SS ");
	write_text(out, rift_str_trim(rift_format(out->arena, "riftmod %s %s", command->name, command->operands)));
	write_text(out, rift_format(out->arena, "%s.", command->summary));
	if (command->details)
		write_details(out, rift_str(command->details));
	Options options = all_options(command, out->arena);
	for (const Option *option = options.items; option < options.items + options.count; option++)
		if (strcmp(option->name, "--help") != 0)
			write_term(out, rift_str(option->name), option->value, rift_str(option->help));
}

static void write_templates(RiftBuffer *out, RiftTemplates templates)
{
	rift_append(out, ".SH TEMPLATES\n");
	for (size_t i = 0; i < templates.count; i++)
		write_term(out, templates.items[i].name, NULL, templates.items[i].description);
}

static void write_rules(RiftBuffer *out)
{
	rift_append(out, ".SH DIAGNOSTICS\n" RIFT_LEVELS_TEXT "\n");
	const RiftRule *rules = rift_rules_by_code(out->arena);
	for (const RiftRule *rule = rules; rule < rules + RIFT_DIAG_COUNT; rule++)
		write_term(out, rift_str(rule->code), rift_format(out->arena, "(%s)", rift_severity_name(rule->severity)).data,
		           rift_format(out->arena, "%s.\n%s", rule->summary, rule->advice));
}

static void run(Invocation *call)
{
	RiftBuffer *out = &call->out;
	rift_append(out, ".TH RIFTMOD 1 \"\" \"riftmod " RIFT_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
	                 ".SH NAME\nriftmod \\- check mods, bake maps and build items into bundles\n"
	                 ".SH SYNOPSIS\n.B riftmod\n.I COMMAND\n.RI [ ARGUMENTS ]\n"
	                 ".SH DESCRIPTION\n");
	write_text(out, RIFT_STR("`riftmod` names the mistakes in a mod before the game starts, bakes a map's props into "
	                         "grid cells, compiles items that are written as data into bundles that a game loads, "
	                         "and prepares workshop uploads.\nEvery command takes `--help`, and `riftmod --version` "
	                         "prints the version.\nResults go to standard output, and progress to standard error."));
	rift_append(out, ".SH COMMANDS\n");
	for (size_t i = 0; i < command_count; i++)
		write_command(out, commands[i]);
	write_templates(out, rift_templates(call->task));
	write_terms(out, "EXIT STATUS", exit_codes, RIFT_COUNT(exit_codes));
	write_terms(out, "ENVIRONMENT", variables, RIFT_COUNT(variables));
	write_terms(out, "FILES", files, RIFT_COUNT(files));
	write_rules(out);
}

const Command man_command = {
    .name = "man",
    .operands = "",
    .summary = "Print the manual page, in roff",
    .details = "Read it with `riftmod man | man -l -`.",
    .run = run,
};
