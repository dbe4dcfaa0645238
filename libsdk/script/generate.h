/*
 * Lua that writes definitions, run in the sandbox. Its tables map to nodes as JSON does, with keys in sorted order:
 *
 *   for tier = 1, 3 do
 *       emit { Item = { id = "demo:axe_" .. tier, tag = { "tool", "melee" }, offset = { 0, 1, 0 } } }
 *   end
 *
 * A script may also return such a table, or a list of them.
 */
#ifndef RIFT_SCRIPT_GENERATE_H
#define RIFT_SCRIPT_GENERATE_H

#include "doc/doc.h"

/* Like rift_doc_read. The source is the script, and a node's spans are the line of its `emit`. */
RiftDoc *rift_script_generate(RiftArena *arena, RiftStr name, RiftStr content, RiftTask *task);

#endif
