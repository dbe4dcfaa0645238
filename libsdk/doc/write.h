/* A tree as text in the brace grammar. */
#ifndef RIFT_DOC_WRITE_H
#define RIFT_DOC_WRITE_H

#include "base/buffer.h"
#include "doc/node.h"

/* The grammar has no escapes: `"` becomes `'`, and a line break a space. */
void rift_append_quoted(RiftBuffer *out, RiftStr text);
/* The key and value on one line, with no line end. */
void rift_append_node_line(RiftBuffer *out, const RiftNode *node);
/* The node and its block, indented by `depth` tabs. */
void rift_append_node(RiftBuffer *out, const RiftNode *node, size_t depth);

#endif
