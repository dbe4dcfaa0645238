/* Names and files that are used but found nowhere. */
#include "base/path.h"
#include "check/rules.h"
#include "resolve/near.h"
#include "schema/namespace.h"

/* Made when the first suggestion of its kind is wanted, since a sound mod needs none. */
typedef struct Candidates
{
	RiftLock lock;
	bool is_made;
	RiftArena arena;
	RiftNearNames names;
} Candidates;

typedef struct RiftReferences
{
	/* For files, and then by the index of a kind. */
	Candidates *candidates;
	size_t candidate_count;
	bool has_unread_file;
	/* The mod depends on others, and nothing in a name tells whose it is. */
	bool shares_names;
	atomic_size_t unchecked_count;
} References;

typedef struct CandidateRequest
{
	const RiftCheck *check;
	const RiftNameKind *kind;
	Candidates *candidates;
} CandidateRequest;

static void make_candidates(void *context)
{
	const CandidateRequest *request = context;
	const RiftCheck *check = request->check;
	const RiftGameNames *game = check->options.game_names;
	RiftArena *arena = &request->candidates->arena;
	if (request->candidates->is_made)
		return;
	RiftStrList names = {0};
	for (size_t i = 0; !request->kind && i < check->file_count; i++)
		RIFT_PUSH(arena, &names, check->files[i].file->path);
	for (size_t i = 0; request->kind && i < check->index.entries.count; i++)
		if (check->index.entries.items[i].definition->kind == request->kind)
			RIFT_PUSH(arena, &names, check->index.entries.items[i].definition->name);
	for (size_t i = 0; game && i < game->count; i++)
		if (rift_game_entry_is(game, i, request->kind))
			RIFT_PUSH(arena, &names, rift_game_entry_name(game, i));
	request->candidates->names = rift_near_names(arena, &names);
	request->candidates->is_made = true;
}

static RiftStr suggest(const RiftCheck *check, const RiftUse *use)
{
	const RiftCheck *whole = rift_check_whole(check);
	CandidateRequest request = {whole, use->kind, &whole->references->candidates[use->kind ? use->kind->index + 1 : 0]};
	rift_with_lock(&request.candidates->lock, make_candidates, &request);
	return rift_near_find(&request.candidates->names, use->name);
}

static bool is_of_another_mod(const RiftCheckOptions *options, const RiftUse *use)
{
	RiftStr space = rift_id_owner(use->name);
	/* A single letter is a drive. */
	if (!use->kind)
		return space.size > 1 && options->own_namespace.size && !rift_str_has(space, "/");
	for (size_t i = 0; use->kind->is_namespaced && i < options->other_namespaces.count; i++)
		if (rift_str_equal(space, options->other_namespaces.items[i]))
			return true;
	return false;
}

/* Whether one of the whole check's files is outside the part that is being checked again. */
static bool lies_outside(const RiftCheck *part, size_t file)
{
	return file == RIFT_NONE || !rift_vfs_find(part->vfs, part->options.whole->files[file].file->path);
}

static bool is_defined(const RiftCheck *check, const RiftUse *use)
{
	if (rift_index_find(&check->index, use->kind, use->name))
		return true;
	const RiftCheck *whole = check->options.whole;
	const RiftIndexEntry *entry = whole ? rift_index_find(&whole->index, use->kind, use->name) : NULL;
	return entry && lies_outside(check, entry->file);
}

static bool is_found(RiftFileCheck *turn, const RiftUse *use)
{
	const RiftCheck *check = turn->check;
	const RiftGameNames *game = check->options.game_names;
	if (use->kind ? is_defined(check, use) : rift_vfs_find(rift_check_whole(check)->vfs, use->name) != NULL)
		return true;
	return game && rift_game_knows(game, use->kind, use->kind ? use->name : rift_vfs_key(turn->scratch, use->name));
}

static bool may_exist_unseen(const RiftCheck *check, const RiftUse *use)
{
	const RiftCheckOptions *options = &check->options;
	if (options->has_game_content && (!options->game_names || options->is_fragment || check->references->shares_names))
		return true;
	return is_of_another_mod(options, use) || (use->kind ? check->references->has_unread_file : options->is_fragment);
}

static void help_to_mend(RiftFileCheck *turn, RiftDiagnostic *diagnostic, const RiftUse *use)
{
	RiftStr meant = suggest(turn->check, use), space = rift_id_owner(use->name);
	RiftStr own = turn->check->options.own_namespace;
	RiftStr more = use->repeats ? rift_format(turn->scratch, "this file has it %u more time%s", (unsigned)use->repeats,
	                                          rift_plural(use->repeats))
	                            : RIFT_STR("");
	if (meant.size)
		rift_help(turn->task, diagnostic, "did you mean `%.*s`?%s%s", RIFT_STR_ARG(meant), more.size ? " And " : "",
		          more.data);
	else if (more.size)
		rift_help(turn->task, diagnostic, "%s", more.data);
	else if (use->kind && use->kind->is_namespaced && own.size && space.size && !rift_str_equal(space, own))
		rift_help(turn->task, diagnostic, "if `%.*s` is another mod, list it under `dependencies` in riftmod.json",
		          RIFT_STR_ARG(space));
}

static void report_missing(RiftFileCheck *turn, const RiftUse *use)
{
	RiftPlace place = rift_check_place(turn, use->span);
	const char *where = turn->check->options.game_names ? " in the mod or the game" : "";
	RiftDiagnostic *missing =
	    use->kind ? rift_report(turn->task, RIFT_DIAG_DANGLING_REFERENCE, place, "there is no %.*s `%.*s`%s",
	                            RIFT_STR_ARG(use->kind->name), RIFT_STR_ARG(use->name), where)
	              : rift_report(turn->task, RIFT_DIAG_MISSING_FILE, place, "there is no file `%.*s`%s",
	                            RIFT_STR_ARG(use->name), where);
	if (use->kind)
		rift_set_severity(turn->task, missing, use->kind->missing);
	help_to_mend(turn, missing, use);
}

static bool leads_outside(RiftFileCheck *turn, const RiftUse *use)
{
	/* The game's own files have a leading slash here and there. */
	bool may_be_rooted = turn->check->options.has_game_content && use->name.data[0] == '/';
	return !use->kind && !may_be_rooted && !turn->check->options.is_fragment &&
	       !rift_vfs_key(turn->scratch, use->name).size;
}

static void note_unknowns(References *references, const RiftCheckedFile *file)
{
	references->has_unread_file |= file->is_unread;
	references->shares_names |= file->declares_dependencies;
}

void rift_references_start(RiftCheck *check)
{
	References *references = check->references = RIFT_NEW(&check->task->arena, References, 1);
	references->candidate_count = check->options.schema->name_kinds.count + 1;
	references->candidates = RIFT_NEW(&check->task->arena, Candidates, references->candidate_count);
	references->shares_names = check->options.has_game_content && check->options.other_namespaces.count;
	for (size_t i = 0; i < check->file_count; i++)
		note_unknowns(references, &check->files[i]);
	const RiftCheck *whole = check->options.whole;
	bool has_unknowns = whole && (whole->references->has_unread_file || whole->references->shares_names);
	for (size_t i = 0; has_unknowns && i < whole->file_count; i++)
		if ((whole->files[i].is_unread || whole->files[i].declares_dependencies) && lies_outside(check, i))
			note_unknowns(references, &whole->files[i]);
}

void rift_references_check(RiftFileCheck *turn)
{
	size_t unchecked_count = 0;
	for (size_t i = 0; i < turn->file->summary.uses.count; i++)
	{
		const RiftUse *use = &turn->file->summary.uses.items[i];
		if (is_found(turn, use))
			continue;
		if (leads_outside(turn, use))
			rift_help(turn->task,
			          rift_report(turn->task, RIFT_DIAG_OUTSIDE_FOLDER, rift_check_place(turn, use->span),
			                      "`%.*s` is not a path inside the mod", RIFT_STR_ARG(use->name)),
			          "keep the file in the mod, and give its path from the mod's own folder, not from this file's");
		else if (may_exist_unseen(turn->check, use))
			unchecked_count += 1 + use->repeats;
		else
			report_missing(turn, use);
	}
	turn->check->references->unchecked_count += unchecked_count;
}

void rift_references_finish(RiftCheck *check)
{
	const RiftCheckOptions *options = &check->options;
	References *references = check->references;
	const RiftCheck *whole = rift_check_whole(check);
	for (size_t i = 0; i < references->candidate_count; i++)
		rift_arena_adopt(&whole->task->arena, &whole->references->candidates[i].arena);
	size_t count = references->unchecked_count;
	if (!count)
		return;
	RiftPlace place = {.file = options->shown_folder.size ? options->shown_folder : RIFT_STR(".")};
	RiftDiagnostic *note = rift_report(check->task, RIFT_DIAG_UNCHECKED_NAMES, place,
	                                   "%zu reference%s could not be checked", count, rift_plural(count));
	rift_help(check->task, note, "%s",
	          options->is_fragment ? "check the whole mod to follow them"
	          : options->has_game_content && !options->game_names
	              ? "they may be the game's: give --packs its `packs` folder"
	          : references->shares_names    ? "they may belong to the mods that this one depends on"
	          : references->has_unread_file ? "they may be defined in a file that could not be read"
	                                        : "they belong to other mods");
}
