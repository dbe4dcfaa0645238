#ifndef RIFT_CLI_SHARD_H
#define RIFT_CLI_SHARD_H

#include "command.h"

/* Reads `--shard I/N` as a share counted from 0, and leaves both alone when not given. False after a usage error. */
bool option_shard(Invocation *call, uint32_t *shard, uint32_t *shard_count);

#endif
