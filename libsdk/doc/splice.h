/*
 * One change to a document of any of the three syntaxes. Each function gives the new text, in which all else is byte
 * for byte as it was, and what is new follows the file's own indentation and line ends. The document must have no
 * errors.
 */
#ifndef RIFT_DOC_SPLICE_H
#define RIFT_DOC_SPLICE_H

#include "doc/doc.h"

typedef struct RiftNewNode
{
	/* A value whose `data` is NULL is no value. */
	RiftStr key, value;
	struct RiftNewNode *child, *next;
	/* JSON quotes it even if it looks like a number. */
	bool is_text;
	/* Its key may be repeated, so JSON gives it an array and XML an element. Those of one list follow each other. */
	bool is_list;
	bool has_block;
} RiftNewNode;

/* Gives the value of `changed` to nodes that follow each other. A node may stand for one token of a brace file's line,
 * by its `value_span`. */
RiftStr rift_splice_set(RiftArena *arena, const RiftDoc *doc, const RiftNode *nodes, size_t count,
                        const RiftNewNode *changed);
/* Before the child `next`, or last if that is NULL. JSON and XML heed `next` only if it has the same key. */
RiftStr rift_splice_add(RiftArena *arena, const RiftDoc *doc, const RiftNode *parent, const RiftNewNode *added,
                        const RiftNode *next);
/* Sets the child that has the key, or adds one. */
RiftStr rift_splice_put(RiftArena *arena, const RiftDoc *doc, const RiftNode *parent, const RiftNewNode *node);
RiftStr rift_splice_remove(RiftArena *arena, const RiftDoc *doc, const RiftNode *node);
/* Two nodes with one key change places, each with the comments above it. */
RiftStr rift_splice_swap(RiftArena *arena, const RiftDoc *doc, const RiftNode *first, const RiftNode *second);
/* A whole file that holds one node. */
RiftStr rift_splice_file(RiftArena *arena, RiftSyntax syntax, const RiftNewNode *node);

/* Where a node's own text lies. In JSON that is without the key, which the entries of an array share. */
RiftSpan rift_node_extent(const RiftDoc *doc, const RiftNode *node);

#endif
