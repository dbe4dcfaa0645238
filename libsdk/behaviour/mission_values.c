/* What only a mission's guards can ask: where the player is, how its blocks stand, and what has been killed. */
#include "behaviour/plot.h"
#include "riftmod/mission.h"

typedef enum Argument
{
	ARGUMENT_POINT,
	ARGUMENT_BLOCK,
	ARGUMENT_ITEM
} Argument;

typedef struct Question
{
	const char *name;
	Argument argument;
	/* An op for a point, and a status for a block. */
	unsigned asks;
} Question;

static const Question questions[] = {
    {"at", ARGUMENT_POINT, RIFT_OP_IS_AT},
    {"distance", ARGUMENT_POINT, RIFT_OP_DISTANCE},
    {"running", ARGUMENT_BLOCK, RIFT_BLOCK_RUNNING},
    {"done", ARGUMENT_BLOCK, RIFT_BLOCK_DONE},
    {"failed", ARGUMENT_BLOCK, RIFT_BLOCK_FAILED},
    {RIFT_KILLS, ARGUMENT_ITEM, 0},
    {RIFT_ALIVE, ARGUMENT_ITEM, 0},
};

static const char *const argument_words[] = {[ARGUMENT_POINT] = "the name of a point",
                                             [ARGUMENT_BLOCK] = "the name of a block",
                                             [ARGUMENT_ITEM] = "an item's id"};

uint16_t rift_counter_variable(Compiler *compiler, const char *name, RiftStr of)
{
	RiftStr full = of.size ? rift_format(compiler->arena, "%s(%.*s)", name, RIFT_STR_ARG(of)) : rift_str(name);
	size_t index = rift_variable_find(compiler, full);
	if (index != RIFT_NONE || compiler->variables.count > RIFT_MACHINE_MAX_VARIABLES)
		return (uint16_t)(index == RIFT_NONE ? 0 : index);
	RiftMachineCode none = {.result = RIFT_MACHINE_NONE}, zero = {.result = rift_constant_operand(compiler, 0)};
	RiftMachineVariable row = {rift_name_index(compiler, full), zero, none, none};
	RIFT_PUSH(compiler->arena, &compiler->variable_rows, row);
	RIFT_PUSH(compiler->arena, &compiler->variables, (Variable){full, NULL, TYPE_NUMBER});
	return (uint16_t)(compiler->variables.count - 1);
}

static const Question *find_question(RiftStr name)
{
	for (size_t i = 0; i < RIFT_COUNT(questions); i++)
		if (rift_str_is(name, questions[i].name))
			return &questions[i];
	return NULL;
}

bool rift_is_mission_function(RiftStr name, RiftSuggestion *suggestion)
{
	for (size_t i = 0; i < RIFT_COUNT(questions); i++)
		rift_suggestion_offer(suggestion, rift_str(questions[i].name));
	return find_question(name) != NULL;
}

static Value ask_of_point(Parser *parser, RiftOpCode code, RiftStr name)
{
	uint16_t point = rift_use_point(parser->compiler, phrase_in(parser, name), RIFT_POINT_MENTIONED);
	Value value = rift_emit_value(parser, parser->temporary_count, code, point, 0);
	value.type = code == RIFT_OP_IS_AT ? TYPE_TRUTH : TYPE_NUMBER;
	return value;
}

static Value ask_of_block(Parser *parser, unsigned status, RiftStr name)
{
	unsigned base = parser->temporary_count,
	         block = (unsigned)rift_block_find(parser->compiler, phrase_in(parser, name));
	Value value = rift_emit_value(parser, base, RIFT_OP_STATUS, block, 0);
	value =
	    rift_emit_value(parser, base, RIFT_OP_EQUAL, value.operand, rift_constant_operand(parser->compiler, status));
	value.type = TYPE_TRUTH;
	return value;
}

Value rift_parse_mission_argument(Parser *parser, RiftStr function)
{
	const Question *question = find_question(function);
	RiftStr name = rift_parser_take_name(parser, argument_words[question->argument]);
	if (!name.size)
		return (Value){0};
	if (question->argument == ARGUMENT_POINT)
		return ask_of_point(parser, (RiftOpCode)question->asks, name);
	if (question->argument == ARGUMENT_BLOCK)
		return ask_of_block(parser, question->asks, name);
	uint16_t counter = rift_counter_variable(parser->compiler, question->name, rift_parse_full_id(parser, name));
	return (Value){.operand = RIFT_OPERAND(RIFT_SPACE_VARIABLE, counter), .type = TYPE_NUMBER};
}
