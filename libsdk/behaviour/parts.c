/* The blocks beside a behaviour that name each other: slots, points, modifiers and animations. */
#include "behaviour/compiler.h"

static bool check_count(Compiler *compiler, const RiftMerged *parent, const char *key)
{
	size_t count = 0;
	RIFT_EACH_MERGED_NAMED (node, parent, key)
		if (++count == RIFT_MAX_ENTRIES + 1)
			rift_compiler_report(compiler, RIFT_DIAG_OVER_LIMIT, (Phrase){node, {0}}, "there can be at most %d of `%s`",
			                     RIFT_MAX_ENTRIES, key);
	return count <= RIFT_MAX_ENTRIES;
}

static void check_point_field(Compiler *compiler, const RiftMerged *block)
{
	const RiftMerged *point = rift_merged_child(block, "point");
	if (point && point->value.size)
		rift_require(compiler, NEED_POINT, point->value, whole_value(point));
}

/* -1 for a field that is missing or has already been refused. */
static int64_t microseconds_of(Compiler *compiler, const RiftMerged *node)
{
	RiftValues values = {0};
	bool is_read = node && node->field &&
	               rift_field_read_text(node->field, node->value, (RiftPlace){0}, compiler->arena, &values, NULL);
	return is_read && values.count ? values.items[0].integer : -1;
}

static void check_animation(Compiler *compiler, const RiftMerged *animation)
{
	const RiftMerged *length = rift_merged_child(animation, "length");
	int64_t end = microseconds_of(compiler, length);
	check_count(compiler, animation, "Cue");
	RIFT_EACH_MERGED_NAMED (cue, animation, "Cue")
	{
		const RiftMerged *at = rift_merged_child(cue, "at");
		check_point_field(compiler, cue);
		if (end >= 0 && microseconds_of(compiler, at) > end)
			rift_compiler_report(compiler, RIFT_DIAG_CUE_PAST_END, whole_value(at),
			                     "the cue is at %.*s, but the animation ends at %.*s", RIFT_STR_ARG(at->value),
			                     RIFT_STR_ARG(length->value));
	}
}

static void check_slot(Compiler *compiler, const RiftMerged *slot)
{
	check_point_field(compiler, slot);
	check_count(compiler, slot, "accepts");
}

static void check_modifier(Compiler *compiler, const RiftMerged *modifier)
{
	const RiftMerged *stat = rift_merged_child(modifier, "stat"), *percent = rift_merged_child(modifier, "percent");
	const RiftMerged *word = rift_merged_child(modifier, "word");
	bool is_of_word = stat && (rift_str_is(stat->value, RIFT_SHOT_TYPE) || rift_str_is(stat->value, RIFT_BLAST_TYPE));
	if (is_of_word && (!word || modifier->count > 2))
		rift_compiler_report(compiler, RIFT_DIAG_BEHAVIOUR_TYPE, whole_value(stat),
		                     "a damage type is changed by `word` alone, as in `word \"fire\"`");
	else if (word && !is_of_word)
		rift_compiler_report(compiler, RIFT_DIAG_BEHAVIOUR_TYPE, whole_value(word),
		                     "`word` is for `" RIFT_SHOT_TYPE "` and `" RIFT_BLAST_TYPE "`");
	if (is_of_word)
		return;
	if (stat && rift_str_has(stat->value, "."))
		rift_require_field(compiler, whole_value(stat));
	if (stat && modifier->count == 1)
		rift_compiler_report(compiler, RIFT_DIAG_BAD_MODIFIER, whole_value(stat),
		                     "the modifier has no `set`, `add`, `percent` or `multiply`");
	if (percent && rift_str_ends_with(percent->value, RIFT_STR("%")))
		rift_compiler_report(compiler, RIFT_DIAG_BAD_MODIFIER, whole_value(percent),
		                     "`percent` is already in hundredths, so leave the %% sign out");
}

static void check_attachment(Compiler *compiler, const RiftMerged *attachment)
{
	check_count(compiler, attachment, "tags");
}

static void check_resistance(Compiler *compiler, const RiftMerged *resistance)
{
	check_count(compiler, resistance, "Factor");
}

static void check_explosion(Compiler *compiler, const RiftMerged *explosion)
{
	check_count(compiler, explosion, "Ring");
}

typedef struct PartRule
{
	RiftStr key;
	void (*check)(Compiler *compiler, const RiftMerged *block);
} PartRule;

#define KEY(literal) \
	{ \
		literal, sizeof(literal) - 1 \
	}

static const PartRule rules[] = {
    {KEY("Slot"), check_slot},
    {KEY("Modifier"), check_modifier},
    {KEY("Animation"), check_animation},
    {KEY("Attachment"), check_attachment},
    {KEY("Resistance"), check_resistance},
    {KEY("Explosion"), check_explosion},
    {KEY("Point"), NULL},
    {KEY("Stat"), NULL},
};

void rift_check_parts(Compiler *compiler)
{
	const RiftMerged *item = compiler->item;
	for (size_t i = 0; item->count > RIFT_MAX_ENTRIES && i < RIFT_COUNT(rules); i++)
		if (!check_count(compiler, item, rules[i].key.data))
			return;
	for (const PartRule *rule = rules; rule < rules + RIFT_COUNT(rules); rule++)
		for (size_t i = 0; rule->check && i < item->count; i++)
			if (rift_str_equal(item->children[i].key, rule->key))
				rule->check(compiler, &item->children[i]);
}
