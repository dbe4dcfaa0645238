/* A game that keeps running. For each line of input it reloads its mods, and says what an item's stack is now. */
#include "riftmod/runtime.h"

#include <stdio.h>

int main(void)
{
	RiftError error = {0};
	RiftMods *mods = rift_mods_open("mods", &(RiftOpenOptions){.is_live = true}, &error);
	for (char line[8]; mods && fgets(line, sizeof line, stdin);)
	{
		RiftMods *fresh = rift_mods_reload(mods, &error);
		if (fresh)
		{
			rift_mods_close(mods);
			mods = fresh;
		}
		RiftData stack = rift_data_get(rift_definition_find(mods, "base:ash", NULL), "stack");
		printf("%g %s\n", rift_data_number(stack, 0), error.message);
		fflush(stdout);
	}
	rift_mods_close(mods);
	return mods == NULL;
}
