/* What can be told from the graph of states. */
#include "behaviour/compiler.h"

bool rift_has_op(const Compiler *compiler, RiftMachineCode code, RiftOpCode wanted)
{
	for (size_t i = 0; i < code.count; i++)
		if (compiler->ops.items[code.first + i].code == wanted)
			return true;
	return false;
}

static void mark_reached(const Compiler *compiler, size_t state, bool *is_reached)
{
	if (is_reached[state])
		return;
	is_reached[state] = true;
	EACH_TRANSITION (at, &compiler->states.items[state])
		mark_reached(compiler, compiler->transitions.items[at].to, is_reached);
}

static bool leads_out_of(const Compiler *compiler, const RiftMachineState *rules, size_t state)
{
	EACH_TRANSITION (at, rules)
	{
		const RiftMachineTransition *transition = &compiler->transitions.items[at];
		if ((transition->to && transition->to != state) || rift_has_op(compiler, transition->action, RIFT_OP_REMOVE))
			return true;
	}
	return rift_has_op(compiler, rules->enter, RIFT_OP_REMOVE) || rift_has_op(compiler, rules->during, RIFT_OP_REMOVE);
}

static bool is_dead_end(const Compiler *compiler, size_t state)
{
	const RiftMachineState *states = compiler->states.items;
	bool is_final = rift_str_is(rift_merged_value(compiler->state_nodes.items[state], "final"), "1");
	return !is_final && !leads_out_of(compiler, &states[state], state) && !leads_out_of(compiler, &states[0], state);
}

static void check_reach(Compiler *compiler)
{
	bool *is_reached = RIFT_NEW(compiler->arena, bool, compiler->states.count);
	mark_reached(compiler, 0, is_reached);
	mark_reached(compiler, 1, is_reached);
	for (size_t state = 1; state < compiler->states.count; state++)
	{
		Phrase name = rift_state_name(compiler, state);
		if (!is_reached[state])
			rift_compiler_report(compiler, RIFT_DIAG_STATE_UNUSED, name, "the item can never get to the state `%.*s`",
			                     RIFT_STR_ARG(name.text));
		else if (is_dead_end(compiler, state))
			rift_help(compiler->task,
			          rift_compiler_report(compiler, RIFT_DIAG_DEAD_END, name,
			                               "the item can never leave the state `%.*s`", RIFT_STR_ARG(name.text)),
			          "add a Transition with `to`, or `final \"true\"` if this is meant");
	}
}

static bool is_unconditional(const RiftMachineTransition *transition)
{
	return transition->guard.result == RIFT_MACHINE_NONE && transition->after.result == RIFT_MACHINE_NONE &&
	       (transition->to || transition->event != RIFT_MACHINE_NONE);
}

static void check_order(Compiler *compiler, const RiftMachineState *state, bool *is_taken)
{
	bool has_left = false;
	EACH_TRANSITION (at, state)
	{
		const RiftMachineTransition *transition = &compiler->transitions.items[at];
		bool *is_spoken_for = transition->event == RIFT_MACHINE_NONE ? &has_left : &is_taken[transition->event];
		if (*is_spoken_for)
			rift_compiler_report(compiler, RIFT_DIAG_TRANSITION_UNUSED,
			                     (Phrase){compiler->transition_nodes.items[at], {0}},
			                     "this transition is never taken, since one above it always is");
		*is_spoken_for |= is_unconditional(transition);
	}
	EACH_TRANSITION (at, state)
	{
		if (compiler->transitions.items[at].event != RIFT_MACHINE_NONE)
			is_taken[compiler->transitions.items[at].event] = false;
	}
}

void rift_check_flow(Compiler *compiler)
{
	bool *is_taken = RIFT_NEW(compiler->arena, bool, compiler->names.count);
	for (size_t state = 0; state < compiler->states.count; state++)
		check_order(compiler, &compiler->states.items[state], is_taken);
	if (compiler->states.count > 2)
		check_reach(compiler);
	rift_check_loops(compiler);
}
