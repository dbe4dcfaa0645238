#include "base/buffer.h"
#include "behaviour/parser.h"

static Phrase name_phrase(const RiftMerged *block)
{
	const RiftMerged *name = rift_merged_child(block, "name");
	return name ? whole_value(name) : (Phrase){block, {0}};
}

static void check_variable_name(Compiler *compiler, Phrase name)
{
	RiftSense sense;
	Parser parser = rift_parser_start(compiler, name.node);
	bool is_word = parser.kind == TOKEN_WORD && parser.token.size == name.text.size &&
	               rift_str_find(name.text, RIFT_STR(".")) == SIZE_MAX;
	if (!is_word)
		rift_parser_fail(&parser, name.text, "a variable's name is one word, such as `shots_left`");
	else if (rift_builtin_find(compiler, name.text, &sense) ||
	         (compiler->plot && (rift_str_is(name.text, RIFT_KILLS) || rift_str_is(name.text, RIFT_DUG))))
		rift_compiler_report(compiler, RIFT_DIAG_BEHAVIOUR_NAME, name,
		                     "`%.*s` is built in: use it as it is, or name the variable otherwise",
		                     RIFT_STR_ARG(name.text));
}

static RiftMachineCode compile_setting(Compiler *compiler, const Variable *variable, const char *field)
{
	const RiftMerged *node = rift_merged_child(variable->node, field);
	if (node && variable->type == TYPE_TRUTH)
		rift_compiler_report(compiler, RIFT_DIAG_BEHAVIOUR_TYPE, (Phrase){node, {0}},
		                     "`%.*s` is true or false, so it can have no `%s`", RIFT_STR_ARG(variable->name), field);
	return rift_compile_expression(compiler, node, &(Type){TYPE_NUMBER});
}

static void compile_variable(Compiler *compiler, const RiftMerged *node)
{
	Phrase name = name_phrase(node);
	if (name.text.data)
		check_variable_name(compiler, name);
	Type type = TYPE_UNKNOWN;
	RiftMachineCode start = rift_compile_expression(compiler, rift_merged_child(node, "start"), &type);
	if (start.result == RIFT_MACHINE_NONE)
	{
		start.result = rift_constant_operand(compiler, 0);
		type = TYPE_NUMBER;
	}
	RiftMachineVariable row = {.name = rift_name_index(compiler, name.text), .start = start};
	RIFT_PUSH(compiler->arena, &compiler->variable_rows, row);
	RIFT_PUSH(compiler->arena, &compiler->variables, (Variable){name.text, node, type});
}

void rift_compile_variables(Compiler *compiler)
{
	RIFT_EACH_MERGED_NAMED (node, compiler->behaviour, "Variable")
		if (compiler->variables.count <= RIFT_MACHINE_MAX_VARIABLES)
			compile_variable(compiler, node);
	for (size_t i = 0; i < compiler->variables.count; i++)
	{
		const Variable *variable = &compiler->variables.items[i];
		compiler->variable_rows.items[i].min = compile_setting(compiler, variable, "min");
		compiler->variable_rows.items[i].max = compile_setting(compiler, variable, "max");
		/* Only for its faults: its code is part of the behaviour's `during`. */
		size_t op_count = compiler->ops.count;
		compile_setting(compiler, variable, "per_second");
		compiler->ops.count = op_count;
	}
}

static void list_states(Compiler *compiler)
{
	RIFT_PUSH(compiler->arena, &compiler->state_nodes, compiler->behaviour);
	RIFT_EACH_MERGED_NAMED (node, compiler->behaviour, "State")
	{
		rift_table_add(compiler->arena, &compiler->state_indices, name_phrase(node).text, compiler->state_nodes.count);
		RIFT_PUSH(compiler->arena, &compiler->state_nodes, node);
	}
}

static uint16_t compile_destination(Compiler *compiler, const RiftMerged *node)
{
	Phrase name = node ? whole_value(node) : (Phrase){0};
	size_t index = name.text.size ? rift_table_get(&compiler->state_indices, name.text) : 0;
	if (index != RIFT_NONE)
		return (uint16_t)index;
	RiftDiagnostic *diagnostic = rift_compiler_report(compiler, RIFT_DIAG_BEHAVIOUR_NAME, name,
	                                                  "there is no state `%.*s`", RIFT_STR_ARG(name.text));
	rift_suggest_state(compiler, diagnostic, name.text);
	return 0;
}

uint16_t rift_compile_event(Compiler *compiler, const RiftMerged *node)
{
	if (!node || whole_value(node).text.size == 0)
		return RIFT_MACHINE_NONE;
	rift_require_event(compiler, whole_value(node));
	return rift_name_index(compiler, whole_value(node).text);
}

RiftMachineCode rift_compile_wait(Compiler *compiler, const RiftMerged *node)
{
	RiftMachineCode wait = rift_compile_expression(compiler, node, &(Type){TYPE_NUMBER});
	bool is_constant = !compiler->has_errors && RIFT_OPERAND_SPACE(wait.result) == RIFT_SPACE_CONSTANT;
	if (is_constant && compiler->constants.items[wait.result] == 0)
		wait.result = RIFT_MACHINE_NONE;
	return wait;
}

static RiftMachineCode compile_actions(Compiler *compiler, const RiftMerged *block, const char *field, size_t first)
{
	rift_compile_actions(compiler, block, field);
	return rift_code_since(compiler, first, RIFT_MACHINE_NONE);
}

static RiftMachineTransition compile_transition(Compiler *compiler, const RiftMerged *node)
{
	RiftMachineTransition row;
	row.event = rift_compile_event(compiler, rift_merged_child(node, "on"));
	row.to = compile_destination(compiler, rift_merged_child(node, "to"));
	row.after = rift_compile_wait(compiler, rift_merged_child(node, "after"));
	row.guard = rift_compile_expression(compiler, rift_merged_child(node, "when"), &(Type){TYPE_TRUTH});
	row.action = compile_actions(compiler, node, "do", compiler->ops.count);
	return row;
}

bool rift_is_within(Compiler *compiler, const RiftMerged *block, size_t count, size_t limit, const char *what)
{
	if (count > limit)
		rift_compiler_report(compiler, RIFT_DIAG_OVER_LIMIT, (Phrase){block, {0}}, "this %.*s has more than %zu %s",
		                     RIFT_STR_ARG(block->key), limit, what);
	return count <= limit;
}

static void compile_transitions(Compiler *compiler, const RiftMerged *block, RiftMachineState *state)
{
	size_t timer_count = 0;
	state->first_transition = (uint16_t)compiler->transitions.count;
	RIFT_EACH_MERGED_NAMED (node, block, "Transition")
	{
		RiftMachineTransition row = compile_transition(compiler, node);
		timer_count += row.after.result != RIFT_MACHINE_NONE || (row.event == RIFT_MACHINE_NONE && !row.to);
		state->transition_count++;
		RIFT_PUSH(compiler->arena, &compiler->transitions, row);
		RIFT_PUSH(compiler->arena, &compiler->transition_nodes, node);
	}
	rift_is_within(compiler, block, timer_count, RIFT_MACHINE_MAX_TIMERS, "transitions that count time");
}

static void compile_state(Compiler *compiler, const RiftMerged *block)
{
	bool is_general = block == compiler->behaviour;
	RiftMachineState row = {.name = rift_name_index(compiler, is_general ? (RiftStr){0} : name_phrase(block).text)};
	row.enter = compile_actions(compiler, block, "enter", compiler->ops.count);
	size_t first = compiler->ops.count;
	for (size_t i = 0; is_general && i < compiler->variables.count; i++)
		rift_compile_drift(compiler, i);
	row.during = compile_actions(compiler, block, "during", first);
	row.exit = compile_actions(compiler, block, "exit", compiler->ops.count);
	compile_transitions(compiler, block, &row);
	RIFT_PUSH(compiler->arena, &compiler->states, row);
}

bool rift_fits_tables(Compiler *compiler)
{
	const RiftMerged *block = compiler->behaviour;
	size_t most = RIFT_MAX(compiler->ops.count, RIFT_MAX(compiler->constants.count, compiler->names.count));
	return rift_is_within(compiler, block, compiler->variables.count, RIFT_MACHINE_MAX_VARIABLES, "variables") &&
	       rift_is_within(compiler, block, compiler->stats.count, RIFT_MACHINE_MAX_VARIABLES, "stats that it reads") &&
	       rift_is_within(compiler, block, compiler->transitions.count, RIFT_MACHINE_MAX_ROWS, "transitions") &&
	       rift_is_within(compiler, block, most, RIFT_MACHINE_MAX_ROWS,
	                      "steps, numbers or names in its guards and actions");
}

#define APPEND_TABLE(out, table) rift_append_bytes(out, (table).items, (table).count * sizeof *(table).items)

RiftStr rift_write_tables(const Compiler *compiler, RiftArena *arena)
{
	RiftMachineHeader header = {compiler->plot ? RIFT_MISSION_VERSION : RIFT_MACHINE_VERSION,
	                            (uint16_t)compiler->constants.count,
	                            (uint16_t)compiler->stats.count,
	                            (uint16_t)compiler->variable_rows.count,
	                            (uint16_t)compiler->states.count,
	                            (uint16_t)compiler->transitions.count,
	                            (uint16_t)compiler->ops.count,
	                            (uint16_t)compiler->names.count};
	RiftBuffer out = {.arena = compiler->arena};
	rift_append_bytes(&out, &header, sizeof header);
	APPEND_TABLE(&out, compiler->constants);
	APPEND_TABLE(&out, compiler->stats);
	APPEND_TABLE(&out, compiler->variable_rows);
	APPEND_TABLE(&out, compiler->states);
	APPEND_TABLE(&out, compiler->transitions);
	APPEND_TABLE(&out, compiler->ops);
	for (size_t i = 0; i < compiler->names.count; i++)
	{
		rift_append_str(&out, compiler->names.items[i]);
		rift_append_char(&out, '\0');
	}
	return rift_str_copy(arena, rift_buffer_text(&out));
}

RiftStr rift_compile_machine(Compiler *compiler, RiftArena *arena)
{
	rift_name_index(compiler, (RiftStr){0});
	list_states(compiler);
	if (!rift_is_within(compiler, compiler->behaviour, compiler->state_nodes.count - 1, MAX_STATES, "states"))
		return (RiftStr){0};
	rift_compile_variables(compiler);
	for (size_t i = 0; i < compiler->state_nodes.count; i++)
		compile_state(compiler, compiler->state_nodes.items[i]);
	if (!rift_fits_tables(compiler) || compiler->has_errors)
		return (RiftStr){0};
	rift_check_flow(compiler);
	return compiler->has_errors ? (RiftStr){0} : rift_write_tables(compiler, arena);
}
