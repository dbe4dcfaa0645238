#include "support/unit.h"

#include "base/output.h"

#include <stdlib.h>

int start_task(void **state)
{
	RiftTask *task = calloc(1, sizeof *task);
	if (!task)
		return -1;
	task->jobs = 2;
	*state = task;
	return 0;
}

int end_task(void **state)
{
	rift_task_free(*state);
	free(*state);
	return 0;
}

void check_str(RiftStr actual, const char *expected, const char *file, int line)
{
	if (rift_str_is(actual, expected))
		return;
	print_error("\"%.*s\" != \"%s\"\n", RIFT_STR_ARG(actual), expected);
	_fail(file, line);
}

const RiftDiagnostic *find_diagnostic(const RiftTask *task, RiftDiagCode code)
{
	for (size_t i = 0; i < task->diagnostics.count; i++)
		if (task->diagnostics.items[i]->code == code)
			return task->diagnostics.items[i];
	return NULL;
}

const char *scratch_path(RiftTask *task, const char *name)
{
	const char *folder = getenv("TEST_SCRATCH");
	return rift_format(&task->arena, "%s/%s", folder ? folder : "build/scratch", name).data;
}

const char *write_scratch_file(RiftTask *task, const char *name, const char *text)
{
	const char *path = scratch_path(task, name);
	assert_true(rift_file_write(path, rift_str(text), task));
	return path;
}

uint64_t next_random(uint64_t *seed)
{
	*seed = *seed * 6364136223846793005u + 1442695040888963407u;
	return (*seed ^ *seed >> 29) * 0xBF58476D1CE4E5B9u >> 11;
}

double next_fraction(uint64_t *seed)
{
	return (double)next_random(seed) / 9007199254740992.0;
}
