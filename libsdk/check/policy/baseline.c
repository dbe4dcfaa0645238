#include "base/buffer.h"
#include "base/output.h"
#include "base/path.h"
#include "check/policy/findings.h"

/* A finding is known by its file, its code and the text of its line, so that it stays accepted when lines move. */
typedef struct Entry
{
	/* As it is written in the baseline. */
	RiftStr key;
	int64_t count;
} Entry;

typedef struct Baseline
{
	RIFT_ARRAY(Entry) entries;
	RiftTable index;
	RiftArena arena;
} Baseline;

/* Without what `riftmod fmt` changes: the blanks, and the line that a brace stands on. */
static RiftStr without_layout(RiftArena *arena, RiftStr line)
{
	RiftBuffer words = {.arena = arena};
	bool is_parted = false;
	for (size_t i = 0; i < line.size; i++)
	{
		bool is_layout = rift_is_space(line.data[i]) || line.data[i] == '{' || line.data[i] == '}';
		if (!is_layout && is_parted && words.size)
			rift_append_char(&words, ' ');
		if (!is_layout)
			rift_append_char(&words, line.data[i]);
		is_parted = is_layout;
	}
	return words.size ? rift_buffer_text(&words) : line;
}

static Entry *entry_for(Baseline *baseline, RiftStr file, RiftStr code, RiftStr text)
{
	RiftBuffer key = {.arena = &baseline->arena};
	rift_append_json_after(&key, "\"file\": ", file);
	rift_append_json_after(&key, ", \"code\": ", code);
	rift_append_json_after(&key, ", \"text\": ", without_layout(&baseline->arena, text));

	size_t index = rift_table_add(&baseline->arena, &baseline->index, rift_buffer_text(&key), baseline->entries.count);
	if (index == baseline->entries.count)
		RIFT_PUSH(&baseline->arena, &baseline->entries, (Entry){rift_buffer_text(&key), 0});
	return &baseline->entries.items[index];
}

static Entry *entry_of(Baseline *baseline, const RiftCheck *check, const RiftDiagnostic *finding)
{
	RiftStr file = finding->place.file,
	        shown = rift_path_join(&baseline->arena, check->options.shown_folder, RIFT_STR(""));
	if (rift_str_starts_with(file, shown))
		file = rift_str_slice(file, shown.size, file.size);
	/* Up to any zero byte, which the JSON reader could not give back. */
	RiftStr line = rift_str_trim(rift_str(finding->place.excerpt.data));
	return entry_for(baseline, file, rift_diagnostic_code(finding), line.size ? line : finding->message);
}

static bool can_accept(const RiftPolicy *policy, const RiftDiagnostic *finding)
{
	return finding && finding->severity != RIFT_NOTE && rift_can_waive(policy, finding);
}

static void read_baseline(Baseline *baseline, const RiftCheck *check)
{
	const RiftVfsFile *file = rift_vfs_find(check->vfs, RIFT_STR(RIFT_BASELINE_FILE));
	RiftStr content;
	if (!file || !rift_vfs_read(check->vfs, file, RIFT_MAX_TEXT_SIZE, &baseline->arena, &content, check->task))
		return;
	RiftStr name = rift_path_join(&baseline->arena, check->options.shown_folder, file->path);
	RiftDoc *doc = rift_doc_read(&baseline->arena, name, content, check->task);
	RIFT_EACH_NAMED (node, &doc->root, "accepted")
	{
		int64_t count = 1;
		rift_parse_integer(rift_child_value(node, "count"), &count);
		entry_for(baseline, rift_child_value(node, "file"), rift_child_value(node, "code"),
		          rift_child_value(node, "text"))
		    ->count = count;
	}
}

size_t rift_drop_accepted(RiftFindings findings, const RiftCheck *check, const RiftPolicy *policy)
{
	Baseline baseline = {0};
	read_baseline(&baseline, check);
	size_t dropped = 0;
	for (size_t i = 0; i < findings.count && baseline.entries.count; i++)
	{
		Entry *entry = can_accept(policy, findings.items[i]) ? entry_of(&baseline, check, findings.items[i]) : NULL;
		if (entry && entry->count > 0)
		{
			entry->count--;
			findings.items[i] = NULL;
			dropped++;
		}
	}
	rift_arena_free(&baseline.arena);
	return dropped;
}

static RiftStr baseline_text(Baseline *baseline)
{
	RiftBuffer out = {.arena = &baseline->arena};
	rift_append(&out, "{\n\t\"version\": 1,\n\t\"accepted\": [");
	for (size_t i = 0; i < baseline->entries.count; i++)
	{
		const Entry *entry = &baseline->entries.items[i];
		rift_append_format(&out, "%s\n\t\t{%s, \"count\": %lld}", i ? "," : "", entry->key.data,
		                   (long long)entry->count);
	}
	rift_append(&out, "\n\t]\n}\n");
	return rift_buffer_text(&out);
}

size_t rift_accept_all(RiftFindings findings, const RiftCheck *check, const RiftPolicy *policy)
{
	if (policy->part.size || check->options.is_fragment)
	{
		rift_report(check->task, RIFT_DIAG_CANNOT_WRITE, (RiftPlace){.file = policy->part},
		            "a baseline covers a whole mod, so name the mod's folder");
		return 0;
	}
	Baseline baseline = {0};
	size_t accepted = 0;
	for (size_t i = 0; i < findings.count; i++)
		if (can_accept(policy, findings.items[i]))
		{
			entry_of(&baseline, check, findings.items[i])->count++;
			findings.items[i] = NULL;
			accepted++;
		}
	RiftStr folder = rift_str(rift_vfs_folder(check->vfs));
	if (folder.size)
		rift_file_write(rift_path_join(&baseline.arena, folder, RIFT_STR(RIFT_BASELINE_FILE)).data,
		                baseline_text(&baseline), check->task);
	else
		rift_report(check->task, RIFT_DIAG_CANNOT_WRITE, (RiftPlace){0},
		            "a baseline cannot be written into a zip; unpack it first");
	rift_arena_free(&baseline.arena);
	return accepted;
}
