#include "base/output.h"
#include "base/path.h"
#include "base/suggest.h"
#include "check/policy/findings.h"

static bool is_waivable_rule(const RiftPolicy *policy, RiftDiagCode code)
{
	bool stops_the_check = code == RIFT_DIAG_CANNOT_READ || code == RIFT_DIAG_CANNOT_WRITE ||
	                       code == RIFT_DIAG_OUT_OF_MEMORY || code == RIFT_DIAG_OVER_LIMIT ||
	                       code == RIFT_DIAG_BAD_ARCHIVE || code == RIFT_DIAG_OUTSIDE_FOLDER;
	return !stops_the_check && !(policy->keeps_errors && rift_rule(code)->severity == RIFT_ERROR);
}

bool rift_can_waive(const RiftPolicy *policy, const RiftDiagnostic *finding)
{
	return finding->severity != RIFT_ERROR || finding->custom_code.size || is_waivable_rule(policy, finding->code);
}

static void check_level(const RiftPolicy *policy, const RiftProjectRule *rule, RiftTask *task)
{
	RiftSuggestion nearest = {.wanted = rule->code};
	for (size_t i = 0; i < RIFT_DIAG_COUNT; i++)
		rift_suggestion_offer(&nearest, rift_str(rift_rule((RiftDiagCode)i)->code));
	for (size_t i = 0; i < policy->custom_codes.count; i++)
		rift_suggestion_offer(&nearest, policy->custom_codes.items[i]);

	RiftDiagCode code = rift_rule_find(rule->code);
	if (!rift_str_equal(nearest.best, rule->code))
	{
		RiftDiagnostic *warning =
		    rift_report(task, RIFT_DIAG_LEVEL_UNUSED, rule->place, "there is no rule `%s`", rule->code.data);
		rift_suggest(task, warning, nearest.best);
	}
	else if (code != RIFT_DIAG_COUNT && rule->level != RIFT_LEVEL_ERROR && !is_waivable_rule(policy, code))
		rift_report(task, RIFT_DIAG_LEVEL_UNUSED, rule->place,
		            "`%s` stays an error, since the work cannot be finished with one", rule->code.data);
}

static void apply_levels(RiftDiagnostics *findings, const RiftPolicy *policy, RiftTask *task)
{
	RiftTable levels = {0};
	for (size_t i = 0; i < policy->project->rules.count; i++)
	{
		const RiftProjectRule *rule = &policy->project->rules.items[i];
		check_level(policy, rule, task);
		rift_table_set(&task->arena, &levels, rule->code, rule->level);
	}
	size_t kept = 0;
	for (size_t i = 0; i < findings->count; i++)
	{
		RiftDiagnostic *finding = findings->items[i];
		size_t level =
		    rift_can_waive(policy, finding) ? rift_table_get(&levels, rift_diagnostic_code(finding)) : RIFT_NONE;
		if (level != RIFT_NONE)
			finding->severity = level == RIFT_LEVEL_ERROR     ? RIFT_ERROR
			                    : level == RIFT_LEVEL_WARNING ? RIFT_WARNING
			                                                  : RIFT_NOTE;
		if (level != RIFT_LEVEL_OFF)
			findings->items[kept++] = finding;
	}
	findings->count = kept;
}

typedef struct FileFindings
{
	const RiftVfsFile *file;
	RiftFindings findings;
	size_t ignored, fixed;
} FileFindings;

typedef struct Review
{
	const RiftCheck *check;
	const RiftPolicy *policy;
	RIFT_ARRAY(FileFindings) files;
} Review;

static void group_by_file(Review *review, RiftDiagnostics findings, RiftArena *arena)
{
	const RiftCheck *check = review->check;
	RiftTable by_name = {0};
	for (size_t i = 0; i < check->file_count && findings.count; i++)
		if (check->files[i].is_checked)
			rift_table_add(arena, &by_name, check->files[i].name, i);

	for (size_t start = 0, end = 0; start < findings.count; start = end)
	{
		RiftStr name = findings.items[start]->place.file;
		bool has_line = false;
		for (; end < findings.count && rift_str_equal(findings.items[end]->place.file, name); end++)
			has_line |= findings.items[end]->place.line > 0;
		size_t index = rift_table_get(&by_name, name);
		if (index != RIFT_NONE && has_line)
			RIFT_PUSH(
			    arena, &review->files,
			    (FileFindings){.file = check->files[index].file, .findings = {findings.items + start, end - start}});
	}
}

static void mend_file(const RiftCheck *check, FileFindings *file, RiftStr text, RiftEncoding encoding,
                      RiftArena *scratch)
{
	RiftStr mended = rift_apply_fixes(file->findings, text, scratch, &file->fixed);
	if (file->fixed == 0)
		return;
	const char *listed = rift_vfs_disk_path(check->vfs, file->file, scratch);
	const char *path = listed ? rift_real_path(scratch, listed) : NULL;
	if (!path)
		rift_report(check->task, RIFT_DIAG_CANNOT_WRITE, (RiftPlace){.file = file->file->path},
		            "a file in a zip cannot be mended; unpack it first");
	if (!path || !rift_file_write(path, rift_text_encode(scratch, mended, encoding), check->task))
		file->fixed = 0;
}

/* The checker has let each text go, so the few files that have findings are read again. */
static void review_file(void *context, size_t index, size_t worker)
{
	(void)worker;
	const Review *review = context;
	FileFindings *file = &review->files.items[index];
	RiftArena scratch = {0};
	RiftStr content;
	if (rift_vfs_read(review->check->vfs, file->file, RIFT_MAX_TEXT_SIZE, &scratch, &content, review->check->task))
	{
		RiftEncoding encoding;
		RiftSource source = {.text = rift_text_decode(&scratch, content, &encoding), .arena = &scratch};
		file->ignored = rift_drop_ignored(file->findings, &source, review->policy);
		if (review->policy->fixes && rift_path_within(review->policy->part, file->file->path))
			mend_file(review->check, file, source.text, encoding, &scratch);
	}
	rift_arena_free(&scratch);
}

void rift_policy_apply(const RiftCheck *check, const RiftPolicy *policy, size_t first, RiftPolicyCounts *counts)
{
	RiftTask *task = check->task;
	RiftDiagnostics findings = rift_take_diagnostics(task, first);
	rift_diagnostics_sort(&findings);
	if (policy->project)
		apply_levels(&findings, policy, task);

	Review review = {.check = check, .policy = policy};
	group_by_file(&review, findings, &task->arena);
	rift_parallel_for(task->jobs, review.files.count, review_file, &review);
	for (size_t i = 0; i < review.files.count; i++)
	{
		counts->ignored += review.files.items[i].ignored;
		counts->fixed += review.files.items[i].fixed;
	}

	RiftFindings all = {findings.items, findings.count};
	if (policy->baseline != RIFT_BASELINE_SKIP)
		counts->accepted +=
		    (policy->baseline == RIFT_BASELINE_WRITE ? rift_accept_all : rift_drop_accepted)(all, check, policy);
	for (size_t i = 0; i < all.count; i++)
		if (all.items[i])
			rift_return_diagnostic(task, all.items[i]);
}
