#include "behaviour/compiler.h"

#define AS_TEXT(name, text) text,
static const char *const notices[] = {RIFT_NOTICES(AS_TEXT)};

static const char *const need_blocks[] = {
    [NEED_SOUND] = "Sound", [NEED_ANIMATION] = "Animation", [NEED_POINT] = "Point",
    [NEED_SLOT] = "Slot",   [NEED_STAT] = "Stat",           [NEED_CUE] = "Cue",
};

static bool has_named(const RiftMerged *parent, const char *key, RiftStr name)
{
	RIFT_EACH_MERGED_NAMED (block, parent, key)
		if (rift_str_equal(rift_merged_value(block, "name"), name))
			return true;
	return false;
}

static void offer_named(const RiftMerged *parent, const char *key, RiftSuggestion *suggestion)
{
	RIFT_EACH_MERGED_NAMED (block, parent, key)
		rift_suggestion_offer(suggestion, rift_merged_value(block, "name"));
}

bool rift_item_meets(const RiftMerged *item, Need need)
{
	if (need.kind != NEED_COMPONENT && need.kind != NEED_CUE)
		return has_named(item, need_blocks[need.kind], need.name);
	RIFT_EACH_MERGED (block, item)
		if (need.kind == NEED_CUE ? has_named(block, "Cue", need.name) : rift_str_equal(block->key, need.name))
			return true;
	return false;
}

void rift_offer_needs(const RiftMerged *item, NeedKind kind, RiftSuggestion *suggestion)
{
	if (kind == NEED_CUE)
	{
		RIFT_EACH_MERGED_NAMED (animation, item, "Animation")
			offer_named(animation, "Cue", suggestion);
	}
	else if (kind != NEED_COMPONENT)
		offer_named(item, need_blocks[kind], suggestion);
}

bool rift_try_need(Compiler *compiler, NeedKind kind, RiftStr name)
{
	if (!rift_item_meets(compiler->item, (Need){kind, name}))
		return false;
	RIFT_PUSH(compiler->arena, &compiler->needs, (Need){kind, name});
	return true;
}

void rift_require(Compiler *compiler, NeedKind kind, RiftStr name, Phrase phrase)
{
	if (rift_try_need(compiler, kind, name))
		return;
	if (kind == NEED_COMPONENT)
	{
		rift_compiler_report(compiler, RIFT_DIAG_BEHAVIOUR_NAME, phrase, "`%.*s` needs the item to have a %.*s block",
		                     RIFT_STR_ARG(phrase.text), RIFT_STR_ARG(name));
		return;
	}
	RiftSuggestion suggestion = {.wanted = name};
	rift_offer_needs(compiler->item, kind, &suggestion);
	RiftDiagnostic *diagnostic =
	    rift_compiler_report(compiler, RIFT_DIAG_BEHAVIOUR_NAME, phrase, "the %s has no %s named `%.*s`",
	                         noun_of(compiler), need_blocks[kind], RIFT_STR_ARG(name));
	rift_suggest(compiler->task, diagnostic, suggestion.best);
}

bool rift_is_number_field(const RiftField *field)
{
	return !field->is_list && (field->type == RIFT_TYPE_INTEGER || field->type == RIFT_TYPE_NUMBER ||
	                           field->type == RIFT_TYPE_DURATION || field->type == RIFT_TYPE_BOOLEAN);
}

static const RiftBlock *require_component(Compiler *compiler, Phrase name)
{
	const RiftBlockList *components = &compiler->options->schema->components;
	const RiftBlock *block = rift_blocks_find(components, name.text);
	if (block && !block->is_repeated)
		return block;
	RiftSuggestion suggestion = {.wanted = name.text};
	for (size_t i = 0; !block && i < components->count; i++)
		rift_suggestion_offer(&suggestion, components->items[i]->name);
	if (block)
		rift_compiler_report(compiler, RIFT_DIAG_BEHAVIOUR_NAME, name, "an item may have several of `%.*s`",
		                     RIFT_STR_ARG(name.text));
	else
		rift_report_no_such(compiler, "component", name, suggestion.best, NULL);
	return NULL;
}

static const RiftField *require_member(Compiler *compiler, const RiftBlock *block, Phrase name)
{
	const RiftField *field = rift_block_field(block, name.text);
	if (field)
		return field;
	RiftSuggestion suggestion = {.wanted = name.text};
	for (size_t i = 0; i < block->fields.count; i++)
		rift_suggestion_offer(&suggestion, block->fields.items[i].name);
	RiftDiagnostic *diagnostic =
	    rift_compiler_report(compiler, RIFT_DIAG_BEHAVIOUR_NAME, name, "%.*s has no field `%.*s`",
	                         RIFT_STR_ARG(block->name), RIFT_STR_ARG(name.text));
	rift_suggest(compiler->task, diagnostic, suggestion.best);
	return NULL;
}

const RiftField *rift_require_field(Compiler *compiler, Phrase path)
{
	RiftStr rest = path.text;
	Phrase step = path;
	rift_str_split(&rest, '.', &step.text);
	const RiftBlock *block = require_component(compiler, step);
	if (!block)
		return NULL;
	const RiftField *field = NULL;
	while (block && rift_str_split(&rest, '.', &step.text))
	{
		field = require_member(compiler, block, step);
		if (!field)
			return NULL;
		block = field->type == RIFT_TYPE_BLOCK && !field->is_list ? field->block : NULL;
	}
	if (field && rift_is_number_field(field) && rest.size == 0)
		return field;
	rift_compiler_report(compiler, RIFT_DIAG_BEHAVIOUR_TYPE, path, "`%.*s` is not a number", RIFT_STR_ARG(path.text));
	return NULL;
}

static void offer_events(const Compiler *compiler, RiftSuggestion *suggestion)
{
	const RiftBlockList *declared = &compiler->options->schema->events;
	for (size_t i = 0; i < declared->count; i++)
		rift_suggestion_offer(suggestion, declared->items[i]->name);
	for (size_t i = 0; i < RIFT_COUNT(notices); i++)
		rift_suggestion_offer(suggestion, rift_str(notices[i]));
	RIFT_EACH_MERGED_NAMED (own, compiler->behaviour, "event")
		rift_suggestion_offer(suggestion, own->value);
}

static bool is_known_event(const Compiler *compiler, RiftStr event)
{
	for (size_t i = 0; i < RIFT_COUNT(notices); i++)
		if (rift_str_is(event, notices[i]))
			return true;
	RIFT_EACH_MERGED_NAMED (own, compiler->behaviour, "event")
		if (rift_str_equal(own->value, event))
			return true;
	return rift_blocks_find(&compiler->options->schema->events, event) != NULL;
}

void rift_require_event(Compiler *compiler, Phrase event)
{
	if (is_known_event(compiler, event.text) || rift_try_need(compiler, NEED_CUE, event.text))
		return;
	RiftSuggestion suggestion = {.wanted = event.text};
	offer_events(compiler, &suggestion);
	rift_offer_needs(compiler->item, NEED_CUE, &suggestion);
	RiftStr advice = rift_format(compiler->arena, "for an event of the %s's own, add `event \"%.*s\"` to %s",
	                             noun_of(compiler), RIFT_STR_ARG(event.text), compiler->plot ? "it" : "its Behaviour");
	rift_report_no_such(compiler, "event", event, suggestion.best, advice.data);
}
