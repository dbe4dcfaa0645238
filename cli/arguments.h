/* From the words of a command line to an Invocation, and from a Command to its help. */
#ifndef RIFT_CLI_ARGUMENTS_H
#define RIFT_CLI_ARGUMENTS_H

#include "command.h"

/* False when the command is not to run: after a usage error, or with its help in `call->out`. */
bool parse_arguments(Invocation *call, const char **words, size_t count);

#endif
