#include "behaviour/plot.h"

#define MAX_DEPTH 32

enum
{
	STRENGTH_OR = 1,
	STRENGTH_AND,
	STRENGTH_NOT,
	STRENGTH_COMPARE,
	STRENGTH_SUM,
	STRENGTH_PRODUCT,
	STRENGTH_SIGN
};

typedef struct Operator
{
	const char *text;
	int strength;
	RiftOpCode code;
	bool swaps;
	/* Unknown takes either type, if both sides agree. */
	Type takes, gives;
} Operator;

static const Operator operators[] = {
    {"or", STRENGTH_OR, RIFT_OP_OR, false, TYPE_TRUTH, TYPE_TRUTH},
    {"and", STRENGTH_AND, RIFT_OP_AND, false, TYPE_TRUTH, TYPE_TRUTH},
    {"<", STRENGTH_COMPARE, RIFT_OP_LESS, false, TYPE_NUMBER, TYPE_TRUTH},
    {">", STRENGTH_COMPARE, RIFT_OP_LESS, true, TYPE_NUMBER, TYPE_TRUTH},
    {"<=", STRENGTH_COMPARE, RIFT_OP_AT_MOST, false, TYPE_NUMBER, TYPE_TRUTH},
    {">=", STRENGTH_COMPARE, RIFT_OP_AT_MOST, true, TYPE_NUMBER, TYPE_TRUTH},
    {"==", STRENGTH_COMPARE, RIFT_OP_EQUAL, false, TYPE_UNKNOWN, TYPE_TRUTH},
    {"!=", STRENGTH_COMPARE, RIFT_OP_UNEQUAL, false, TYPE_UNKNOWN, TYPE_TRUTH},
    {"+", STRENGTH_SUM, RIFT_OP_ADD, false, TYPE_NUMBER, TYPE_NUMBER},
    {"-", STRENGTH_SUM, RIFT_OP_SUBTRACT, false, TYPE_NUMBER, TYPE_NUMBER},
    {"*", STRENGTH_PRODUCT, RIFT_OP_MULTIPLY, false, TYPE_NUMBER, TYPE_NUMBER},
    {"/", STRENGTH_PRODUCT, RIFT_OP_DIVIDE, false, TYPE_NUMBER, TYPE_NUMBER},
};

/* What other languages write, and what is written here. */
static const char *const foreign_signs[][2] = {{"&&", "and"}, {"||", "or"}, {"!", "not"}, {"=", "=="},
                                               {"&", "and"},  {"=>", ">="}, {"=<", "<="}, {"<>", "!="}};

typedef struct Function
{
	const char *name;
	RiftOpCode code;
	unsigned argument_count;
} Function;

static const Function functions[] = {
    {"min", RIFT_OP_MIN, 2}, {"max", RIFT_OP_MAX, 2},           {"floor", RIFT_OP_FLOOR, 1},
    {"abs", RIFT_OP_ABS, 1}, {"random", RIFT_OP_RANDOM, 2},     {"chance", RIFT_OP_LESS, 1},
    {"has", RIFT_OP_HAS, 0}, {"other.is", RIFT_OP_OTHER_IS, 0},
};

static Value parse_above(Parser *parser, int strength);

Value rift_emit_value(Parser *parser, unsigned base, RiftOpCode code, unsigned a, unsigned b)
{
	if (base >= RIFT_MACHINE_TEMPORARIES - (parser->compiler->plot ? SPARE_TEMPORARIES : 0))
		rift_parser_fail(parser, parser->token, "this is nested more than %d deep", MAX_DEPTH);
	rift_emit_op(parser->compiler, code, base, a, b);
	parser->temporary_count = base + 1;
	return (Value){.operand = RIFT_OPERAND(RIFT_SPACE_TEMPORARY, base), .type = TYPE_NUMBER};
}

static void require_type(Parser *parser, Value value, Type wanted)
{
	if (parser->has_failed || wanted == TYPE_UNKNOWN || value.type == TYPE_UNKNOWN || value.type == wanted)
		return;
	const char *fault = wanted == TYPE_TRUTH ? "a number, but true or false" : "true or false, but a number";
	RiftDiagnostic *diagnostic =
	    rift_compiler_report(parser->compiler, RIFT_DIAG_BEHAVIOUR_TYPE, phrase_in(parser, value.text),
	                         "`%.*s` is %s is needed here", RIFT_STR_ARG(value.text), fault);
	if (wanted == TYPE_TRUTH)
		rift_help(parser->compiler->task, diagnostic, "compare it, as in `%.*s > 0`", RIFT_STR_ARG(value.text));
}

static void expect(Parser *parser, const char *sign)
{
	for (size_t i = 0; i < RIFT_COUNT(foreign_signs); i++)
		if (parser->kind == TOKEN_SIGN && rift_str_is(parser->token, foreign_signs[i][0]))
			rift_parser_fail(parser, parser->token, "write `%s` for `%s`", foreign_signs[i][1], foreign_signs[i][0]);
	if (sign && !rift_parser_accept(parser, sign))
		rift_parser_expected(parser, rift_format(parser->compiler->arena, "`%s`", sign).data);
}

void rift_expect_end(Parser *parser)
{
	expect(parser, NULL);
	if (parser->kind != TOKEN_END)
		rift_parser_fail(parser, parser->token, "`%.*s` cannot follow here", RIFT_STR_ARG(parser->token));
}

static Value constant(Parser *parser, double number, Type type)
{
	return (Value){.operand = rift_constant_operand(parser->compiler, number), .type = type};
}

static Value with_type(Value value, Type type)
{
	value.type = type;
	return value;
}

static Value parse_test_of_name(Parser *parser, RiftOpCode code)
{
	RiftStr name =
	    rift_parser_take_name(parser, code == RIFT_OP_HAS ? "the name of a slot" : "a kind, or an item's id");
	if (code == RIFT_OP_HAS && name.size)
		rift_require(parser->compiler, NEED_SLOT, name, phrase_in(parser, name));
	return with_type(rift_emit_value(parser, parser->temporary_count, code, rift_name_index(parser->compiler, name), 0),
	                 TYPE_TRUTH);
}

static Value parse_arguments(Parser *parser, const Function *function)
{
	if (function->argument_count == 0)
		return parse_test_of_name(parser, function->code);
	unsigned base = parser->temporary_count;
	Value first = rift_parse_value(parser, TYPE_NUMBER), second = {0};
	if (function->code == RIFT_OP_LESS)
	{
		uint16_t zero = rift_constant_operand(parser->compiler, 0), one = rift_constant_operand(parser->compiler, 1);
		Value draw = rift_emit_value(parser, parser->temporary_count, RIFT_OP_RANDOM, zero, one);
		return with_type(rift_emit_value(parser, base, RIFT_OP_LESS, draw.operand, first.operand), TYPE_TRUTH);
	}
	if (function->argument_count == 2)
	{
		expect(parser, ",");
		second = rift_parse_value(parser, TYPE_NUMBER);
	}
	return rift_emit_value(parser, base, function->code, first.operand, second.operand);
}

/* NULL if there is none. */
static const Function *find_function(const Parser *parser, RiftStr name, RiftSuggestion *suggestion)
{
	for (const Function *function = functions; function < functions + RIFT_COUNT(functions); function++)
	{
		if (!rift_op_suits((uint16_t)function->code, parser->compiler->plot != NULL))
			continue;
		if (rift_str_is(name, function->name))
			return function;
		rift_suggestion_offer(suggestion, rift_str(function->name));
	}
	return NULL;
}

static Value parse_call(Parser *parser, RiftStr name)
{
	RiftSuggestion suggestion = {.wanted = name};
	const Function *function = find_function(parser, name, &suggestion);
	if (function || (parser->compiler->plot && rift_is_mission_function(name, &suggestion)))
	{
		parser->call_depth++;
		rift_parser_advance(parser);
		Value value = function ? parse_arguments(parser, function) : rift_parse_mission_argument(parser, name);
		parser->call_depth--;
		expect(parser, ")");
		return value;
	}
	rift_report_no_such(parser->compiler, "function", phrase_in(parser, name), suggestion.best, NULL);
	rift_parser_give_up(parser);
	return (Value){0};
}

static Value parse_word(Parser *parser)
{
	RiftStr word = parser->token;
	if (rift_parser_accept(parser, "true"))
		return constant(parser, 1, TYPE_TRUTH);
	if (rift_parser_accept(parser, "false"))
		return constant(parser, 0, TYPE_TRUTH);
	rift_parser_advance(parser);
	return rift_str_is(parser->token, "(") ? parse_call(parser, word) : rift_read_name(parser, word);
}

/* `not x` is `0 == x`, and `-x` is `0 - x`. */
static Value parse_prefixed(Parser *parser, int strength, RiftOpCode code, Type type)
{
	unsigned base = parser->temporary_count;
	Value value = parse_above(parser, strength);
	require_type(parser, value, type);
	return with_type(rift_emit_value(parser, base, code, rift_constant_operand(parser->compiler, 0), value.operand),
	                 type);
}

static const Operator *operator_at(const Parser *parser)
{
	for (size_t i = 0; parser->kind != TOKEN_END && i < RIFT_COUNT(operators); i++)
		if (rift_str_equal_nocase(parser->token, rift_str(operators[i].text)))
			return &operators[i];
	return NULL;
}

static Value parse_operand(Parser *parser)
{
	if (rift_parser_accept(parser, "not"))
		return parse_prefixed(parser, STRENGTH_NOT, RIFT_OP_EQUAL, TYPE_TRUTH);
	if (rift_parser_accept(parser, "-"))
		return parse_prefixed(parser, STRENGTH_SIGN, RIFT_OP_SUBTRACT, TYPE_NUMBER);
	if (parser->kind == TOKEN_WORD && !operator_at(parser))
		return parse_word(parser);
	Value value = {0};
	if (parser->kind == TOKEN_NUMBER)
	{
		value = constant(parser, parser->number, TYPE_NUMBER);
		rift_parser_advance(parser);
	}
	else if (rift_parser_accept(parser, "("))
	{
		value = parse_above(parser, 0);
		expect(parser, ")");
	}
	else
	{
		expect(parser, NULL);
		rift_parser_expected(parser, "a number or a name");
	}
	return value;
}

static Value parse_right_side(Parser *parser, const Operator *sign, Value left, unsigned base)
{
	if (sign->strength == STRENGTH_COMPARE && sign->takes == TYPE_NUMBER && left.type == TYPE_TRUTH &&
	    strpbrk(rift_str_copy(parser->compiler->arena, left.text).data, "<>"))
		rift_parser_fail(parser, parser->token, "comparisons do not chain: join two with `and`");
	rift_parser_advance(parser);
	Value right = parse_above(parser, sign->strength);
	require_type(parser, left, sign->takes);
	require_type(parser, right, sign->takes == TYPE_UNKNOWN ? left.type : sign->takes);
	Value a = sign->swaps ? right : left, b = sign->swaps ? left : right;
	return with_type(rift_emit_value(parser, base, sign->code, a.operand, b.operand), sign->gives);
}

/* As far as the operators bind more tightly than `strength`. */
static Value parse_above(Parser *parser, int strength)
{
	if (parser->depth == MAX_DEPTH)
		rift_parser_fail(parser, parser->token, "this is nested more than %d deep", MAX_DEPTH);
	if (parser->has_failed)
		return (Value){0};
	parser->depth++;
	const char *start = parser->token.data;
	unsigned base = parser->temporary_count;
	Value value = parse_operand(parser);
	while (!parser->has_failed)
	{
		value.text = (RiftStr){start, (size_t)(parser->previous_end - start)};
		const Operator *next = operator_at(parser);
		if (!next || next->strength <= strength)
			break;
		value = parse_right_side(parser, next, value, base);
	}
	parser->depth--;
	return value;
}

Value rift_parse_value(Parser *parser, Type wanted)
{
	Value value = parse_above(parser, 0);
	/* A stray sign, as in `ammo = 0`, is the fault, and the type only follows from it. */
	expect(parser, NULL);
	require_type(parser, value, wanted);
	return value;
}

RiftMachineCode rift_compile_expression(Compiler *compiler, const RiftMerged *node, Type *type)
{
	size_t first = compiler->ops.count;
	if (!node || rift_str_trim(node->value).size == 0)
		return rift_code_since(compiler, first, RIFT_MACHINE_NONE);
	Parser parser = rift_parser_start(compiler, node);
	Value value = rift_parse_value(&parser, *type);
	rift_expect_end(&parser);
	*type = value.type;
	return rift_code_since(compiler, first, value.operand);
}
