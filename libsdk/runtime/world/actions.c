#include "runtime/world/world.h"

static RiftEvent *emit_at(const Turn *turn, RiftEventKind kind, const RiftMachineOp *op)
{
	RiftName point = turn->machine->names[op->b];
	RiftEvent *event = rift_emit(turn->world, kind, turn->thing, turn->machine->names[op->subject]);
	event->point = text_of(turn->world, point);
	if (point && kind != RIFT_EVENT_ACTION)
		event->position = to_xyz(rift_point_position(turn->world, turn->thing, point));
	return event;
}

static void do_game_action(const Turn *turn, const RiftMachineOp *op)
{
	RiftEvent *event = emit_at(turn, RIFT_EVENT_ACTION, op);
	event->other = turn->thing->other;
	for (size_t i = 0; i < op->a; i++)
		*(i == 0 ? &event->value : &event->more[i - 1]) = tame(turn->world->temporaries[i]);
}

static void post(RiftWorld *world, RiftItemId item, RiftName event, double value)
{
	Play *play = &world->play;
	if (play->input_count < play->input_capacity)
		play->inputs[play->input_count++] = (Input){.item = item, .name = event, .value = value};
	else
		world->outbox.lost_count++;
}

static void strike(RiftWorld *world, const Thing *thing, RiftName type, double damage)
{
	Thing *target = thing_of(world, thing->other);
	if (target)
		rift_damage(world, thing->id, target, damage * rift_resistance(world, target, type), type, thing->touch);
}

static void explode(RiftWorld *world, Thing *thing)
{
	Attacker attacker = rift_attacker(world, thing);
	const Thing *user = user_of(world, thing);
	rift_explode(world, &attacker, user->position, user->carrier);
}

#define A tame(operand_of(turn, op->a))
#define NAME turn->machine->names[op->subject]

void rift_act(const Turn *turn, const RiftMachineOp *op)
{
	RiftWorld *world = turn->world;
	Thing *thing = turn->thing;
	switch (op->code)
	{
	case RIFT_OP_SET:
		rift_sense_set(turn, (RiftSense)op->subject, A);
		break;
	case RIFT_OP_FIRE:
		rift_fire(world, thing, A, operand_of(turn, op->b));
		break;
	case RIFT_OP_RELOAD:
		rift_reload(thing, A);
		break;
	case RIFT_OP_KICK:
		rift_recoil_kick(world, user_of(world, thing), A);
		break;
	case RIFT_OP_STRIKE:
		strike(world, thing, NAME, A);
		break;
	case RIFT_OP_EXPLODE:
		explode(world, thing);
		break;
	case RIFT_OP_REACH:
		rift_reach(world, thing, A);
		break;
	case RIFT_OP_AIM:
		rift_aim(world, thing);
		break;
	case RIFT_OP_THROW:
		rift_throw(world, thing, A);
		break;
	case RIFT_OP_BOUNCE:
		rift_bounce(thing, A);
		break;
	case RIFT_OP_RETURN:
		rift_return(world, thing, A);
		break;
	case RIFT_OP_STICK:
		rift_stick(world, thing);
		break;
	case RIFT_OP_DROP:
		rift_drop(world, thing);
		break;
	case RIFT_OP_REMOVE:
		thing->is_leaving = true;
		break;
	case RIFT_OP_SOUND:
		emit_at(turn, RIFT_EVENT_SOUND, op);
		break;
	case RIFT_OP_ANIMATION:
		rift_animation_start(world, thing, NAME, A);
		break;
	case RIFT_OP_STOP_ANIMATION:
		rift_animation_stop(world, thing);
		break;
	case RIFT_OP_SPAWN:
		emit_at(turn, RIFT_EVENT_SPAWN, op)->value = clamp(floor(A), 0, ENDLESS);
		break;
	case RIFT_OP_NOISE:
		rift_emit(world, RIFT_EVENT_NOISE, thing, 0)->value = A;
		break;
	case RIFT_OP_SEND:
		post(world, root_of(world, thing)->id, NAME, A);
		break;
	case RIFT_OP_TELL:
		post(world, thing->other, NAME, A);
		break;
	default:
		do_game_action(turn, op);
	}
}
