#include "pipeline/conflicts.h"
#include "../command.h"

static const char *const overlap_names[] = {[RIFT_OVERRIDES_GAME] = "overrides-game",
                                            [RIFT_NOTHING_LOST] = "nothing-lost",
                                            [RIFT_MERGEABLE] = "mergeable",
                                            [RIFT_CLASHING] = "clash"};

static bool is_file(const RiftConflict *conflict)
{
	return rift_str_is(conflict->kind, "file");
}

static RiftStr winner_of(const RiftConflict *conflict)
{
	return conflict->parties.items[conflict->parties.count - 1].name;
}

static void write_member(RiftBuffer *out, const char *before, const char *name, RiftStr text, bool exists)
{
	rift_append_format(out, "%s\"%s\": %s", before, name, exists ? "" : "null");
	if (exists)
		rift_append_json_string(out, text);
}

static void write_field_json(RiftBuffer *out, const RiftFieldConflict *field)
{
	write_member(out, "{", "path", field->path, true);
	rift_append_format(out, ", \"clash\": %s, \"values\": [", field->is_clash ? "true" : "false");
	for (size_t i = 0; i < field->values.count; i++)
	{
		RiftPartyValue value = field->values.items[i];
		write_member(out, i ? ", {" : "{", "mod", value.party, true);
		write_member(out, ", ", "value", value.text, value.line);
		rift_append_format(out, ", \"line\": %u}", (unsigned)value.line);
	}
	rift_append(out, "]}");
}

static void write_conflict_json(RiftBuffer *out, const RiftConflict *conflict)
{
	write_member(out, "{", "kind", conflict->kind, true);
	write_member(out, ", ", "name", conflict->name, true);
	write_member(out, ", ", "status", rift_str(overlap_names[conflict->overlap]), true);
	write_member(out, ", ", "winner", winner_of(conflict), is_file(conflict));
	rift_append(out, ", \"parties\": [");
	for (size_t i = 0; i < conflict->parties.count; i++)
	{
		write_member(out, i ? ", {" : "{", "mod", conflict->parties.items[i].name, true);
		write_member(out, ", ", "file", conflict->parties.items[i].file->path, true);
		rift_append_char(out, '}');
	}
	rift_append(out, "], \"fields\": [");
	for (size_t i = 0; i < conflict->fields.count; i++)
	{
		rift_append(out, i ? ", " : "");
		write_field_json(out, &conflict->fields.items[i]);
	}
	rift_append(out, "]}");
}

static void write_json(Invocation *call, const RiftConflictsJob *job)
{
	json_count(call, "merged", job->merged_count);
	json_member(call, "conflicts");
	rift_append_char(&call->out, '[');
	for (size_t i = 0; i < job->conflicts.count; i++)
	{
		rift_append(&call->out, i ? ",\n" : "\n");
		write_conflict_json(&call->out, &job->conflicts.items[i]);
	}
	rift_append_char(&call->out, ']');
}

static void write_field_text(RiftBuffer *out, const RiftFieldConflict *field, bool is_in_file)
{
	RiftStr path = field->path.size ? field->path : RIFT_STR("the whole");
	rift_append_format(out, "  %s %.*s\n",
	                   field->is_clash ? "clash"
	                   : is_in_file    ? "lost "
	                                   : "only ",
	                   RIFT_STR_ARG(path));
	for (size_t i = 0; i < field->values.count; i++)
	{
		RiftPartyValue value = field->values.items[i];
		if (value.line)
			rift_append_format(out, "          %.*s, line %u: %.*s\n", RIFT_STR_ARG(value.party), (unsigned)value.line,
			                   RIFT_STR_ARG(value.text));
		else
			rift_append_format(out, "          %.*s: not there\n", RIFT_STR_ARG(value.party));
	}
}

static void write_conflict_text(RiftBuffer *out, const RiftConflict *conflict)
{
	static const char *const remarks[] = {"", "; nothing is lost", "; the changes can be merged", "; they clash"};
	size_t last = conflict->parties.count - 1;
	rift_append_format(out, "%.*s %.*s: ", RIFT_STR_ARG(conflict->kind), RIFT_STR_ARG(conflict->name));
	if (is_file(conflict))
		rift_append_format(out, "%.*s wins over ", RIFT_STR_ARG(winner_of(conflict)));
	else
		rift_append(out, "defined by ");
	for (size_t i = 0, count = last + !is_file(conflict); i < count; i++)
	{
		const RiftParty *party = &conflict->parties.items[i];
		rift_append_format(out, "%s%.*s", i == 0 ? "" : i + 1 < count ? ", " : " and ", RIFT_STR_ARG(party->name));
		if (!is_file(conflict))
			rift_append_format(out, " (%s)", party->file->path.data);
	}
	rift_append_format(out, "%s\n", remarks[conflict->overlap]);
	for (size_t i = 0; i < conflict->fields.count; i++)
		write_field_text(out, &conflict->fields.items[i], is_file(conflict));
}

static void write_text(Invocation *call, const RiftConflictsJob *job)
{
	RiftBuffer *out = &call->out;
	size_t counts[RIFT_COUNT(overlap_names)] = {0};
	for (size_t overlap = 0; overlap < RIFT_COUNT(counts); overlap++)
		for (size_t i = 0; i < job->conflicts.count; i++)
			if (job->conflicts.items[i].overlap == overlap)
			{
				write_conflict_text(out, &job->conflicts.items[i]);
				counts[overlap]++;
			}
	rift_append_format(out, "Compared %zu mod%s: %zu clashing, %zu mergeable, %zu with nothing lost", job->mods.count,
	                   rift_plural(job->mods.count), counts[RIFT_CLASHING], counts[RIFT_MERGEABLE],
	                   counts[RIFT_NOTHING_LOST]);
	if (job->packs)
		rift_append_format(out, ", %zu taken from the game alone.\n", counts[RIFT_OVERRIDES_GAME]);
	else
		rift_append(
		    out,
		    ".\nWithout --packs, a change cannot be told from the game's own value, so every difference is listed.\n");
	if (job->merge_folder)
		rift_append_format(out,
		                   "Wrote %zu file%s to %s, which must load last. In a clash it has the later mod's value.\n",
		                   job->merged_count, rift_plural(job->merged_count), job->merge_folder);
}

static void run(Invocation *call)
{
	RiftConflictsJob job = {.paths = call->operands,
	                        .path_count = call->operand_count,
	                        .packs_folder = rift_packs_folder(option_text(call, "--packs"), call->task),
	                        .merge_folder = option_text(call, "--merge")};
	if (job.merge_folder && !job.packs_folder)
	{
		usage_error(call, "--merge needs --packs, to tell what each mod changed");
		return;
	}
	rift_conflicts_job_run(&job, call->task);
	if (call->format == FORMAT_JSON)
		write_json(call, &job);
	else if (!rift_task_failed(call->task))
		write_text(call, &job);
	rift_conflicts_job_end(&job);
}

static const Option options[] = {
    {"--packs", "DIR", "The Riftbreaker's `packs` folder, to compare with the game's own files"},
    {"--merge", "DIR", "Write a patch mod that has every mod's changes to the files they share"},
    {0},
};

const Command conflicts_command = {
    .name = "conflicts",
    .operands = "MOD...",
    .summary = "List what mods overwrite of each other and of the game",
    .details = "A MOD is a folder, a zip, or a folder of mods, which are taken by name. Give them in load order: the\n"
               "later one wins.",
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .takes = TAKES_JOBS | TAKES_JSON,
    .options = options,
    .run = run,
};
