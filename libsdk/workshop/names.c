#include "workshop/names.h"

#include "base/path.h"
#include "base/table.h"
#include "base/utf8.h"

enum
{
	LONGEST_SAFE_PATH = 160
};

typedef struct Names
{
	RiftTask *task;
	/* Every path so far, folders too. The second table has them in lower case. */
	RiftStrList paths;
	RiftTable exact, folded;
} Names;

static const char *fault_of(RiftStr name, RiftArena *arena)
{
	for (size_t i = 0; i < name.size; i++)
		if ((unsigned char)name.data[i] < ' ')
			return "a name cannot hold a control character on Windows";
		else if (strchr("<>:\"\\|?*", name.data[i]))
			return rift_format(arena, "a name cannot hold `%c` on Windows", name.data[i]).data;
	if (rift_utf8_valid_size(name) < name.size)
		return "the name is not UTF-8, so players would get another";
	if (rift_str_ends_with(name, RIFT_STR(".")) || rift_str_ends_with(name, RIFT_STR(" ")))
		return "a name cannot end in a dot or a space on Windows";
	return rift_is_device_name(name) ? "Windows keeps this name for a device, with any extension" : NULL;
}

/* A path's last name starts at `start`. */
static void check_name(Names *names, RiftStr path, size_t start)
{
	RiftArena *arena = &names->task->arena;
	size_t next = names->paths.count;
	if (!rift_table_add_new(arena, &names->exact, path))
		return;
	RIFT_PUSH(arena, &names->paths, path);
	const char *fault = fault_of(rift_str_slice(path, start, SIZE_MAX), arena);
	size_t twin = rift_table_add(arena, &names->folded, rift_utf8_lower(arena, path), next);
	if (fault)
		rift_report(names->task, RIFT_DIAG_UNSAFE_NAME, (RiftPlace){.file = path}, "%s", fault);
	else if (twin != next && rift_str_equal(rift_path_folder(path), rift_path_folder(names->paths.items[twin])))
		rift_report(names->task, RIFT_DIAG_UNSAFE_NAME, (RiftPlace){.file = path},
		            "on Windows this is the same name as `%.*s`", RIFT_STR_ARG(names->paths.items[twin]));
}

void rift_check_shipped_names(RiftParcels parcels, RiftTask *task)
{
	Names names = {.task = task};
	for (size_t i = 0; i < parcels.count; i++)
	{
		RiftStr path = parcels.items[i].path;
		for (RiftStr rest = path, name; rift_str_split(&rest, '/', &name);)
		{
			size_t start = (size_t)(name.data - path.data);
			check_name(&names, rift_str_slice(path, 0, start + name.size), start);
		}
		if (rift_utf8_length(path) > LONGEST_SAFE_PATH)
			rift_report(task, RIFT_DIAG_LONG_PATH, (RiftPlace){.file = path},
			            "the path has %zu characters, and more than %d may not fit below the game's folder",
			            rift_utf8_length(path), LONGEST_SAFE_PATH);
	}
}
