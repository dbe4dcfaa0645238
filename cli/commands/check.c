#include "pipeline/check.h"
#include "../command.h"
#include "base/path.h"

/* One mend can uncover another, as a closed quote does the value in it. */
enum
{
	MOST_ROUNDS_OF_FIXES = 5
};

typedef struct Totals
{
	size_t by_severity[RIFT_ERROR + 1];
} Totals;

static void check_operands(Invocation *call, RiftCheckJob *job)
{
	if (call->operand_count == 0)
		rift_check_path(job, ".", RIFT_STR(""), call->task);
	for (size_t i = 0; i < call->operand_count; i++)
	{
		RiftStr path = rift_str(call->operands[i]);
		RiftStr shown = call->operand_count == 1       ? RIFT_STR("")
		                : rift_is_lone_file(path.data) ? rift_path_folder(path)
		                                               : path;
		rift_check_path(job, path.data, shown, call->task);
	}
}

static void check_and_fix(Invocation *call, RiftCheckJob *job)
{
	for (size_t round = 1;; round++)
	{
		size_t fixed = job->counts.fixed;
		check_operands(call, job);
		if (job->counts.fixed == fixed)
			return;
		rift_check_job_end(job);
		rift_take_diagnostics(call->task, 0);
		job->file_count = job->mod_count = job->counts.ignored = job->counts.accepted = 0;
		job->fixes = round < MOST_ROUNDS_OF_FIXES;
	}
}

static void write_count(RiftBuffer *out, const char *before, size_t count, const char *noun)
{
	rift_append_format(out, "%s%zu %s%s", before, count, noun, rift_plural(count));
}

static void write_summary(Invocation *call, const RiftCheckJob *job, const Totals *totals)
{
	RiftBuffer *out = &call->out;
	if (job->used_packs && !job->packs)
		rift_append_format(out, "The game's names come from %s.\n", job->used_packs);
	write_count(out, "Checked ", job->file_count, "file");
	if (job->mod_count > 1)
		write_count(out, " in ", job->mod_count, "mod");
	write_count(out, ": ", totals->by_severity[RIFT_ERROR], "error");
	write_count(out, ", ", totals->by_severity[RIFT_WARNING], "warning");
	if (totals->by_severity[RIFT_NOTE])
		write_count(out, ", ", totals->by_severity[RIFT_NOTE], "note");
	if (job->counts.fixed)
		rift_append_format(out, "; %zu fixed", job->counts.fixed);
	if (job->counts.ignored)
		rift_append_format(out, "; %zu ignored", job->counts.ignored);
	if (job->counts.accepted)
		rift_append_format(out, "; %zu accepted by the baseline", job->counts.accepted);
	rift_append(out, ".\n");
}

static void write_members(Invocation *call, const RiftCheckJob *job)
{
	json_count(call, "files", job->file_count);
	json_count(call, "mods", job->mod_count);
	json_count(call, "fixed", job->counts.fixed);
	json_count(call, "ignored", job->counts.ignored);
	json_count(call, "accepted", job->counts.accepted);
}

static void run(Invocation *call)
{
	const char *denied = option_text(call, "--deny");
	if (denied && !option_is(call, "--deny", "warnings"))
	{
		usage_error(call, "--deny takes `warnings`, not `%s`", denied);
		return;
	}
	RiftCheckJob job = {.game = option_text(call, "--game"),
	                    .packs = option_text(call, "--packs"),
	                    .fixes = option_given(call, "--fix"),
	                    .baseline = option_given(call, "--write-baseline") ? RIFT_BASELINE_WRITE
	                                : option_given(call, "--no-baseline")  ? RIFT_BASELINE_SKIP
	                                                                       : RIFT_BASELINE_READ};
	check_and_fix(call, &job);
	rift_check_job_end(&job);

	Totals totals = {0};
	rift_diagnostics_sort(&call->task->diagnostics);
	for (size_t i = 0; i < call->task->diagnostics.count; i++)
		totals.by_severity[call->task->diagnostics.items[i]->severity]++;
	call->has_failed = denied && totals.by_severity[RIFT_WARNING];
	if (call->format == FORMAT_TEXT)
		write_summary(call, &job, &totals);
	else if (call->format == FORMAT_JSON)
		write_members(call, &job);
}

static const Option options[] = {
    {"--game", "NAME|DIR", "A built-in game or a folder of schemas, in place of the mod's own"},
    {"--packs", "DIR", "The Riftbreaker's `packs` folder, so that the game's names can be looked up"},
    {"--fix", NULL, "Make the mends that are certain"},
    {"--deny", "warnings", "Exit with 1 if there is a warning"},
    {"--write-baseline", NULL, "Accept today's findings, so that only new ones show"},
    {"--no-baseline", NULL, "Show the accepted findings too"},
    {0},
};

const Command check_command = {
    .name = "check",
    .operands = "[PATH...]",
    .summary = "Name the mistakes in a mod or project",
    .details =
        "A PATH is a folder, a zip or a file, and by default the current folder. A folder with riftmod.json is a\n"
        "project. One without is a mod for The Riftbreaker, or a folder of such mods.",
    .max_operands = ANY_NUMBER,
    .takes = TAKES_JOBS | TAKES_JSON | TAKES_SARIF,
    .options = options,
    .run = run,
};
