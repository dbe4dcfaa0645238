#include "runtime/world/mission.h"

static bool other_is(const Turn *turn, RiftName sort)
{
	const Thing *other = thing_of(turn->world, turn->thing->other);
	return other && (other->sort == sort || other->kind->id == sort);
}

static bool has_attachment(const Thing *thing, RiftName slot)
{
	const RiftItemId *place = rift_slot_find(thing, slot);
	return place && place->generation;
}

#define A operand_of(turn, op->a)
#define B operand_of(turn, op->b)

static inline double compute(const Turn *turn, const RiftMachineOp *op)
{
	if (op->code < RIFT_OP_RANDOM)
		return rift_arithmetic(op->code, A, rift_op_is_unary(op->code) ? 0 : B);
	switch (op->code)
	{
	case RIFT_OP_RANDOM:
		return A + (B - A) * draw_fraction(&turn->thing->random);
	case RIFT_OP_SENSE:
		return rift_sense(turn, (RiftSense)op->a);
	case RIFT_OP_OTHER_IS:
		return other_is(turn, turn->machine->names[op->a]);
	default:
		return has_attachment(turn->thing, turn->machine->names[op->a]);
	}
}

void rift_variable_set(Turn *turn, size_t index, double number)
{
	const RiftMachineVariable *variable = &turn->machine->variables[index];
	if (variable->max.result != RIFT_MACHINE_NONE)
		number = rift_arithmetic(RIFT_OP_MIN, number, evaluate(turn, variable->max));
	if (variable->min.result != RIFT_MACHINE_NONE)
		number = rift_arithmetic(RIFT_OP_MAX, number, evaluate(turn, variable->min));
	turn->thing->variables[index] = tame(number);
}

void rift_code_run(Turn *turn, RiftMachineCode code)
{
	for (const RiftMachineOp *op = turn->machine->ops + code.first, *end = op + code.count; op < end; op++)
		if (op->code < RIFT_OP_STORE)
			turn->spaces[RIFT_SPACE_TEMPORARY][op->subject] = compute(turn, op);
		else if (op->code == RIFT_OP_STORE)
			turn->spaces[RIFT_SPACE_VARIABLE][op->subject] = tame(A);
		else if (turn->machine->is_mission)
			rift_blocks_act(turn, op);
		else
			rift_act(turn, op);
}
