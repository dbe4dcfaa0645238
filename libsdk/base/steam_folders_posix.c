#include "base/steam_folders.h"

#include "base/process.h"

RiftStrList rift_system_steam_folders(RiftArena *arena)
{
	RiftStrList folders = {0};
	rift_add_linux_steam_folders(arena, &folders, rift_environment(arena, "HOME"));
	const char *data = rift_environment(arena, "XDG_DATA_HOME");
	if (data)
		RIFT_PUSH(arena, &folders, rift_format(arena, "%s/Steam", data));
	return folders;
}
