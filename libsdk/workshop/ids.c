#include "workshop/ids.h"

#include "base/output.h"
#include "base/path.h"
#include "doc/edit.h"
#include "doc/splice.h"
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

/* Empty if it has no place for one. */
static RiftStr project_with_id(RiftStr content, RiftSite site, RiftStr id, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	const RiftDoc *doc = rift_doc_read_as(arena, RIFT_SYNTAX_JSON, RIFT_STR(RIFT_PROJECT_FILE), content, task);
	if (doc->has_errors || !rift_str_has(doc->source.text, "{"))
		return (RiftStr){0};
	const RiftNode *workshop = rift_child(&doc->root, "workshop");
	RiftNewNode member = {.key = rift_str(project_keys[site]), .value = id};
	RiftNewNode block = {.key = RIFT_STR("workshop"), .child = &member, .has_block = true};
	RiftStr text = rift_splice_put(arena, doc, workshop ? workshop : &doc->root, workshop ? &member : &block);
	return rift_text_encode(arena, text, doc->encoding);
}

/* The manifest also learns the visibility that the item was given, since updates send the manifest's. */
static RiftStr manifest_with(const RiftDoc *manifest, RiftSite site, Receipt receipt, RiftArena *arena)
{
	RiftStr text = rift_workspace_with(manifest, manifest_keys[site], receipt.id, arena);
	if (receipt.visibility.size)
		text = rift_workspace_with(rift_edit_read_back(arena, text), "visibility", receipt.visibility, arena);
	return rift_text_encode(arena, text, manifest->encoding);
}

static bool record(const RiftIdKeeper *keeper, RiftSite site, Receipt receipt, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	RiftStr folder = keeper->project->folder, name = rift_id_file(keeper);
	RiftStr text = keeper->manifest->doc ? manifest_with(keeper->manifest->doc, site, receipt, arena)
	                                     : project_with_id(load(folder, name, arena), site, receipt.id, task);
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
	RiftStr name = RIFT_STR(RIFT_MODIO_RECEIPT);
	const RiftNode *root = &rift_doc_read_quietly(&task->arena, RIFT_SYNTAX_JSON, name, reply)->root;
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
