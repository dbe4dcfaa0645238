/* Holding one tree against a schema. */
#ifndef RIFT_SCHEMA_VALIDATE_H
#define RIFT_SCHEMA_VALIDATE_H

#include "schema/summary.h"

/*
 * Reports all that can be told from this file alone, whose top level is the block `top`. Names and files go into
 * `summary` for the rules across files. With a NULL summary they are not followed, and nothing is inherited.
 */
void rift_validate(const RiftSchema *schema, const RiftBlock *top, RiftDoc *doc, RiftSummary *summary,
                   RiftArena *scratch, RiftTask *task);

#endif
