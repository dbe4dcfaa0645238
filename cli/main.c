#include "arguments.h"
#include "base/file.h"
#include "base/process.h"
#include "base/suggest.h"
#include "base/version.h"
#include "results.h"

/* The build lists cli/commands/NAME.c as COMMAND(NAME), and each of those defines NAME_command. */
#define COMMAND(name) extern const Command name##_command;
#include "commands.h"
#undef COMMAND

const Command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.h" /* NOLINT(readability-duplicate-include) */
};
const size_t command_count = RIFT_COUNT(commands);

typedef struct Run
{
	Invocation call;
	const char **words;
	size_t word_count;
	bool is_drop;
} Run;

/* Lists the commands whose names start with `prefix`, and says whether there are any. */
static bool write_overview(RiftBuffer *out, RiftStr prefix)
{
	RiftBuffer list = {.arena = out->arena};
	for (size_t i = 0; i < RIFT_COUNT(commands); i++)
		if (rift_str_starts_with(rift_str(commands[i]->name), prefix))
			rift_append_format(&list, "  %-15s %s\n", commands[i]->name, commands[i]->summary);
	if (list.size)
		rift_append_format(out,
		                   "riftmod " RIFT_VERSION " checks mods, bakes maps and builds items into bundles.\n\n"
		                   "usage: riftmod COMMAND [ARGUMENTS]\n\n%s\n`riftmod COMMAND --help` tells more.\n",
		                   rift_buffer_text(&list).data);
	return list.size > 0;
}

const Command *find_command(RiftStr name)
{
	for (size_t i = 0; i < RIFT_COUNT(commands); i++)
		if (rift_str_is(name, commands[i]->name))
			return commands[i];
	return NULL;
}

static void refuse_command(Invocation *call, RiftStr name)
{
	RiftSuggestion suggestion = {.wanted = name};
	for (size_t i = 0; i < RIFT_COUNT(commands); i++)
		rift_suggestion_offer(&suggestion, rift_str(commands[i]->name));
	if (suggestion.best.size)
		usage_error(call, "there is no command `%s`; did you mean `%s`?", name.data, suggestion.best.data);
	else
		usage_error(call, "there is no command `%s`", name.data);
}

static bool asks_for_help(RiftStr word)
{
	return rift_str_is(word, "--help") || rift_str_is(word, "-h") || rift_str_is(word, "/?") ||
	       rift_str_is(word, "help");
}

static void run_command(Run *run, const Command *command, size_t words_taken)
{
	run->call.command = command;
	if (parse_arguments(&run->call, run->words + words_taken, run->word_count - words_taken))
		command->run(&run->call);
}

static void dispatch(void *context)
{
	Run *run = context;
	Invocation *call = &run->call;
	RiftStr first = rift_str(run->word_count > 0 ? run->words[0] : "help");
	RiftStr second = rift_str(run->word_count > 1 ? run->words[1] : "help");
	RiftStr both = rift_format(&call->task->arena, "%s %s", first.data, second.data);
	RiftStr group = rift_str_slice(both, 0, first.size + 1);

	if (find_command(both))
		run_command(run, find_command(both), 2);
	else if (find_command(first))
		run_command(run, find_command(first), 1);
	else if (asks_for_help(first) && find_command(second))
	{
		run->words[1] = "--help";
		run_command(run, find_command(second), 1);
	}
	else if (asks_for_help(first))
		write_overview(&call->out, RIFT_STR(""));
	else if (rift_str_is(first, "--version"))
		rift_append(&call->out, "riftmod " RIFT_VERSION "\n");
	else if (write_overview(&call->out, group))
	{
		if (!asks_for_help(second))
			refuse_command(call, both);
	}
	/* Explorer passes the paths of whatever is dropped on the program. */
	else if (rift_is_folder(first.data) || rift_is_file(first.data))
	{
		run->is_drop = true;
		run_command(run, find_command(RIFT_STR("check")), 0);
	}
	else
		refuse_command(call, first);
}

static void finish(void *context)
{
	print_results(context);
}

int main(int argc, char **argv)
{
	RiftTask task = {.jobs = 1};
	RiftArena lasting = {0};
	const char **arguments = rift_process_start(&lasting, &argc, argv);
	Run run = {.call = {.task = &task, .out = {.arena = &lasting}},
	           .words = arguments + 1,
	           .word_count = argc > 0 ? (size_t)argc - 1 : 0};
	ProgressLine progress;
	show_progress(&task, &progress);

	if (!rift_attempt(dispatch, &run))
	{
		rift_arena_free(&task.arena);
		run.call.out.size = 0;
		rift_report(&task, RIFT_DIAG_OUT_OF_MEMORY, (RiftPlace){0}, "the machine ran out of memory");
	}
	int code = exit_code(&run.call);
	if (!rift_attempt(finish, &run.call) || ferror(stdout))
	{
		fputs("error: the result could not be printed\n", stderr);
		code = EXIT_TROUBLE;
	}
	/* A script that names a command may have a console to itself too, and nobody to press the key. */
	if ((run.is_drop || run.word_count == 0) && rift_owns_console())
	{
		fputs("\nPress Enter to close this window.", stderr);
		fflush(stderr);
		getchar();
	}
	rift_task_free(&task);
	rift_arena_free(&lasting);
	return code;
}
