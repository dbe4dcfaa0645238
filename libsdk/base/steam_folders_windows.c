#include "base/steam_folders.h"

#include "base/process.h"
#include "base/wide_windows.h"

static void add_registered(RiftArena *arena, RiftStrList *folders, HKEY root, const wchar_t *key, const wchar_t *name)
{
	wchar_t folder[4 * MAX_PATH];
	DWORD size = sizeof folder;
	if (RegGetValueW(root, key, name, RRF_RT_REG_SZ, NULL, folder, &size) == ERROR_SUCCESS && folder[0])
		RIFT_PUSH(arena, folders, rift_str(rift_narrow_into(arena, folder)));
}

RiftStrList rift_system_steam_folders(RiftArena *arena)
{
	RiftStrList folders = {0};
	/* NOLINTBEGIN(performance-no-int-to-ptr) */
	add_registered(arena, &folders, HKEY_CURRENT_USER, L"Software\\Valve\\Steam", L"SteamPath");
	add_registered(arena, &folders, HKEY_LOCAL_MACHINE, L"Software\\WOW6432Node\\Valve\\Steam", L"InstallPath");
	add_registered(arena, &folders, HKEY_LOCAL_MACHINE, L"Software\\Valve\\Steam", L"InstallPath");
	/* NOLINTEND(performance-no-int-to-ptr) */
	const char *programs = rift_environment(arena, "ProgramFiles(x86)");
	if (programs)
		RIFT_PUSH(arena, &folders, rift_format(arena, "%s\\Steam", programs));

	/* Wine and Proton give the Linux user's home as \??\Z:\home\name. */
	RiftStr home = rift_str(rift_environment(arena, "WINEHOMEDIR")), prefix = RIFT_STR("\\??\\");
	rift_add_linux_steam_folders(arena, &folders, rift_str_starts_with(home, prefix) ? home.data + prefix.size : NULL);
	return folders;
}
