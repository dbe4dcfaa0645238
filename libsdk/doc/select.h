/* Paths that pick nodes of a brace file with no schema, such as `EffectDesc.EffectGroup[loot].enabled`. */
#ifndef RIFT_DOC_SELECT_H
#define RIFT_DOC_SELECT_H

#include "doc/finder.h"

/* `*` stands for any text, and `\` makes the next character an ordinary one. */
bool rift_pattern_matches(RiftStr pattern, RiftStr text);
/* The one text that a pattern matches. Empty if it matches more. */
RiftStr rift_pattern_literal(RiftArena *arena, RiftStr pattern);

typedef enum RiftConditionKind
{
	/* `[loot]` */
	RIFT_HAS_NAME,
	/* `[=loot]` */
	RIFT_HAS_VALUE,
	/* `[group=loot]` */
	RIFT_HAS_FIELD,
	/* `[#2]`, among those that the conditions before it let through. */
	RIFT_HAS_POSITION
} RiftConditionKind;

typedef struct RiftCondition
{
	RiftConditionKind kind;
	RiftStr field, pattern;
	int64_t position;
} RiftCondition;

typedef struct RiftSelectorStep
{
	/* The whole step, and its key's pattern. `**` is any number of steps. */
	RiftStr text, key;
	RIFT_ARRAY(RiftCondition) conditions;
	/* The key, and the first text in brackets, that have no `*`. Otherwise empty. */
	RiftStr literal_key, literal_text;
	/* It has picked something, in any tree and on any thread. */
	atomic_bool has_matched;
} RiftSelectorStep;

typedef RIFT_ARRAY(RiftSelectorStep *) RiftSelector;

/* The selector points into `text`. Gives what is wrong with it, or NULL. */
const char *rift_selector_parse(RiftArena *arena, RiftStr text, RiftSelector *selector);

typedef struct RiftSelecting
{
	/* As for rift_align. */
	const char *const *names;
	RiftFinder finder;
} RiftSelecting;

/* Each node once, in no order. A selector with no steps gives `from`. */
RiftEdits rift_select(RiftSelecting *selecting, RiftArena *arena, RiftEdits from, RiftSelector selector);
/* A step that picks only this node from its block, by position only if nothing else tells it apart. */
RiftStr rift_step_to(RiftSelecting *selecting, const RiftEdit *node);

#endif
