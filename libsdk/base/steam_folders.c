#include "base/steam_folders.h"

#include "base/process.h"

void rift_add_linux_steam_folders(RiftArena *arena, RiftStrList *folders, const char *home)
{
	static const char *const below_home[] = {".steam/steam", ".local/share/Steam", ".steam/debian-installation",
	                                         ".var/app/com.valvesoftware.Steam/.local/share/Steam",
	                                         "snap/steam/common/.local/share/Steam"};
	const char *running_proton = rift_environment(arena, "STEAM_COMPAT_CLIENT_INSTALL_PATH");
	if (running_proton)
		RIFT_PUSH(arena, folders, rift_str(running_proton));
	for (size_t i = 0; home && i < RIFT_COUNT(below_home); i++)
		RIFT_PUSH(arena, folders, rift_format(arena, "%s/%s", home, below_home[i]));
}
