#include "workshop/ids.h"

#include "base/buffer.h"
#include "base/output.h"
#include "base/path.h"
#include "workshop/upload.h"

#define MAX_FILE_SIZE ((uint64_t)16 << 20)

static const char *const project_keys[] = {[RIFT_STEAM] = "steam_id", [RIFT_MODIO] = "modio_id"};
static const char *const manifest_keys[] = {
    [RIFT_STEAM] = "steam_published_file", [RIFT_MODIO] = "modio_published_file"};

typedef struct Receipt
{
	RiftStr id, visibility;
} Receipt;

RiftStr rift_id_file(const RiftIdKeeper *keeper)
{
	return keeper->manifest->doc ? keeper->manifest->doc->source.name : RIFT_STR(RIFT_PROJECT_FILE);
}

/* Empty if it cannot be read. */
static RiftStr load(RiftStr folder, RiftStr name, RiftArena *arena)
{
	RiftStr content;
	return rift_file_load(arena, rift_path_join(arena, folder, name).data, MAX_FILE_SIZE, &content) ? (RiftStr){0}
	                                                                                                : content;
}

static RiftStr spliced(RiftStr text, size_t start, size_t end, RiftStr insert, RiftArena *arena)
{
	return rift_format(arena, "%.*s%s%.*s", RIFT_STR_ARG(rift_str_slice(text, 0, start)), insert.data,
	                   RIFT_STR_ARG(rift_str_slice(text, end, SIZE_MAX)));
}

/* After the object's last member, and on a line of its own if the closing brace is. `end` is just past that brace. */
static RiftStr with_member(RiftStr text, size_t end, RiftStr member, const char *indent, RiftArena *arena)
{
	RiftStr before = rift_str_trim(rift_str_slice(text, 0, end - 1));
	size_t at = (size_t)(before.data - text.data) + before.size;
	bool is_first = rift_str_ends_with(before, RIFT_STR("{"));
	bool has_lines = rift_str_has(rift_str_slice(text, at, end), "\n");
	RiftStr gap =
	    has_lines ? rift_format(arena, "%s%s", rift_line_end_of(text), indent) : rift_str(is_first ? "" : " ");
	return spliced(text, at, at, rift_format(arena, "%s%s%s", is_first ? "" : ",", gap.data, member.data), arena);
}

static RiftStr project_with_id(RiftStr content, const char *key, RiftStr id, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	RiftDoc *doc = rift_doc_read_as(arena, RIFT_SYNTAX_JSON, RIFT_STR(RIFT_PROJECT_FILE), content, task);
	if (doc->has_errors)
		return (RiftStr){0};
	const RiftNode *workshop = rift_child(&doc->root, "workshop"), *old = rift_child(workshop, key);
	RiftStr text = doc->source.text, member = rift_format(arena, "\"%s\": %s", key, id.data);
	size_t last_brace = text.size;
	while (last_brace && text.data[last_brace - 1] != '}')
		last_brace--;
	if (old)
		text = spliced(text, old->key_span.offset, old->end, member, arena);
	else if (workshop && text.data[workshop->end - 1] == '}')
		text = with_member(text, workshop->end, member, "\t\t", arena);
	else if (!workshop && last_brace)
		text = with_member(text, last_brace, rift_format(arena, "\"workshop\": {%s}", member.data), "\t", arena);
	else
		return (RiftStr){0};
	return rift_text_encode(arena, text, doc->encoding);
}

/* The manifest also learns the visibility that the item was given, since updates send the manifest's. */
static RiftStr manifest_with(const RiftWorkspace *manifest, RiftSite site, Receipt receipt, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	RiftStr text = rift_workspace_with(manifest, manifest_keys[site], receipt.id, arena);
	if (!receipt.visibility.size)
		return text;
	RiftWorkspace changed;
	text.data = memcpy(rift_alloc_padded(arena, text.size), text.data, text.size);
	return rift_workspace_read(manifest->doc->source.name, text, &changed, task)
	           ? rift_workspace_with(&changed, "visibility", receipt.visibility, arena)
	           : (RiftStr){0};
}

static bool record(const RiftIdKeeper *keeper, RiftSite site, Receipt receipt, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	RiftStr folder = keeper->project->folder, name = rift_id_file(keeper);
	RiftStr text = keeper->manifest->doc
	                   ? manifest_with(keeper->manifest, site, receipt, task)
	                   : project_with_id(load(folder, name, arena), project_keys[site], receipt.id, task);
	if (!text.size)
		rift_report(task, RIFT_DIAG_CANNOT_PACK, (RiftPlace){.file = name}, "the id %s cannot be added to this file",
		            receipt.id.data);
	return text.size && rift_file_write(rift_path_join(arena, folder, name).data, text, task);
}

bool rift_record_id(const RiftIdKeeper *keeper, RiftSite site, RiftStr id, RiftTask *task)
{
	return !rift_str_equal(id, rift_site_id(site, keeper->project, keeper->manifest)) &&
	       record(keeper, site, (Receipt){.id = id}, task);
}

/* Empty for anything but a number above 0. */
static RiftStr as_id(RiftStr text, RiftArena *arena)
{
	int64_t number;
	return rift_parse_integer(text, &number) && number > 0 ? rift_format(arena, "%lld", (long long)number)
	                                                       : (RiftStr){0};
}

/* The pack's copy counts only if it was made with the project's, for its folder may have served another mod since. */
static Receipt steam_receipt(const RiftIdKeeper *keeper, RiftStr vdf, RiftArena *arena)
{
	RiftStr copy = load(rift_str(keeper->pack_folder), RIFT_STR(RIFT_STEAM_ITEM), arena);
	Receipt receipt = {as_id(rift_vdf_value(vdf, "publishedfileid"), arena), rift_vdf_value(vdf, "visibility")};
	if (!receipt.id.size && rift_str_equal(rift_vdf_value(vdf, "title"), rift_vdf_value(copy, "title")))
		receipt.id = as_id(rift_vdf_value(copy, "publishedfileid"), arena);
	return receipt;
}

static Receipt modio_receipt(RiftStr reply, RiftTask *task)
{
	RiftTask quiet = {.jobs = 1};
	RiftStr name = RIFT_STR(RIFT_MODIO_RECEIPT);
	const RiftNode *root = &rift_doc_read_as(&task->arena, RIFT_SYNTAX_JSON, name, reply, &quiet)->root;
	rift_task_free(&quiet);
	const RiftNode *error = rift_child(root, "error");
	if (error)
		rift_report(task, RIFT_DIAG_UPLOAD_REFUSED, (RiftPlace){.file = name}, "mod.io refused the last upload: %.*s",
		            RIFT_STR_ARG(rift_child_value(error, "message")));
	return (Receipt){.id = as_id(rift_child_value(root, "id"), &task->arena)};
}

bool rift_collect_id(const RiftIdKeeper *keeper, RiftSite site, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	RiftStr name = rift_str(site == RIFT_STEAM ? RIFT_STEAM_RECEIPT : RIFT_MODIO_RECEIPT);
	RiftStr text = load(keeper->project->folder, name, arena);
	if (!text.size)
		return false;
	Receipt receipt = site == RIFT_STEAM ? steam_receipt(keeper, text, arena) : modio_receipt(text, task);
	RiftStr known = rift_site_id(site, keeper->project, keeper->manifest);
	if (known.size && receipt.id.size && !rift_str_equal(known, receipt.id))
	{
		rift_help(task,
		          rift_report(task, RIFT_DIAG_CANNOT_PACK, (RiftPlace){.file = name},
		                      "this upload made item %s, but the mod is already item %s", receipt.id.data, known.data),
		          "delete one of the two on the site, remove this file, and give --id if the new one stays");
		return false;
	}
	bool is_recorded = !known.size && receipt.id.size && record(keeper, site, receipt, task);
	if (known.size || is_recorded)
		rift_os_remove(rift_path_join(arena, keeper->project->folder, name).data);
	return is_recorded;
}
