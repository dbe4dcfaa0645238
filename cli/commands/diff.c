#include "pipeline/diff.h"
#include "../command.h"
#include "base/file.h"
#include "base/output.h"

static const char *const kinds[] = {
    [RIFT_CHANGED] = "changed", [RIFT_ADDED] = "added", [RIFT_REMOVED] = "removed", [RIFT_MOVED] = "moved"};

static void write_change(RiftBuffer *out, const RiftChange *change)
{
	RiftStr value = change->kind == RIFT_REMOVED ? change->old_value : change->new_value;
	rift_append_format(out, "  %-8s%s", kinds[change->kind], change->path.data);
	if (change->kind == RIFT_CHANGED)
		rift_append_format(out, ": \"%s\" -> \"%s\"", change->old_value.data, value.data);
	else if (value.size)
		rift_append_format(out, ": \"%s\"", value.data);
	rift_append_char(out, '\n');
}

static void write_text(RiftBuffer *out, RiftFileDiffs diffs)
{
	for (const RiftFileDiff *file = diffs.items; file && file < diffs.items + diffs.count; file++)
	{
		rift_append_format(out, "%s%s%s\n", file->path.data, file->remark ? " " : "", file->remark ? file->remark : "");
		for (size_t i = 0; i < file->changes.count; i++)
			write_change(out, &file->changes.items[i]);
	}
}

static void write_json(Invocation *call, RiftFileDiffs diffs)
{
	RiftBuffer *out = &call->out;
	json_member(call, "files");
	rift_append_char(out, '[');
	for (const RiftFileDiff *file = diffs.items; file && file < diffs.items + diffs.count; file++)
	{
		rift_append_json_after(out, file > diffs.items ? ",{\"file\":" : "{\"file\":", file->path);
		if (file->remark)
			rift_append_json_after(out, ",\"remark\":", rift_str(file->remark));
		if (file->patch.size)
			rift_append_json_after(out, ",\"patch\":", file->patch);
		rift_append(out, ",\"changes\":[");
		for (size_t i = 0; i < file->changes.count; i++)
		{
			const RiftChange *change = &file->changes.items[i];
			rift_append_json_after(out, i ? ",{\"kind\":" : "{\"kind\":", rift_str(kinds[change->kind]));
			rift_append_json_after(out, ",\"path\":", change->path);
			rift_append_json_after(out, ",\"old\":", change->old_value);
			rift_append_json_after(out, ",\"new\":", change->new_value);
			rift_append_char(out, '}');
		}
		rift_append(out, "]}");
	}
	rift_append_char(out, ']');
}

/* False if a brace file has changes that no patch makes. */
static bool write_patches(RiftBuffer *out, RiftFileDiffs diffs)
{
	bool is_whole = true;
	for (const RiftFileDiff *file = diffs.items; file && file < diffs.items + diffs.count; file++)
	{
		rift_append(out, out->size && file->patch.size ? "\n" : "");
		rift_append_str(out, file->patch);
		if (file->patch.size)
			continue;
		rift_append_json_after(out, "// No patch: ", file->path);
		rift_append_format(out, " %s.\n",
		                   file->remark ? file->remark : "has changes around an #ifdef or a fault; keep the copy");
		is_whole &= !file->needs_copy;
	}
	return is_whole;
}

static void run(Invocation *call)
{
	const char *output = option_text(call, "-o");
	bool writes_patches = output || option_given(call, "--patch");
	if (output && rift_is_file(output))
	{
		usage_error(call, "`%s` is there already; name a new file", output);
		return;
	}
	RiftFileDiffs diffs = rift_diff_paths(call->operands[0], call->operands[1], writes_patches, call->task);
	RiftBuffer patches = {.arena = &call->task->arena};
	call->has_failed = writes_patches && !write_patches(&patches, diffs);
	if (output && !rift_task_failed(call->task))
		rift_file_write(output, rift_buffer_text(&patches), call->task);
	if (call->format == FORMAT_JSON)
		write_json(call, diffs);
	else if (!writes_patches)
		write_text(&call->out, diffs);
	else if (output && !rift_task_failed(call->task))
		rift_append_format(&call->out, "Wrote %s%s.\n", output,
		                   call->has_failed ? ", whose comments name the copies to keep" : "");
	else if (!rift_task_failed(call->task))
		rift_append_str(&call->out, rift_buffer_text(&patches));
}

const Command diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "Show what changed between two versions of a brace file or a mod, by value",
    .details = "Each is a file, a folder or a zip, and OLD may be the game's packs. Layout and comments do not count.",
    .min_operands = 2,
    .max_operands = 2,
    .takes = TAKES_JOBS | TAKES_JSON,
    .options =
        (const Option[]){
            {"--patch", NULL, "Write the patches that turn OLD into NEW"},
            {"-o", "FILE", "Write them into this new file, such as patches/balance.ent"},
            {0},
        },
    .run = run,
};
