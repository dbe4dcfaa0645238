#include "runtime/world/mission.h"

/* What one item may do in a tick: some hundreds of ordinary steps. */
#define MAX_WORK 32768
#define LEAST_WEIGHT 128
#define MAX_CUES_TOLD 32

static inline void perform(Turn *turn, RiftMachineCode actions)
{
	if (actions.count)
		rift_code_run(turn, actions);
}

/* Rounded up to whole ticks, from whole microseconds so that 0.099 s is exactly three ticks of 33 ms. */
static Tick ticks_of(const RiftWorld *world, double seconds)
{
	double microseconds = (double)(Tick)(clamp(seconds, 1e-6, 1e9) * 1e6 + 0.5);
	return (Tick)((microseconds - 1) / (double)world->tick_microseconds) + 1;
}

static Tick wait_of(Turn *turn, const Transition *transition, Tick otherwise)
{
	if (transition->after.result == RIFT_MACHINE_NONE)
		return otherwise;
	return ticks_of(turn->world, evaluate(turn, transition->after));
}

void rift_arm_timers(Turn *turn, const State *state, Tick start)
{
	for (const Transition *transition = state->transitions; transition != state->end; transition++)
		if (transition->timer != RIFT_MACHINE_NONE)
			turn->deadlines[transition->timer] = start + wait_of(turn, transition, 0);
}

void rift_state_enter(Turn *turn, uint16_t index)
{
	const State *state = &turn->machine->states[index];
	turn->thing->state = index;
	turn->thing->entered = turn->world->play.now;
	perform(turn, state->enter);
	rift_arm_timers(turn, state, turn->world->play.now);
}

static void take(Turn *turn, const Transition *transition, bool is_general)
{
	if (transition->to)
		perform(turn, turn->machine->states[turn->thing->state].exit);
	perform(turn, transition->action);
	if (transition->timer != RIFT_MACHINE_NONE && (is_general || !transition->to))
		turn->deadlines[transition->timer] = turn->world->play.now + wait_of(turn, transition, 1);
	if (transition->to && !turn->thing->is_leaving)
		rift_state_enter(turn, transition->to);
}

/* Takes the first transition that is ready, and gives it. `wake` is lowered to when another may be. */
static inline const Transition *try_from(Turn *turn, uint16_t index, const Transition *first, RiftName event,
                                         Tick *wake)
{
	const State *state = &turn->machine->states[index];
	const Tick now = turn->world->play.now;
	for (const Transition *transition = first; transition != state->end; transition++)
	{
		if (transition->event != event || (index == 0 && transition->to && transition->to == turn->thing->state))
			continue;
		Tick deadline = transition->timer == RIFT_MACHINE_NONE ? now : turn->deadlines[transition->timer];
		if (deadline > now)
			*wake = deadline < *wake ? deadline : *wake;
		else if (transition->guard.result == RIFT_MACHINE_NONE || evaluate(turn, transition->guard) != 0)
		{
			take(turn, transition, index == 0);
			return transition;
		}
		else if (transition->is_restless)
			*wake = now + 1;
	}
	return NULL;
}

static inline const Transition *try_state(Turn *turn, uint16_t index, RiftName event, Tick *wake)
{
	return try_from(turn, index, turn->machine->states[index].transitions, event, wake);
}

const Transition *rift_state_try(Turn *turn, uint16_t index, const Transition *after, RiftName event)
{
	return try_from(turn, index, after ? after + 1 : turn->machine->states[index].transitions, event, &(Tick){NEVER});
}

bool rift_may_work(const Turn *turn, uint32_t weight, uint32_t most)
{
	Thing *thing = turn->thing;
	uint32_t now = (uint32_t)turn->world->play.now, work = thing->worked_at == now ? thing->work : 0;
	thing->worked_at = now;
	thing->work = work < most ? work + weight : UINT32_MAX;
	if (work >= most && work != UINT32_MAX)
		rift_emit(turn->world, RIFT_EVENT_RUNAWAY, thing, turn->machine->states[thing->state].name);
	return work < most;
}

static bool may_step(Turn *turn)
{
	return rift_may_work(turn, LEAST_WEIGHT + turn->machine->states[turn->thing->state].weight, MAX_WORK);
}

/* Takes every transition that needs no event, and gives the tick in which there may next be one. */
static inline Tick settle(Turn *turn)
{
	Thing *thing = turn->thing;
	do
	{
		Tick wake = NEVER;
		if (thing->is_leaving ||
		    !(try_state(turn, 0, 0, &wake) || (thing->state && try_state(turn, thing->state, 0, &wake))))
			return wake;
	} while (may_step(turn));
	return 0;
}

/* Whether a transition was taken. */
static bool handle(Turn *turn, RiftName event, double value)
{
	Thing *thing = turn->thing;
	if (thing->is_leaving || !event || !may_step(turn))
		return false;
	Tick unused = NEVER;
	turn->value = value;
	const Transition *general = try_state(turn, 0, event, &unused);
	bool is_open = thing->state && !thing->is_leaving && !(general && general->to);
	const Transition *own = is_open ? try_state(turn, thing->state, event, &unused) : NULL;
	turn->value = 0;
	return general || own;
}

static inline void end_turn(Turn *turn)
{
	RiftWorld *world = turn->world;
	Thing *thing = turn->thing;
	Tick wake = settle(turn);
	const State *states = turn->machine->states;
	bool is_busy = thing->notices || thing->is_flying || thing->is_stuck || thing->is_animating ||
	               states[0].during.count || states[thing->state].during.count;
	world->play.wakes[thing->id.index] = is_busy ? 0 : wake;
	world->has_batches |= states[thing->state].batch != NULL;
	if (thing->is_leaving)
	{
		rift_emit(world, RIFT_EVENT_REMOVED, thing, thing->kind->id);
		rift_item_remove(world, thing->id);
	}
}

static void start(Turn *turn)
{
	uint16_t first = turn->thing->state;
	turn->thing->has_started = true;
	rift_state_enter(turn, 0);
	if (first)
		rift_state_enter(turn, first);
}

static void tell_notices(Turn *turn)
{
	Thing *thing = turn->thing;
	unsigned notices = thing->notices;
	double damage = thing->damage_untold;
	thing->notices = 0;
	thing->damage_untold = 0;
	for (size_t i = 0; i < RIFT_NOTICE_COUNT; i++)
		if (notices >> i & 1)
			handle(turn, turn->world->notice_names[i], i == RIFT_NOTICE_DAMAGED ? damage : 0);
}

static void tell_cues(Turn *turn)
{
	RiftName cues[MAX_CUES_TOLD];
	size_t count = rift_animation_advance(turn->world, turn->thing, cues, MAX_CUES_TOLD);
	for (size_t i = 0; i < count; i++)
		handle(turn, cues[i], 0);
}

static void pass_time(Turn *turn)
{
	Thing *thing = turn->thing;
	perform(turn, turn->machine->states[0].during);
	if (thing->state)
		perform(turn, turn->machine->states[thing->state].during);
	if (thing->is_animating)
		tell_cues(turn);
	if (thing->is_flying || thing->is_stuck)
		rift_flight_advance(turn->world, thing);
}

void rift_take_turn(RiftWorld *world, Thing *thing)
{
	Turn turn = begin_turn(world, thing);
	if (turn.machine->is_mission)
	{
		rift_blocks_play(&turn);
		return;
	}
	if (!thing->has_started)
		start(&turn);
	else if (thing->batched_at != world->play.now)
		pass_time(&turn);
	if (thing->notices)
		tell_notices(&turn);
	end_turn(&turn);
}

void rift_deliver(RiftWorld *world, Thing *thing, RiftName event, double value)
{
	Turn turn = begin_turn(world, thing);
	if (turn.machine->is_mission)
		rift_blocks_deliver(&turn, event, value);
	else if (handle(&turn, event, value))
		end_turn(&turn);
}
