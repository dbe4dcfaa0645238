#include "base/task.h"

#include <stdio.h>

/* Messages quote the user's text, which can be a whole file's worth. */
enum
{
	LONGEST_MESSAGE = 2000
};

#define MOST_DIAGNOSTICS 1000000

/* Stands in for every diagnostic past the limit, so that a caller can still add to what it reported. */
static _Thread_local RiftDiagnostic dropped;

RiftTask rift_task_like(const RiftTask *task)
{
	return (RiftTask){.jobs = task->jobs, .on_progress = task->on_progress, .progress_context = task->progress_context};
}

void rift_task_free(RiftTask *task)
{
	RiftArena arena = task->arena;
	rift_arena_free(&task->diagnostic_arena);
	task->arena = (RiftArena){0};
	task->diagnostics = (RiftDiagnostics){0};
	task->error_count = 0;
	rift_arena_free(&arena);
}

bool rift_task_failed(const RiftTask *task)
{
	return task->error_count > 0;
}

RiftDiagnostics rift_take_diagnostics(RiftTask *task, size_t first)
{
	RiftDiagnostics taken = {0};
	for (size_t i = first; i < task->diagnostics.count; i++)
	{
		RIFT_PUSH(&task->arena, &taken, task->diagnostics.items[i]);
		task->error_count -= task->diagnostics.items[i]->severity == RIFT_ERROR;
	}
	task->diagnostics.count -= taken.count;
	return taken;
}

void rift_return_diagnostic(RiftTask *task, RiftDiagnostic *diagnostic)
{
	RIFT_PUSH(&task->diagnostic_arena, &task->diagnostics, diagnostic);
	task->error_count += diagnostic->severity == RIFT_ERROR;
}

void rift_keep_read_failures(RiftTask *task, size_t first)
{
	RiftDiagnostics found = rift_take_diagnostics(task, first);
	for (size_t i = 0; i < found.count; i++)
		if (rift_is_read_failure(found.items[i]))
			rift_return_diagnostic(task, found.items[i]);
}

typedef struct Addition
{
	RiftTask *task;
	const RiftDiagnostic *original;
	RiftDiagnostic *copy;
} Addition;

static void add_copy(void *context)
{
	Addition *addition = context;
	RiftArena *arena = &addition->task->diagnostic_arena;
	size_t count = addition->task->diagnostics.count;
	if (count > MOST_DIAGNOSTICS)
		return;
	RiftDiagnostic *copy = rift_alloc_copy(arena, addition->original, 1, sizeof *copy);
	if (count < MOST_DIAGNOSTICS)
		addition->copy = copy;
	else
		*copy =
		    (RiftDiagnostic){.code = RIFT_DIAG_OVER_LIMIT,
		                     .severity = RIFT_ERROR,
		                     .place = copy->place,
		                     .message = RIFT_STR("there are more than a million findings, and the rest are left out")};
	RiftStr *texts[] = {&copy->custom_code, &copy->place.file, &copy->place.excerpt,
	                    &copy->message,     &copy->help,       &copy->fix.replacement};
	for (size_t i = 0; i < RIFT_COUNT(texts); i++)
		*texts[i] = texts[i]->size ? rift_str_copy(arena, *texts[i]) : RIFT_STR("");
	rift_return_diagnostic(addition->task, copy);
}

RiftDiagnostic *rift_report_copy(RiftTask *task, const RiftDiagnostic *diagnostic)
{
	Addition addition = {.task = task, .original = diagnostic, .copy = &dropped};
	rift_with_lock(&task->lock, add_copy, &addition);
	return addition.copy;
}

void rift_report_copies(RiftTask *task, const RiftTask *other)
{
	for (size_t i = 0; i < other->diagnostics.count; i++)
		rift_report_copy(task, other->diagnostics.items[i]);
}

typedef struct Keeping
{
	RiftArena *arena;
	RiftStr text;
} Keeping;

static void copy_text(void *context)
{
	Keeping *keeping = context;
	keeping->text = rift_str_copy(keeping->arena, keeping->text);
}

static RiftStr keep(RiftTask *task, RiftStr text)
{
	Keeping keeping = {&task->diagnostic_arena, text};
	rift_with_lock(&task->lock, copy_text, &keeping);
	return keeping.text;
}

static RIFT_PRINTF(2, 0) RiftStr compose(char text[LONGEST_MESSAGE], const char *format, va_list arguments)
{
	if (vsnprintf(text, LONGEST_MESSAGE, format, arguments) >= LONGEST_MESSAGE)
		memcpy(text + LONGEST_MESSAGE - sizeof "...", "...", sizeof "...");
	return rift_str(text);
}

RiftDiagnostic *rift_report_list(RiftTask *task, RiftDiagCode code, RiftPlace place, const char *format,
                                 va_list arguments)
{
	char text[LONGEST_MESSAGE];
	RiftDiagnostic diagnostic = {.code = code, .severity = rift_rule(code)->severity, .place = place};
	diagnostic.message = compose(text, format, arguments);
	return rift_report_copy(task, &diagnostic);
}

RiftDiagnostic *rift_report(RiftTask *task, RiftDiagCode code, RiftPlace place, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	RiftDiagnostic *diagnostic = rift_report_list(task, code, place, format, arguments);
	va_end(arguments);
	return diagnostic;
}

void rift_help(RiftTask *task, RiftDiagnostic *diagnostic, const char *format, ...)
{
	if (diagnostic == &dropped)
		return;
	char text[LONGEST_MESSAGE];
	va_list arguments;
	va_start(arguments, format);
	RiftStr help = compose(text, format, arguments);
	va_end(arguments);
	diagnostic->help = keep(task, help);
}

bool rift_suggest(RiftTask *task, RiftDiagnostic *diagnostic, RiftStr meant)
{
	if (meant.size)
		rift_help(task, diagnostic, "did you mean `%.*s`?", RIFT_STR_ARG(meant));
	return meant.size > 0;
}

void rift_offer_fix(RiftTask *task, RiftDiagnostic *diagnostic, RiftSpan span, RiftStr replacement)
{
	if (diagnostic != &dropped)
		diagnostic->fix = (RiftFix){true, span, keep(task, replacement)};
}

void rift_set_severity(RiftTask *task, RiftDiagnostic *diagnostic, RiftSeverity severity)
{
	if (diagnostic == &dropped)
		return;
	task->error_count += severity == RIFT_ERROR;
	task->error_count -= diagnostic->severity == RIFT_ERROR;
	diagnostic->severity = severity;
}

void rift_progress(RiftTask *task, const char *stage, uint64_t done, uint64_t total)
{
	if (!task->on_progress)
		return;
	rift_lock(&task->lock);
	task->on_progress(task->progress_context, stage, done, total);
	rift_unlock(&task->lock);
}
