/* The tables of format/machine.h, as they are filled and then written. */
#include "base/buffer.h"
#include "behaviour/compiler.h"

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

bool rift_is_within(Compiler *compiler, const RiftMerged *block, size_t count, size_t limit, const char *what)
{
	if (count > limit)
		rift_compiler_report(compiler, RIFT_DIAG_OVER_LIMIT, (Phrase){block, {0}}, "this %.*s has more than %zu %s",
		                     RIFT_STR_ARG(block->key), limit, what);
	return count <= limit;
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
