/*
 * behaviours BUNDLE_OR_LUA ITEM COUNT TICKS PERIOD: ticks COUNT items, of which each gets `trigger` every PERIOD ticks.
 * Prints the seconds of processor time, the events, and the allocations made meanwhile.
 */
#include "riftmod/runtime.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void *allocate(void *context, size_t size)
{
	++*(long *)context;
	return malloc(size);
}

static void release(void *context, void *memory)
{
	(void)context;
	free(memory);
}

static int run_lua(char **arguments)
{
	lua_State *lua = luaL_newstate();
	luaL_openlibs(lua);
	int status = luaL_loadfile(lua, arguments[0]);
	for (int i = 1; status == LUA_OK && i <= 4; i++)
		lua_pushstring(lua, arguments[i]);
	if (status != LUA_OK || (status = lua_pcall(lua, 4, 0, 0)) != LUA_OK)
		fprintf(stderr, "%s\n", lua_tostring(lua, -1));
	lua_close(lua);
	return status;
}

static int run_world(const char *bundle, const char *id, long count, long ticks, long period)
{
	long allocations = 0, event_count = 0;
	RiftMods *mods = rift_mods_open(bundle, NULL, NULL);
	RiftWorld *world = rift_world_create(mods, &(RiftWorldDef){.allocator = {allocate, release, &allocations}}, NULL);
	if (!world)
		return 1;
	RiftItemId *items = calloc((size_t)count, sizeof *items);
	RiftEvent *events = calloc((size_t)count, sizeof *events);
	for (long i = 0; i < count; i++)
		items[i] = rift_item_spawn(world, id);
	RiftName trigger = rift_world_name(world, "trigger");
	allocations = 0;
	clock_t start = clock();
	for (long tick = 0; tick < ticks; tick++)
	{
		for (long i = tick % period; i < count; i += period)
			rift_item_signal(world, items[i], trigger, 0);
		event_count += (long)rift_world_tick(world, events, (size_t)count);
	}
	printf("%f %ld %ld\n", (double)(clock() - start) / CLOCKS_PER_SEC, event_count, allocations);
	free(events);
	free(items);
	rift_world_destroy(world);
	rift_mods_close(mods);
	return 0;
}

int main(int argc, char **argv)
{
	if (argc != 6)
		return 2;
	if (strstr(argv[1], ".lua"))
		return run_lua(argv + 1);
	return run_world(argv[1], argv[2], atol(argv[3]), atol(argv[4]), atol(argv[5]));
}
