#include "support/spans.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	RiftTask task = {.jobs = 1};
	read_and_check_spans(&task, RIFT_SYNTAX_JSON, (RiftStr){(const char *)data, size});
	rift_task_free(&task);
	return 0;
}
