#include "games/riftbreaker/made.h"

#include "base/path.h"
#include "games/riftbreaker/definitions.h"

void rift_make_file(RiftMaking *making, RiftMadeFile file, const RiftPlace *cause)
{
	RiftArena *arena = &making->task->arena;
	bool is_own = rift_vfs_find(making->sources, file.path) != NULL;
	if (is_own ||
	    (making->packs && rift_game_find(&making->packs->names, NULL, rift_vfs_key(arena, file.path)) != RIFT_NONE))
		rift_help(making->task,
		          rift_report(making->task, RIFT_DIAG_BAD_ID, *cause,
		                      "this would write `%.*s`, which the %s has already", RIFT_STR_ARG(file.path),
		                      is_own ? "project" : "game"),
		          "give the item another id");
	else
		RIFT_PUSH(arena, &making->files, file);
}

void rift_make_brace_file(RiftMaking *making, RiftStr path, const RiftEdit *root, const RiftPlace *cause)
{
	RiftMadeFile file = {.path = path};
	file.content = rift_edit_text(&making->task->arena, root, NULL, &file.traces);
	rift_make_file(making, file, cause);
}

void rift_report_needs_packs(RiftMaking *making, RiftPlace place, RiftStr what)
{
	RiftDiagnostic *diagnostic =
	    rift_report(making->task, RIFT_DIAG_NEEDS_PACKS, place, "%.*s needs the game's packs", RIFT_STR_ARG(what));
	rift_help(making->task, diagnostic,
	          "name their folder with `--packs`; `riftmod locate` shows where they were looked for");
	if (!making->must_be_whole)
		rift_set_severity(making->task, diagnostic, RIFT_NOTE);
}

static RiftTrace trace_at(RiftTraces traces, uint32_t offset)
{
	size_t low = 0, high = traces.count;
	while (low < high)
	{
		size_t middle = (low + high) / 2;
		if (traces.items[middle].offset <= offset)
			low = middle + 1;
		else
			high = middle;
	}
	return low ? traces.items[low - 1] : (RiftTrace){0};
}

static void trace_back(RiftMaking *making, const RiftMadeFile *file, RiftDiagnostic moved, RiftDocCache *sources)
{
	RiftSpan span = moved.place.span;
	RiftTrace trace = trace_at(file->traces, span.offset);
	RiftDoc *source = file->source && trace.is_original
	                      ? rift_read_cached(sources, making->sources, file->source, making->shown_folder, making->task)
	                      : NULL;
	if (!source && !trace.cause)
		return;
	span.offset += trace.original_offset - trace.offset;
	if (source)
		span.length = (uint32_t)rift_span_text(source->source.text, span).size;
	moved.place = source ? rift_source_place(&source->source, span) : *trace.cause;
	moved.fix = (RiftFix){0};
	rift_report_copy(making->task, &moved);
}

void rift_trace_diagnostics(RiftMaking *making, size_t first)
{
	RiftTask *task = making->task;
	RiftTable indices = {0};
	RiftDocCache sources = {0};
	for (size_t i = 0; i < making->files.count; i++)
		rift_table_add(&task->arena, &indices,
		               rift_path_join(&task->arena, making->shown_folder, making->files.items[i].path), i);
	RiftDiagnostics found = rift_take_diagnostics(task, first);
	for (size_t i = 0; i < found.count; i++)
	{
		RiftDiagnostic *diagnostic = found.items[i];
		size_t index = rift_table_get(&indices, diagnostic->place.file);
		if (index == RIFT_NONE || !diagnostic->place.line)
			rift_return_diagnostic(task, diagnostic);
		else if (diagnostic->code != RIFT_DIAG_STALE_OVERRIDE)
			trace_back(making, &making->files.items[index], *diagnostic, &sources);
	}
	rift_arena_free(&sources.arena);
}
