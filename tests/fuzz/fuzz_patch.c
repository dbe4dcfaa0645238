/* Two brace files, split at a form feed. The second is applied to the first as a patch, and then they are compared. */
#include "doc/patch.h"
#include "games/riftbreaker/conflicts.h"
#include "games/riftbreaker/patches.h"

#include <stdlib.h>

static void apply(RiftDoc *target, RiftDoc *patch, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	RiftEdit *root = rift_edit_open(arena, target);
	RiftPatching patching = rift_patching_start(rift_naming_fields, arena, task);
	RiftOperations operations = rift_operations_read(arena, patch, &patch->root, NULL, task);
	rift_operations_apply(&patching, operations, (RiftEdits){&root, 1, 1});
	rift_operations_report_unused(operations, RIFT_STR("target"), task);
	RiftStr text = rift_edit_text(arena, root, target, &(RiftTraces){0});
	if (!patching.has_changed && !rift_str_equal(text, target->source.text))
		abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	RiftTask task = {.jobs = 1};
	RiftStr rest = {(const char *)data, size}, first = {0};
	rift_str_split(&rest, '\f', &first);
	RiftDoc *before = rift_edit_read_back(&task.arena, first), *after = rift_edit_read_back(&task.arena, rest);
	if (!after->has_errors)
		apply(before, after, &task);
	rift_patch_text(&task.arena, RIFT_STR("a.ent"), rift_diff_game_file(&task.arena, before, after), before, after);
	rift_task_free(&task);
	return 0;
}
