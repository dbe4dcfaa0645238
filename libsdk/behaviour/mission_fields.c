/* Blocks that say too little, or things that do not go together. */
#include "behaviour/plot.h"

#include <math.h>

static void check_counting(Compiler *compiler, const RiftMerged *task)
{
	static const char *const counts[] = {"kill", "clear", "dig", "count"};
	static const char *const needs[][2] = {{"of", "kill"}, {"count", "goal"}, {"goal", "count"}};
	const char *first = NULL;
	for (size_t i = 0; i < RIFT_COUNT(counts); i++)
		if (given(task, counts[i]) && first)
			rift_help(compiler->task,
			          rift_compiler_report(compiler, RIFT_DIAG_BAD_MISSION, (Phrase){given(task, counts[i]), {0}},
			                               "a block counts one thing, and this one already has `%s`", first),
			          "make two blocks, and link both to a Join");
		else if (given(task, counts[i]))
			first = counts[i];
	for (size_t i = 0; i < RIFT_COUNT(needs); i++)
		if (given(task, needs[i][0]) && !given(task, needs[i][1]))
			rift_compiler_report(compiler, RIFT_DIAG_BAD_MISSION, (Phrase){given(task, needs[i][0]), {0}},
			                     "`%s` needs `%s` beside it", needs[i][0], needs[i][1]);
}

static void check_conditions(Compiler *compiler, const RiftMerged *task, size_t index)
{
	static const char *const conditions[] = {"time", "reach", "kill", "clear", "dig", "count", "goal", "until", "on"};
	for (size_t i = 0; i < RIFT_COUNT(conditions); i++)
		if (given(task, conditions[i]))
			return;
	RiftDiagnostic *diagnostic = rift_compiler_report(compiler, RIFT_DIAG_BAD_MISSION, rift_state_name(compiler, index),
	                                                  "this %.*s has nothing to wait for", RIFT_STR_ARG(task->key));
	rift_help(compiler->task, diagnostic, "give it `time`, `reach`, `kill`, `clear`, `dig`, `count`, `until` or `on`");
}

static bool spawns(const Compiler *compiler, RiftStr item)
{
	size_t name = rift_table_get(&compiler->name_indices, item);
	for (size_t i = 0; i < compiler->ops.count; i++)
		if (compiler->ops.items[i].code == RIFT_OP_SPAWN && compiler->ops.items[i].subject == name)
			return true;
	return false;
}

static void check_clear(Compiler *compiler, const RiftMerged *item)
{
	const RiftBehaviourOptions *options = compiler->options;
	if (!item || spawns(compiler, item->value) ||
	    (options->is_defined && !options->is_defined(options->context, item->value)))
		return;
	RiftDiagnostic *diagnostic =
	    rift_compiler_report(compiler, RIFT_DIAG_BAD_MISSION, whole_value(item),
	                         "the mission spawns no `%.*s`, so there is none to clear", RIFT_STR_ARG(item->value));
	rift_help(compiler->task, diagnostic, "for those that the game makes by itself, use `kill` and `of`");
}

static void check_failure(Compiler *compiler, const Block *task)
{
	if (given(task->node, "failed") && !can_fail(task))
		rift_compiler_report(compiler, RIFT_DIAG_BAD_MISSION, (Phrase){given(task->node, "failed"), {0}},
		                     "the objective cannot fail, since it has no `limit` or `fails_when`");
}

/* NaN for what is not known before the game. */
static double constant_of(const Compiler *compiler, uint16_t operand)
{
	return RIFT_OPERAND_SPACE(operand) == RIFT_SPACE_CONSTANT ? compiler->constants.items[operand] : NAN;
}

/* Of the code that was compiled last. A minus sign compiles to a subtraction. */
static double plain_number(const Compiler *compiler, RiftMachineCode code)
{
	const RiftMachineOp *op = code.count == 1 ? &compiler->ops.items[compiler->ops.count - 1] : NULL;
	return op && op->code == RIFT_OP_SUBTRACT ? constant_of(compiler, op->a) - constant_of(compiler, op->b)
	                                          : constant_of(compiler, code.result);
}

static void check_amount(Compiler *compiler, const RiftMerged *field, bool may_be_zero)
{
	if (!field || compiler->has_errors)
		return;
	RiftMachineCode code = rift_compile_expression(compiler, field, &(Type){TYPE_NUMBER});
	double amount = plain_number(compiler, code);
	compiler->ops.count -= code.count;
	if (amount < 0 || (amount == 0 && !may_be_zero))
		rift_compiler_report(compiler, RIFT_DIAG_BAD_MISSION, whole_value(field),
		                     may_be_zero ? "`%.*s` cannot be below 0" : "`%.*s` must be above 0, or else left out",
		                     RIFT_STR_ARG(field->key));
}

static void check_amounts(Compiler *compiler, const Block *block)
{
	check_amount(compiler, given(block->node, "time"), true);
	check_amount(compiler, given(block->node, "limit"), false);
	check_amount(compiler, given(block->node, "kill"), false);
	check_amount(compiler, given(block->node, "dig"), false);
	if (block->kind == BLOCK_SPAWN)
		check_amount(compiler, given(block->node, "count"), true);
}

/* The schema sees only that they are there. */
static void check_required(Compiler *compiler, const RiftMerged *block)
{
	RIFT_EACH_MERGED (field, block)
		if (field->field->is_required && whole_value(field).text.size == 0)
			rift_compiler_report(compiler, RIFT_DIAG_BAD_MISSION, (Phrase){field, {0}}, "`%.*s` is empty",
			                     RIFT_STR_ARG(field->key));
}

void rift_check_blocks(Compiler *compiler)
{
	for (size_t i = 1; i < compiler->plot->blocks.count; i++)
	{
		const Block *block = &compiler->plot->blocks.items[i];
		check_required(compiler, block->node);
		check_amounts(compiler, block);
		if (block->kind != BLOCK_OBJECTIVE && block->kind != BLOCK_WAIT)
			continue;
		check_conditions(compiler, block->node, i);
		check_counting(compiler, block->node);
		check_clear(compiler, given(block->node, "clear"));
		check_failure(compiler, block);
	}
}
