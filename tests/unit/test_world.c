#include "support/allowance.h"
#include "support/unit.h"

#include "base/buffer.h"
#include "pipeline/build.h"
#include "scenario/figures.h"
#include "scenario/range.h"

#include <stdlib.h>

static RiftMods *build_mods(RiftTask *task, const char *folder)
{
	static unsigned build_count;
	const char *output = scratch_path(task, rift_format(&task->arena, "%u.rift", build_count++).data);
	RiftBuildResult result;
	if (!rift_build(&(RiftBuildOptions){.folder = folder, .output = output, .skips_maps = true}, &result, task))
		fail_msg("%.*s", RIFT_STR_ARG(task->diagnostics.items[0]->message));
	RiftMods *mods = rift_mods_open(output, NULL, NULL);
	assert_non_null(mods);
	return mods;
}

/* From JSON with single quotes. */
static RiftMods *mods_of(RiftTask *task, const char *items)
{
	char *text = (char *)rift_format(&task->arena, "{'Item': [%s]}", items).data;
	for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;)
		*quote = '"';
	write_scratch_file(task, "mod/riftmod.json", "{\"id\": \"t\"}");
	write_scratch_file(task, "mod/items.json", text);
	return build_mods(task, scratch_path(task, "mod"));
}

static double get(RiftWorld *world, RiftItemId item, const char *name)
{
	double number = NAN;
	assert_true(rift_item_get(world, item, name, &number));
	return number;
}

static RiftItemId add_target(RiftTask *task, RiftRange *range, double health, double distance)
{
	RiftItemId target = rift_body_spawn(range->world, &(RiftBodyDef){.health = health, .stagger = 20});
	rift_item_place(range->world, target, (RiftXyz){0, 0, distance}, (RiftXyz){0});
	rift_item_set(range->world, target, "team", 2);
	RIFT_PUSH(&task->arena, &range->balls, (RiftBall){target, 0.4});
	return target;
}

static RiftStr saved_world(RiftTask *task, const RiftWorld *world)
{
	size_t size = rift_world_save(world, NULL, 0);
	char *bytes = rift_alloc(&task->arena, size, 1);
	return (RiftStr){bytes, rift_world_save(world, bytes, size)};
}

/* The sum of the values of one kind of event. */
static double play(RiftWorld *world, int ticks, RiftEventKind kind)
{
	double sum = 0;
	RiftEvent events[8];
	while (ticks-- > 0)
		for (size_t count = rift_world_tick(world, events, 8); count; count = rift_world_events(world, events, 8))
			for (size_t i = 0; i < count; i++)
				sum += events[i].kind == kind ? events[i].value : 0;
	return sum;
}

static void damage_is_conserved(void **state)
{
	RiftMods *mods = mods_of(*state, "{'id': 'gun', 'Projectile': {'damage': 1, 'distribution': 'dissipation'},"
	                                 "'Behaviour': {'Transition': {'on': 'trigger', 'do': 'fire value'}}}");
	for (uint64_t round = 0, seed = 1; round < 150; round++)
	{
		RiftRange range;
		uint32_t tick_ms = 1 + (uint32_t)(next_random(&seed) % 300);
		assert_true(rift_range_open(&range, mods, (RiftWorldDef){.tick_ms = tick_ms, .max_projectiles = 1}, NULL));
		double budget = 600 * next_fraction(&seed), health = 0, left = 0;
		for (uint64_t count = next_random(&seed) % 70; count > 0; count--)
			health += get(range.world,
			              add_target(*state, &range, 0.1 + 20 * next_fraction(&seed), 1 + 30 * next_fraction(&seed)),
			              "health");
		rift_item_signal(range.world, rift_item_spawn(range.world, "t:gun"), rift_world_name(range.world, "trigger"),
		                 budget);
		double dealt = play(range.world, 3 + 110 / (int)tick_ms, RIFT_EVENT_DAMAGE);
		for (size_t i = 0; i < range.balls.count; i++)
			left += get(range.world, range.balls.items[i].item, "health");
		assert_true(fabs(dealt - RIFT_MIN(budget, health)) < 1e-9 && fabs(health - left - dealt) < 1e-6);
		rift_world_destroy(range.world);
	}
	rift_mods_close(mods);
}

#define PART_COUNT 8

static void attach_order_is_irrelevant(void **state)
{
	RiftTask *task = *state;
	RiftBuffer items = {.arena = &task->arena};
	uint64_t seed = 2;
	rift_append(&items, "{'id': 'part', 'Attachment': {'tags': 'x'}, 'Projectile': {'damage': 10},"
	                    "'Slot': [{'name': 'a', 'accepts': 'x'}, {'name': 'b', 'accepts': 'x'}]}");
	for (int i = 0; i < PART_COUNT; i++)
	{
		double add = next_fraction(&seed), percent = 30 * next_fraction(&seed), factor = 0.5 + next_fraction(&seed);
		rift_append_format(&items,
		                   ",{'id': 'p%d', 'extends': 'part', 'Modifier': {'stat': 'Projectile.damage', 'set': %d,"
		                   "'add': %f, 'percent': %f, 'multiply': %f}}",
		                   i, i, add, percent, factor);
	}
	RiftMods *mods = mods_of(task, rift_buffer_text(&items).data);
	RiftWorld *world = rift_world_create(mods, NULL, NULL);
	double first = 0;
	for (int round = 0; round < 200; round++)
	{
		int order[PART_COUNT] = {0};
		for (int i = 0; i < PART_COUNT; i++)
		{
			uint64_t place = next_random(&seed) % (uint64_t)(i + 1);
			order[i] = order[place];
			order[place] = i;
		}
		RiftItemId gun = rift_item_spawn(world, "t:part");
		for (int i = 0; i < PART_COUNT; i++)
			assert_true(rift_item_attach(world, gun, NULL,
			                             rift_item_spawn(world, rift_format(&task->arena, "t:p%d", order[i]).data)));
		first = round == 0 ? get(world, gun, "Projectile.damage") : first;
		assert_true(first != 10 && get(world, gun, "Projectile.damage") == first);
		rift_item_remove(world, gun);
	}
	rift_world_destroy(world);
	rift_mods_close(mods);
}

static void modifiers_apply_in_order_and_models_are_placed(void **state)
{
	RiftMods *mods = mods_of(
	    *state, "{'id': 'gun', 'Projectile': {'damage': 1}, 'Slot': {'name': 'top', 'accepts': 'x', 'default': 'rail'},"
	            "'Point': {'name': 'top', 'position': [0, 1, 0], 'rotation': [0, 90, 0]}},"
	            "{'id': 'rail', 'Attachment': {'tags': 'x'}, 'Slot': {'name': 'on', 'accepts': 'x'}, 'Point': {'name': "
	            "'on', 'position': [0, 0, 2]},"
	            "'Modifier': {'stat': 'Projectile.damage', 'multiply': 2, 'percent': 20}},"
	            "{'id': 'scope', 'Attachment': {'tags': 'x'}, 'Point': {'name': 'lens', 'position': [0, 0, 1]},"
	            "'Modifier': {'stat': 'Projectile.damage', 'set': 8, 'add': 2, 'percent': 30}}");
	RiftWorld *world = rift_world_create(mods, NULL, NULL);
	RiftItemId gun = rift_item_spawn(world, "t:gun"), scope = rift_item_spawn(world, "t:scope");
	assert_false(rift_item_attach(world, gun, "top", scope));
	assert_true(rift_item_attach(world, gun, NULL, scope));
	assert_true(get(world, gun, "Projectile.damage") == (8 + 2) * 1.5 * 2);
	float lens[16];
	assert_true(rift_item_point(world, gun, "lens", lens));
	assert_true(lens[12] == 3 && lens[13] == 1 && lens[14] == 0 && lens[8] == 1);
	rift_item_remove(world, gun);
	assert_null(rift_item_id(world, scope));
	rift_item_spawn(world, "t:scope");
	assert_false(rift_item_send(world, gun, "trigger"));
	rift_world_destroy(world);
	rift_mods_close(mods);
}

static const char *const arsenal[] = {"arsenal:assault_rifle",  "arsenal:shotgun", "arsenal:arc_lance",
                                      "arsenal:sticky_grenade", "arsenal:bandage", "arsenal:door",
                                      "arsenal:raid_drill",     "arsenal:c4"};
static const char *const inputs[] = {"trigger", "release", "reload", "use", "switch_mode", "alternate"};

static void log_tick(RiftWorld *world, RiftBuffer *log)
{
	RiftEvent events[256];
	size_t count = rift_world_tick(world, events, RIFT_COUNT(events));
	for (const RiftEvent *event = events; event < events + count; event++)
	{
		const double numbers[] = {(double)rift_world_ticks(world),
		                          event->kind,
		                          event->item.index,
		                          event->other.index,
		                          event->value,
		                          event->position.x,
		                          event->position.y,
		                          event->position.z};
		rift_append(log, event->name);
		rift_append_bytes(log, numbers, sizeof numbers);
	}
}

static RiftStr play_at_random(RiftTask *task, const RiftMods *mods, uint64_t seed, bool restores)
{
	RiftRange range;
	RiftBuffer log = {.arena = &task->arena};
	RiftItemId items[RIFT_COUNT(arsenal)] = {{0}};
	assert_true(rift_range_open(&range, mods, (RiftWorldDef){.seed = seed, .max_projectiles = 64}, NULL));
	RiftWorld *world = range.world;
	RiftItemId player = rift_body_spawn(world, &(RiftBodyDef){.health = 1e4});
	add_target(task, &range, 300, 12);
	RIFT_PUSH(&task->arena, &range.planes, (RiftPlane){{0, -1, 0}, {0, 1, 0}});
	RIFT_PUSH(&task->arena, &range.balls, (RiftBall){rift_item_spawn(world, "arsenal:stone_wall"), 0.2});
	rift_item_place(world, range.balls.items[1].item, (RiftXyz){1, 0, 0}, (RiftXyz){0});
	for (int tick = 0; tick < 400; tick++)
	{
		size_t kind = next_random(&seed) % RIFT_COUNT(arsenal);
		if (!rift_item_id(world, items[kind]))
			rift_item_hold(world, items[kind] = rift_item_spawn(world, arsenal[kind]), player);
		rift_item_send(world, items[kind], inputs[next_random(&seed) % RIFT_COUNT(inputs)]);
		rift_item_place(world, player, (RiftXyz){0}, tick % 3 ? (RiftXyz){0, 0, 1} : (RiftXyz){1, 0, 0});
		RiftStr bytes = restores && tick % 7 == 0 ? saved_world(task, world) : (RiftStr){0};
		assert_true(!bytes.size || rift_world_restore(world, bytes.data, bytes.size));
		log_tick(world, &log);
	}
	rift_world_destroy(world);
	return rift_buffer_text(&log);
}

static void save_and_restore_change_nothing(void **state)
{
	RiftMods *mods = build_mods(*state, "examples/arsenal");
	for (uint64_t seed = 1; seed <= 12; seed++)
	{
		RiftStr plain = play_at_random(*state, mods, seed, false);
		assert_true(plain.size > 2000);
		assert_true(rift_str_equal(plain, play_at_random(*state, mods, seed, true)));
	}
	rift_mods_close(mods);
}

#define RIFLE(damage, more) \
	"{'id': 'rifle', 'Projectile': {'damage': " damage \
	"}, 'Magazine': {'size': 5}, 'Heat': {'per_shot': 0.5, 'drain': 0}," \
	"'Behaviour': {" more \
	"'State': [{'name': 'ready', 'Transition': {'on': 'trigger', 'when': 'ammo > 0 and heat < 1'," \
	"'do': 'fire', 'to': 'cycling'}}, {'name': 'cycling', 'Transition': {'after': '0.4s', 'to': 'ready'}}]}}"

/* A slot keeps an item out of batches, and changes nothing else. */
static void batches_change_nothing(void **state)
{
	RiftMods *mods = mods_of(
	    *state, "{'id': 'slow', 'extends': 'quick', 'Slot': {'name': 'unused', 'accepts': 'x'}},"
	            "{'id': 'quick', 'Stat': {'name': 'rate', 'value': 3}, 'Health': {'max': 1e9}, 'Behaviour': {"
	            " 'Variable': [{'name': 'fuel', 'min': '0', 'max': '4', 'per_second': '0.5'}, {'name': 'work'}],"
	            " 'Transition': [{'after': '0.7s', 'when': 'fuel > 1', 'do': 'noise work'}, {'on': 'damaged', 'do': "
	            "'work += value'}],"
	            " 'State': [{'name': 'idle', 'Transition': {'on': 'use', 'do': 'fuel += value', 'to': 'busy'}},"
	            "  {'name': 'busy', 'during': 'fuel -= rate * dt; work += abs(floor(work) - 9) / (work + 1)',"
	            "   'Transition': {'when': 'fuel == 0 or work > 500', 'do': 'noise work; work = 0', 'to': 'idle'}}]}}");
	RiftWorld *worlds[] = {rift_world_create(mods, NULL, NULL), rift_world_create(mods, NULL, NULL)};
	RiftItemId items[101];
	for (size_t i = 0; i < RIFT_COUNT(items); i++)
	{
		items[i] = rift_item_spawn(worlds[0], "t:quick");
		rift_item_spawn(worlds[1], "t:slow");
	}
	double noise = 0;
	for (uint64_t tick = 0; tick < 400; tick++)
	{
		uint64_t luck = rift_hash(&tick, sizeof tick, 1);
		for (size_t i = 0; i < RIFT_COUNT(worlds); i++)
		{
			rift_item_signal(worlds[i], items[luck % 101], rift_world_name(worlds[i], "use"), (double)(luck % 5));
			rift_item_hurt(worlds[i], items[luck / 101 % 101], 2, "fire");
		}
		double heard = play(worlds[0], 1, RIFT_EVENT_NOISE);
		assert_true(heard == play(worlds[1], 1, RIFT_EVENT_NOISE));
		noise += heard;
	}
	assert_true(noise > 0);
	for (size_t i = 0; i < RIFT_COUNT(items); i++)
		assert_true(get(worlds[0], items[i], "fuel") == get(worlds[1], items[i], "fuel") &&
		            get(worlds[0], items[i], "work") == get(worlds[1], items[i], "work"));
	rift_world_destroy(worlds[0]);
	rift_world_destroy(worlds[1]);
	rift_mods_close(mods);
}

/* Between ticks the runtime looks at everything, and within this tick it uses its tree. */
static void a_crowd_is_searched_as_a_scan_would(void **state)
{
	RiftMods *mods = mods_of(
	    *state, "{'id': 'mine', 'Health': {'max': 1e6}, 'Explosion': {'damage': 1, 'radius': 6.5,"
	            " 'friend_distance': 0.5}, 'Behaviour': {'Variable': {'name': 'seen'},"
	            " 'enter': 'seen = enemy_distance; explode'}},"
	            "{'id': 'tossed', 'extends': 'mine', 'Behaviour': {'Transition': {'on': 'use', 'do': 'throw'}}}");
	RiftWorld *world = rift_world_create(mods, NULL, NULL);
	RiftItemId items[300];
	RiftVec3 places[RIFT_COUNT(items)];
	for (uint64_t i = 0; i < RIFT_COUNT(items); i++)
	{
		uint64_t luck = rift_hash(&i, sizeof i, 2);
		places[i] = (RiftVec3){(double)(luck % 61), (double)(luck / 61 % 3), (double)(luck / 183 % 47)};
		items[i] = rift_item_spawn(world, i % 7 ? "t:mine" : "t:tossed");
		rift_item_place(world, items[i], (RiftXyz){places[i].x, places[i].y, places[i].z}, (RiftXyz){0});
		rift_item_set(world, items[i], "team", floor(places[i].x / 25));
	}
	play(world, 1, RIFT_EVENT_DAMAGE);
	for (size_t i = 0; i < RIFT_COUNT(items); i++)
	{
		double team = get(world, items[i], "team"), blasts = 0;
		for (size_t k = 0; k < RIFT_COUNT(items); k++)
			blasts += k != i && rift_vec3_length(rift_vec3_sub(places[i], places[k])) <
			                        (team != 0 && team == get(world, items[k], "team") ? 13 : 6.5);
		assert_true(get(world, items[i], "health") == 1e6 - blasts);
		assert_true(get(world, items[i], "seen") == get(world, items[i], "enemy_distance"));
	}
	rift_world_destroy(world);
	rift_mods_close(mods);
}

typedef struct Walls
{
	/* Lines of this length are open, and all others meet a wall. */
	double open_length;
	size_t cast_count;
} Walls;

static void cast_at_walls(void *context, const RiftSweep *sweep, RiftContacts *contacts)
{
	Walls *walls = context;
	walls->cast_count++;
	if (sweep->length != walls->open_length)
		rift_contacts_add(contacts, &(RiftContact){.distance = 0.5});
}

static void enemies_are_tried_nearest_first_and_not_without_end(void **state)
{
	RiftMods *mods = mods_of(*state, "{'id': 'eye'}");
	Walls walls = {0};
	RiftWorld *world = rift_world_create(mods, &(RiftWorldDef){.cast = cast_at_walls, .cast_context = &walls}, NULL);
	RiftItemId eye = rift_item_spawn(world, "t:eye");
	rift_item_set(world, eye, "team", 1);
	for (int i = 0; i < 1000; i++)
	{
		RiftItemId enemy = rift_body_spawn(world, &(RiftBodyDef){.health = 1});
		rift_item_place(world, enemy, (RiftXyz){0, 0, 1 + i * 377 % 1000}, (RiftXyz){0});
		rift_item_set(world, enemy, "team", 2);
	}
	for (size_t rank = 1; rank <= 300; rank++)
	{
		walls = (Walls){.open_length = (double)rank};
		double distance = get(world, eye, "enemy_distance");
		assert_true(rank <= 256 ? distance == (double)rank : distance > 1e9);
		assert_int_equal(walls.cast_count, RIFT_MIN(rank, 256));
	}
	rift_world_destroy(world);
	rift_mods_close(mods);
}

static void a_blast_hurts_in_the_order_of_the_items(void **state)
{
	RiftMods *mods =
	    mods_of(*state, "{'id': 'bomb', 'Explosion': {'damage': 1, 'radius': 99}, 'Behaviour': {'enter': 'explode'}}");
	RiftWorld *world = rift_world_create(mods, NULL, NULL);
	enum
	{
		BODIES = 37,
		BOMBS = 20
	};
	for (int i = 0; i < BODIES; i++)
		rift_item_place(world, rift_body_spawn(world, &(RiftBodyDef){.health = 99}), (RiftXyz){i * 11 % BODIES, 0, 0},
		                (RiftXyz){0});
	for (int i = 0; i < BOMBS; i++)
		rift_item_spawn(world, "t:bomb");
	RiftEvent *events = RIFT_NEW(&((RiftTask *)*state)->arena, RiftEvent, 2000);
	size_t hurt = 0;
	for (size_t i = 0, count = rift_world_tick(world, events, 2000); i < count; i++)
		if (events[i].kind == RIFT_EVENT_DAMAGE)
			assert_int_equal(events[i].other.index, hurt++ % BODIES);
	assert_int_equal(hurt, BODIES * BOMBS);
	rift_world_destroy(world);
	rift_mods_close(mods);
}

static void live_items_outlast_an_update(void **state)
{
	RiftMods *old = mods_of(*state, RIFLE("12", "") ", {'id': 'gone'}");
	RiftMods *updated = mods_of(*state, RIFLE("15", "'Variable': {'name': 'added', 'start': '7'},"));
	RiftRange range;
	assert_true(rift_range_open(&range, old, (RiftWorldDef){0}, NULL));
	RiftWorld *world = range.world;
	RiftItemId gone = rift_item_spawn(world, "t:gone"), rifle = rift_item_spawn(world, "t:rifle");
	add_target(*state, &range, 100, 3);
	rift_item_send(world, rifle, "trigger");
	assert_true(play(world, 5, RIFT_EVENT_DAMAGE) == 12);
	char bytes[1024];
	size_t size = rift_item_save(world, rifle, bytes, sizeof bytes);

	assert_true(rift_world_reload(world, updated));
	rift_mods_close(old);
	RiftItemId copy = rift_item_restore(world, bytes, size);
	assert_null(rift_item_id(world, gone));
	assert_true(get(world, rifle, "ammo") == 4 && get(world, rifle, "heat") == 0.5 && get(world, rifle, "added") == 7);
	assert_true(get(world, copy, "ammo") == 4);
	play(world, 8, RIFT_EVENT_FIRE);
	assert_string_equal(rift_item_state(world, rifle), "cycling");
	assert_string_equal(rift_item_state(world, copy), "cycling");
	rift_item_send(world, rifle, "trigger");
	assert_true(play(world, 2, RIFT_EVENT_DAMAGE) == 15);
	assert_string_equal(rift_item_state(world, copy), "ready");
	rift_world_destroy(world);
	rift_mods_close(updated);
}

static void rolled_stats_differ_and_are_saved(void **state)
{
	RiftMods *mods = mods_of(
	    *state,
	    "{'id': 'gun', 'Projectile': {'damage': 10}, 'Roll': {'stat': 'Projectile.damage', 'min': 1, 'max': 2}}");
	RiftWorld *world = rift_world_create(mods, NULL, NULL);
	RiftItemId gun = rift_item_spawn(world, "t:gun");
	double damage = get(world, gun, "Projectile.damage");
	char bytes[1024];
	assert_true(damage > 10 && damage < 20 &&
	            damage != get(world, rift_item_spawn(world, "t:gun"), "Projectile.damage"));
	assert_true(damage == get(world, rift_item_restore(world, bytes, rift_item_save(world, gun, bytes, sizeof bytes)),
	                          "Projectile.damage"));
	rift_world_destroy(world);
	rift_mods_close(mods);
}

static void memory_fails_cleanly_and_ticks_need_none(void **state)
{
	RiftMods *mods = build_mods(*state, "examples/arsenal");
	Allowance allowance = {.left = -1};
	for (long nth = 0; allowance.left < 0; nth++)
	{
		allowance.left = nth;
		RiftError error;
		RiftWorld *world = rift_world_create(
		    mods, &(RiftWorldDef){.max_projectiles = 8, .allocator = allocator_of(&allowance)}, &error);
		RiftItemId rifle = world ? rift_item_spawn(world, arsenal[0]) : (RiftItemId){0};
		bool is_fine = rifle.generation && rift_item_send(world, rifle, "trigger") && rift_world_reload(world, mods);
		assert_int_equal(is_fine ? RIFT_OK
		                 : world ? rift_world_error(world)->kind
		                         : error.kind,
		                 allowance.left >= 0 ? RIFT_OK : RIFT_ERROR_OUT_OF_MEMORY);
		long before = allowance.left;
		assert_true(!is_fine || play(world, 100, RIFT_EVENT_FIRE) == 30);
		assert_int_equal(allowance.left, before);
		rift_world_destroy(world);
		assert_int_equal(allowance.held, 0);
	}
	rift_mods_close(mods);
}

static void damaged_saves_are_refused_or_harmless(void **state)
{
	RiftMods *mods = build_mods(*state, "examples/arsenal");
	RiftWorld *world = rift_world_create(mods, &(RiftWorldDef){.max_projectiles = 8}, NULL);
	rift_item_send(world, rift_item_spawn(world, arsenal[0]), "trigger");
	rift_item_send(world, rift_item_spawn(world, arsenal[5]), "use");
	play(world, 1, RIFT_EVENT_FIRE);
	RiftStr saved = saved_world(*state, world);
	for (size_t at = 0; at < saved.size; at++)
	{
		assert_false(rift_world_restore(world, saved.data, at));
		((char *)saved.data)[at] ^= 0x7F;
		rift_world_restore(world, saved.data, saved.size);
		((char *)saved.data)[at] ^= 0x7F;
		play(world, 4, RIFT_EVENT_FIRE);
		assert_true(rift_world_save(world, NULL, 0) > 0);
	}
	rift_world_destroy(world);
	rift_mods_close(mods);
}

static void events_wait_and_an_overflow_is_told(void **state)
{
	RiftMods *mods = mods_of(*state, "{'id': 'bell', 'Behaviour': {'enter': 'noise 1'}}");
	RiftWorld *world = rift_world_create(mods, &(RiftWorldDef){.max_waiting_events = 4}, NULL);
	for (int i = 0; i < 10; i++)
		rift_item_spawn(world, "t:bell");
	RiftEvent events[8];
	assert_int_equal(rift_world_tick(world, events, 3), 3);
	assert_int_equal(rift_world_tick(world, events, 8), 5);
	assert_true(events[0].item.index == 3 && events[4].kind == RIFT_EVENT_OVERFLOW && events[4].value == 3);
	rift_world_destroy(world);
	rift_mods_close(mods);
}

static void figures_come_from_play(void **state)
{
	RiftMods *mods = build_mods(*state, "examples/arsenal");
	RiftWeaponFigures figures;
	assert_false(rift_weapon_figures(mods, "arsenal:ash", &figures));
	assert_true(rift_weapon_figures(mods, "arsenal:piercing_rifle", &figures));
	/* The ninth shot kills: eight waits of 19 ticks, and one tick of flight. */
	assert_true(fabs(figures.seconds_to_kill - 153 * 0.033) < 1e-9);
	assert_true(figures.damage_per_second > 15 && figures.damage_per_second < 17);
	rift_mods_close(mods);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(damage_is_conserved),
	    TASK_TEST(attach_order_is_irrelevant),
	    TASK_TEST(modifiers_apply_in_order_and_models_are_placed),
	    TASK_TEST(save_and_restore_change_nothing),
	    TASK_TEST(batches_change_nothing),
	    TASK_TEST(a_crowd_is_searched_as_a_scan_would),
	    TASK_TEST(enemies_are_tried_nearest_first_and_not_without_end),
	    TASK_TEST(a_blast_hurts_in_the_order_of_the_items),
	    TASK_TEST(live_items_outlast_an_update),
	    TASK_TEST(rolled_stats_differ_and_are_saved),
	    TASK_TEST(memory_fails_cleanly_and_ticks_need_none),
	    TASK_TEST(damaged_saves_are_refused_or_harmless),
	    TASK_TEST(events_wait_and_an_overflow_is_told),
	    TASK_TEST(figures_come_from_play),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
