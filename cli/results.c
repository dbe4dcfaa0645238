#include "results.h"

#include "base/os.h"
#include "base/process.h"
#include "diagnostics.h"

static void update_progress(void *context, const char *stage, uint64_t done, uint64_t total)
{
	ProgressLine *line = context;
	double now = rift_os_seconds();
	if (now < line->next_update)
		return;
	*line = (ProgressLine){.next_update = now + 0.1, .is_shown = true};
	fprintf(stderr, "\r%-40.40s %3.0f%%", stage, total ? 100.0 * (double)done / (double)total : 0.0);
	fflush(stderr);
}

void show_progress(RiftTask *task, ProgressLine *line)
{
	if (!rift_is_terminal(stderr))
		return;
	*line = (ProgressLine){.next_update = rift_os_seconds() + 0.5};
	task->on_progress = update_progress;
	task->progress_context = line;
}

static void clear_progress(ProgressLine *line)
{
	if (line && line->is_shown)
	{
		fprintf(stderr, "\r%45s\r", "");
		fflush(stderr);
		line->is_shown = false;
	}
}

int exit_code(const Invocation *call)
{
	int code = call->is_misused ? EXIT_TROUBLE : call->has_failed ? EXIT_CONTENT : EXIT_DONE;
	for (size_t i = 0; i < call->task->diagnostics.count; i++)
	{
		const RiftDiagnostic *diagnostic = call->task->diagnostics.items[i];
		bool is_trouble = diagnostic->code == RIFT_DIAG_CANNOT_READ || diagnostic->code == RIFT_DIAG_CANNOT_WRITE ||
		                  diagnostic->code == RIFT_DIAG_OUT_OF_MEMORY;
		if (diagnostic->severity == RIFT_ERROR)
			code = RIFT_MAX(code, is_trouble ? EXIT_TROUBLE : EXIT_CONTENT);
	}
	return code;
}

void json_member(Invocation *call, const char *name)
{
	rift_append_format(&call->out, "%s\"%s\":", call->out.size ? "," : "", name);
}

void json_count(Invocation *call, const char *name, uint64_t count)
{
	json_member(call, name);
	rift_append_integer(&call->out, (int64_t)count);
}

void json_text(Invocation *call, const char *name, RiftStr text)
{
	json_member(call, name);
	if (text.size)
		rift_append_json_string(&call->out, text);
	else
		rift_append(&call->out, "null");
}

void json_texts(Invocation *call, const char *name, RiftStrList texts)
{
	json_member(call, name);
	rift_append_char(&call->out, '[');
	for (size_t i = 0; i < texts.count; i++)
		rift_append_json_after(&call->out, i ? "," : "", texts.items[i]);
	rift_append_char(&call->out, ']');
}

static void write_results(RiftBuffer *text, Invocation *call)
{
	const RiftDiagnostics *diagnostics = &call->task->diagnostics;
	RiftStr result = {call->out.data, call->out.size};
	if (call->format == FORMAT_SARIF)
		write_diagnostics_sarif(text, diagnostics, exit_code(call) != EXIT_TROUBLE);
	else if (call->format == FORMAT_JSON)
	{
		rift_append_char(text, '{');
		rift_append_str(text, result);
		rift_append(text, result.size ? ",\"diagnostics\":" : "\"diagnostics\":");
		write_diagnostics_json(text, diagnostics);
		rift_append(text, "}\n");
	}
	else
	{
		bool has_colour = rift_is_terminal(stdout) && !rift_environment(text->arena, "NO_COLOR");
		for (size_t i = 0; i < diagnostics->count; i++)
			write_diagnostic_text(text, diagnostics->items[i], has_colour);
		/* Results quote names from mods, which must not be able to steer the terminal. */
		rift_append_printable(text, result);
	}
}

void print_results(Invocation *call)
{
	RiftTask *task = call->task;
	clear_progress(task->progress_context);
	rift_diagnostics_sort(&task->diagnostics);
	RiftArena scratch = {0};
	RiftBuffer text = {.arena = &scratch};
	if (!call->is_misused)
		write_results(&text, call);
	if (text.size)
		fwrite(text.data, 1, text.size, stdout);
	fflush(stdout);
	rift_arena_free(&scratch);

	call->out.size = 0;
	task->diagnostics = (RiftDiagnostics){0};
	task->error_count = 0;
	rift_arena_free(&task->diagnostic_arena);
}
