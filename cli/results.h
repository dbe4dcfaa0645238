/* What the user sees while a command runs, and the exit code when it ends. */
#ifndef RIFT_CLI_RESULTS_H
#define RIFT_CLI_RESULTS_H

#include "command.h"

enum
{
	EXIT_DONE = 0,
	EXIT_CONTENT = 1,
	EXIT_TROUBLE = 2
};

typedef struct ProgressLine
{
	double next_update;
	bool is_shown;
} ProgressLine;

/* On a terminal, shows the task's progress once it has run for half a second. */
void show_progress(RiftTask *task, ProgressLine *line);
int exit_code(const Invocation *call);

#endif
