#include "vfs/packs.h"

#include "base/path.h"
#include "base/table.h"

/* By name as Windows sorts them, whatever the letter case. */
static int compare_load_order(const void *first, const void *second)
{
	RiftStr a = ((const RiftFolderEntry *)first)->name, b = ((const RiftFolderEntry *)second)->name;
	size_t same = 0;
	while (same < a.size && rift_ascii_lower(a.data[same]) == rift_ascii_lower(b.data[same]))
		same++;
	int order = (unsigned char)rift_ascii_lower(a.data[same]) - (unsigned char)rift_ascii_lower(b.data[same]);
	return order ? order : rift_str_compare(a, b);
}

const char *rift_packs_holder(RiftArena *arena, const char *folder)
{
	const char *inner = rift_path_join(arena, rift_str(folder), RIFT_STR("packs")).data;
	return rift_is_folder(inner) ? inner : folder;
}

bool rift_packs_list(const char *folder, RiftFolderEntries *packs, RiftArena *arena, RiftTask *task)
{
	RiftStr holder = rift_str(rift_packs_holder(arena, folder));
	RiftFolderEntries entries;
	int error = rift_folder_list(arena, holder.data, &entries);
	if (error)
	{
		rift_report_unreadable(task, holder, error);
		return false;
	}
	*packs = (RiftFolderEntries){0};
	for (size_t i = 0; i < entries.count; i++)
	{
		RiftFolderEntry pack = {.name = rift_path_join(arena, holder, entries.items[i].name)};
		if (rift_path_has_extension(pack.name, ".zip") && rift_os_info(pack.name.data, &pack.info) == 0 &&
		    pack.info.kind == RIFT_FILE_REGULAR)
			RIFT_PUSH(arena, packs, pack);
	}
	rift_sort(packs->items, packs->count, sizeof *packs->items, compare_load_order);
	if (packs->count == 0)
		rift_help(task, rift_report(task, RIFT_DIAG_CANNOT_READ, (RiftPlace){.file = holder}, "there is no zip here"),
		          "name the `packs` folder of the installed game");
	return packs->count > 0;
}

bool rift_packs_stamp(const char *folder, uint64_t *stamp, RiftTask *task)
{
	RiftArena scratch = {0};
	RiftFolderEntries packs = {0};
	bool is_listed = rift_packs_list(folder, &packs, &scratch, task);
	*stamp = 0;
	for (size_t i = 0; i < packs.count; i++)
	{
		RiftStr name = rift_path_name(packs.items[i].name);
		const RiftFileInfo *info = &packs.items[i].info;
		const uint64_t facts[] = {info->size, (uint64_t)info->modified_ns, (uint64_t)info->changed_ns};
		*stamp = rift_hash(facts, sizeof facts, rift_hash(name.data, name.size, *stamp));
	}
	rift_arena_free(&scratch);
	return is_listed;
}
