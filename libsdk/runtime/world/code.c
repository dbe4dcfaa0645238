#include "runtime/world/world.h"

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
	switch (op->code)
	{
	case RIFT_OP_ADD:
		return A + B;
	case RIFT_OP_SUBTRACT:
		return A - B;
	case RIFT_OP_MULTIPLY:
		return A * B;
	case RIFT_OP_DIVIDE:
		return B != 0 ? A / B : 0;
	case RIFT_OP_MIN:
		return A < B ? A : B;
	case RIFT_OP_MAX:
		return A > B ? A : B;
	case RIFT_OP_FLOOR:
		return floor(A);
	case RIFT_OP_ABS:
		return fabs(A);
	case RIFT_OP_LESS:
		return A < B;
	case RIFT_OP_AT_MOST:
		return A <= B;
	case RIFT_OP_EQUAL:
		return A == B;
	case RIFT_OP_UNEQUAL:
		return A != B;
	case RIFT_OP_AND:
		return A != 0 && B != 0;
	case RIFT_OP_OR:
		return A != 0 || B != 0;
	case RIFT_OP_RANDOM:
		return A + (B - A) * draw_fraction(&turn->thing->random);
	case RIFT_OP_SENSE:
		return rift_sense(turn, (RiftSense)op->a);
	case RIFT_OP_OTHER_IS:
		return other_is(turn, turn->machine->names[op->a]);
	case RIFT_OP_HAS:
		return has_attachment(turn->thing, turn->machine->names[op->a]);
	default:
		return A;
	}
}

void rift_code_run(Turn *turn, RiftMachineCode code)
{
	for (const RiftMachineOp *op = turn->machine->ops + code.first, *end = op + code.count; op < end; op++)
		if (op->code < RIFT_OP_STORE)
			turn->spaces[RIFT_SPACE_TEMPORARY][op->subject] = compute(turn, op);
		else if (op->code == RIFT_OP_STORE)
			turn->spaces[RIFT_SPACE_VARIABLE][op->subject] = tame(A);
		else
			rift_act(turn, op);
}
