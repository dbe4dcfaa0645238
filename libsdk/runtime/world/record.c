#include "runtime/world/record.h"

#include "runtime/world/mission.h"

/* Among a record's notices: a mission's blocks follow its timers. */
#define HAS_BLOCKS 0x80000000u

static void stream_meters(Stream *stream, Thing *thing)
{
	rift_stream_number(stream, &thing->ammo);
	rift_stream_number(stream, &thing->reserve);
	rift_stream_number(stream, &thing->health);
	rift_stream_number(stream, &thing->damage_untold);
	rift_stream_number(stream, &thing->team);
	rift_stream_number(stream, &thing->spread_factor);
	rift_stream_number(stream, &thing->heat.level);
	rift_stream_number(stream, &thing->heat.drain);
	rift_stream_tick(stream, &thing->heat.at);
	rift_stream_number(stream, &thing->recoil.offset);
	rift_stream_number(stream, &thing->recoil.speed);
	rift_stream_tick(stream, &thing->recoil.at);
	rift_stream_bits(stream, &thing->random);
}

static void stream_place(Stream *stream, Thing *thing)
{
	rift_stream_vector(stream, &thing->position);
	rift_stream_vector(stream, &thing->aim);
	rift_stream_flag(stream, &thing->is_flying);
	rift_stream_flag(stream, &thing->has_touch);
	if (thing->is_flying || thing->has_touch)
		rift_stream_vector(stream, &thing->velocity);
	if (!thing->has_touch)
		return;
	rift_stream_vector(stream, &thing->touch);
	rift_stream_vector(stream, &thing->normal);
}

static void stream_ties(Stream *stream, Thing *thing)
{
	rift_stream_item(stream, &thing->holder);
	rift_stream_item(stream, &thing->other);
	rift_stream_item(stream, &thing->thrower);
	rift_stream_flag(stream, &thing->is_returning);
	rift_stream_count(stream, &thing->carried_count);
	rift_stream_flag(stream, &thing->is_stuck);
	if (!thing->is_stuck)
		return;
	rift_stream_item(stream, &thing->carrier);
	rift_stream_vector(stream, &thing->offset_on_carrier);
}

static void stream_body(Stream *stream, Thing *body)
{
	rift_stream_name(stream, &body->sort);
	rift_stream_number(stream, &body->stats[STAT_MAX_HEALTH]);
	rift_stream_number(stream, &body->stats[STAT_STAGGER]);
}

static void resume_animation(Thing *thing, RiftName name)
{
	Playback *playback = &thing->playback;
	playback->animation = rift_animation_find(thing->kind, name);
	thing->is_animating = playback->animation != NULL;
	if (!playback->animation)
		return;
	playback->phase = clamp(playback->phase, 0, playback->animation->microseconds);
	playback->pace = clamp(playback->pace, 0, playback->animation->microseconds / 1e4);
}

static void stream_animation(Stream *stream, Thing *thing)
{
	RiftName name = thing->is_animating ? thing->playback.animation->name : 0;
	rift_stream_name(stream, &name);
	if (!name)
		return;
	rift_stream_number(stream, &thing->playback.phase);
	rift_stream_number(stream, &thing->playback.pace);
	rift_stream_count(stream, &thing->playback.next_cue);
	if (stream->target)
		resume_animation(thing, name);
}

static void stream_variables(Stream *stream, Thing *thing)
{
	const Machine *machine = &thing->kind->machine;
	uint32_t count = machine->counts.variable_count;
	rift_stream_count(stream, &count);
	for (size_t i = 0; i < count && !stream->has_failed; i++)
	{
		RiftName name = stream->target ? 0 : machine->names[machine->variables[i].name];
		double number = stream->target ? 0 : thing->variables[i];
		rift_stream_name(stream, &name);
		rift_stream_number(stream, &number);
		double *variable = stream->target ? variable_of(thing, name) : NULL;
		if (variable)
			*variable = number;
	}
}

static bool resume_state(Thing *thing, RiftName name)
{
	const Machine *machine = &thing->kind->machine;
	for (uint16_t i = machine->counts.state_count > 1; i < machine->counts.state_count; i++)
		if (machine->states[i].name == name)
		{
			thing->state = i;
			return true;
		}
	return false;
}

/* Running timers keep their time left. If the state now has other timers, they count from when it began. */
static void stream_timers(Stream *stream, Thing *thing)
{
	const State *states = thing->kind->machine.states;
	uint32_t own_count = states[thing->state].timer_count, count = own_count;
	rift_stream_count(stream, &count);
	for (size_t i = 0; i < count && !stream->has_failed; i++)
	{
		Tick unused = 0;
		rift_stream_tick(stream, count == own_count ? &thing->deadlines[i] : &unused);
	}
	if (count == own_count)
		return;
	Turn turn = begin_turn(stream->target, thing);
	rift_arm_timers(&turn, &states[0], stream->world->play.now);
	if (thing->state)
		rift_arm_timers(&turn, &states[thing->state], thing->entered);
}

static void stream_state(Stream *stream, Thing *thing)
{
	RiftName state = thing->kind->machine.states[thing->state].name;
	uint32_t notices = thing->kind->plot ? HAS_BLOCKS : thing->notices;
	rift_stream_name(stream, &state);
	rift_stream_count(stream, &notices);
	rift_stream_flag(stream, &thing->has_started);
	rift_stream_tick(stream, &thing->entered);
	if (stream->target)
	{
		thing->notices = (uint8_t)notices;
		thing->has_started &= thing->kind->plot ? (notices & HAS_BLOCKS) != 0 : resume_state(thing, state);
	}
	stream_timers(stream, thing);
	if (notices & HAS_BLOCKS)
		rift_stream_blocks(stream, thing);
}

static void stream_fields(Stream *stream, Thing *thing, bool is_body, bool in_world)
{
	if (is_body)
		stream_body(stream, thing);
	stream_meters(stream, thing);
	stream_place(stream, thing);
	if (in_world)
		stream_ties(stream, thing);
	stream_animation(stream, thing);
	stream_variables(stream, thing);
	stream_state(stream, thing);
}

void rift_record_write(Stream *stream, Thing *thing, bool in_world)
{
	RiftName id = thing->kind->id, end = 0;
	rift_stream_name(stream, &id);
	if (in_world)
		rift_stream_count(stream, &thing->id.index);
	for (size_t slot = 0; slot < thing->kind->slots.count; slot++)
	{
		Thing *part = thing_of(stream->world, thing->slots[slot]);
		RiftName name = thing->kind->slots.items[slot].name;
		if (!part || !name)
			continue;
		rift_stream_name(stream, &name);
		rift_record_write(stream, part, in_world);
	}
	rift_stream_name(stream, &end);
	rift_stream_bits(stream, &thing->luck);
	stream_fields(stream, thing, !id, in_world);
}

typedef struct Reading
{
	Stream *stream;
	bool in_world;
	size_t part_count;
} Reading;

/* An item whose definition is gone is read into a body, which is then removed. */
static RiftItemId create_for_record(Reading *reading, RiftName id)
{
	Stream *stream = reading->stream;
	RiftWorld *world = stream->target;
	uint32_t place = 0;
	if (reading->in_world)
		rift_stream_count(stream, &place);
	if (++reading->part_count > RIFT_MAX_PARTS ||
	    (reading->in_world && (place >= world->play.thing_count || world->play.things[place].kind)))
		rift_stream_refuse(stream);
	if (stream->has_failed)
		return NO_ITEM;
	const Kind *kind = rift_kind_find(world, text_of(world, id));
	if (!kind && world->error.kind == RIFT_ERROR_NOT_FOUND)
		kind = rift_kind_find(world, "");
	const Thing *thing = kind ? rift_thing_create(world, kind, reading->in_world ? &place : NULL) : NULL;
	stream->has_failed = !thing;
	return thing ? thing->id : NO_ITEM;
}

/* A part whose slot is gone goes into another. Failing that it lies loose in a world, and is otherwise lost. */
static void reattach(const Reading *reading, RiftItemId host, RiftName slot, RiftItemId part)
{
	RiftWorld *world = reading->stream->target;
	Thing *thing = thing_of(world, part), *top = &world->play.things[host.index];
	const RiftItemId *place = rift_slot_find(top, slot);
	if (!thing || (place && rift_assembly_join(world, top, (size_t)(place - top->slots), thing)))
		return;
	if (!rift_item_attach(world, host, NULL, part) && !reading->in_world)
		rift_item_remove(world, part);
}

static RiftItemId read_record(Reading *reading)
{
	Stream *stream = reading->stream;
	RiftWorld *world = stream->target;
	RiftName id = 0, slot = 0;
	rift_stream_name(stream, &id);
	RiftItemId item = create_for_record(reading, id);
	if (!item.generation)
		return NO_ITEM;
	for (rift_stream_name(stream, &slot); slot; rift_stream_name(stream, &slot))
		reattach(reading, item, slot, read_record(reading));
	Thing *thing = &world->play.things[item.index];
	rift_stream_bits(stream, &thing->luck);
	rift_stats_refresh(world, thing);
	rift_thing_fill(world, thing);
	stream_fields(stream, thing, !id, reading->in_world);
	thing->recoil.speed = clamp(thing->recoil.speed, -MAX_KICK, MAX_KICK);
	if (!stream->has_failed && thing->kind->id == id)
		return item;
	if (!stream->has_failed)
		rift_set_error(&world->error, RIFT_ERROR_NOT_FOUND, "no mod defines %s", text_of(world, id));
	rift_item_remove(world, item);
	return NO_ITEM;
}

RiftItemId rift_record_read(Stream *stream, bool in_world)
{
	return read_record(&(Reading){.stream = stream, .in_world = in_world});
}
