/*
 * The tree of JSON or XML that is half typed. The checker's readers give up on it, since they must not guess, but an
 * editor still has to know where its cursor is. Nothing is reported and no escape is decoded.
 */
#ifndef RIFT_SERVERS_LSP_SKETCH_H
#define RIFT_SERVERS_LSP_SKETCH_H

#include "doc/doc.h"

/* Each takes the place of the document's tree. */
void rift_sketch_json(RiftDoc *doc);
void rift_sketch_xml(RiftDoc *doc);

/* What the two share: a place in the text. */
typedef struct RiftSketcher
{
	RiftStr text;
	size_t at;
	RiftArena *arena;
} RiftSketcher;

/* Moves past blanks. Zero at the end of the text. */
char rift_sketch_peek(RiftSketcher *sketcher);
/* Up to the first of `stops` or a blank. */
RiftToken rift_sketch_word(RiftSketcher *sketcher, const char *stops);
/* From its opening quote. One that is left open ends with its line, less any of `closers` that stand last there. */
RiftToken rift_sketch_quoted(RiftSketcher *sketcher, bool has_escapes, const char *closers);
RiftNode *rift_sketch_node(RiftSketcher *sketcher, RiftToken key);
void rift_sketch_value(RiftNode *node, RiftToken value);

#endif
