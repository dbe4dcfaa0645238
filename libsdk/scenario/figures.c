#include "scenario/figures.h"

#include "scenario/range.h"

#define TICK_MS 33
#define TICK_COUNT (RIFT_FIGURES_SECONDS * 1000 / TICK_MS)

static RiftItemId set_up(RiftRange *range, const char *id, RiftBall *ball)
{
	RiftWorld *world = range->world;
	RiftItemId player = rift_body_spawn(world, &(RiftBodyDef){.health = 1e15}), weapon = rift_item_spawn(world, id);
	*ball = (RiftBall){rift_body_spawn(world, &(RiftBodyDef){.health = 1e12}), 0.5};
	range->balls.items = ball;
	range->balls.count = 1;
	rift_item_set(world, player, "team", 1);
	rift_item_set(world, ball->item, "team", 2);
	rift_item_place(world, ball->item, (RiftXyz){0, 0, RIFT_FIGURES_DISTANCE}, (RiftXyz){0});
	rift_item_hold(world, weapon, player);
	rift_item_set(world, weapon, "reserve", 1e15);
	return weapon;
}

static void tally(const RiftEvent *event, RiftItemId target, int tick, RiftWeaponFigures *sums)
{
	sums->shots_per_second += event->kind == RIFT_EVENT_FIRE;
	if (event->kind != RIFT_EVENT_DAMAGE || event->other.index != target.index)
		return;
	sums->damage_per_second += event->value;
	if (sums->seconds_to_kill < 0 && sums->damage_per_second >= RIFT_FIGURES_HEALTH - 1e-7)
		sums->seconds_to_kill = tick * TICK_MS / 1000.0;
}

static RiftWeaponFigures measure(RiftRange *range, const char *id, int hold_ticks)
{
	RiftWorld *world = range->world;
	RiftWeaponFigures figures = {.seconds_to_kill = -1};
	RiftBall ball;
	RiftItemId weapon = set_up(range, id, &ball);
	for (int tick = 0; tick < TICK_COUNT; tick++)
	{
		double ammo;
		if (rift_item_get(world, weapon, "ammo", &ammo) && ammo < 1)
			rift_item_send(world, weapon, "reload");
		if (tick % hold_ticks == 0 && tick > 0)
			rift_item_send(world, weapon, "release");
		if (tick % hold_ticks == 0)
			rift_item_send(world, weapon, "trigger");
		RiftEvent events[64];
		for (size_t count = rift_world_tick(world, events, 64); count; count = rift_world_events(world, events, 64))
			for (size_t i = 0; i < count; i++)
				tally(&events[i], ball.item, tick, &figures);
	}
	figures.damage_per_second /= RIFT_FIGURES_SECONDS;
	figures.shots_per_second /= RIFT_FIGURES_SECONDS;
	return figures;
}

bool rift_weapon_figures(const RiftMods *mods, const char *id, RiftWeaponFigures *figures)
{
	static const int holds[] = {1, 8, 16, 31, 47, 62, 92, 153, TICK_COUNT};
	*figures = (RiftWeaponFigures){.seconds_to_kill = -1};
	for (size_t i = 0; i < RIFT_COUNT(holds); i++)
	{
		RiftRange range;
		if (!rift_range_open(&range, mods, (RiftWorldDef){.tick_ms = TICK_MS}, NULL))
			rift_out_of_memory();
		RiftWeaponFigures found = measure(&range, id, holds[i]);
		rift_world_destroy(range.world);
		if (found.seconds_to_kill >= 0 &&
		    (figures->seconds_to_kill < 0 || found.seconds_to_kill < figures->seconds_to_kill))
			figures->seconds_to_kill = found.seconds_to_kill;
		if (found.damage_per_second > figures->damage_per_second)
			*figures = (RiftWeaponFigures){found.damage_per_second, found.shots_per_second, figures->seconds_to_kill};
	}
	return figures->damage_per_second > 0;
}
