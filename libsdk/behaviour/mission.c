/* Each block becomes a state with a transition for each way to finish, whose actions start the blocks that follow. */
#include "behaviour/plot.h"

#define NO_CODE ((RiftMachineCode){.result = RIFT_MACHINE_NONE})
#define VARIABLE(index) RIFT_OPERAND(RIFT_SPACE_VARIABLE, index)
#define SPARE(number) (RIFT_MACHINE_TEMPORARIES - 1 - (number))

static uint16_t emit_sum(Compiler *compiler, RiftOpCode code, unsigned temporary, uint16_t a, uint16_t b)
{
	rift_emit_op(compiler, code, temporary, a, b);
	return RIFT_OPERAND(RIFT_SPACE_TEMPORARY, temporary);
}

/* Into a spare temporary, so that it outlasts the next expression. */
static uint16_t emit_field(Compiler *compiler, const RiftMerged *node, Type type, unsigned temporary)
{
	return emit_sum(compiler, RIFT_OP_COPY, temporary, rift_compile_expression(compiler, node, &type).result, 0);
}

static uint16_t point_field(Compiler *compiler, const RiftMerged *node, RiftPointRole role)
{
	return node ? rift_use_point(compiler, whole_value(node), role) : 0;
}

static uint16_t own_variable(Compiler *compiler, const char *name, size_t block)
{
	return rift_counter_variable(compiler, name, rift_state_name(compiler, block).text);
}

static void add_transition(Compiler *compiler, RiftMachineState *state, RiftMachineTransition row)
{
	state->transition_count++;
	RIFT_PUSH(compiler->arena, &compiler->transitions, row);
}

static RiftMachineTransition at_once(void)
{
	return (RiftMachineTransition){RIFT_MACHINE_NONE, 0, NO_CODE, NO_CODE, NO_CODE};
}

/* ---- What a task counts */

/* The variable that it counts the rise of, or RIFT_MACHINE_NONE. */
static uint16_t counter_of(Compiler *compiler, const RiftMerged *task)
{
	if (given(task, "kill") || given(task, "clear"))
		return rift_counter_variable(compiler, RIFT_KILLS,
		                             rift_merged_value(task, given(task, "kill") ? "of" : "clear"));
	return given(task, "dig") ? rift_counter_variable(compiler, RIFT_DUG, (RiftStr){0}) : RIFT_MACHINE_NONE;
}

typedef struct Tally
{
	uint16_t count, goal;
	bool exists;
} Tally;

static const RiftMerged *goal_of(const RiftMerged *task)
{
	return given(task, given(task, "kill") ? "kill" : given(task, "dig") ? "dig" : "goal");
}

/* A sum is worked out once, as a wait is, so that it may be left to chance. A plain number follows a reload. */
static uint16_t goal_operand(Compiler *compiler, const RiftMerged *task, size_t index)
{
	RiftMachineCode code = rift_compile_expression(compiler, goal_of(task), &(Type){TYPE_NUMBER});
	compiler->ops.count -= code.count;
	return RIFT_OPERAND_SPACE(code.result) <= RIFT_SPACE_STAT ? code.result
	                                                          : VARIABLE(own_variable(compiler, "goal", index));
}

static Tally emit_tally(Compiler *compiler, const RiftMerged *task, size_t index)
{
	uint16_t counter = counter_of(compiler, task), zero = rift_constant_operand(compiler, 0);
	if (counter == RIFT_MACHINE_NONE && !(given(task, "count") && given(task, "goal")))
		return (Tally){zero, zero, false};
	uint16_t count = counter == RIFT_MACHINE_NONE ? emit_field(compiler, given(task, "count"), TYPE_NUMBER, SPARE(0))
	                                              : emit_sum(compiler, RIFT_OP_SUBTRACT, SPARE(0), VARIABLE(counter),
	                                                         VARIABLE(own_variable(compiler, "before", index)));
	if (!given(task, "clear"))
		return (Tally){count, goal_operand(compiler, task, index), true};
	uint16_t alive = rift_counter_variable(compiler, RIFT_ALIVE, rift_merged_value(task, "clear"));
	return (Tally){count, emit_sum(compiler, RIFT_OP_ADD, SPARE(1), count, VARIABLE(alive)), true};
}

static RiftMachineCode compile_task_start(Compiler *compiler, const RiftMerged *task, size_t index)
{
	size_t first = compiler->ops.count;
	uint16_t counter = counter_of(compiler, task);
	if (counter != RIFT_MACHINE_NONE)
		rift_emit_op(compiler, RIFT_OP_STORE, own_variable(compiler, "before", index), VARIABLE(counter), 0);
	if (goal_of(task) && RIFT_OPERAND_SPACE(goal_operand(compiler, task, index)) == RIFT_SPACE_VARIABLE)
	{
		uint16_t number = rift_compile_expression(compiler, goal_of(task), &(Type){TYPE_NUMBER}).result;
		if (counter != RIFT_MACHINE_NONE)
			number = emit_sum(compiler, RIFT_OP_FLOOR, SPARE(0), number, 0);
		rift_emit_op(compiler, RIFT_OP_STORE, own_variable(compiler, "goal", index), number, 0);
	}
	return rift_code_since(compiler, first, RIFT_MACHINE_NONE);
}

static RiftMachineCode compile_display(Compiler *compiler, const RiftMerged *task, size_t index)
{
	size_t first = compiler->ops.count;
	const RiftMerged *marker = given(task, "marker") ? given(task, "marker") : given(task, "reach");
	Tally tally = emit_tally(compiler, task, index);
	rift_emit_op(compiler, RIFT_OP_SHOW, point_field(compiler, marker, RIFT_POINT_MENTIONED), tally.count, tally.goal);
	return rift_code_since(compiler, first, RIFT_MACHINE_NONE);
}

static uint16_t emit_both(Compiler *compiler, uint16_t so_far, uint16_t more)
{
	return emit_sum(compiler, RIFT_OP_AND, SPARE(2), so_far == RIFT_MACHINE_NONE ? more : so_far, more);
}

static RiftMachineCode compile_conditions(Compiler *compiler, const RiftMerged *task, size_t index)
{
	size_t first = compiler->ops.count;
	uint16_t all = RIFT_MACHINE_NONE;
	Tally tally = emit_tally(compiler, task, index);
	if (tally.exists)
		all = emit_sum(compiler, RIFT_OP_AT_MOST, SPARE(2), tally.goal, tally.count);
	if (given(task, "reach"))
		all = emit_both(compiler, all,
		                emit_sum(compiler, RIFT_OP_IS_AT, SPARE(0),
		                         point_field(compiler, given(task, "reach"), RIFT_POINT_GOAL), 0));
	if (given(task, "until"))
		all = emit_both(compiler, all,
		                rift_compile_expression(compiler, given(task, "until"), &(Type){TYPE_TRUTH}).result);
	return rift_code_since(compiler, first, all);
}

/* ---- Joins. One with a `count` keeps one tally of arrivals, and any other a tally for each source. */

static size_t tally_count(const Block *block)
{
	return block->kind != BLOCK_JOIN ? 0 : given(block->node, "count") ? 1 : block->sources.count;
}

/* It is named after its source, so that it outlasts an edit. Rules have no names, and go by number. */
static uint16_t arrivals_variable(Compiler *compiler, size_t index, size_t source)
{
	const Block *join = &compiler->plot->blocks.items[index];
	if (given(join->node, "count"))
		return own_variable(compiler, "arrived", index);
	size_t from = join->sources.items[source];
	RiftStr name = from ? rift_format(compiler->arena, "from(%.*s)", RIFT_STR_ARG(rift_state_name(compiler, from).text))
	                    : rift_format(compiler->arena, "from_rule(%zu)", source);
	return own_variable(compiler, name.data, index);
}

static void emit_forgetting(Compiler *compiler, size_t index)
{
	size_t count = tally_count(&compiler->plot->blocks.items[index]);
	for (size_t i = 0; i < count && compiler->ops.count <= RIFT_MACHINE_MAX_ROWS; i++)
		rift_emit_op(compiler, RIFT_OP_STORE, arrivals_variable(compiler, index, i), rift_constant_operand(compiler, 0),
		             0);
}

static RiftMachineCode compile_arrivals(Compiler *compiler, const Block *join, size_t index)
{
	size_t first = compiler->ops.count;
	uint16_t least = rift_constant_operand(compiler, given(join->node, "count") ? (double)rift_join_count(join) : 1);
	uint16_t all = RIFT_MACHINE_NONE;
	for (size_t i = 0; i < tally_count(join); i++)
		all = emit_both(compiler, all,
		                emit_sum(compiler, RIFT_OP_AT_MOST, 0, least, VARIABLE(arrivals_variable(compiler, index, i))));
	return rift_code_since(compiler, first, all);
}

/* ---- Finishing */

static void emit_link(Compiler *compiler, const Link *link)
{
	if (compiler->plot->blocks.items[link->to].kind == BLOCK_JOIN)
	{
		uint16_t arrived = arrivals_variable(compiler, link->to, link->source);
		uint16_t more = emit_sum(compiler, RIFT_OP_ADD, 0, VARIABLE(arrived), rift_constant_operand(compiler, 1));
		rift_emit_op(compiler, RIFT_OP_STORE, arrived, more, 0);
	}
	rift_emit_op(compiler, RIFT_OP_START, (unsigned)link->to, 0, 0);
}

/* Spawns go first, or a `clear` that starts beside one would find nothing alive. */
static void emit_links(Compiler *compiler, const Exit *exit)
{
	EACH_LINK (link, exit)
		if (compiler->plot->blocks.items[link->to].kind == BLOCK_SPAWN)
			emit_link(compiler, link);
	EACH_LINK (link, exit)
		if (compiler->plot->blocks.items[link->to].kind != BLOCK_SPAWN)
			emit_link(compiler, link);
}

static void emit_deeds(Compiler *compiler, const RiftMerged *node)
{
	rift_compile_actions(compiler, node, "do");
	RIFT_EACH_MERGED_NAMED (name, node, "stop")
	{
		size_t stopped = rift_block_find(compiler, whole_value(name));
		rift_emit_op(compiler, RIFT_OP_STOP, (unsigned)stopped, 0, 0);
		emit_forgetting(compiler, stopped);
	}
}

static void emit_spawn(Compiler *compiler, const RiftMerged *node)
{
	const RiftMerged *count = given(node, "count");
	uint16_t number = count ? rift_compile_expression(compiler, count, &(Type){TYPE_NUMBER}).result
	                        : rift_constant_operand(compiler, 1);
	rift_emit_op(compiler, RIFT_OP_SPAWN, rift_name_index(compiler, rift_merged_value(node, "item")), number,
	             point_field(compiler, given(node, "at"), RIFT_POINT_SPAWN));
}

static void emit_with_truth(Compiler *compiler, RiftOpCode code, bool truth)
{
	rift_emit_op(compiler, code, 0, rift_constant_operand(compiler, truth), 0);
}

static RiftMachineCode compile_success(Compiler *compiler, const Block *block, size_t index)
{
	size_t first = compiler->ops.count;
	if (block->kind == BLOCK_SPAWN)
		emit_spawn(compiler, block->node);
	emit_with_truth(compiler, RIFT_OP_FINISH, true);
	emit_forgetting(compiler, index);
	emit_deeds(compiler, block->node);
	if (block->kind == BLOCK_END)
		emit_with_truth(compiler, RIFT_OP_END, is_won(block));
	else
		emit_links(compiler, &block->exits.items[0]);
	return rift_code_since(compiler, first, RIFT_MACHINE_NONE);
}

static RiftMachineCode compile_failure(Compiler *compiler, const Block *block)
{
	size_t first = compiler->ops.count;
	const Exit *exit = &block->exits.items[1];
	emit_with_truth(compiler, RIFT_OP_FINISH, false);
	emit_links(compiler, exit);
	if (block->kind == BLOCK_OBJECTIVE && !exit->links.count && !is_optional(block))
		emit_with_truth(compiler, RIFT_OP_END, false);
	return rift_code_since(compiler, first, RIFT_MACHINE_NONE);
}

/* ---- Blocks */

static RiftMachineTransition compile_task(Compiler *compiler, Block *block, size_t index, RiftMachineState *state)
{
	const RiftMerged *task = block->node;
	RiftMachineTransition row = at_once();
	state->enter = compile_task_start(compiler, task, index);
	state->during = compile_display(compiler, task, index);
	row.event = rift_compile_event(compiler, given(task, "on"));
	row.after = rift_compile_wait(compiler, given(task, "time"));
	row.guard = compile_conditions(compiler, task, index);
	block->waits = row.event != RIFT_MACHINE_NONE || row.after.result != RIFT_MACHINE_NONE ||
	               row.guard.result != RIFT_MACHINE_NONE;
	return row;
}

static void add_failure(Compiler *compiler, const Block *block, RiftMachineState *state, const char *after,
                        const char *when)
{
	RiftMachineTransition row = at_once();
	if (after)
		row.after = rift_compile_wait(compiler, given(block->node, after));
	if (when)
		row.guard = rift_compile_expression(compiler, given(block->node, when), &(Type){TYPE_TRUTH});
	row.action = compile_failure(compiler, block);
	add_transition(compiler, state, row);
}

static void add_failures(Compiler *compiler, const Block *block, RiftMachineState *state)
{
	if (block->kind == BLOCK_CHECK)
		add_failure(compiler, block, state, NULL, NULL);
	if (given(block->node, "fails_when"))
		add_failure(compiler, block, state, NULL, "fails_when");
	if (given(block->node, "limit"))
		add_failure(compiler, block, state, "limit", NULL);
}

static void compile_block(Compiler *compiler, Block *block, size_t index, RiftMachineState *state)
{
	RiftMachineTransition row = at_once();
	if (block->kind == BLOCK_OBJECTIVE || block->kind == BLOCK_WAIT)
		row = compile_task(compiler, block, index, state);
	else if (block->kind == BLOCK_CHECK)
		row.guard = rift_compile_expression(compiler, given(block->node, "when"), &(Type){TYPE_TRUTH});
	else if (block->kind == BLOCK_JOIN)
		row.guard = compile_arrivals(compiler, block, index);
	block->waits |= block->kind == BLOCK_JOIN && rift_join_count(block) > 1;
	row.action = compile_success(compiler, block, index);
	add_transition(compiler, state, row);
	add_failures(compiler, block, state);
}

static RiftMachineTransition compile_rule(Compiler *compiler, const Exit *rule)
{
	RiftMachineTransition row = at_once();
	row.event = rift_compile_event(compiler, given(rule->node, "on"));
	row.after = rift_compile_wait(compiler, given(rule->node, "every"));
	row.guard = rift_compile_expression(compiler, given(rule->node, "when"), &(Type){TYPE_TRUTH});
	size_t first = compiler->ops.count;
	emit_deeds(compiler, rule->node);
	emit_links(compiler, rule);
	row.action = rift_code_since(compiler, first, RIFT_MACHINE_NONE);
	return row;
}

static void compile_general(Compiler *compiler, const Block *mission, RiftMachineState *state)
{
	size_t first = compiler->ops.count, timer_count = 0;
	emit_links(compiler, &mission->exits.items[0]);
	state->enter = rift_code_since(compiler, first, RIFT_MACHINE_NONE);
	first = compiler->ops.count;
	for (size_t i = 0; i < compiler->variables.count; i++)
		rift_compile_drift(compiler, i);
	state->during = rift_code_since(compiler, first, RIFT_MACHINE_NONE);
	for (size_t i = 1; i < mission->exits.count; i++)
	{
		RiftMachineTransition row = compile_rule(compiler, &mission->exits.items[i]);
		timer_count += row.event == RIFT_MACHINE_NONE || row.after.result != RIFT_MACHINE_NONE;
		add_transition(compiler, state, row);
	}
	rift_is_within(compiler, mission->node, timer_count, RIFT_MACHINE_MAX_TIMERS, "rules that wait for no event");
}

static void compile_states(Compiler *compiler)
{
	for (size_t i = 0; i < compiler->plot->blocks.count; i++)
	{
		RiftMachineState state = {rift_name_index(compiler, i ? rift_state_name(compiler, i).text : (RiftStr){0}),
		                          NO_CODE,
		                          NO_CODE,
		                          NO_CODE,
		                          (uint16_t)compiler->transitions.count,
		                          0};
		if (i == 0)
			compile_general(compiler, &compiler->plot->blocks.items[i], &state);
		else
			compile_block(compiler, &compiler->plot->blocks.items[i], i, &state);
		RIFT_PUSH(compiler->arena, &compiler->states, state);
	}
}

static RiftStr compile_plot(Compiler *compiler)
{
	rift_name_index(compiler, (RiftStr){0});
	if (!rift_list_blocks(compiler))
		return (RiftStr){0};
	rift_link_blocks(compiler);
	bool has_whole_graph = !compiler->has_errors;
	rift_list_points(compiler);
	rift_counter_variable(compiler, RIFT_KILLS, (RiftStr){0});
	rift_counter_variable(compiler, RIFT_DUG, (RiftStr){0});
	rift_compile_variables(compiler);
	compile_states(compiler);
	rift_check_blocks(compiler);
	rift_keep_used_points(compiler);
	rift_describe_blocks(compiler);
	if (rift_fits_tables(compiler) && has_whole_graph)
		rift_check_plot(compiler);
	return compiler->has_errors ? (RiftStr){0} : rift_write_tables(compiler, &compiler->task->arena);
}

RiftStr rift_mission_compile(const RiftMerged *mission, const RiftMissionOptions *options, RiftMissionGraph *graph,
                             RiftTask *task)
{
	RiftArena scratch = {0};
	Plot plot = {.options = options, .graph = graph};
	Compiler compiler = {.arena = &scratch,
	                     .task = task,
	                     .options = &options->behaviour,
	                     .item = mission,
	                     .behaviour = mission,
	                     .plot = &plot};
	*graph = (RiftMissionGraph){.map = rift_merged_value(mission, "map")};
	RiftStr tables = compile_plot(&compiler);
	rift_arena_free(&scratch);
	return tables;
}
