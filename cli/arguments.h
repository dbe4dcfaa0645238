/* From the words of a command line to an Invocation, and from a Command to its help. */
#ifndef RIFT_CLI_ARGUMENTS_H
#define RIFT_CLI_ARGUMENTS_H

#include "command.h"

typedef RIFT_ARRAY(Option) Options;

/* The command's own first, so that their indices hold in `option_values`, and then the common ones that it takes. */
Options all_options(const Command *command, RiftArena *arena);
/* The count of the options if there is none of that name. */
size_t find_option(Options options, RiftStr name);
/* True of `auto|authored`, but not of `NAME|DIR`, which names kinds of value and not the values themselves. */
bool lists_choices(const char *value);

/* False when the command is not to run: after a usage error, or with its help in `call->out`. */
bool parse_arguments(Invocation *call, const char **words, size_t count);

#endif
