#include "script/luajit.h"
#include "support/text.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	RiftTask task = {.jobs = 1};
	RiftStr content = rift_padded_copy(&task.arena, (RiftStr){(const char *)data, size});
	if (rift_luajit_check(&task.arena, RIFT_STR("fuzz"), content, &task)->has_errors != task.diagnostics.count)
		abort();
	rift_task_free(&task);
	return 0;
}
