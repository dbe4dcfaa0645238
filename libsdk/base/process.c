#include "base/process.h"

const char *rift_user_folder(RiftArena *arena, RiftUserFolder folder)
{
	const char *chosen =
	    rift_environment(arena, folder == RIFT_CACHE_FOLDER ? "RIFTMOD_CACHE_DIR" : "RIFTMOD_SETTINGS_DIR");
	const char *system = rift_system_folder(arena, folder);
	return chosen || !system ? chosen : rift_format(arena, "%s/riftmod", system).data;
}
