/*
 * Loops that take no time. Each trial gives numbers to all that the guards read, from around those that they are
 * compared with, and follows the transitions that the runtime would then take at once.
 */
#include "base/buffer.h"
#include "behaviour/compiler.h"

/* The runtime stops any loop that is missed. */
#define MOST_TRIALS 256
#define MOST_WORK 2000000

typedef struct Trial
{
	Compiler *compiler;
	uint64_t seed;
	/* What any instant transition's guard reads. */
	bool reads_variable[RIFT_MACHINE_MAX_VARIABLES], reads_world;
	RIFT_ARRAY(double) landmarks;
	double temporaries[RIFT_MACHINE_TEMPORARIES + 1];
	/* For each state: the transition that is taken with nothing changed, and the last walk that met it. */
	size_t *taken, *met_by;
} Trial;

#define EACH_OP(op, compiler, code) \
	for (const RiftMachineOp *(op) = (code).count ? (compiler)->ops.items + (code).first : NULL; \
	     (op) && (op) < (compiler)->ops.items + (code).first + (code).count; (op)++)

static bool is_instant(const RiftMachineTransition *transition)
{
	return transition->to && transition->event == RIFT_MACHINE_NONE && transition->after.result == RIFT_MACHINE_NONE;
}

static void note_operand(Trial *trial, uint16_t operand)
{
	Compiler *compiler = trial->compiler;
	if (RIFT_OPERAND_SPACE(operand) == RIFT_SPACE_VARIABLE)
		trial->reads_variable[RIFT_OPERAND_INDEX(operand)] = true;
	else if (RIFT_OPERAND_SPACE(operand) == RIFT_SPACE_CONSTANT)
		RIFT_PUSH(compiler->arena, &trial->landmarks, compiler->constants.items[operand]);
}

static void note_guard(Trial *trial, RiftMachineCode guard)
{
	EACH_OP (op, trial->compiler, guard)
	{
		trial->reads_world |= op->code >= RIFT_OP_RANDOM;
		if (op->code < RIFT_OP_RANDOM)
			note_operand(trial, op->a);
		if (op->code < RIFT_OP_RANDOM && !rift_op_is_unary(op->code))
			note_operand(trial, op->b);
	}
	if (guard.result != RIFT_MACHINE_NONE)
		note_operand(trial, guard.result);
}

/* The same for one `thing` throughout a trial. */
static uint64_t luck_of(const Trial *trial, uint32_t thing)
{
	return rift_hash(&thing, sizeof thing, trial->seed);
}

/* What may be a count takes no value between two whole numbers. */
static double pick_number(const Trial *trial, uint64_t luck, bool may_be_count)
{
	double near = trial->landmarks.items[(luck >> 8 & 0xFFFF) % trial->landmarks.count];
	double other = trial->landmarks.items[(luck >> 24 & 0xFFFF) % trial->landmarks.count];
	bool is_whole = may_be_count && near == floor(near) && other == floor(other);
	double between = is_whole ? floor((near + other) / 2) : (near + other) / 2;
	const double numbers[] = {near, near + 1, RIFT_MAX(near - 1, 0), between};
	return numbers[luck % RIFT_COUNT(numbers)];
}

static double pick_sense(const Trial *trial, RiftSense sense)
{
	uint64_t luck = luck_of(trial, 0x10000u + sense);
	switch (sense)
	{
	case RIFT_SENSE_TIME:
	case RIFT_SENSE_VALUE:
		return 0;
	case RIFT_SENSE_IS_HELD:
	case RIFT_SENSE_IS_FLYING:
	case RIFT_SENSE_IS_STUCK:
		return luck_of(trial, 0x10000u + RIFT_SENSE_IS_HELD) % 4 == sense - RIFT_SENSE_IS_HELD;
	case RIFT_SENSE_OTHER_EXISTS:
	case RIFT_SENSE_OTHER_IS_ENEMY:
	case RIFT_SENSE_OTHER_IS_FRIEND:
		luck = luck_of(trial, 0x10000u + RIFT_SENSE_OTHER_EXISTS) % 4;
		return sense == RIFT_SENSE_OTHER_EXISTS ? luck != 3 : luck == sense - RIFT_SENSE_OTHER_EXISTS;
	default:
		return pick_number(trial, luck,
		                   sense == RIFT_SENSE_AMMO || sense == RIFT_SENSE_RESERVE || sense == RIFT_SENSE_TEAM ||
		                       sense == RIFT_SENSE_OTHER_CARRIES);
	}
}

static double value_of(const Trial *trial, uint16_t operand)
{
	const Compiler *compiler = trial->compiler;
	size_t index = RIFT_OPERAND_INDEX(operand);
	if (RIFT_OPERAND_SPACE(operand) == RIFT_SPACE_CONSTANT)
		return compiler->constants.items[index];
	if (RIFT_OPERAND_SPACE(operand) == RIFT_SPACE_TEMPORARY)
		return trial->temporaries[index];
	bool is_truth =
	    RIFT_OPERAND_SPACE(operand) == RIFT_SPACE_VARIABLE && compiler->variables.items[index].type == TYPE_TRUTH;
	return is_truth ? (double)(luck_of(trial, operand) & 1) : pick_number(trial, luck_of(trial, operand), true);
}

static bool holds(Trial *trial, RiftMachineCode guard)
{
	EACH_OP (op, trial->compiler, guard)
	{
		double *result = &trial->temporaries[op->subject];
		if (op->code < RIFT_OP_RANDOM)
			*result = rift_arithmetic(op->code, value_of(trial, op->a),
			                          rift_op_is_unary(op->code) ? 0 : value_of(trial, op->b));
		else if (op->code == RIFT_OP_SENSE)
			*result = pick_sense(trial, (RiftSense)op->a);
		else if (op->code != RIFT_OP_RANDOM)
			*result = (double)(luck_of(trial, (uint32_t)op->code << 16 | op->a) & 1);
		else
			return true;
	}
	return guard.result == RIFT_MACHINE_NONE || value_of(trial, guard.result) != 0;
}

/* Whether the guards may come out otherwise once this has run. */
static bool may_end_loop(const Trial *trial, RiftMachineCode code)
{
	EACH_OP (op, trial->compiler, code)
	{
		bool changes_world = (op->code > RIFT_OP_STORE && op->code < RIFT_OP_SOUND) || op->code == RIFT_OP_RETURN;
		if (op->code == RIFT_OP_REMOVE || (changes_world && trial->reads_world) ||
		    (op->code == RIFT_OP_STORE && trial->reads_variable[op->subject]))
			return true;
	}
	return false;
}

static size_t first_ready(Trial *trial, size_t rules, size_t state)
{
	const Compiler *compiler = trial->compiler;
	EACH_TRANSITION (at, &compiler->states.items[rules])
	{
		const RiftMachineTransition *transition = &compiler->transitions.items[at];
		if (is_instant(transition) && (rules != 0 || transition->to != state) && holds(trial, transition->guard))
			return at;
	}
	return RIFT_NONE;
}

static size_t taken_in(Trial *trial, size_t state)
{
	const Compiler *compiler = trial->compiler;
	size_t at = first_ready(trial, 0, state);
	if (at == RIFT_NONE && (at = first_ready(trial, state, state)) == RIFT_NONE)
		return RIFT_NONE;
	const RiftMachineTransition *transition = &compiler->transitions.items[at];
	bool may_end = rift_has_op(compiler, transition->guard, RIFT_OP_RANDOM) ||
	               may_end_loop(trial, compiler->states.items[state].exit) || may_end_loop(trial, transition->action) ||
	               may_end_loop(trial, compiler->states.items[transition->to].enter);
	return may_end ? RIFT_NONE : at;
}

static size_t next_state(const Trial *trial, size_t state)
{
	return trial->taken[state] == RIFT_NONE ? 0 : trial->compiler->transitions.items[trial->taken[state]].to;
}

static bool is_constant(uint16_t operand)
{
	return RIFT_OPERAND_SPACE(operand) == RIFT_SPACE_CONSTANT;
}

/* Of `heat > high` and `heat < low`, a trial cannot tell whether both may hold. */
static bool is_against_numbers(const Compiler *compiler, RiftMachineCode guard)
{
	EACH_OP (op, compiler, guard)
	{
		bool is_sum = op->code < RIFT_OP_AND && !rift_op_is_unary(op->code);
		if (op->code == RIFT_OP_OTHER_IS || (is_sum && !is_constant(op->a) && !is_constant(op->b)))
			return false;
	}
	return true;
}

/* With one guard at most it is certain. Several may exclude each other in ways that only their author knows. */
static bool report_loop(const Trial *trial, size_t start)
{
	Compiler *compiler = trial->compiler;
	RiftBuffer states = {.arena = compiler->arena}, guards = {.arena = compiler->arena};
	RiftTable seen = {0};
	const RiftMerged *last = NULL;
	bool is_plain = true;
	for (size_t state = start; state != start || !last; state = next_state(trial, state))
	{
		size_t at = trial->taken[state];
		last = compiler->transition_nodes.items[at];
		RiftStr guard = rift_str_trim(rift_merged_value(last, "when"));
		rift_append_format(&states, "%.*s -> ", RIFT_STR_ARG(rift_state_name(compiler, state).text));
		if (guard.size && rift_table_add_new(compiler->arena, &seen, guard))
			rift_append_format(&guards, "%s`%.*s`", guards.size ? " and " : ", whenever ", RIFT_STR_ARG(guard));
		is_plain &= is_against_numbers(compiler, compiler->transitions.items[at].guard);
	}
	if (seen.count > 1 && !is_plain)
		return false;
	rift_append_str(&states, rift_state_name(compiler, start).text);
	rift_append_str(&states, rift_buffer_text(&guards));
	RiftDiagnostic *diagnostic = rift_compiler_report(
	    compiler, seen.count > 1 ? RIFT_DIAG_GUARDS_OVERLAP : RIFT_DIAG_INSTANT_LOOP,
	    whole_value(rift_merged_child(last, "to")), "this loop takes no time: %s", rift_buffer_text(&states).data);
	rift_help(compiler->task, diagnostic, "give one of its transitions an `after` or an `on`%s",
	          seen.count > 1 ? ", or guards that cannot hold at once" : "");
	return true;
}

static bool finds_loop(Trial *trial)
{
	size_t count = trial->compiler->states.count;
	for (size_t state = 1; state < count; state++)
	{
		trial->taken[state] = taken_in(trial, state);
		trial->met_by[state] = 0;
	}
	for (size_t first = 1; first < count; first++)
	{
		size_t state = first;
		for (; state && !trial->met_by[state]; state = next_state(trial, state))
			trial->met_by[state] = first;
		if (state && trial->met_by[state] == first && report_loop(trial, state))
			return true;
	}
	return false;
}

void rift_check_loops(Compiler *compiler)
{
	Trial trial = {.compiler = compiler};
	bool can_go_back = false;
	RIFT_PUSH(compiler->arena, &trial.landmarks, 0);
	for (size_t state = 0; state < compiler->states.count; state++)
		EACH_TRANSITION (at, &compiler->states.items[state])
		{
			const RiftMachineTransition *transition = &compiler->transitions.items[at];
			if (!is_instant(transition))
				continue;
			note_guard(&trial, transition->guard);
			can_go_back |= state == 0 || transition->to <= state;
		}
	trial.taken = RIFT_NEW(compiler->arena, size_t, compiler->states.count);
	trial.met_by = RIFT_NEW(compiler->arena, size_t, compiler->states.count);
	size_t work = compiler->states.count * (compiler->ops.count + compiler->transitions.count + 1);
	size_t trials = can_go_back ? RIFT_MIN(MOST_TRIALS, 1 + MOST_WORK / work) : 0;
	while (trial.seed < trials && !finds_loop(&trial))
		trial.seed++;
}
