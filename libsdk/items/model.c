#include "items/model.h"

void rift_model_compile(RiftStr folder, RiftStr path, RiftStr *bytes, RiftArena *arena, RiftTask *task)
{
	(void)folder, (void)arena;
	if (!rift_str_starts_with(*bytes, RIFT_STR("glTF")))
		rift_report(task, RIFT_DIAG_BAD_ASSET, (RiftPlace){.file = path}, "this is not a GLB file");
}
