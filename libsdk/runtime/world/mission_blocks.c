/*
 * Which of a mission's blocks are running. Their guards, timers and actions are played as any item's are. A block
 * begins at most once in a tick, and the work of a tick is counted, so no mission can run away.
 */
#include "runtime/world/mission.h"

#define LEAST_HEIGHT 2.0
/* Steps, blocks and places looked at in one tick: some milliseconds. */
#define MAX_WORK (1 << 20)

static bool is_counter(const char *variable, const char *name, const char *id)
{
	size_t length = strlen(name);
	if (strncmp(variable, name, length) != 0)
		return false;
	const char *rest = variable + length;
	return id ? *rest == '(' && strncmp(rest + 1, id, strlen(id)) == 0 && strcmp(rest + 1 + strlen(id), ")") == 0
	          : !*rest;
}

void rift_counter_add(const RiftWorld *world, Thing *mission, const char *name, const char *id, double amount)
{
	const Machine *machine = &mission->kind->machine;
	for (size_t i = 0; i < machine->counts.variable_count; i++)
		if (is_counter(text_of(world, machine->names[machine->variables[i].name]), name, id))
			mission->variables[i] = clamp(mission->variables[i] + amount, 0, ENDLESS);
}

/* Makes the block the thing's state, with its own timers and its own `time`. */
static void focus(Turn *turn, uint16_t index)
{
	turn->thing->state = index;
	turn->thing->entered = turn->thing->blocks[index].entered;
	turn->deadlines = deadlines_of(turn->thing, index);
}

static bool may_play(const Turn *turn, uint16_t index)
{
	return rift_may_work(turn, turn->machine->states[index].weight, MAX_WORK);
}

/* 0, which no place has, once the tick's work is spent. */
static RiftName point_to_search(const Turn *turn, uint16_t row)
{
	RiftName name = turn->machine->names[row];
	return rift_may_work(turn, named_in(turn->thing->kind->plot, name).place_count, MAX_WORK) ? name : 0;
}

static void announce(const Turn *turn, RiftEventKind kind, uint16_t index, double value)
{
	rift_emit(turn->world, kind, turn->thing, turn->machine->states[index].name)->value = value;
}

static void begin(Turn *turn, uint16_t index)
{
	Block *block = &turn->thing->blocks[index];
	block->is_wanted = false;
	block->status = RIFT_BLOCK_RUNNING;
	block->entered = turn->world->play.now;
	focus(turn, index);
	if (index)
		announce(turn, RIFT_EVENT_BLOCK_START, index, 0);
	rift_state_enter(turn, index);
}

static void attend(Turn *turn, uint16_t index)
{
	const Block *block = &turn->thing->blocks[index];
	if (!may_play(turn, index))
		return;
	if (block->is_wanted && (block->status == RIFT_BLOCK_IDLE || block->entered != turn->world->play.now))
		begin(turn, index);
	if (block->status != RIFT_BLOCK_RUNNING)
		return;
	focus(turn, index);
	rift_code_run(turn, turn->machine->states[index].during);
	rift_state_try(turn, index, NULL, 0);
}

static void attend_queued(Turn *turn)
{
	while (turn->first_queued)
	{
		uint16_t index = turn->first_queued;
		turn->first_queued = turn->thing->blocks[index].next_queued;
		turn->thing->blocks[index].is_queued = false;
		attend(turn, index);
	}
	focus(turn, 0);
}

static void play_rules(Turn *turn)
{
	Thing *mission = turn->thing;
	if (mission->has_started)
		rift_code_run(turn, turn->machine->states[0].during);
	else
		begin(turn, 0);
	mission->has_started = true;
	attend_queued(turn);
	while (!has_ended(mission) && may_play(turn, 0) && rift_state_try(turn, 0, NULL, 0))
		attend_queued(turn);
}

void rift_blocks_play(Turn *turn)
{
	Thing *mission = turn->thing;
	if (!has_ended(mission))
		play_rules(turn);
	for (uint16_t index = 1; index < turn->machine->counts.state_count; index++)
		if (mission->blocks[index].status == RIFT_BLOCK_RUNNING || mission->blocks[index].is_wanted)
		{
			attend(turn, index);
			attend_queued(turn);
		}
	turn->world->play.wakes[mission->id.index] = has_ended(mission) ? NEVER : 0;
}

/* A block finishes in one way, but every rule has its turn. */
static void offer(Turn *turn, uint16_t index, RiftName event)
{
	focus(turn, index);
	const Transition *taken = rift_state_try(turn, index, NULL, event);
	while (taken && index == 0)
		taken = rift_state_try(turn, index, taken, event);
}

/* The blocks that the event starts do not get it too. */
void rift_blocks_deliver(Turn *turn, RiftName event, double value)
{
	uint16_t count = turn->machine->counts.state_count;
	if (!event || !rift_may_work(turn, count, MAX_WORK))
		return;
	turn->value = value;
	for (uint16_t index = 0; index < count; index++)
		if (turn->thing->blocks[index].status == RIFT_BLOCK_RUNNING && may_play(turn, index))
			offer(turn, index, event);
	turn->value = 0;
	attend_queued(turn);
}

/* ---- Ops */

/* One that is running is only looked at again, as a Join must be. */
static void start(Turn *turn, uint16_t index)
{
	Block *blocks = turn->thing->blocks;
	blocks[index].is_wanted = blocks[index].status != RIFT_BLOCK_RUNNING && !has_ended(turn->thing);
	if (blocks[index].is_queued)
		return;
	blocks[index].is_queued = true;
	blocks[index].next_queued = 0;
	*(turn->first_queued ? &blocks[turn->last_queued].next_queued : &turn->first_queued) = index;
	turn->last_queued = index;
}

static void finish(const Turn *turn, uint16_t index, RiftBlockStatus status)
{
	Block *block = &turn->thing->blocks[index];
	block->is_wanted = false;
	if (index == 0 || block->status != RIFT_BLOCK_RUNNING)
		return;
	block->status = (uint8_t)status;
	announce(turn, RIFT_EVENT_BLOCK_FINISH, index, status);
}

static void end(const Turn *turn, bool is_won)
{
	Thing *mission = turn->thing;
	if (has_ended(mission))
		return;
	for (uint16_t index = 1; index < turn->machine->counts.state_count; index++)
		finish(turn, index, RIFT_BLOCK_STOPPED);
	mission->blocks[0].status = is_won ? RIFT_BLOCK_DONE : RIFT_BLOCK_FAILED;
	mission->blocks[0].marker = turn->machine->states[mission->state].name;
	announce(turn, RIFT_EVENT_MISSION_END, mission->state, is_won ? RIFT_MISSION_WON : RIFT_MISSION_LOST);
}

static void show(const Turn *turn, const RiftMachineOp *op)
{
	Block *block = &turn->thing->blocks[turn->thing->state];
	block->marker = turn->machine->names[op->subject];
	block->goal = tame(operand_of(turn, op->b));
	block->count = clamp(operand_of(turn, op->a), 0, block->goal > 0 ? block->goal : 0);
}

/* It is an upright cylinder, so that it matters little whether a game gives the player's feet or eyes. */
static bool holds(const Place *place, RiftVec3 position)
{
	RiftVec3 offset = rift_vec3_sub(position, place->position);
	return offset.x * offset.x + offset.z * offset.z <= place->radius * place->radius &&
	       fabs(offset.y) <= clamp(place->radius, LEAST_HEIGHT, ENDLESS);
}

static bool is_at(const Turn *turn, RiftName name)
{
	RiftVec3 player = user_of(turn->world, turn->thing)->position;
	const Place *place = named_in(turn->thing->kind->plot, name).place;
	while (place && !holds(place, player))
		place = place->twin;
	return place != NULL;
}

static double distance_to(const Turn *turn, RiftName name)
{
	const Place *place = rift_nearest_place(turn->world, turn->thing, name);
	return place ? rift_vec3_distance(user_of(turn->world, turn->thing)->position, place->position) : ENDLESS;
}

static void emit_at(const Turn *turn, RiftEventKind kind, RiftName name, const Place *place, double value)
{
	RiftEvent *event = rift_emit(turn->world, kind, turn->thing, name);
	event->value = value;
	if (!place)
		return;
	event->point = text_of(turn->world, place->name);
	event->position = to_xyz(place->position);
	event->direction = to_xyz(place->facing);
	event->more[0] = place->radius;
}

/* Places that share a name share the count. What is left over goes to a run of them that chance picks. */
static void spawn(const Turn *turn, RiftName item, double count, RiftName point)
{
	Named named = named_in(turn->thing->kind->plot, point);
	if (!rift_may_work(turn, named.place_count + turn->machine->counts.variable_count, MAX_WORK))
		return;
	rift_counter_add(turn->world, turn->thing, RIFT_ALIVE, text_of(turn->world, item), count);
	if (!named.place && count > 0)
		emit_at(turn, RIFT_EVENT_SPAWN, item, NULL, count);
	uint64_t total = (uint64_t)count, rank = draw_bits(&turn->thing->random) >> 1;
	for (const Place *place = named.place; place; place = place->twin, rank++)
	{
		uint64_t share = total / named.place_count + (rank % named.place_count < total % named.place_count);
		if (share)
			emit_at(turn, RIFT_EVENT_SPAWN, item, place, (double)share);
	}
}

void rift_blocks_act(Turn *turn, const RiftMachineOp *op)
{
	const RiftName *names = turn->machine->names;
	double *temporaries = turn->spaces[RIFT_SPACE_TEMPORARY];
	switch (op->code)
	{
	case RIFT_OP_DISTANCE:
		temporaries[op->subject] = distance_to(turn, point_to_search(turn, op->a));
		break;
	case RIFT_OP_IS_AT:
		temporaries[op->subject] = is_at(turn, point_to_search(turn, op->a));
		break;
	case RIFT_OP_STATUS:
		temporaries[op->subject] = turn->thing->blocks[op->a].status;
		break;
	case RIFT_OP_START:
		start(turn, op->subject);
		break;
	case RIFT_OP_STOP:
		finish(turn, op->subject, RIFT_BLOCK_STOPPED);
		break;
	case RIFT_OP_FINISH:
		finish(turn, turn->thing->state, operand_of(turn, op->a) != 0 ? RIFT_BLOCK_DONE : RIFT_BLOCK_FAILED);
		break;
	case RIFT_OP_SHOW:
		show(turn, op);
		break;
	case RIFT_OP_END:
		end(turn, operand_of(turn, op->a) != 0);
		break;
	case RIFT_OP_SPAWN:
		spawn(turn, names[op->subject], clamp(floor(operand_of(turn, op->a)), 0, ENDLESS), names[op->b]);
		break;
	case RIFT_OP_SOUND:
		emit_at(turn, RIFT_EVENT_SOUND, names[op->subject],
		        rift_nearest_place(turn->world, turn->thing, point_to_search(turn, op->b)), 0);
		break;
	default:
		rift_act(turn, op);
	}
}
