#include "runtime/world/world.h"
#include "runtime/content.h"

#define AS_TEXT(name, text) text,
static const char *const notice_texts[] = {RIFT_NOTICES(AS_TEXT)};

static RiftWorldDef with_defaults(const RiftMods *mods, const RiftWorldDef *given)
{
	RiftWorldDef def = given ? *given : (RiftWorldDef){0};
	def.tick_ms = def.tick_ms ? def.tick_ms : 33;
	def.max_projectiles = def.max_projectiles ? def.max_projectiles : 4096;
	def.max_waiting_events = def.max_waiting_events ? def.max_waiting_events : 4096;
	def.cooldown_speed = def.cooldown_speed != 0 ? clamp(def.cooldown_speed, 0, ENDLESS) : 1;
	if (!def.allocator.allocate)
		def.allocator = *rift_mods_allocator(mods);
	return def;
}

static bool set_up(RiftWorld *world, const RiftMods *mods)
{
	if (world->def.tick_ms > 1000)
		return RIFT_FAIL(&world->error, RIFT_ERROR_BAD_ARGUMENT, "a tick lasts at most 1,000 ms");
	world->tick_microseconds = (Tick)world->def.tick_ms * 1000;
	world->dt = world->temporaries[RIFT_OPERAND_INDEX(RIFT_OPERAND_DT)] = world->def.tick_ms / 1000.0;
	for (size_t i = 0; i < RIFT_NOTICE_COUNT; i++)
		if (!name_of(world, notice_texts[i], &world->notice_names[i]))
			return false;
	world->outbox.waiting = rift_take_raw(&world->def.allocator, (size_t)world->def.max_waiting_events + 1,
	                                      sizeof(RiftEvent), &world->error);
	return world->outbox.waiting && rift_play_open(world, mods);
}

RiftWorld *rift_world_create(const RiftMods *mods, const RiftWorldDef *def, RiftError *error)
{
	if (!mods)
	{
		rift_set_error(error, RIFT_ERROR_BAD_ARGUMENT, "a world needs mounted mods");
		return NULL;
	}
	RiftWorldDef settled = with_defaults(mods, def);
	RiftWorld *world = RIFT_TAKE(&settled.allocator, RiftWorld, 1, error);
	if (!world)
		return NULL;
	world->def = settled;
	if (set_up(world, mods))
		return world;
	if (error)
		*error = world->error;
	rift_world_destroy(world);
	return NULL;
}

void rift_world_destroy(RiftWorld *world)
{
	if (!world)
		return;
	RiftAllocator allocator = world->def.allocator;
	rift_play_close(world, &world->play);
	rift_names_free(&world->names, &allocator);
	rift_give_back(&allocator, world->outbox.waiting);
	rift_give_back(&allocator, world);
}

const RiftError *rift_world_error(const RiftWorld *world)
{
	return &world->error;
}

uint64_t rift_world_ticks(const RiftWorld *world)
{
	return (uint64_t)world->play.now;
}

RiftName rift_world_name(RiftWorld *world, const char *name)
{
	RiftName found;
	return name_of(world, name, &found) ? found : 0;
}

static bool queue_input(RiftWorld *world, Input input)
{
	Play *play = &world->play;
	if (!rift_thing_require(world, input.item) || !rift_play_reserve_inputs(world, play->input_count + 1))
		return false;
	input.value = tame(input.value);
	play->inputs[play->input_count++] = input;
	return true;
}

bool rift_item_signal(RiftWorld *world, RiftItemId item, RiftName event, double value)
{
	if (!event || event > world->names.count)
		return RIFT_FAIL(&world->error, RIFT_ERROR_BAD_ARGUMENT, "an event needs a name");
	return queue_input(world, (Input){.item = item, .name = event, .value = value});
}

bool rift_item_send(RiftWorld *world, RiftItemId item, const char *event)
{
	RiftName name;
	return name_of(world, event, &name) && rift_item_signal(world, item, name, 0);
}

bool rift_item_hurt(RiftWorld *world, RiftItemId item, double damage, const char *type)
{
	Input input = {.item = item, .is_damage = true, .value = damage};
	return name_of(world, type, &input.name) && queue_input(world, input);
}

static void deal_given_damage(RiftWorld *world, size_t count)
{
	for (size_t i = 0; i < count; i++)
	{
		const Input *input = &world->play.inputs[i];
		Thing *target = input->is_damage ? thing_of(world, input->item) : NULL;
		if (target)
			rift_damage(world, NO_ITEM, target, input->value * rift_resistance(world, target, input->name), input->name,
			            user_of(world, target)->position);
	}
}

static void take_turns(RiftWorld *world)
{
	const Tick *wakes = world->play.wakes, now = world->play.now;
	for (size_t i = 0, count = world->play.thing_count; i < count; i++)
		if (wakes[i] <= now)
			rift_take_turn(world, &world->play.things[i]);
}

static void deliver_to_assembly(RiftWorld *world, Thing *thing, const Input *input)
{
	Assembly assembly;
	rift_assembly_list(world, thing, &assembly);
	/* A part may remove itself with the parts below it, whose places then stay free until the tick is over. */
	for (size_t i = 0; i < assembly.count; i++)
		if (assembly.parts[i]->kind)
			rift_deliver(world, assembly.parts[i], input->name, input->value);
}

/* Those that behaviours send meanwhile wait for the next tick. */
static void deliver_inputs(RiftWorld *world, size_t count)
{
	Play *play = &world->play;
	for (size_t i = 0; i < count; i++)
	{
		const Input *input = &play->inputs[i];
		Thing *thing = input->is_damage ? NULL : thing_of(world, input->item);
		if (thing && thing->kind->slots.count)
			deliver_to_assembly(world, thing, input);
		else if (thing)
			rift_deliver(world, thing, input->name, input->value);
	}
	play->input_count -= count;
	if (play->input_count)
		memmove(play->inputs, play->inputs + count, play->input_count * sizeof(Input));
}

size_t rift_world_tick(RiftWorld *world, RiftEvent *events, size_t capacity)
{
	size_t input_count = world->play.input_count;
	rift_outbox_open(world, events, capacity);
	world->play.now++;
	world->crowd = (Crowd){.is_in_tick = true};
	deal_given_damage(world, input_count);
	rift_projectiles_advance(world);
	if (world->has_batches)
		rift_batches_play(world);
	take_turns(world);
	deliver_inputs(world, input_count);
	world->crowd = (Crowd){0};
	return rift_outbox_close(world, events);
}
