/* A world in which each of the guns is held by a body of its own. */
#include "calls.h"

#include <stdlib.h>

#define MOST_EVENTS 256

typedef struct Soldier
{
	RiftItemId body, gun;
} Soldier;

/* Neighbours see each other, and every longer line ends at a wall. */
static void cast_at_wall(void *context, const RiftSweep *sweep, RiftContacts *contacts)
{
	(void)context, (void)sweep;
	rift_contacts_add(contacts, &(RiftContact){.distance = 20, .normal = {0, 0, -1}});
}

static RiftWorld *make_world(Game *game)
{
	return rift_world_create(game->mods, &(RiftWorldDef){.cast = cast_at_wall}, &game->error);
}

static bool drop_world(RiftWorld *world)
{
	rift_world_destroy(world);
	return world != NULL;
}

bool drop_item(RiftWorld *world, RiftItemId item)
{
	bool exists = rift_item_id(world, item) != NULL;
	rift_item_remove(world, item);
	return exists;
}

static bool tick(RiftWorld *world)
{
	RiftEvent events[MOST_EVENTS];
	for (size_t count = rift_world_tick(world, events, MOST_EVENTS); count == MOST_EVENTS;)
		count = rift_world_events(world, events, MOST_EVENTS);
	return rift_world_ticks(world) > 0;
}

static Soldier enlist(Game *game, uint32_t number)
{
	RiftWorld *world = game->world;
	Soldier soldier = {rift_body_spawn(world, &(RiftBodyDef){.health = 1e12}),
	                   rift_item_spawn(world, game->ids[number])};
	uint32_t row = number / 100;
	insist(game,
	       rift_item_place(world, soldier.body, (RiftXyz){number % 100 * 5.0, 0, row * 5.0}, (RiftXyz){0, 0, 1}) &&
	           rift_item_set(world, soldier.body, "team", 1 + number % 2) &&
	           rift_item_hold(world, soldier.gun, soldier.body),
	       "spawning");
	return soldier;
}

static bool refit(RiftWorld *world, RiftItemId gun)
{
	RiftItemId scope = rift_item_in_slot(world, gun, "rail");
	return rift_item_detach(world, scope) && rift_item_attach(world, gun, NULL, scope);
}

static void time_items(Game *game, const Soldier *soldiers)
{
	RiftWorld *world = game->world;
	RiftItemId car = rift_item_spawn(world, "mod:car");
	RiftItemModel models[4];
	char bytes[4096];
	TIME("item_spawn, item_id, item_remove", drop_item(world, rift_item_spawn(world, game->ids[game->turn])));
	TIME("body_spawn, item_remove", drop_item(world, rift_body_spawn(world, &(RiftBodyDef){.health = 1})));
	TIME("item_place", rift_item_place(world, car, (RiftXyz){game->turn, 0, 0}, (RiftXyz){0, 0, 1}));
	TIME("item_pose, item_state",
	     rift_item_pose(world, soldiers[game->turn].gun, &(RiftXyz){0}, &(RiftXyz){0}) && rift_item_state(world, car));
	TIME("item_hold", rift_item_hold(world, soldiers[game->turn].gun, soldiers[game->turn].body));
	TIME("item_get", rift_item_get(world, soldiers[game->turn].gun, "Projectile.damage", &(double){0}));
	TIME("item_set", rift_item_set(world, soldiers[game->turn].gun, "ammo", 30));
	TIME("item_in_slot, item_detach, item_attach", refit(world, soldiers[game->turn].gun));
	TIME("item_models", rift_item_models(world, soldiers[game->turn].gun, models, 4) < 4);
	TIME("item_point", rift_item_point(world, soldiers[game->turn].gun, "muzzle", (float[16]){0}));
	TIME("item_save, item_restore",
	     drop_item(world, rift_item_restore(world, bytes,
	                                        rift_item_save(world, soldiers[game->turn].gun, bytes, sizeof bytes))));
	TIME("vehicle_stats", rift_vehicle_stats(game->mods, world, car, &(RiftVehicleStats){0}));
}

static bool send_to_all(const Game *game, const Soldier *soldiers, const char *event)
{
	RiftName name = rift_world_name(game->world, event);
	bool is_sent = true;
	for (uint32_t i = 0; i < game->count; i++)
		is_sent &= rift_item_signal(game->world, soldiers[i].gun, name, 0);
	return is_sent;
}

static void time_ticks(Game *game, const Soldier *soldiers)
{
	RiftWorld *world = game->world;
	tick(world);
	TIME("world_tick, world_events, world_ticks: idle (whole)", tick(world));
	TIME("item_send, world_tick: one fires, contacts_add (whole)",
	     rift_item_send(world, soldiers[game->turn].gun, "trigger") && tick(world));
	TIME("item_hurt, world_tick (whole)", rift_item_hurt(world, soldiers[game->turn].body, 1, NULL) && tick(world));
	TIME("world_name, item_signal, world_tick: all fire (whole)",
	     send_to_all(game, soldiers, "trigger") && tick(world));
	TIME("world_tick: all aim (whole)", send_to_all(game, soldiers, "use") && tick(world));
	TIME("world_tick: all explode (whole)", send_to_all(game, soldiers, "alternate") && tick(world));
	TIME("world_projectiles, world_error",
	     rift_world_projectiles(world, &(RiftSweep){0}, 1) < SIZE_MAX && rift_world_error(world));
}

static void time_saving(Game *game)
{
	size_t size = rift_world_save(game->world, NULL, 0);
	void *bytes = malloc(size);
	TIME("world_save (whole)", rift_world_save(game->world, bytes, size) == size);
	TIME("world_restore (whole)", rift_world_restore(game->world, bytes, size));
	TIME("world_reload (whole)", rift_world_reload(game->world, game->mods));
	free(bytes);
}

void time_world(Game *game)
{
	TIME("world_create, world_destroy", drop_world(make_world(game)));
	Soldier *soldiers = calloc(game->count, sizeof *soldiers);
	game->world = make_world(game);
	for (uint32_t i = 0; i < game->count; i++)
		soldiers[i] = enlist(game, i);
	time_items(game, soldiers);
	time_ticks(game, soldiers);
	time_missions(game, soldiers->body);
	time_saving(game);
	rift_world_destroy(game->world);
	free(soldiers);
}
