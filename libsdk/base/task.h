/* What every stage is handed: memory for its results, a number of threads, and the one diagnostics sink. */
#ifndef RIFT_BASE_TASK_H
#define RIFT_BASE_TASK_H

#include "base/diagnostic.h"
#include "base/jobs.h"

typedef void RiftProgress(void *context, const char *stage, uint64_t done, uint64_t total);

/* Start with `{.jobs = n}`, where n is at least 1. */
typedef struct RiftTask
{
	size_t jobs;
	RiftProgress *on_progress;
	void *progress_context;
	/* For results that live as long as the task. Only the thread that runs the stages may use it. */
	RiftArena arena;

	RiftDiagnostics diagnostics;
	RiftArena diagnostic_arena;
	RiftLock lock;
	atomic_size_t error_count;
} RiftTask;

/* An empty task with the same threads and progress, for a stage whose memory and errors are to be its own. */
RiftTask rift_task_like(const RiftTask *task);
/* The task may lie in its own arena. */
void rift_task_free(RiftTask *task);
/* Whether an error has been reported. */
bool rift_task_failed(const RiftTask *task);

/* Takes out the diagnostics from index `first`, for a stage that changes some and returns those that are to stay. */
RiftDiagnostics rift_take_diagnostics(RiftTask *task, size_t first);
void rift_return_diagnostic(RiftTask *task, RiftDiagnostic *diagnostic);
/* For files that are only consulted: drops the diagnostics from index `first`, but for failures to read one. */
void rift_keep_read_failures(RiftTask *task, size_t first);

/* Any thread may call the rest. All text is copied, so a source can be freed once it has been reported on. */
RiftDiagnostic *rift_report(RiftTask *task, RiftDiagCode code, RiftPlace place, const char *format, ...)
    RIFT_PRINTF(4, 5);
RiftDiagnostic *rift_report_list(RiftTask *task, RiftDiagCode code, RiftPlace place, const char *format,
                                 va_list arguments) RIFT_PRINTF(4, 0);
void rift_help(RiftTask *task, RiftDiagnostic *diagnostic, const char *format, ...) RIFT_PRINTF(3, 4);
/* The help "did you mean", which editors offer as a mend. False, with nothing done, for an empty name. */
bool rift_suggest(RiftTask *task, RiftDiagnostic *diagnostic, RiftStr meant);
void rift_offer_fix(RiftTask *task, RiftDiagnostic *diagnostic, RiftSpan span, RiftStr replacement);
void rift_set_severity(RiftTask *task, RiftDiagnostic *diagnostic, RiftSeverity severity);
/* Adds a copy of a diagnostic from another task, as when a stage reports into a task of its own and then filters. */
RiftDiagnostic *rift_report_copy(RiftTask *task, const RiftDiagnostic *diagnostic);
void rift_report_copies(RiftTask *task, const RiftTask *other);

/* Calls of `on_progress` never overlap. */
void rift_progress(RiftTask *task, const char *stage, uint64_t done, uint64_t total);

#endif
