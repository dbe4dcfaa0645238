/* The scripts in cli/completions ask this command at each Tab, so it answers from the commands' own tables. */
#include "../arguments.h"
#include "base/builtin.h"
#include "project/template.h"

#define SHELLS "bash|zsh|fish|powershell"

/* A command line, up to the word being typed. */
typedef struct Line
{
	RiftTask *task;
	RiftBuffer *out;
	RiftStrList words;
	RiftStr typed;
	/* Of `--lod=au`, the part before what is being typed. */
	RiftStr lead;
} Line;

static void offer(const Line *line, RiftStr word, RiftStr help)
{
	if (rift_str_starts_with(word, line->typed))
		rift_append_format(line->out, "%.*s%.*s%s%.*s\n", RIFT_STR_ARG(line->lead), RIFT_STR_ARG(word),
		                   help.size ? "\t" : "", RIFT_STR_ARG(help));
}

static void offer_choices(const Line *line, const char *choices)
{
	for (RiftStr rest = rift_str(choices), choice; rift_str_split(&rest, '|', &choice);)
		offer(line, choice, RIFT_STR(""));
}

static void offer_templates(const Line *line)
{
	RiftTemplates templates = rift_templates(line->task);
	for (size_t i = 0; i < templates.count; i++)
		offer(line, templates.items[i].name, templates.items[i].description);
}

static void offer_codes(const Line *line)
{
	for (size_t i = 0; i < RIFT_DIAG_COUNT; i++)
		offer(line, rift_str(rift_rule((RiftDiagCode)i)->code), rift_str(rift_rule((RiftDiagCode)i)->summary));
}

static bool mentions(const char *value, const char *kinds)
{
	for (RiftStr rest = rift_str(kinds), kind; rift_str_split(&rest, ' ', &kind);)
		if (rift_str_find(rift_str(value), kind) != SIZE_MAX)
			return true;
	return false;
}

/* `value` is how the help shows it, such as `DIR` or `auto|authored`. */
static void offer_values(const Line *line, const char *value)
{
	if (lists_choices(value))
		offer_choices(line, value);
	else if (mentions(value, "TEMPLATE"))
		offer_templates(line);
	else if (mentions(value, "CODE"))
		offer_codes(line);
	else if (mentions(value, "DIR"))
		rift_append(line->out, ":folders\n");
	else if (mentions(value, "FILE PATH OUT SCENE MOD OLD NEW"))
		rift_append(line->out, ":files\n");
}

static void offer_option_values(const Line *line, const Option *option)
{
	if (strcmp(option->name, "--game") == 0)
		offer_choices(line, "riftbreaker|sandbox");
	offer_values(line, option->value);
}

/* Of `NAME [DIR]`, operand 1 is `[DIR]`. One that ends in dots also stands for all after it. */
static void offer_operand(const Line *line, const Command *command, size_t number)
{
	RiftStr rest = rift_str(command->operands), shown = RIFT_STR("");
	for (size_t i = 0; i <= number && !rift_str_has(shown, "..."); i++)
		if (!rift_str_split(&rest, ' ', &shown))
			return;
	if (number < command->max_operands)
		offer_values(line, rift_str_copy(&line->task->arena, shown).data);
}

/* NULL unless the word is an option that takes a value. */
static const Option *awaiting_option(Options options, RiftStr word)
{
	size_t index = find_option(options, word);
	return index < options.count && options.items[index].value ? &options.items[index] : NULL;
}

static void complete_arguments(Line *line, const Command *command, size_t first)
{
	Options options = all_options(command, &line->task->arena);
	const Option *awaiting = NULL;
	size_t operand_count = 0, equals = rift_str_find(line->typed, RIFT_STR("="));
	for (const RiftStr *word = line->words.items + first; word < line->words.items + line->words.count; word++)
	{
		operand_count += !awaiting && !rift_str_starts_with(*word, RIFT_STR("-"));
		awaiting = awaiting ? NULL : awaiting_option(options, *word);
	}
	if (!awaiting && equals != SIZE_MAX)
	{
		awaiting = awaiting_option(options, rift_str_slice(line->typed, 0, equals));
		line->lead = rift_str_slice(line->typed, 0, equals + 1);
		line->typed = rift_str_slice(line->typed, equals + 1, SIZE_MAX);
	}
	if (awaiting)
		offer_option_values(line, awaiting);
	else if (rift_str_starts_with(line->typed, RIFT_STR("-")))
		for (size_t i = 0; i < options.count; i++)
			offer(line, rift_str(options.items[i].name), rift_str(options.items[i].help));
	else
		offer_operand(line, command, operand_count);
}

/* The next word of each command whose name starts with `group`. */
static void complete_name(const Line *line, RiftStr group)
{
	RiftStr last = {0}, word;
	for (size_t i = 0; i < command_count; i++)
	{
		RiftStr name = rift_str(commands[i]->name), rest = rift_str_slice(name, group.size, SIZE_MAX);
		if (!rift_str_starts_with(name, group) || !rift_str_split(&rest, ' ', &word) || rift_str_equal(word, last))
			continue;
		offer(line, word, rest.size ? RIFT_STR("") : rift_str(commands[i]->summary));
		last = word;
	}
}

static void complete(Line *line)
{
	RiftBuffer name = {.arena = &line->task->arena};
	for (size_t i = 0; i < line->words.count; i++)
	{
		rift_append_str(&name, line->words.items[i]);
		const Command *command = find_command(rift_buffer_text(&name));
		if (command)
		{
			complete_arguments(line, command, i + 1);
			return;
		}
		rift_append_char(&name, ' ');
	}
	complete_name(line, rift_buffer_text(&name));
	if (!line->words.count && line->typed.size)
		offer_choices(line, "--help|--version");
}

/* bash makes three words of `--lod=auto`. */
static void answer(Invocation *call, size_t at)
{
	Line line = {.task = call->task, .out = &call->out};
	for (size_t i = 0; i < call->operand_count && i <= at; i++)
		if (i == at && strcmp(call->operands[i], "=") != 0)
			line.typed = rift_str(call->operands[i]);
		else if (strcmp(call->operands[i], "=") != 0)
			RIFT_PUSH(&call->task->arena, &line.words, rift_str(call->operands[i]));
	complete(&line);
}

static void write_script(Invocation *call)
{
	const char *shell = call->operand_count == 1 ? call->operands[0] : "";
	const char *extension = strcmp(shell, "powershell") == 0 ? "ps1" : shell;
	RiftStr script = rift_builtin_text(rift_format(&call->task->arena, "cli/completions/riftmod.%s", extension).data);
	if (script.size)
		rift_append_str(&call->out, script);
	else
		usage_error(call, "name one shell: " SHELLS);
}

static void run(Invocation *call)
{
	size_t at = 0;
	if (!option_given(call, "--at"))
		write_script(call);
	else if (option_whole_number(call, "--at", 0, 1000000, &at))
		answer(call, at);
}

const Command completions_command = {
    .name = "completions",
    .operands = SHELLS,
    .summary = "Print the script with which a shell completes riftmod's commands",
    .details = "bash:        source <(riftmod completions bash)\n"
               "zsh:         source <(riftmod completions zsh)\n"
               "fish:        riftmod completions fish | source\n"
               "PowerShell:  riftmod completions powershell | Out-String | Invoke-Expression",
    .max_operands = ANY_NUMBER,
    .options = (const Option[]){{"--at", "N", "For those scripts: list what may stand as word N of the operands"}, {0}},
    .run = run,
};
