/* What can be told from the graph of states. */
#include "base/buffer.h"
#include "behaviour/compiler.h"

/* Each costs a walk of the whole graph. The runtime stops any loop that is missed. */
#define MAX_GUARDS_TRIED 64

#define EACH_TRANSITION(at, state) \
	for (size_t(at) = (state)->first_transition; (at) < (size_t)(state)->first_transition + (state)->transition_count; \
	     (at)++)

static Phrase state_name(const Compiler *compiler, size_t state)
{
	const RiftMerged *node = compiler->state_nodes.items[state], *name = rift_merged_child(node, "name");
	return name ? whole_value(name) : (Phrase){node, {0}};
}

static bool has_op(const Compiler *compiler, RiftMachineCode code, RiftOpCode wanted)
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
	EACH_TRANSITION(at, &compiler->states.items[state])
	{
		mark_reached(compiler, compiler->transitions.items[at].to, is_reached);
	}
}

static bool leads_out_of(const Compiler *compiler, const RiftMachineState *rules, size_t state)
{
	EACH_TRANSITION(at, rules)
	{
		const RiftMachineTransition *transition = &compiler->transitions.items[at];
		if ((transition->to && transition->to != state) || has_op(compiler, transition->action, RIFT_OP_REMOVE))
			return true;
	}
	return has_op(compiler, rules->enter, RIFT_OP_REMOVE) || has_op(compiler, rules->during, RIFT_OP_REMOVE);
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
		Phrase name = state_name(compiler, state);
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

static bool is_instant(const RiftMachineTransition *transition)
{
	return transition->to && transition->event == RIFT_MACHINE_NONE && transition->after.result == RIFT_MACHINE_NONE;
}

static bool is_unconditional(const RiftMachineTransition *transition)
{
	return transition->guard.result == RIFT_MACHINE_NONE && transition->after.result == RIFT_MACHINE_NONE &&
	       (transition->to || transition->event != RIFT_MACHINE_NONE);
}

static void check_order(Compiler *compiler, const RiftMachineState *state, bool *is_taken)
{
	bool has_left = false;
	EACH_TRANSITION(at, state)
	{
		const RiftMachineTransition *transition = &compiler->transitions.items[at];
		bool *is_spoken_for = transition->event == RIFT_MACHINE_NONE ? &has_left : &is_taken[transition->event];
		if (*is_spoken_for)
			rift_compiler_report(compiler, RIFT_DIAG_TRANSITION_UNUSED,
			                     (Phrase){compiler->transition_nodes.items[at], {0}},
			                     "this transition is never taken, since one above it always is");
		*is_spoken_for |= is_unconditional(transition);
	}
	EACH_TRANSITION(at, state)
	{
		if (compiler->transitions.items[at].event != RIFT_MACHINE_NONE)
			is_taken[compiler->transitions.items[at].event] = false;
	}
}

/* A search for a loop among the instant transitions that have no guard, or the one guard. */
typedef struct Search
{
	Compiler *compiler;
	RiftStr guard;
	RiftMachineCode guard_code;
	enum
	{
		UNSEEN,
		ON_PATH,
		DONE
	} * marks;
	size_t *path, length;
	/* Some instant transition does something, or leaves its guard to chance. */
	bool has_effects;
} Search;

static RiftStr guard_text(const Compiler *compiler, size_t transition)
{
	return rift_str_trim(rift_merged_value(compiler->transition_nodes.items[transition], "when"));
}

static bool reads_variable(const Compiler *compiler, RiftMachineCode code, uint16_t index)
{
	uint16_t operand = RIFT_OPERAND(RIFT_SPACE_VARIABLE, index);
	for (size_t i = 0; i < code.count; i++)
		if (compiler->ops.items[code.first + i].a == operand || compiler->ops.items[code.first + i].b == operand)
			return true;
	return code.result == operand;
}

static bool may_change_guard(const Search *search, RiftMachineCode actions)
{
	const Compiler *compiler = search->compiler;
	bool senses =
	    has_op(compiler, search->guard_code, RIFT_OP_SENSE) || has_op(compiler, search->guard_code, RIFT_OP_OTHER_IS);
	for (size_t i = 0; search->guard.size && i < actions.count; i++)
	{
		const RiftMachineOp *op = &compiler->ops.items[actions.first + i];
		if (op->code == RIFT_OP_STORE ? reads_variable(compiler, search->guard_code, op->subject)
		                              : senses && op->code > RIFT_OP_STORE && op->code < RIFT_OP_SOUND)
			return true;
	}
	return false;
}

static bool keeps_looping(const Search *search, size_t from, size_t at)
{
	const Compiler *compiler = search->compiler;
	const RiftMachineTransition *transition = &compiler->transitions.items[at];
	RiftStr guard = guard_text(compiler, at);
	if (!is_instant(transition) || (guard.size && !rift_str_equal(guard, search->guard)))
		return false;
	const RiftMachineCode done[] = {compiler->states.items[from].exit, transition->action,
	                                compiler->states.items[transition->to].enter};
	for (size_t i = 0; i < RIFT_COUNT(done); i++)
		if (has_op(compiler, done[i], RIFT_OP_REMOVE) || may_change_guard(search, done[i]))
			return false;
	return true;
}

static void report_loop(const Search *search, size_t at)
{
	Compiler *compiler = search->compiler;
	size_t start = compiler->transitions.items[at].to, step = 0;
	RiftBuffer states = {.arena = compiler->arena};
	while (search->path[step] != start)
		step++;
	for (; step < search->length; step++)
		rift_append_format(&states, "%.*s -> ", RIFT_STR_ARG(state_name(compiler, search->path[step]).text));
	rift_append_str(&states, state_name(compiler, start).text);
	if (search->guard.size)
		rift_append_format(&states, ", whenever `%.*s`", RIFT_STR_ARG(search->guard));
	RiftDiagnostic *diagnostic = rift_compiler_report(
	    compiler, RIFT_DIAG_INSTANT_LOOP, whole_value(rift_merged_child(compiler->transition_nodes.items[at], "to")),
	    "this loop takes no time: %s", rift_buffer_text(&states).data);
	rift_help(compiler->task, diagnostic, "give one of its transitions an `after` or an `on`");
}

static bool find_loop(Search *search, size_t state);

static bool follow(Search *search, size_t state, size_t rules)
{
	const Compiler *compiler = search->compiler;
	EACH_TRANSITION(at, &compiler->states.items[rules])
	{
		const RiftMachineTransition *transition = &compiler->transitions.items[at];
		if (rules == 0 && transition->to == state)
			continue;
		if (!keeps_looping(search, state, at))
		{
			/* Another way out that is tried first may end the loop, as when it counts rounds. */
			if (is_instant(transition) && rules != 0 && search->has_effects)
				return false;
			continue;
		}
		if (search->marks[transition->to] == ON_PATH)
			report_loop(search, at);
		if (search->marks[transition->to] == ON_PATH || find_loop(search, transition->to))
			return true;
	}
	return false;
}

static bool find_loop(Search *search, size_t state)
{
	if (search->marks[state] != UNSEEN)
		return false;
	search->marks[state] = ON_PATH;
	search->path[search->length++] = state;
	bool is_found = follow(search, state, 0) || follow(search, state, state);
	search->length--;
	search->marks[state] = DONE;
	return is_found;
}

static bool has_loop(Search *search)
{
	size_t count = search->compiler->states.count;
	memset(search->marks, 0, count * sizeof *search->marks);
	for (size_t state = 1; state < count; state++)
		if (find_loop(search, state))
			return true;
	return false;
}

static bool instants_have_effects(const Compiler *compiler)
{
	for (size_t at = 0; at < compiler->transitions.count; at++)
	{
		const RiftMachineTransition *transition = &compiler->transitions.items[at];
		if (is_instant(transition) && (transition->action.count || compiler->states.items[transition->to].enter.count ||
		                               has_op(compiler, transition->guard, RIFT_OP_RANDOM)))
			return true;
	}
	return false;
}

static void check_loops(Compiler *compiler)
{
	Search search = {.compiler = compiler, .has_effects = instants_have_effects(compiler)};
	search.marks = rift_alloc(compiler->arena, compiler->states.count, sizeof *search.marks);
	search.path = RIFT_NEW(compiler->arena, size_t, compiler->states.count);
	RiftTable tried = {0};
	bool is_found = has_loop(&search);
	for (size_t at = 0; !is_found && at < compiler->transitions.count && tried.count < MAX_GUARDS_TRIED; at++)
	{
		search.guard = guard_text(compiler, at);
		search.guard_code = compiler->transitions.items[at].guard;
		is_found = search.guard.size && is_instant(&compiler->transitions.items[at]) &&
		           !has_op(compiler, search.guard_code, RIFT_OP_RANDOM) &&
		           rift_table_add(compiler->arena, &tried, search.guard, at) == at && has_loop(&search);
	}
}

void rift_check_flow(Compiler *compiler)
{
	bool *is_taken = RIFT_NEW(compiler->arena, bool, compiler->names.count);
	for (size_t state = 0; state < compiler->states.count; state++)
		check_order(compiler, &compiler->states.items[state], is_taken);
	if (compiler->states.count > 2)
		check_reach(compiler);
	check_loops(compiler);
}
