/* A patch from two versions of a file. It is tried before it is offered. */
#include "doc/patch.h"
#include "games/riftbreaker/definitions.h"
#include "games/riftbreaker/patches.h"

RiftDiff rift_diff_game_file(RiftArena *arena, const RiftDoc *before, const RiftDoc *after)
{
	return rift_diff(arena, before, after, rift_naming_fields, RIFT_ENTITY_COUNT);
}

static RiftStr arm_line(const RiftDoc *doc, const RiftNode *node)
{
	RiftSpan span = node->arm && node->arm < doc->arms.count ? doc->arms.items[node->arm].span : (RiftSpan){0};
	return rift_str_trim(rift_span_text(doc->source.text, span));
}

static bool have_same_arms(const RiftDoc *a, const RiftNode *in_a, const RiftDoc *b, const RiftNode *in_b)
{
	for (; in_a && in_b; in_a = in_a->next, in_b = in_b->next)
		if (!rift_str_equal(arm_line(a, in_a), arm_line(b, in_b)) || !have_same_arms(a, in_a->child, b, in_b->child))
			return false;
	return true;
}

bool rift_have_same_arms(const RiftDoc *a, const RiftDoc *b)
{
	return have_same_arms(a, a->root.child, b, b->root.child);
}

static bool gives(RiftArena *arena, RiftStr text, const RiftDoc *before, const RiftDoc *after)
{
	RiftTask unheard = {.jobs = 1};
	RiftDoc *doc = rift_edit_read_back(arena, text);
	RiftEdit *root = rift_edit_open(arena, before);
	RiftPatching patching = rift_patching_start(rift_naming_fields, arena, &unheard);
	if (!doc->has_errors)
		rift_operations_apply(&patching, rift_operations_read(arena, doc, doc->root.child, "file", &unheard),
		                      (RiftEdits){&root, 1, 1});
	bool is_sound = !doc->has_errors && !rift_task_failed(&unheard);
	rift_task_free(&unheard);
	const RiftDoc *result = rift_edit_read_back(arena, rift_edit_text(arena, root, before, NULL));
	return is_sound && (after->has_errors || !result->has_errors) &&
	       !rift_diff_game_file(arena, result, after).operations->child && rift_have_same_arms(result, after);
}

RiftStr rift_patch_text(RiftArena *arena, RiftStr path, RiftDiff diff, const RiftDoc *before, const RiftDoc *after)
{
	RiftEdit *root = RIFT_NEW(arena, RiftEdit, 1), *patch = rift_edit_add(arena, root, "Patch");
	rift_edit_put(arena, patch, "file", path, NULL);
	RIFT_EACH_EDIT (operation, diff.operations)
		rift_edit_insert(patch, rift_edit_clone(arena, operation), NULL);
	RiftStr text = rift_edit_text(arena, root, NULL, NULL);
	return gives(arena, text, before, after) ? text : RIFT_STR("");
}
