/*
 * Most turns of a busy item only do sums on its own variables and find that no transition is ready. Items in the same
 * state take such turns together, an op at a time. A turn that comes to more is thrown away, and taken as usual.
 */
#include "runtime/world/world.h"

/* How many places ahead a thing is fetched, since waiting for memory is most of the work. */
#define LOOK_AHEAD 48

static bool is_arithmetic(const Machine *machine, RiftMachineCode code)
{
	for (size_t i = code.first; i < (size_t)code.first + code.count; i++)
		if (machine->ops[i].code >= RIFT_OP_RANDOM && machine->ops[i].code != RIFT_OP_STORE)
			return false;
	return true;
}

static bool only_does_sums(const Machine *machine, const State *state)
{
	for (const Transition *transition = state->transitions; transition != state->end; transition++)
		if (!transition->event && !is_arithmetic(machine, transition->guard))
			return false;
	return is_arithmetic(machine, state->during);
}

bool rift_batches_prepare(RiftWorld *world, const Kind *kind)
{
	const Machine *machine = &kind->machine;
	/* An attachment's turn can change its host's stats, so there the order of turns matters. */
	if (kind->slots.count || machine->counts.variable_count > MAX_BATCHED_VARIABLES ||
	    !only_does_sums(machine, &machine->states[0]))
		return true;
	for (State *state = machine->states; state < machine->states + machine->counts.state_count; state++)
		if ((machine->states[0].during.count || state->during.count) && only_does_sums(machine, state) &&
		    (state->batch = rift_play_keep(world, 1, sizeof(Batch))) == NULL)
			return false;
	return true;
}

static const double *row_of(RiftWorld *world, const Batch *batch, uint16_t operand, double *spare)
{
	size_t index = RIFT_OPERAND_INDEX(operand);
	if (RIFT_OPERAND_SPACE(operand) == RIFT_SPACE_VARIABLE)
		return world->lanes.variables[index];
	if (RIFT_OPERAND_SPACE(operand) == RIFT_SPACE_TEMPORARY && operand != RIFT_OPERAND_DT)
		return world->lanes.temporaries[index];
	if (RIFT_OPERAND_SPACE(operand) == RIFT_SPACE_STAT)
	{
		for (size_t lane = 0; lane < LANES; lane++)
			spare[lane] = lane < batch->count ? batch->things[lane]->stats[STAT_COUNT + index] : 0;
		return spare;
	}
	double number = operand == RIFT_OPERAND_DT ? world->dt : batch->things[0]->kind->machine.constants[index];
	for (size_t lane = 0; lane < LANES; lane++)
		spare[lane] = number;
	return spare;
}

/* Two lanes at a time, which makes one vector instruction. An odd batch works out a lane that nobody reads. */
#define AS_LOOP(name, result) \
	case RIFT_OP_##name: \
		for (size_t lane = 0; lane < batch->count; lane += 2) \
		{ \
			double first = rift_arithmetic(RIFT_OP_##name, as[lane], bs[lane]); \
			results[lane + 1] = rift_arithmetic(RIFT_OP_##name, as[lane + 1], bs[lane + 1]); \
			results[lane] = first; \
		} \
		break;

static void run_op(RiftWorld *world, const Batch *batch, const RiftMachineOp *op)
{
	double spare_a[LANES], spare_b[LANES];
	const double *as = row_of(world, batch, op->a, spare_a);
	const double *bs = rift_op_is_unary(op->code) ? as : row_of(world, batch, op->b, spare_b);
	double *results = (op->code == RIFT_OP_STORE ? world->lanes.variables : world->lanes.temporaries)[op->subject];
	switch (op->code)
	{
		RIFT_ARITHMETIC(AS_LOOP)
	default:
		for (size_t lane = 0; lane < batch->count; lane++)
			results[lane] = tame(as[lane]);
	}
}

static void run_code(RiftWorld *world, const Batch *batch, RiftMachineCode code)
{
	for (size_t i = 0; i < code.count; i++)
		run_op(world, batch, &batch->things[0]->kind->machine.ops[code.first + i]);
}

static void find_ready(RiftWorld *world, const Batch *batch, const State *state, bool *is_ready)
{
	for (const Transition *transition = state->transitions; transition != state->end; transition++)
	{
		if (transition->event)
			continue;
		double spare[LANES];
		run_code(world, batch, transition->guard);
		uint16_t guard = transition->guard.result, timer = transition->timer;
		const double *holds = guard == RIFT_MACHINE_NONE ? NULL : row_of(world, batch, guard, spare);
		for (size_t lane = 0; lane < batch->count; lane++)
			if (!holds || holds[lane] != 0)
				is_ready[lane] |=
				    timer == RIFT_MACHINE_NONE || batch->things[lane]->deadlines[timer] <= world->play.now;
	}
}

static void play_batch(RiftWorld *world, Batch *batch)
{
	const Machine *machine = &batch->things[0]->kind->machine;
	const State *general = machine->states, *own = general + batch->things[0]->state;
	bool is_ready[LANES] = {0};
	for (size_t i = 0; i < machine->counts.variable_count; i++)
		for (size_t lane = 0; lane < batch->count; lane++)
			world->lanes.variables[i][lane] = batch->things[lane]->variables[i];
	run_code(world, batch, general->during);
	if (own != general)
	{
		run_code(world, batch, own->during);
		find_ready(world, batch, own, is_ready);
	}
	find_ready(world, batch, general, is_ready);
	for (size_t lane = 0; lane < batch->count; lane++)
	{
		Thing *thing = batch->things[lane];
		if (is_ready[lane])
			continue;
		for (size_t i = 0; i < machine->counts.variable_count; i++)
			thing->variables[i] = world->lanes.variables[i][lane];
		thing->batched_at = world->play.now;
		world->play.wakes[thing->id.index] = world->play.now + 1;
	}
	batch->count = 0;
}

static Batch *batch_of(const Thing *thing)
{
	bool is_quiet = thing->has_started && !(thing->notices | thing->is_flying | thing->is_stuck | thing->is_animating);
	return is_quiet ? thing->kind->machine.states[thing->state].batch : NULL;
}

void rift_batches_play(RiftWorld *world)
{
	const Play *play = &world->play;
	Batch *listed = NULL;
	for (size_t i = 0; i < play->thing_count; i++)
	{
		if (i + LOOK_AHEAD < play->thing_count && play->wakes[i + LOOK_AHEAD] <= play->now)
		{
			__builtin_prefetch(&play->things[i + LOOK_AHEAD].kind);
			__builtin_prefetch(&play->things[i + LOOK_AHEAD].is_animating);
		}
		Batch *batch = play->wakes[i] <= play->now ? batch_of(&play->things[i]) : NULL;
		if (!batch)
			continue;
		if (batch->listed_at != play->now)
		{
			batch->listed_at = play->now;
			batch->next = listed;
			listed = batch;
		}
		__builtin_prefetch(play->things[i].variables);
		batch->things[batch->count++] = &play->things[i];
		if (batch->count == LANES)
			play_batch(world, batch);
	}
	world->has_batches = listed != NULL;
	for (; listed; listed = listed->next)
		if (listed->count)
			play_batch(world, listed);
}
