#include "behaviour/plot.h"
#include "schema/namespace.h"

#include <math.h>

typedef enum Subject
{
	SUBJECT_NONE,
	SUBJECT_SOUND,
	SUBJECT_ANIMATION,
	SUBJECT_ITEM,
	SUBJECT_EVENT,
	SUBJECT_DAMAGE_TYPE
} Subject;

/* Written as: name [subject] [number[, number]] [at POINT]. */
typedef struct Action
{
	const char *name;
	RiftOpCode code;
	Subject subject;
	unsigned number_count;
	bool takes_point;
	/* For a number that is left out. NAN if it cannot be. */
	double otherwise;
	const char *component;
} Action;

static const Action actions[] = {
    {"fire", RIFT_OP_FIRE, .number_count = 2, .otherwise = 1},
    {"reload", RIFT_OP_RELOAD, .number_count = 1, .otherwise = 1e15, .component = "Magazine"},
    {"kick", RIFT_OP_KICK, .number_count = 1, .otherwise = NAN},
    {"strike", RIFT_OP_STRIKE, SUBJECT_DAMAGE_TYPE, .number_count = 1, .otherwise = NAN},
    {"explode", RIFT_OP_EXPLODE, .component = "Explosion"},
    {"reach", RIFT_OP_REACH, .number_count = 1, .otherwise = NAN},
    {"aim", RIFT_OP_AIM, .number_count = 0},
    {"throw", RIFT_OP_THROW, .number_count = 1, .otherwise = 1},
    {"bounce", RIFT_OP_BOUNCE, .number_count = 1, .otherwise = 0.5},
    {"return", RIFT_OP_RETURN, .number_count = 1, .otherwise = 1},
    {"stick", RIFT_OP_STICK, .number_count = 0},
    {"drop", RIFT_OP_DROP, .number_count = 0},
    {"remove", RIFT_OP_REMOVE, .number_count = 0},
    {"sound", RIFT_OP_SOUND, SUBJECT_SOUND, .takes_point = true},
    {"animation", RIFT_OP_ANIMATION, SUBJECT_ANIMATION, .number_count = 1},
    {"stop_animation", RIFT_OP_STOP_ANIMATION, .number_count = 0},
    {"spawn", RIFT_OP_SPAWN, SUBJECT_ITEM, .number_count = 1, .otherwise = 1, .takes_point = true},
    {"noise", RIFT_OP_NOISE, .number_count = 1, .otherwise = NAN},
    {"send", RIFT_OP_SEND, SUBJECT_EVENT, .number_count = 1},
    {"tell", RIFT_OP_TELL, SUBJECT_EVENT, .number_count = 1},
};

const char *rift_builtin_action(size_t index)
{
	return index < RIFT_COUNT(actions) ? actions[index].name : NULL;
}

static const char *const subject_words[] = {
    [SUBJECT_SOUND] = "the name of a Sound", [SUBJECT_ANIMATION] = "the name of an Animation",
    [SUBJECT_ITEM] = "an item's id",         [SUBJECT_EVENT] = "an event",
    [SUBJECT_DAMAGE_TYPE] = "a damage type",
};

typedef struct Assignment
{
	const char *sign;
	RiftOpCode code;
} Assignment;

static const Assignment assignments[] = {
    {"=", RIFT_OP_COPY},      {"+=", RIFT_OP_ADD},    {"-=", RIFT_OP_SUBTRACT},
    {"*=", RIFT_OP_MULTIPLY}, {"/=", RIFT_OP_DIVIDE},
};

RiftStr rift_parse_full_id(Parser *parser, RiftStr written)
{
	const RiftBehaviourOptions *options = parser->compiler->options;
	RiftStr owner = rift_origin_owner(parser->node->origin);
	RiftStr id = rift_id_qualify(parser->compiler->arena, owner.size ? owner : options->own_namespace, written);
	if (!options->is_defined || options->is_defined(options->context, id))
		return id;
	RiftDiagnostic *diagnostic =
	    rift_compiler_report(parser->compiler, RIFT_DIAG_BEHAVIOUR_NAME, phrase_in(parser, written),
	                         "there is no item `%.*s`", RIFT_STR_ARG(id));
	rift_suggest(parser->compiler->task, diagnostic, options->nearest_id(options->context, id));
	return id;
}

static uint16_t parse_subject(Parser *parser, Subject subject)
{
	Compiler *compiler = parser->compiler;
	RiftStr name = subject == SUBJECT_NONE ? (RiftStr){0} : rift_parser_take_name(parser, subject_words[subject]);
	if (!name.size)
		return 0;
	if (subject == SUBJECT_SOUND || subject == SUBJECT_ANIMATION)
		rift_require(compiler, subject == SUBJECT_SOUND ? NEED_SOUND : NEED_ANIMATION, name, phrase_in(parser, name));
	else if (subject == SUBJECT_EVENT)
		rift_require_event(compiler, phrase_in(parser, name));
	return rift_name_index(compiler, subject == SUBJECT_ITEM ? rift_parse_full_id(parser, name) : name);
}

static bool is_at_end_of_action(const Parser *parser)
{
	return parser->kind == TOKEN_END || rift_str_is(parser->token, ";") || rift_str_is(parser->token, "at");
}

static uint16_t parse_number(Parser *parser, bool is_given, double otherwise)
{
	if (is_given || isnan(otherwise))
		return rift_parse_value(parser, TYPE_NUMBER).operand;
	return rift_constant_operand(parser->compiler, otherwise);
}

static uint16_t parse_point(Parser *parser, RiftPointRole role)
{
	RiftStr point =
	    rift_parser_accept(parser, "at") ? rift_parser_take_name(parser, "the name of a Point") : (RiftStr){0};
	if (point.size && parser->compiler->plot)
		return rift_use_point(parser->compiler, phrase_in(parser, point), role);
	if (point.size)
		rift_require(parser->compiler, NEED_POINT, point, phrase_in(parser, point));
	return rift_name_index(parser->compiler, point);
}

static void parse_builtin_action(Parser *parser, const Action *action, RiftStr written)
{
	if (!rift_op_suits((uint16_t)action->code, parser->compiler->plot != NULL))
		rift_parser_fail(parser, written, "only an item can `%s`, and this is a mission", action->name);
	else if (action->component)
		rift_require(parser->compiler, NEED_COMPONENT, rift_str(action->component), phrase_in(parser, written));
	uint16_t subject = parse_subject(parser, action->subject), a = 0, b = 0;
	if (action->number_count > 0)
		a = parse_number(parser, !is_at_end_of_action(parser), action->otherwise);
	if (action->number_count > 1)
		b = parse_number(parser, rift_parser_accept(parser, ","), action->otherwise);
	if (action->takes_point)
		b = parse_point(parser, action->code == RIFT_OP_SPAWN ? RIFT_POINT_SPAWN : RIFT_POINT_MENTIONED);
	rift_emit_op(parser->compiler, action->code, subject, a, b);
}

static double default_number(const RiftField *field)
{
	const RiftValue *value = &field->defaults.items[0];
	if (field->type == RIFT_TYPE_NUMBER)
		return value->number;
	return field->type == RIFT_TYPE_DURATION ? (double)value->integer / 1e6 : (double)value->integer;
}

/* The numbers of a game's action go into the first temporaries, in order. */
static void parse_number_parameter(Parser *parser, const RiftField *field, bool is_given)
{
	unsigned place = parser->temporary_count;
	Type type = field->type == RIFT_TYPE_BOOLEAN ? TYPE_TRUTH : TYPE_NUMBER;
	uint16_t operand = is_given
	                       ? rift_parse_value(parser, type).operand
	                       : rift_constant_operand(parser->compiler, field->defaults.count ? default_number(field) : 0);
	rift_emit_value(parser, place, RIFT_OP_COPY, operand, 0);
}

static RiftStr parse_word_parameter(Parser *parser, const RiftField *field, bool is_given)
{
	if (!is_given)
		return field->defaults.count ? field->defaults.items[0].text : (RiftStr){0};
	RiftStr word = rift_parser_take_name(parser, rift_str_copy(parser->compiler->arena, field->name).data);
	if (!word.size || field->type != RIFT_TYPE_ENUM)
		return word.size && field->type == RIFT_TYPE_REFERENCE && field->name_kind->is_namespaced
		           ? rift_parse_full_id(parser, word)
		           : word;
	RiftSuggestion suggestion = {.wanted = word};
	for (size_t i = 0; i < field->enumeration->words.count; i++)
		rift_suggestion_offer(&suggestion, field->enumeration->words.items[i]);
	if (rift_str_equal_nocase(suggestion.best, word))
		return suggestion.best;
	RiftDiagnostic *diagnostic =
	    rift_compiler_report(parser->compiler, RIFT_DIAG_BEHAVIOUR_NAME, phrase_in(parser, word),
	                         "`%.*s` cannot be `%.*s`", RIFT_STR_ARG(field->name), RIFT_STR_ARG(word));
	rift_suggest(parser->compiler->task, diagnostic, suggestion.best);
	return word;
}

static void parse_game_action(Parser *parser, const RiftBlock *action, RiftStr written)
{
	RiftStr word = {0};
	size_t word_count = 0;
	for (size_t i = 0; i < action->fields.count; i++)
	{
		const RiftField *field = &action->fields.items[i];
		if (i > 0)
			rift_parser_accept(parser, ",");
		bool is_given = field->is_required || !is_at_end_of_action(parser);
		if (rift_is_number_field(field))
			parse_number_parameter(parser, field, is_given);
		else if (word_count++ == 0)
			word = parse_word_parameter(parser, field, is_given);
	}
	if (word_count > 1 || parser->temporary_count > RIFT_MACHINE_MAX_PARAMETERS)
		rift_compiler_report(parser->compiler, RIFT_DIAG_OVER_LIMIT, phrase_in(parser, written),
		                     "the schema gives `%.*s` more than the one word and %d numbers that an action can take",
		                     RIFT_STR_ARG(written), RIFT_MACHINE_MAX_PARAMETERS);
	uint16_t name = rift_name_index(parser->compiler, action->name);
	rift_emit_op(parser->compiler, RIFT_OP_GAME_ACTION, name, parser->temporary_count,
	             rift_name_index(parser->compiler, word));
}

static void report_unknown_action(Parser *parser, RiftStr name)
{
	const RiftBlockList *declared = &parser->compiler->options->schema->actions;
	RiftSuggestion suggestion = {.wanted = name};
	for (size_t i = 0; i < RIFT_COUNT(actions); i++)
		rift_suggestion_offer(&suggestion, rift_str(actions[i].name));
	for (size_t i = 0; i < declared->count; i++)
		rift_suggestion_offer(&suggestion, declared->items[i]->name);
	rift_report_no_such(parser->compiler, "action", phrase_in(parser, name), suggestion.best, NULL);
	rift_parser_give_up(parser);
}

/* Works a limit out beside the value, which is in the temporaries of `parser`. */
static Value limited(Parser *parser, Value value, const RiftMerged *limit, RiftOpCode code)
{
	if (!limit || rift_str_trim(limit->value).size == 0)
		return value;
	Parser inner = rift_parser_start(parser->compiler, limit);
	inner.temporary_count = parser->temporary_count;
	Value bound = rift_parse_value(&inner, TYPE_NUMBER);
	return rift_emit_value(parser, 0, code, value.operand, bound.operand);
}

static void store(Parser *parser, size_t index, Value value)
{
	const RiftMerged *variable = parser->compiler->variables.items[index].node;
	value = limited(parser, value, rift_merged_child(variable, "max"), RIFT_OP_MIN);
	value = limited(parser, value, rift_merged_child(variable, "min"), RIFT_OP_MAX);
	rift_emit_op(parser->compiler, RIFT_OP_STORE, (unsigned)index, value.operand, 0);
}

static void parse_assignment(Parser *parser, RiftStr name, RiftOpCode code)
{
	Compiler *compiler = parser->compiler;
	size_t op_count = compiler->ops.count, variable = rift_variable_find(compiler, name);
	Value old = rift_read_name(parser, name);
	if (code == RIFT_OP_COPY)
		compiler->ops.count = op_count;
	else if (old.type == TYPE_TRUTH)
		rift_compiler_report(compiler, RIFT_DIAG_BEHAVIOUR_TYPE, phrase_in(parser, name),
		                     "`%.*s` is true or false, so it can only be set with `=`", RIFT_STR_ARG(name));
	Value value = rift_parse_value(parser, code == RIFT_OP_COPY ? old.type : TYPE_NUMBER);
	if (code != RIFT_OP_COPY)
		value = rift_emit_value(parser, 0, code, old.operand, value.operand);
	RiftSense sense;
	const Builtin *builtin = rift_builtin_find(compiler, name, &sense);
	if (variable != RIFT_NONE)
		store(parser, variable, value);
	else if (builtin && builtin->can_be_set)
		rift_emit_op(compiler, RIFT_OP_SET, sense, value.operand, 0);
	else if (old.type != TYPE_UNKNOWN)
		rift_compiler_report(compiler, RIFT_DIAG_BEHAVIOUR_TYPE, phrase_in(parser, name),
		                     "`%.*s` can be read but not set: keep what changes in a Variable", RIFT_STR_ARG(name));
}

static void parse_action(Parser *parser)
{
	RiftStr name = parser->token;
	if (parser->kind != TOKEN_WORD)
	{
		rift_parser_expected(parser, "an action");
		return;
	}
	rift_parser_advance(parser);
	parser->temporary_count = 0;
	const Assignment *assignment = assignments;
	while (assignment < assignments + RIFT_COUNT(assignments) && !rift_parser_accept(parser, assignment->sign))
		assignment++;
	const Action *action = actions;
	while (action < actions + RIFT_COUNT(actions) && !rift_str_is(name, action->name))
		action++;
	const RiftBlock *declared = rift_blocks_find(&parser->compiler->options->schema->actions, name);
	if (assignment < assignments + RIFT_COUNT(assignments))
		parse_assignment(parser, name, assignment->code);
	else if (action < actions + RIFT_COUNT(actions))
		parse_builtin_action(parser, action, name);
	else if (declared)
		parse_game_action(parser, declared, name);
	else
		report_unknown_action(parser, name);
}

void rift_compile_actions(Compiler *compiler, const RiftMerged *block, const char *field)
{
	RIFT_EACH_MERGED_NAMED (node, block, field)
	{
		Parser parser = rift_parser_start(compiler, node);
		while (parser.kind != TOKEN_END && compiler->ops.count <= RIFT_MACHINE_MAX_ROWS)
		{
			parse_action(&parser);
			if (!rift_parser_accept(&parser, ";"))
				rift_expect_end(&parser);
		}
	}
}

void rift_compile_drift(Compiler *compiler, size_t variable)
{
	const RiftMerged *node = rift_merged_child(compiler->variables.items[variable].node, "per_second");
	if (!node || rift_str_trim(node->value).size == 0)
		return;
	Parser parser = rift_parser_start(compiler, node);
	Value rate = rift_parse_value(&parser, TYPE_NUMBER);
	rift_expect_end(&parser);
	Value share = rift_emit_value(&parser, 0, RIFT_OP_MULTIPLY, rate.operand, RIFT_OPERAND_DT);
	store(&parser, variable,
	      rift_emit_value(&parser, 0, RIFT_OP_ADD, RIFT_OPERAND(RIFT_SPACE_VARIABLE, variable), share.operand));
}
