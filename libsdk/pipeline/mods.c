#include "pipeline/mods.h"

#include "base/path.h"
#include "base/table.h"
#include "games/riftbreaker/content.h"
#include "project/project.h"

typedef struct Tops
{
	RiftArena *arena;
	RiftStrList folders;
	RiftTable known;
} Tops;

static bool is_claimed(const Tops *tops, RiftStr path)
{
	for (size_t end = 0; end < path.size; end++)
		if ((end == 0 || path.data[end] == '/') && rift_table_has(&tops->known, (RiftStr){path.data, end}))
			return true;
	return false;
}

static bool is_marker(RiftStr path, RiftStr *top)
{
	*top = rift_path_folder(path);
	return rift_str_ends_with_nocase(path, RIFT_STR(".manifest")) ||
	       rift_str_equal_nocase(rift_path_name(path), RIFT_STR(RIFT_PROJECT_FILE));
}

static bool is_content(RiftStr path, RiftStr *top)
{
	for (RiftStr folder = rift_path_folder(path), rest = folder, part; rift_str_split(&rest, '/', &part);)
		if (rift_is_content_folder(part))
		{
			*top = rift_path_folder(rift_str_slice(folder, 0, (size_t)(part.data - folder.data) + part.size));
			return true;
		}
	return false;
}

/* Adds the tops that files outside the known mods point to. Of two that nest, the outer is the mod. */
static void add_tops(Tops *tops, RiftVfsFiles files, bool (*points_to_top)(RiftStr path, RiftStr *top))
{
	RiftStrList found = {0};
	RiftStr top;
	for (size_t i = 0; i < files.count; i++)
		if (!is_claimed(tops, files.items[i].path) && points_to_top(files.items[i].path, &top) &&
		    !(found.count && rift_str_equal(found.items[found.count - 1], top)))
			RIFT_PUSH(tops->arena, &found, top);
	rift_str_sort(found.items, found.count);
	for (size_t i = 0; i < found.count; i++)
		if (!is_claimed(tops, found.items[i]) && rift_table_add_new(tops->arena, &tops->known, found.items[i]))
			RIFT_PUSH(tops->arena, &tops->folders, found.items[i]);
}

RiftStrList rift_find_mods(RiftArena *arena, const RiftVfs *tree, bool *is_top_a_mod)
{
	Tops tops = {.arena = arena};
	add_tops(&tops, rift_vfs_files(tree), is_marker);
	add_tops(&tops, rift_vfs_files(tree), is_content);
	*is_top_a_mod = rift_table_has(&tops.known, RIFT_STR(""));
	if (!*is_top_a_mod)
		RIFT_PUSH(arena, &tops.folders, RIFT_STR(""));
	rift_str_sort(tops.folders.items, tops.folders.count);
	return tops.folders;
}
