#include "runtime/world/world.h"

typedef struct Loader
{
	RiftWorld *world;
	Machine *machine;
	const unsigned char *bytes;
	size_t size;
	/* No more ops and transitions may be referred to than there are, which bounds the work of one turn. */
	size_t ops_left, transitions_left;
	/* Of the code claimed so far. */
	uint32_t weight;
	bool is_out_of_memory;
} Loader;

typedef struct OpShape
{
	unsigned char subject, a, b;
} OpShape;

#define AS_SHAPE(name, subject, a, b) {RIFT_HOLDS_##subject, RIFT_HOLDS_##a, RIFT_HOLDS_##b},
static const OpShape op_shapes[] = {RIFT_OPS(AS_SHAPE)};

static void *keep(Loader *loader, size_t count, size_t size)
{
	void *memory = rift_play_keep(loader->world, count, size);
	loader->is_out_of_memory |= !memory;
	return memory;
}

static void *take_table(Loader *loader, size_t count, size_t size)
{
	if (count > RIFT_MACHINE_MAX_ROWS || count * size > loader->size)
		return NULL;
	void *table = keep(loader, count, size);
	if (!table)
		return NULL;
	memcpy(table, loader->bytes, count * size);
	loader->bytes += count * size;
	loader->size -= count * size;
	return table;
}

static bool take_names(Loader *loader)
{
	Machine *machine = loader->machine;
	machine->names = keep(loader, machine->counts.name_count, sizeof(RiftName));
	for (size_t i = 0; machine->names && i < machine->counts.name_count; i++)
	{
		const unsigned char *end = memchr(loader->bytes, 0, loader->size);
		if (!end)
			return false;
		loader->is_out_of_memory |= !name_of(loader->world, (const char *)loader->bytes, &machine->names[i]);
		loader->size -= (size_t)(end + 1 - loader->bytes);
		loader->bytes = end + 1;
	}
	return !loader->is_out_of_memory && loader->size == 0;
}

static bool is_operand(const Machine *machine, uint16_t operand)
{
	const uint16_t counts[RIFT_SPACE_COUNT] = {machine->counts.constant_count, machine->counts.stat_count,
	                                           machine->counts.variable_count, RIFT_MACHINE_TEMPORARIES + 1};
	return RIFT_OPERAND_INDEX(operand) < counts[RIFT_OPERAND_SPACE(operand)];
}

static bool holds(const Machine *machine, uint16_t field, unsigned char shape)
{
	const uint16_t limits[] = {
	    [RIFT_HOLDS_NOTHING] = 1,
	    [RIFT_HOLDS_TEMPORARY] = RIFT_MACHINE_TEMPORARIES,
	    [RIFT_HOLDS_VARIABLE] = machine->counts.variable_count,
	    [RIFT_HOLDS_NAME] = machine->counts.name_count,
	    [RIFT_HOLDS_SENSE] = RIFT_SENSE_COUNT,
	    [RIFT_HOLDS_COUNT] = RIFT_MACHINE_MAX_PARAMETERS + 1,
	    [RIFT_HOLDS_BLOCK] = machine->counts.state_count,
	};
	if (shape == RIFT_HOLDS_BLOCK && field == 0)
		return false;
	return shape == RIFT_HOLDS_NUMBER ? is_operand(machine, field) : field < limits[shape];
}

static bool is_op(const Machine *machine, const RiftMachineOp *op)
{
	if (op->code >= RIFT_OP_COUNT || !rift_op_suits(op->code, machine->is_mission))
		return false;
	OpShape shape = op_shapes[op->code];
	return holds(machine, op->subject, shape.subject) && holds(machine, op->a, shape.a) &&
	       holds(machine, op->b, shape.b);
}

/* Those that ask the game about its world, or look at every item, weigh more. */
static uint32_t weight_of(const RiftMachineOp *op)
{
	bool is_costly = op->code == RIFT_OP_FIRE || op->code == RIFT_OP_EXPLODE || op->code == RIFT_OP_REACH ||
	                 op->code == RIFT_OP_AIM || (op->code == RIFT_OP_SENSE && op->a == RIFT_SENSE_ENEMY_DISTANCE);
	return is_costly ? 64 : 1;
}

static bool claim_code(Loader *loader, RiftMachineCode code)
{
	if (code.count > loader->ops_left || code.first + code.count > loader->machine->counts.op_count)
		return false;
	loader->ops_left -= code.count;
	for (size_t i = 0; i < code.count; i++)
	{
		const RiftMachineOp *op = &loader->machine->ops[code.first + i];
		loader->weight += weight_of(op);
		loader->machine->moves_item |=
		    (op->code >= RIFT_OP_THROW && op->code <= RIFT_OP_DROP) || op->code == RIFT_OP_RETURN;
	}
	return true;
}

/* An expression has no effects, so it may be worked out between ticks. */
static bool claim_expression(Loader *loader, RiftMachineCode code)
{
	if (!claim_code(loader, code))
		return false;
	for (size_t i = 0; i < code.count; i++)
		if (rift_op_has_effect(loader->machine->ops[code.first + i].code))
			return false;
	return code.result == RIFT_MACHINE_NONE || is_operand(loader->machine, code.result);
}

static bool is_restless(const Machine *machine, RiftMachineCode guard)
{
	for (const RiftMachineOp *op = machine->ops + guard.first; op < machine->ops + guard.first + guard.count; op++)
	{
		bool is_own = op->a == RIFT_SENSE_AMMO || op->a == RIFT_SENSE_RESERVE;
		if (op->code == RIFT_OP_RANDOM || op->code == RIFT_OP_OTHER_IS || (op->code == RIFT_OP_SENSE && !is_own))
			return true;
	}
	return false;
}

static bool load_transition(Loader *loader, const RiftMachineTransition *row, State *state, Transition *transition)
{
	const Machine *machine = loader->machine;
	bool has_event = row->event != RIFT_MACHINE_NONE;
	if ((has_event && row->event >= machine->counts.name_count) ||
	    row->to >= (machine->is_mission ? 1 : machine->counts.state_count) || !claim_expression(loader, row->after) ||
	    !claim_expression(loader, row->guard) || !claim_code(loader, row->action))
		return false;
	RiftName event = has_event ? machine->names[row->event] : 0;
	/* One that neither waits nor leaves is held to once a tick by a timer. */
	bool has_timer = row->after.result != RIFT_MACHINE_NONE || (!event && !row->to);
	*transition = (Transition){event,
	                           row->to,
	                           has_timer ? state->timer_count++ : RIFT_MACHINE_NONE,
	                           row->after,
	                           row->guard,
	                           row->action,
	                           is_restless(machine, row->guard)};
	return state->timer_count <= 2 * RIFT_MACHINE_MAX_TIMERS;
}

static bool load_state(Loader *loader, const RiftMachineState *row, const RiftMachineTransition *rows, State *state)
{
	Machine *machine = loader->machine;
	loader->weight = 1u + row->transition_count;
	if (machine->is_mission && state != machine->states && row->transition_count > RIFT_BLOCK_TRANSITIONS)
		return false;
	if (row->name >= machine->counts.name_count || row->transition_count > loader->transitions_left ||
	    row->first_transition + row->transition_count > machine->counts.transition_count ||
	    !claim_code(loader, row->enter) || !claim_code(loader, row->during) || !claim_code(loader, row->exit))
		return false;
	loader->transitions_left -= row->transition_count;
	Transition *transitions = keep(loader, row->transition_count, sizeof *transitions);
	if (!transitions)
		return false;
	*state = (State){.transitions = transitions,
	                 .end = transitions + row->transition_count,
	                 .enter = row->enter,
	                 .during = row->during,
	                 .exit = row->exit,
	                 .timer_count = machine->states[0].timer_count,
	                 .name = machine->names[row->name]};
	for (size_t i = 0; i < row->transition_count; i++)
		if (!load_transition(loader, &rows[row->first_transition + i], state, &transitions[i]))
			return false;
	state->weight = loader->weight + (machine->is_mission ? 0 : machine->states[0].weight);
	if (state->timer_count > machine->timer_count)
		machine->timer_count = state->timer_count;
	return true;
}

static bool check_values(Loader *loader)
{
	const Machine *machine = loader->machine;
	for (size_t i = 0; i < machine->counts.constant_count; i++)
		machine->constants[i] = tame(machine->constants[i]);
	for (size_t i = 0; i < machine->counts.op_count; i++)
		if (!is_op(machine, &machine->ops[i]))
			return false;
	for (size_t i = 0; i < machine->counts.stat_count; i++)
		if (machine->stats[i] >= machine->counts.name_count)
			return false;
	for (size_t i = 0; i < machine->counts.variable_count; i++)
	{
		const RiftMachineVariable *variable = &machine->variables[i];
		if (variable->name >= machine->counts.name_count || variable->start.result == RIFT_MACHINE_NONE ||
		    !claim_expression(loader, variable->start) || !claim_expression(loader, variable->min) ||
		    !claim_expression(loader, variable->max))
			return false;
	}
	return true;
}

static bool load_tables(Loader *loader)
{
	Machine *machine = loader->machine;
	const RiftMachineHeader *counts = &machine->counts;
	if (counts->state_count == 0 || counts->variable_count > RIFT_MACHINE_MAX_VARIABLES ||
	    counts->stat_count > RIFT_MACHINE_MAX_VARIABLES)
		return false;
	machine->constants = take_table(loader, counts->constant_count, sizeof(double));
	machine->stats = take_table(loader, counts->stat_count, sizeof(uint16_t));
	machine->variables = take_table(loader, counts->variable_count, sizeof(RiftMachineVariable));
	const RiftMachineState *states = take_table(loader, counts->state_count, sizeof *states);
	const RiftMachineTransition *transitions = take_table(loader, counts->transition_count, sizeof *transitions);
	machine->ops = take_table(loader, counts->op_count, sizeof(RiftMachineOp));
	loader->ops_left = counts->op_count;
	loader->transitions_left = counts->transition_count;
	if (!machine->constants || !machine->stats || !machine->variables || !states || !transitions || !machine->ops ||
	    !take_names(loader) || !check_values(loader))
		return false;
	machine->states = keep(loader, counts->state_count, sizeof(State));
	for (size_t i = 0; machine->states && i < counts->state_count; i++)
		if (!load_state(loader, &states[i], transitions, &machine->states[i]))
			return false;
	return machine->states != NULL;
}

bool rift_machine_load(RiftWorld *world, const char *id, const void *bytes, size_t size, Machine *machine)
{
	*machine = (Machine){.counts = {.version = RIFT_MACHINE_VERSION, .state_count = 1}};
	if (size == 0)
		return (machine->states = rift_play_keep(world, 1, sizeof(State))) != NULL;
	Loader loader = {.world = world, .machine = machine};
	if (size >= sizeof machine->counts)
	{
		memcpy(&machine->counts, bytes, sizeof machine->counts);
		if (machine->counts.version > RIFT_MISSION_VERSION)
			return RIFT_FAIL(&world->error, RIFT_ERROR_TOO_NEW, "the behaviour of %s needs a newer runtime", id);
		machine->is_mission = machine->counts.version == RIFT_MISSION_VERSION;
		loader.bytes = (const unsigned char *)bytes + sizeof machine->counts;
		loader.size = size - sizeof machine->counts;
		if (load_tables(&loader))
			return true;
	}
	return !loader.is_out_of_memory &&
	       RIFT_FAIL(&world->error, RIFT_ERROR_DAMAGED, "the behaviour of %s is damaged", id);
}
