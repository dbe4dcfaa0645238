#include "pipeline/revision.h"

#include "pipeline/native_draft.h"

static bool is_same_definition(const RiftDefinition *a, const RiftDefinition *b)
{
	return a->kind == b->kind && rift_str_equal(a->name, b->name) && a->is_abstract == b->is_abstract &&
	       a->content_hash == b->content_hash && a->base_count == b->base_count &&
	       a->requirement_count == b->requirement_count;
}

/* Whether other files can tell the two apart. */
static bool offer_the_same(const RiftCheckedFile *one, const RiftCheckedFile *other)
{
	const RiftSummary *a = &one->summary, *b = &other->summary;
	bool is_same = one->is_checked == other->is_checked && one->is_unread == other->is_unread &&
	               one->declares_dependencies == other->declares_dependencies &&
	               a->definitions.count == b->definitions.count;
	for (size_t i = 0; is_same && i < a->definitions.count; i++)
		is_same = is_same_definition(&a->definitions.items[i], &b->definitions.items[i]);
	for (size_t i = 0; is_same && i < a->bases.count; i++)
		is_same = rift_str_equal(a->bases.items[i].name, b->bases.items[i].name);
	for (size_t i = 0; is_same && i < a->requirements.count; i++)
		is_same = a->requirements.items[i].path == b->requirements.items[i].path &&
		          a->requirements.items[i].is_given == b->requirements.items[i].is_given;
	return is_same;
}

/* Items and patches carry a file's values, and not just its names, into other files. */
static bool shares_only_summaries(const RiftSnapshot *snapshot)
{
	const RiftNativeDraft *draft = snapshot->job.draft;
	return !snapshot->job.compiler && (!draft || (draft->is_whole && !draft->making.files.count));
}

/* What a finding is known by while its place moves. */
static RiftStr key_of(RiftArena *arena, const RiftDiagnostic *finding)
{
	return rift_format(arena, "%.*s %d %.*s %.*s", RIFT_STR_ARG(rift_diagnostic_code(finding)), (int)finding->severity,
	                   RIFT_STR_ARG(finding->message), RIFT_STR_ARG(finding->help));
}

static RiftDiagnostics without(RiftArena *arena, RiftDiagnostics findings, RiftDiagnostics others)
{
	RiftTable keys = {0};
	for (size_t i = 0; i < others.count; i++)
		rift_table_add(arena, &keys, key_of(arena, others.items[i]), i);
	RiftDiagnostics kept = {0};
	for (size_t i = 0; i < findings.count; i++)
		if (!others.count || !rift_table_has(&keys, key_of(arena, findings.items[i])))
			RIFT_PUSH(arena, &kept, findings.items[i]);
	return kept;
}

/* Those at text that has since been changed are dropped. */
static void carry_over(RiftRevision *revision, RiftDiagnostics findings, RiftSource *source)
{
	RiftStr old = revision->original_text, text = source->text;
	size_t shorter = RIFT_MIN(old.size, text.size), same_start = 0, same_end = 0;
	while (same_start < shorter && old.data[same_start] == text.data[same_start])
		same_start++;
	while (same_start + same_end < shorter && old.data[old.size - 1 - same_end] == text.data[text.size - 1 - same_end])
		same_end++;
	for (size_t i = 0; i < findings.count; i++)
	{
		RiftSpan span = findings.items[i]->place.span;
		bool is_before = rift_span_end(span) <= same_start;
		if (!is_before && span.offset < old.size - same_end)
			continue;
		RiftDiagnostic *moved = rift_alloc_copy(source->arena, findings.items[i], 1, sizeof *moved);
		moved->fix.exists = false;
		if (!is_before)
			moved->place =
			    rift_source_place(source, (RiftSpan){(uint32_t)(span.offset + text.size - old.size), span.length});
		moved->place.excerpt = RIFT_STR("");
		RIFT_PUSH(source->arena, &revision->diagnostics, moved);
	}
}

static void check_original(RiftRevision *revision, const RiftSnapshot *snapshot, const RiftCheckedFile *file)
{
	revision->original = rift_recheck(snapshot, &(RiftRecheckOptions){.file = file, .guess = &file->summary});
	RiftArena *arena = &revision->original->task.arena;
	RiftTask unheard = {.jobs = 1};
	RiftStr content;
	if (rift_vfs_read(snapshot->check->vfs, file->file, RIFT_MAX_TEXT_SIZE, arena, &content, &unheard))
		revision->original_text = rift_text_decode(arena, content, &(RiftEncoding){0});
	rift_task_free(&unheard);
}

/* Checking the original by itself shows both what that misses and what it finds only for lack of the other files. */
static bool correct_by_original(RiftRevision *revision, const RiftSnapshot *snapshot, RiftStr text)
{
	RiftArena *arena = &revision->latest->task.arena;
	RiftStr name = revision->latest->file->name;
	RiftDiagnostics whole = rift_diagnostics_of_file(snapshot->task.diagnostics, name);
	RiftDiagnostics missed = without(arena, whole, revision->original->diagnostics);
	RiftDiagnostics unfounded = without(arena, revision->original->diagnostics, whole);
	revision->diagnostics = without(arena, revision->latest->diagnostics, unfounded);
	if (missed.count)
	{
		carry_over(revision, missed, &(RiftSource){.name = name, .text = text, .arena = arena});
		rift_diagnostics_sort(&revision->diagnostics);
	}
	return missed.count || unfounded.count;
}

bool rift_revise(RiftRevision *revision, const RiftSnapshot *snapshot, RiftVfsMadeFile text,
                 const RiftVfsMadeFile *unsaved, size_t unsaved_count)
{
	const RiftCheckedFile *file = rift_snapshot_file(snapshot, text.path);
	if (!file || !file->is_checked || (snapshot->job.compiler && !file->top))
		return false;
	if (!revision->original)
		check_original(revision, snapshot, file);
	const RiftSummary *guess = revision->latest ? &revision->latest->file->summary : &file->summary;
	RiftRecheck *latest = rift_recheck(snapshot, &(RiftRecheckOptions){file, guess, unsaved, unsaved_count});
	rift_recheck_free(revision->latest);
	revision->latest = latest;
	bool is_corrected = correct_by_original(revision, snapshot, text.content);
	/* A finding elsewhere may cite one of this file's lines. */
	bool may_be_cited = file->unplaced.count > 0;
	revision->is_final = !is_corrected && !may_be_cited && !latest->is_cut_short && shares_only_summaries(snapshot) &&
	                     offer_the_same(file, latest->file);
	return true;
}

void rift_revision_clear(RiftRevision *revision)
{
	rift_recheck_free(revision->latest);
	rift_recheck_free(revision->original);
	*revision = (RiftRevision){0};
}
