#include "doc/select.h"

#include "base/buffer.h"

#define SPECIAL_IN_KEYS ".[]=#"
#define SPECIAL_IN_BRACKETS "[]=#"

bool rift_pattern_matches(RiftStr pattern, RiftStr text)
{
	size_t at = 0, after_star = 0, star_end = 0;
	for (size_t i = 0; i < text.size;)
	{
		size_t is_escaped = at + 1 < pattern.size && pattern.data[at] == '\\';
		if (at < pattern.size && pattern.data[at] == '*')
		{
			after_star = ++at;
			star_end = i;
		}
		else if (at < pattern.size && pattern.data[at + is_escaped] == text.data[i])
		{
			at += 1 + is_escaped;
			i++;
		}
		else if (after_star)
		{
			at = after_star;
			i = ++star_end;
		}
		else
			return false;
	}
	while (at < pattern.size && pattern.data[at] == '*')
		at++;
	return at == pattern.size;
}

RiftStr rift_pattern_literal(RiftArena *arena, RiftStr pattern)
{
	char *text = RIFT_NEW_RAW(arena, char, pattern.size);
	size_t size = 0;
	for (size_t at = 0; at < pattern.size; at++)
	{
		if (pattern.data[at] == '*')
			return (RiftStr){0};
		at += at + 1 < pattern.size && pattern.data[at] == '\\';
		text[size++] = pattern.data[at];
	}
	return (RiftStr){text, size};
}

/* The pattern that matches only this text. Each of `special` gets a `\`, as do `*` and `\`. */
static RiftStr pattern_for(RiftArena *arena, RiftStr text, const char *special)
{
	RiftBuffer out = {.arena = arena};
	for (size_t i = 0; i < text.size; i++)
	{
		if (text.data[i] == '*' || text.data[i] == '\\' || strchr(special, text.data[i]))
			rift_append_char(&out, '\\');
		rift_append_char(&out, text.data[i]);
	}
	return rift_buffer_text(&out);
}

/* Takes the text before the first of `stops` that has no `\` before it. */
static RiftStr take_until(RiftStr *rest, const char *stops)
{
	size_t at = 0;
	while (at < rest->size && !strchr(stops, rest->data[at]))
		at += rest->data[at] == '\\' ? 2 : 1;
	RiftStr taken = rift_str_slice(*rest, 0, at);
	*rest = rift_str_slice(*rest, at, SIZE_MAX);
	return taken;
}

static bool take(RiftStr *rest, char c)
{
	bool is_there = rest->size && rest->data[0] == c;
	*rest = rift_str_slice(*rest, is_there, SIZE_MAX);
	return is_there;
}

static const char *parse_condition(RiftStr *rest, RiftCondition *condition)
{
	bool is_position = take(rest, '#');
	*condition = (RiftCondition){is_position ? RIFT_HAS_POSITION : RIFT_HAS_NAME, .pattern = take_until(rest, "=]")};
	if (is_position && (!rift_parse_integer(condition->pattern, &condition->position) || condition->position < 1))
		return "a position is a number from 1, as in `[#2]`";
	if (!is_position && take(rest, '='))
	{
		condition->field = condition->pattern;
		condition->kind = condition->field.size ? RIFT_HAS_FIELD : RIFT_HAS_VALUE;
		condition->pattern = take_until(rest, "]");
	}
	return take(rest, ']') ? NULL : "a `[` has no `]`";
}

const char *rift_selector_parse(RiftArena *arena, RiftStr text, RiftSelector *selector)
{
	*selector = (RiftSelector){0};
	do
	{
		RiftSelectorStep *step = RIFT_NEW(arena, RiftSelectorStep, 1);
		step->text = text;
		step->key = take_until(&text, ".[");
		if (!step->key.size)
			return "a key is missing";
		for (RiftCondition condition; take(&text, '[');)
		{
			const char *fault = parse_condition(&text, &condition);
			if (fault || rift_str_is(step->key, "**"))
				return fault ? fault : "`**` takes no brackets; write `**.*[...]`";
			RIFT_PUSH(arena, &step->conditions, condition);
			if (!step->literal_text.size)
				step->literal_text = rift_pattern_literal(arena, condition.pattern);
		}
		step->text.size -= text.size;
		step->literal_key = rift_pattern_literal(arena, step->key);
		RIFT_PUSH(arena, selector, step);
	} while (take(&text, '.'));
	return text.size ? "a `.` is missing after a `]`" : NULL;
}

static bool is_naming_field(RiftStr key, const char *const *names)
{
	while (*names && !rift_str_is(key, *names))
		names++;
	return *names != NULL;
}

static bool meets(const RiftEdit *node, const RiftCondition *condition, const char *const *names)
{
	if (condition->kind != RIFT_HAS_FIELD && node->written_value.size &&
	    rift_pattern_matches(condition->pattern, node->value))
		return true;
	for (const RiftEdit *child = condition->kind == RIFT_HAS_VALUE ? NULL : node->child; child; child = child->next)
		if (rift_pattern_matches(condition->pattern, child->value) &&
		    (condition->kind == RIFT_HAS_NAME ? is_naming_field(child->key, names)
		                                      : rift_pattern_matches(condition->field, child->key)))
			return true;
	return false;
}

static bool has_position(const RiftSelectorStep *step)
{
	for (size_t i = 0; i < step->conditions.count; i++)
		if (step->conditions.items[i].kind == RIFT_HAS_POSITION)
			return true;
	return false;
}

static void gather_candidates(RiftArena *arena, RiftCandidates candidates, RiftEdits *picked)
{
	size_t first = picked->count;
	for (RiftEdit *node; (node = rift_candidates_next(&candidates)); node->is_marked = true)
		if (!node->is_marked)
			RIFT_PUSH(arena, picked, node);
	for (size_t i = first; i < picked->count; i++)
		picked->items[i]->is_marked = false;
}

/* Adds the children that may meet a step, and gives how many of its conditions they are known to meet. */
static size_t gather_children(RiftFinder *finder, RiftArena *arena, const RiftEdit *block, const RiftSelectorStep *step,
                              RiftEdits *picked)
{
	if (step->literal_key.size && step->conditions.count && step->conditions.items[0].kind == RIFT_HAS_POSITION)
	{
		RiftEdit *twin =
		    rift_finder_twin_at(finder, block, step->literal_key, (uint64_t)step->conditions.items[0].position);
		if (twin)
			RIFT_PUSH(arena, picked, twin);
		return 1;
	}
	if (step->literal_key.size && !has_position(step))
	{
		gather_candidates(arena, rift_finder_candidates(finder, block, step->literal_key, step->literal_text), picked);
		return 0;
	}
	RIFT_EACH_EDIT (child, block)
	{
		finder->work++;
		if (rift_pattern_matches(step->key, child->key))
			RIFT_PUSH(arena, picked, child);
	}
	return 0;
}

static void pick_children(RiftSelecting *selecting, RiftArena *arena, const RiftEdit *block,
                          const RiftSelectorStep *step, RiftEdits *picked)
{
	size_t first = picked->count;
	for (size_t i = gather_children(&selecting->finder, arena, block, step, picked);
	     i < step->conditions.count && picked->count > first; i++)
	{
		selecting->finder.work += picked->count - first;
		const RiftCondition *condition = &step->conditions.items[i];
		size_t kept = first;
		for (size_t j = first; j < picked->count; j++)
			if (condition->kind == RIFT_HAS_POSITION ? (int64_t)(j - first) + 1 == condition->position
			                                         : meets(picked->items[j], condition, selecting->names))
				picked->items[kept++] = picked->items[j];
		picked->count = kept;
	}
}

static void pick_all_below(RiftSelecting *selecting, RiftArena *arena, RiftEdit *node, RiftEdits *picked)
{
	if (node->is_marked)
		return;
	node->is_marked = true;
	selecting->finder.work++;
	RIFT_PUSH(arena, picked, node);
	RIFT_EACH_EDIT (child, node)
		pick_all_below(selecting, arena, child, picked);
}

RiftEdits rift_select(RiftSelecting *selecting, RiftArena *arena, RiftEdits from, RiftSelector selector)
{
	for (size_t i = 0; i < selector.count && from.count; i++)
	{
		RiftSelectorStep *step = selector.items[i];
		RiftEdits picked = {0};
		for (size_t j = 0; j < from.count; j++)
			if (rift_str_is(step->key, "**"))
				pick_all_below(selecting, arena, from.items[j], &picked);
			else
				pick_children(selecting, arena, from.items[j], step, &picked);
		for (size_t j = 0; j < picked.count; j++)
			picked.items[j]->is_marked = false;
		if (picked.count)
			step->has_matched = true;
		from = picked;
	}
	return from;
}

/* The bracket that a field, or else the node's own value, gives. Empty unless it tells the node from its twins. */
static RiftStr bracket_by(RiftSelecting *selecting, const RiftEdit *node, const RiftEdit *field)
{
	RiftArena *arena = selecting->finder.arena;
	RiftStr value = field ? field->value : node->value;
	if (!value.size)
		return (RiftStr){0};
	RiftCondition condition = {RIFT_HAS_NAME, .pattern = pattern_for(arena, value, SPECIAL_IN_BRACKETS)};
	if (field && !is_naming_field(field->key, selecting->names))
	{
		condition.kind = RIFT_HAS_FIELD;
		condition.field = pattern_for(arena, field->key, SPECIAL_IN_BRACKETS);
	}
	RiftCandidates twins = rift_finder_candidates(&selecting->finder, node->parent, node->key, value);
	for (const RiftEdit *twin; (twin = rift_candidates_next(&twins));)
		if (twin != node && meets(twin, &condition, selecting->names))
			return (RiftStr){0};
	return rift_format(arena, "[%.*s%s%s]", RIFT_STR_ARG(condition.field), condition.field.size ? "=" : "",
	                   condition.pattern.data);
}

static RiftStr bracket_by_name(RiftSelecting *selecting, const RiftEdit *node)
{
	RiftStr bracket = {0};
	for (const char *const *name = selecting->names; *name && !bracket.size; name++)
		if (rift_edit_child(node, *name))
			bracket = bracket_by(selecting, node, rift_edit_child(node, *name));
	return bracket;
}

/* The only entry of a list is named too, since an update of the game may give it company. */
RiftStr rift_step_to(RiftSelecting *selecting, const RiftEdit *node)
{
	RiftArena *arena = selecting->finder.arena;
	size_t twins = rift_finder_twin_count(&selecting->finder, node);
	bool is_entry = twins > 1 || !node->parent->parent || (!node->previous && !node->next);
	RiftStr bracket = is_entry ? bracket_by_name(selecting, node) : (RiftStr){0};
	if (!bracket.size && twins > 1)
		bracket = bracket_by(selecting, node, NULL);
	for (const RiftEdit *field = node->child; field && !bracket.size && twins > 1; field = field->next)
		bracket = bracket_by(selecting, node, field);
	if (!bracket.size && twins > 1)
		bracket = rift_format(arena, "[#%zu]", rift_finder_position(&selecting->finder, node));
	return rift_format(arena, "%s%.*s", pattern_for(arena, node->key, SPECIAL_IN_KEYS).data, RIFT_STR_ARG(bracket));
}
