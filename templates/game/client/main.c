/* Mounts a folder of mods, lists their stoves, and lights each one. frontier.h is written from ../schemas. */
#include "frontier.h"

#include <stdio.h>

#define TICKS_TO_WATCH 100

static void light(RiftWorld *world, const char *id)
{
	RiftItemId stove = rift_item_spawn(world, id);
	rift_item_send(world, stove, FRONTIER_EVENT_KINDLE);
	for (int tick = 0; tick < TICKS_TO_WATCH; tick++)
	{
		RiftEvent events[16];
		for (size_t i = 0, count = rift_world_tick(world, events, 16); i < count; i++)
			if (events[i].kind == RIFT_EVENT_ACTION && strcmp(events[i].name, FRONTIER_ACTION_RADIATE) == 0)
				printf("  at tick %d it radiates %g degrees\n", tick, events[i].value);
	}
	rift_item_remove(world, stove);
}

static void show_stoves(const RiftMods *mods, RiftWorld *world, RiftError *error)
{
	for (RiftData definition = {0}; rift_definition_next(mods, &definition, error);)
	{
		FrontierItem item = frontier_as_item(definition);
		FrontierStove stove = frontier_item_stove(item);
		if (!frontier_stove_exists(stove))
			continue;
		printf("%s burns %s\n", rift_text_find(mods, frontier_item_name(item), "en"),
		       frontier_stove_burns(stove) & (1 << FRONTIER_FUEL_COAL) ? "coal" : "no coal");
		light(world, rift_definition_id(definition));
	}
}

int main(int argc, char **argv)
{
	RiftError error = {0};
	RiftMods *mods = rift_mods_open(argc > 1 ? argv[1] : "build", &(RiftOpenOptions){.game = FRONTIER_GAME}, &error);
	RiftWorld *world = mods ? rift_world_create(mods, NULL, &error) : NULL;
	if (world)
		show_stoves(mods, world, &error);
	if (error.kind != RIFT_OK)
		fprintf(stderr, "%s\n", error.message);
	rift_world_destroy(world);
	rift_mods_close(mods);
	return error.kind != RIFT_OK;
}
