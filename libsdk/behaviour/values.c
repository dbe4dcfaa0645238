#include "behaviour/parser.h"

#define AS_BUILTIN(name, text, is_truth, can_be_set) {text, is_truth, can_be_set},
static const Builtin builtins[] = {RIFT_SENSES(AS_BUILTIN)};

/* The player holds the mission. */
static const char *const mission_names[RIFT_SENSE_COUNT] = {
    [RIFT_SENSE_TIME] = "time",
    [RIFT_SENSE_DT] = "dt",
    [RIFT_SENSE_VALUE] = "value",
    [RIFT_SENSE_ENEMY_DISTANCE] = "enemy_distance",
    [RIFT_SENSE_HOLDER_HEALTH] = "player.health",
    [RIFT_SENSE_HOLDER_MAX_HEALTH] = "player.max_health",
};

/* Empty if it cannot be read here. */
static RiftStr builtin_name(const Compiler *compiler, size_t sense)
{
	return rift_str(compiler->plot ? mission_names[sense] : builtins[sense].name);
}

const Builtin *rift_builtin_find(const Compiler *compiler, RiftStr name, RiftSense *sense)
{
	for (*sense = 0; *sense < RIFT_SENSE_COUNT; ++*sense)
		if (name.size && rift_str_equal(name, builtin_name(compiler, *sense)))
			return &builtins[*sense];
	return NULL;
}

size_t rift_variable_find(const Compiler *compiler, RiftStr name)
{
	for (size_t i = 0; i < compiler->variables.count; i++)
		if (rift_str_equal(compiler->variables.items[i].name, name))
			return i;
	return RIFT_NONE;
}

static Value read_field(Parser *parser, RiftStr path)
{
	Compiler *compiler = parser->compiler;
	const RiftField *field = rift_require_field(compiler, phrase_in(parser, path));
	if (!field)
		return (Value){0};
	rift_require(compiler, NEED_COMPONENT, rift_str_slice(path, 0, rift_str_find(path, RIFT_STR("."))),
	             phrase_in(parser, path));
	return (Value){.operand = rift_stat_operand(compiler, path),
	               .type = field->type == RIFT_TYPE_BOOLEAN ? TYPE_TRUTH : TYPE_NUMBER};
}

/* So that `damage` leads to `Projectile.damage`. */
static RiftStr field_called(const Compiler *compiler, RiftStr name)
{
	RIFT_EACH_MERGED (component, compiler->item)
	{
		const RiftBlock *block = rift_blocks_find(&compiler->options->schema->components, component->key);
		if (block && !block->is_repeated && rift_block_field(block, name))
			return rift_format(compiler->arena, "%.*s.%.*s", RIFT_STR_ARG(block->name), RIFT_STR_ARG(name));
	}
	return (RiftStr){0};
}

static void report_unknown(Parser *parser, RiftStr name)
{
	Compiler *compiler = parser->compiler;
	RiftSuggestion suggestion = {.wanted = name, .best = field_called(compiler, name)};
	if (!suggestion.best.size)
	{
		for (size_t i = 0; i < RIFT_COUNT(builtins); i++)
			rift_suggestion_offer(&suggestion, builtin_name(compiler, i));
		for (size_t i = 0; i < compiler->variables.count; i++)
			rift_suggestion_offer(&suggestion, compiler->variables.items[i].name);
		rift_offer_needs(compiler->item, NEED_STAT, &suggestion);
	}
	rift_report_no_such(compiler, "variable or stat", phrase_in(parser, name), suggestion.best,
	                    compiler->plot ? "add a Variable of that name to the mission"
	                                   : "add a Variable of that name to the Behaviour, or a Stat to the item");
}

Value rift_read_name(Parser *parser, RiftStr name)
{
	Compiler *compiler = parser->compiler;
	size_t variable = rift_variable_find(compiler, name);
	if (variable != RIFT_NONE)
		return (Value){.operand = RIFT_OPERAND(RIFT_SPACE_VARIABLE, variable),
		               .type = compiler->variables.items[variable].type};
	RiftSense sense;
	const Builtin *builtin = rift_builtin_find(compiler, name, &sense);
	if (sense == RIFT_SENSE_DT)
		return (Value){.operand = RIFT_OPERAND_DT, .type = TYPE_NUMBER};
	if (builtin)
	{
		Value value = rift_emit_value(parser, parser->temporary_count, RIFT_OP_SENSE, sense, 0);
		value.type = builtin->is_truth ? TYPE_TRUTH : TYPE_NUMBER;
		return value;
	}
	bool is_path = rift_str_has(name, ".");
	if (is_path && !compiler->plot && !rift_str_starts_with(name, RIFT_STR("other.")) &&
	    !rift_str_starts_with(name, RIFT_STR("holder.")))
		return read_field(parser, name);
	if (!is_path && rift_try_need(compiler, NEED_STAT, name))
		return (Value){.operand = rift_stat_operand(compiler, name), .type = TYPE_NUMBER};
	report_unknown(parser, name);
	return (Value){0};
}
