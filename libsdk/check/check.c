#include "check/check.h"

#include "base/path.h"
#include "base/workers.h"
#include "check/rules.h"
#include "doc/judge.h"
#include "schema/validate.h"

typedef struct RiftUnplaced
{
	RiftDiagnostic *diagnostic;
	RiftSpan span;
	/* The place is for the diagnostic's help, and not its own. */
	bool is_cited;
} Unplaced;

typedef struct Pass
{
	RiftCheck *check;
	const char *title;
	void (*visit)(RiftFileCheck *turn);
	RiftWorkerArenas *workers;
} Pass;

#define RUN_HOOKS(check, member, argument) \
	for (size_t hook = 0; hook < (check)->options.hook_count; hook++) \
		if ((check)->options.hooks[hook].member) \
	(check)->options.hooks[hook].member((check)->options.hooks[hook].context, argument)

static void take_turn(void *context, size_t index, size_t worker)
{
	Pass *pass = context;
	RiftCheck *check = pass->check;
	RiftFileCheck turn = {.check = check,
	                      .file = &check->files[index],
	                      .index = index,
	                      .worker = worker,
	                      .scratch = &pass->workers[worker].scratch,
	                      .lasting = &pass->workers[worker].kept,
	                      .task = check->task};
	pass->visit(&turn);
	rift_arena_reset(turn.scratch);
	rift_progress(check->task, pass->title, index + 1, check->file_count);
}

static void visit_files(RiftCheck *check, const char *title, void (*visit)(RiftFileCheck *turn))
{
	RiftTask *task = check->task;
	Pass pass = {check, title, visit, RIFT_NEW(&task->arena, RiftWorkerArenas, task->jobs)};
	rift_parallel_for(task->jobs, check->file_count, take_turn, &pass);
	rift_workers_end(pass.workers, task->jobs, &task->arena);
}

static bool read_file(RiftFileCheck *turn, RiftArena *arena, RiftStr *content)
{
	turn->file->is_checked = true;
	turn->file->is_unread =
	    !rift_vfs_read(turn->check->vfs, turn->file->file, RIFT_MAX_TEXT_SIZE, arena, content, turn->task);
	return !turn->file->is_unread;
}

bool rift_check_read(RiftFileCheck *turn, RiftStr *content)
{
	return read_file(turn, turn->scratch, content);
}

/* The file's text, read when first asked for. NULL after reporting. It lasts for this turn. */
static RiftSource *source_of(RiftFileCheck *turn)
{
	if (turn->file->doc)
		return &turn->file->doc->source;
	RiftStr content;
	RiftEncoding encoding;
	if (!turn->source.arena && !turn->file->is_unread && rift_check_read(turn, &content))
		rift_source_open(&turn->source, &encoding, turn->scratch, turn->file->name, content, turn->task);
	return turn->source.arena ? &turn->source : NULL;
}

RiftPlace rift_check_place(RiftFileCheck *turn, RiftSpan span)
{
	RiftSource *source = source_of(turn);
	return source ? rift_source_place(source, span) : (RiftPlace){.file = turn->file->name};
}

RiftDiagnostic *rift_check_report(RiftCheck *check, size_t file, RiftSpan span, RiftDiagCode code, const char *format,
                                  ...)
{
	va_list arguments;
	va_start(arguments, format);
	RiftDiagnostic *diagnostic =
	    rift_report_list(check->task, code, (RiftPlace){.file = check->files[file].name}, format, arguments);
	va_end(arguments);
	RIFT_PUSH(&check->task->arena, &check->files[file].unplaced, (Unplaced){diagnostic, span, false});
	return diagnostic;
}

void rift_check_cite_first(RiftCheck *check, RiftDiagnostic *diagnostic, size_t file, RiftSpan span)
{
	RIFT_PUSH(&check->task->arena, &check->files[file].unplaced, (Unplaced){diagnostic, span, true});
}

const RiftCheck *rift_check_whole(const RiftCheck *check)
{
	return check->options.whole ? check->options.whole : check;
}

static bool is_skipped(const RiftCheck *check, RiftStr path)
{
	for (size_t i = 0; i < check->options.hook_count; i++)
		if (check->options.hooks[i].skips && check->options.hooks[i].skips(check->options.hooks[i].context, path))
			return true;
	return false;
}

static size_t count_faults(void *context, RiftDoc *doc)
{
	const RiftFileCheck *turn = context;
	RiftTask unheard = {.jobs = 1};
	rift_validate(turn->check->options.schema, turn->file->top, doc, NULL, turn->scratch, &unheard);
	size_t count = unheard.diagnostics.count;
	rift_task_free(&unheard);
	return count;
}

static void read_tree(RiftFileCheck *turn)
{
	RiftCheckedFile *file = turn->file;
	const RiftCheckOptions *options = &turn->check->options;
	RiftArena *arena = options->keeps_trees ? turn->lasting : turn->scratch;
	RiftStr content;
	if (!read_file(turn, arena, &content))
		return;
	/* A schema that takes anything has no opinion. */
	const RiftJudge *judge = file->top->fields.count ? &(RiftJudge){count_faults, turn} : NULL;
	file->doc = rift_doc_read_judged(arena, rift_syntax_of(file->name), file->name, content, judge, turn->task);
	file->is_unread = file->doc->is_unread;
	if (options->schema->is_complete)
		rift_doc_require_utf8(file->doc, turn->task);
	rift_validate(options->schema, file->top, file->doc, &file->summary, turn->scratch, turn->task);
}

static void check_by_itself(RiftFileCheck *turn)
{
	RiftCheckedFile *file = turn->file;
	const RiftCheckOptions *options = &turn->check->options;
	if (is_skipped(turn->check, file->file->path))
		return;
	file->summary = (RiftSummary){.arena = turn->lasting,
	                              .scratch = turn->scratch,
	                              .own_namespace = options->own_namespace,
	                              .keeps_every_use = options->keeps_every_use};
	file->top = rift_schema_top(options->schema, file->file->path);
	if (file->top)
		read_tree(turn);
	if (!file->top || file->doc)
		RUN_HOOKS(turn->check, on_file, turn);
	rift_summary_close(&file->summary);
	if (!options->keeps_trees)
		file->doc = NULL;
}

static void place_diagnostics(RiftFileCheck *turn)
{
	for (size_t i = 0; i < turn->file->unplaced.count; i++)
	{
		const Unplaced *unplaced = &turn->file->unplaced.items[i];
		RiftPlace place = rift_check_place(turn, unplaced->span);
		if (unplaced->is_cited)
		{
			rift_help(turn->task, unplaced->diagnostic, "the first is at %.*s:%u", RIFT_STR_ARG(place.file),
			          (unsigned)place.line);
			continue;
		}
		place.excerpt = rift_str_copy(turn->lasting, place.excerpt);
		unplaced->diagnostic->place = place;
	}
}

static void check_among_others(RiftFileCheck *turn)
{
	if (turn->file->doc)
		turn->file->doc->source = (RiftSource){turn->file->name, turn->file->doc->source.text, turn->lasting, {0}};
	place_diagnostics(turn);
	rift_references_check(turn);
	RUN_HOOKS(turn->check, on_summary, turn);
}

/* The workers' arenas are gone, and a kept document finds its lines only when asked. */
static void hand_over_trees(RiftCheck *check)
{
	for (RiftCheckedFile *file = check->files; file < check->files + check->file_count; file++)
		if (file->doc)
			file->doc->source.arena = &check->task->arena;
}

RiftCheck *rift_check_files(RiftVfs *vfs, const RiftCheckOptions *options, RiftTask *task)
{
	RiftVfsFiles files = rift_vfs_files(vfs);
	RiftCheck *check = RIFT_NEW(&task->arena, RiftCheck, 1);
	*check = (RiftCheck){.options = *options, .vfs = vfs, .task = task, .file_count = files.count};
	check->files = RIFT_NEW(&task->arena, RiftCheckedFile, files.count);
	for (size_t i = 0; i < files.count; i++)
	{
		check->files[i].file = &files.items[i];
		check->files[i].name = rift_path_join(&task->arena, options->shown_folder, files.items[i].path);
	}
	RUN_HOOKS(check, on_start, check);
	visit_files(check, "Checking files", check_by_itself);
	hand_over_trees(check);
	for (size_t i = 0; i < files.count; i++)
		check->checked_count += check->files[i].is_checked;
	return check;
}

RiftCheck *rift_check(RiftVfs *vfs, const RiftCheckOptions *options, RiftTask *task)
{
	RiftCheck *check = rift_check_files(vfs, options, task);
	for (size_t i = 0; i < check->file_count; i++)
		rift_index_add(&task->arena, &check->index, &check->files[i].summary, i);
	RUN_HOOKS(check, on_indexed, check);
	rift_check_duplicates(check);
	rift_check_inheritance(check);
	rift_references_start(check);
	visit_files(check, "Following references", check_among_others);
	hand_over_trees(check);
	rift_references_finish(check);
	RUN_HOOKS(check, on_finish, check);
	return check;
}
