#include "behaviour/compiler.h"

/* The whole value, if it is not written just as it reads, as with an escape in JSON or XML. */
RiftPlace rift_phrase_place(Phrase phrase)
{
	const RiftMerged *node = phrase.node;
	RiftSpan span = node->value_span;
	if (!phrase.text.data)
		return rift_merged_key_place(node);
	size_t quotes = span.length - node->value.size;
	if (phrase.text.size == node->value.size || (quotes != 0 && quotes != 2))
		return rift_merged_value_place(node);
	span.offset += (uint32_t)(quotes / 2 + (size_t)(phrase.text.data - node->value.data));
	span.length = (uint32_t)phrase.text.size;
	return rift_origin_place(node->origin, span);
}

RiftDiagnostic *rift_compiler_report(Compiler *compiler, RiftDiagCode code, Phrase phrase, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	RiftStr message = rift_format_list(compiler->arena, format, arguments);
	va_end(arguments);
	*(rift_rule(code)->severity == RIFT_ERROR ? &compiler->has_errors : &compiler->has_warnings) = true;
	return rift_report(compiler->task, code, rift_phrase_place(phrase), "%s", message.data);
}

void rift_compiler_suggest(Compiler *compiler, RiftDiagnostic *diagnostic, const RiftSuggestion *suggestion,
                           const char *otherwise)
{
	if (!rift_suggest(compiler->task, diagnostic, suggestion->best) && otherwise)
		rift_help(compiler->task, diagnostic, "%s", otherwise);
}

void rift_suggest_state(Compiler *compiler, RiftDiagnostic *diagnostic, RiftStr wrong)
{
	RiftStrList names = {0};
	for (size_t i = 1; !compiler->near_states.count && i < compiler->state_nodes.count; i++)
		RIFT_PUSH(compiler->arena, &names, rift_state_name(compiler, i).text);
	if (names.count)
		compiler->near_states = rift_near_names(compiler->arena, &names);
	rift_compiler_suggest(compiler, diagnostic,
	                      &(RiftSuggestion){.best = rift_near_find(&compiler->near_states, wrong)}, NULL);
}

uint16_t rift_name_index(Compiler *compiler, RiftStr name)
{
	name = rift_str_slice(name, 0, rift_str_find(name, (RiftStr){"", 1}));
	size_t index = rift_table_add(compiler->arena, &compiler->name_indices, name.data ? name : RIFT_STR(""),
	                              compiler->names.count);
	if (index == compiler->names.count)
		RIFT_PUSH(compiler->arena, &compiler->names, name);
	return (uint16_t)index;
}

/* An index past the limit is cut short here, and the tables are refused once they are complete. */
uint16_t rift_constant_operand(Compiler *compiler, double number)
{
	RiftStr key = {rift_alloc_copy(compiler->arena, &number, 1, sizeof number), sizeof number};
	size_t index = rift_table_add(compiler->arena, &compiler->constant_indices, key, compiler->constants.count);
	if (index == compiler->constants.count)
		RIFT_PUSH(compiler->arena, &compiler->constants, number);
	return RIFT_OPERAND(RIFT_SPACE_CONSTANT, RIFT_OPERAND_INDEX(index));
}

uint16_t rift_stat_operand(Compiler *compiler, RiftStr name)
{
	size_t index = rift_table_add(compiler->arena, &compiler->stat_indices, name, compiler->stats.count);
	uint16_t row = rift_name_index(compiler, name);
	if (index == compiler->stats.count)
		RIFT_PUSH(compiler->arena, &compiler->stats, row);
	return RIFT_OPERAND(RIFT_SPACE_STAT, RIFT_OPERAND_INDEX(index));
}

void rift_emit_op(Compiler *compiler, RiftOpCode code, unsigned subject, unsigned a, unsigned b)
{
	RIFT_PUSH(compiler->arena, &compiler->ops,
	          (RiftMachineOp){(uint16_t)code, (uint16_t)subject, (uint16_t)a, (uint16_t)b});
}

RiftMachineCode rift_code_since(const Compiler *compiler, size_t first, uint16_t result)
{
	return (RiftMachineCode){(uint16_t)first, (uint16_t)(compiler->ops.count - first), result};
}
