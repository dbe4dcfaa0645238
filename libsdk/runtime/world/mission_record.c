/* A mission's blocks in saved bytes. They go by name, so that the mission can be edited meanwhile. */
#include "runtime/world/mission.h"
#include "runtime/world/record.h"

typedef struct SavedBlock
{
	RiftName name;
	Block block;
	uint32_t timer_shape;
	Tick deadlines[RIFT_BLOCK_TRANSITIONS];
} SavedBlock;

/* Which transitions have timers, and which of those wait. Deadlines hold only while this stays the same. */
static uint32_t timer_shape(const State *state)
{
	uint32_t shape = 1;
	for (const Transition *transition = state->transitions; transition != state->end; transition++)
		shape = shape * 4 + (transition->timer != RIFT_MACHINE_NONE) + (transition->after.result != RIFT_MACHINE_NONE);
	return shape;
}

static Tick *own_deadlines(const Thing *mission, uint16_t index)
{
	return deadlines_of(mission, index) + mission->kind->machine.states[0].timer_count;
}

static void stream_block(Stream *stream, SavedBlock *saved)
{
	Block *block = &saved->block;
	uint32_t status = block->status;
	rift_stream_name(stream, &saved->name);
	rift_stream_count(stream, &status);
	if (status > RIFT_BLOCK_STOPPED)
		rift_stream_refuse(stream);
	block->status = (uint8_t)status;
	rift_stream_flag(stream, &block->is_wanted);
	rift_stream_tick(stream, &block->entered);
	rift_stream_number(stream, &block->count);
	rift_stream_number(stream, &block->goal);
	rift_stream_name(stream, &block->marker);
	rift_stream_count(stream, &saved->timer_shape);
	for (size_t i = 0; i < RIFT_BLOCK_TRANSITIONS && status == RIFT_BLOCK_RUNNING; i++)
		rift_stream_tick(stream, &saved->deadlines[i]);
}

static void write_block(Stream *stream, const Thing *mission, uint16_t index)
{
	const State *state = &mission->kind->machine.states[index];
	SavedBlock saved = {state->name, mission->blocks[index], timer_shape(state), {0}};
	if (index)
		memcpy(saved.deadlines, own_deadlines(mission, index), sizeof saved.deadlines);
	stream_block(stream, &saved);
}

static bool is_touched(const Thing *mission, uint16_t index)
{
	return index == 0 || mission->blocks[index].status != RIFT_BLOCK_IDLE || mission->blocks[index].is_wanted;
}

static void write_blocks(Stream *stream, const Thing *mission)
{
	uint16_t state_count = mission->kind->machine.counts.state_count;
	uint32_t count = 0;
	for (uint16_t index = 0; index < state_count; index++)
		count += is_touched(mission, index);
	rift_stream_count(stream, &count);
	for (uint16_t index = 0; index < state_count; index++)
		if (is_touched(mission, index))
			write_block(stream, mission, index);
}

/* False if the block was at work and is gone. */
static bool resume_block(RiftWorld *world, Thing *mission, const SavedBlock *saved)
{
	uint16_t index = named_in(mission->kind->plot, saved->name).block;
	if (!index)
		return saved->block.status != RIFT_BLOCK_RUNNING && !saved->block.is_wanted;
	const State *state = &mission->kind->machine.states[index];
	mission->blocks[index] = saved->block;
	memcpy(own_deadlines(mission, index), saved->deadlines, sizeof saved->deadlines);
	Turn turn = begin_turn(world, mission);
	turn.deadlines = deadlines_of(mission, index);
	if (saved->block.status == RIFT_BLOCK_RUNNING && saved->timer_shape != timer_shape(state))
		rift_arm_timers(&turn, state, saved->block.entered);
	return true;
}

/* Without a block that was at work the mission might never end, so it then starts again. */
static void read_blocks(Stream *stream, Thing *thing)
{
	uint32_t count = 0;
	rift_stream_count(stream, &count);
	for (uint32_t i = 0; i < count && !stream->has_failed; i++)
	{
		SavedBlock saved = {0};
		stream_block(stream, &saved);
		if (thing->kind->plot && i == 0)
			thing->blocks[0] = saved.block;
		else if (thing->kind->plot)
			thing->has_started &= resume_block(stream->target, thing, &saved);
	}
	if (thing->kind->plot && !thing->has_started)
		memset(thing->blocks, 0, thing->kind->machine.counts.state_count * sizeof(Block));
}

void rift_stream_blocks(Stream *stream, Thing *thing)
{
	if (stream->target)
		read_blocks(stream, thing);
	else
		write_blocks(stream, thing);
}
