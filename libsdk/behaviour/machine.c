#include "behaviour/parser.h"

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
	Phrase name = rift_name_phrase(node);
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
		rift_table_add(compiler->arena, &compiler->state_indices, rift_name_phrase(node).text,
		               compiler->state_nodes.count);
		RIFT_PUSH(compiler->arena, &compiler->state_nodes, node);
	}
}

static uint16_t compile_destination(Compiler *compiler, const RiftMerged *node)
{
	Phrase name = node ? whole_value(node) : (Phrase){0};
	size_t index = name.text.size ? rift_table_get(&compiler->state_indices, name.text) : 0;
	if (index != RIFT_NONE)
		return (uint16_t)index;
	rift_report_no_such(compiler, "state", name, rift_nearest_state(compiler, name.text), NULL);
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
	RiftMachineState row = {.name =
	                            rift_name_index(compiler, is_general ? (RiftStr){0} : rift_name_phrase(block).text)};
	row.enter = compile_actions(compiler, block, "enter", compiler->ops.count);
	size_t first = compiler->ops.count;
	for (size_t i = 0; is_general && i < compiler->variables.count; i++)
		rift_compile_drift(compiler, i);
	row.during = compile_actions(compiler, block, "during", first);
	row.exit = compile_actions(compiler, block, "exit", compiler->ops.count);
	compile_transitions(compiler, block, &row);
	RIFT_PUSH(compiler->arena, &compiler->states, row);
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
