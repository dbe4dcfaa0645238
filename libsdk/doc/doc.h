/* A text file read into the tree of doc/node.h. */
#ifndef RIFT_DOC_DOC_H
#define RIFT_DOC_DOC_H

#include "doc/encoding.h"
#include "doc/node.h"

typedef enum RiftSyntax
{
	RIFT_SYNTAX_NONE,
	/* The brace grammar, under all its extensions. */
	RIFT_SYNTAX_ENT,
	/* `.material`, `.pu`, `.ess` and `.playlist`. Headers and values are taken apart with rift_node_tokens. */
	RIFT_SYNTAX_OGRE,
	RIFT_SYNTAX_JSON,
	/* The root element is the one top-level node, unless it is `<riftmod>`, which holds any number. */
	RIFT_SYNTAX_XML
} RiftSyntax;

/* One side of an `#ifdef`. */
typedef struct RiftArm
{
	/* The `#ifdef` or `#else` line. */
	RiftSpan span;
	/* The arm around this one, and the first arm of the same `#ifdef`. */
	uint16_t outer, first;
} RiftArm;

typedef struct RiftDoc
{
	RiftSource source;
	RiftSyntax syntax;
	RiftEncoding encoding;
	/* Has no key. Its children are the file's top-level nodes. */
	RiftNode root;
	/* In order, with their `//` or `<!-- -->`. */
	RIFT_ARRAY(RiftSpan) comments;
	/* By RiftNode.arm. Empty in a file with no `#ifdef`. */
	RIFT_ARRAY(RiftArm) arms;
	/* An error was reported. The tree of a brace file is then the one that its author most likely meant. */
	bool has_errors;
	/* Reading gave up, so the tree is empty and what the file defines is unknown. */
	bool is_unread;
} RiftDoc;

/* By the extension, in any letter case. */
RiftSyntax rift_syntax_of(RiftStr path);

/*
 * Never NULL. `content` is the file's bytes followed by RIFT_READ_PADDING zeros, as base/file.h and the vfs give them.
 * The document lives in `arena` and points into `name` and `content`. Any number of threads may read at once.
 */
RiftDoc *rift_doc_read(RiftArena *arena, RiftStr name, RiftStr content, RiftTask *task);
/* RIFT_SYNTAX_NONE is read as braces. */
RiftDoc *rift_doc_read_as(RiftArena *arena, RiftSyntax syntax, RiftStr name, RiftStr content, RiftTask *task);
/* Faults show only in `has_errors`. */
RiftDoc *rift_doc_read_quietly(RiftArena *arena, RiftSyntax syntax, RiftStr name, RiftStr content);

/* Brace files may be in any code page. For games whose text must be UTF-8, this reports a key or value that is not. */
bool rift_doc_require_utf8(RiftDoc *doc, RiftTask *task);

/* One thread at a time may ask a document for places. */
RiftPlace rift_key_place(RiftDoc *doc, const RiftNode *node);
RiftPlace rift_value_place(RiftDoc *doc, const RiftNode *node);
/* What a RiftFix must replace to change a key or value and keep its quotes. False if it is not written plainly. */
bool rift_text_span(const RiftDoc *doc, RiftSpan written, RiftStr text, RiftSpan *span);

/* Whether two nodes stand in different arms of one `#ifdef`, so that no game sees both. */
bool rift_nodes_exclusive(const RiftDoc *doc, const RiftNode *a, const RiftNode *b);

typedef struct RiftToken
{
	RiftStr text;
	RiftSpan span;
} RiftToken;

/* Written with no quotes, prefix or escapes. */
static inline bool rift_token_is_bare(RiftToken token)
{
	return token.text.size == token.span.length;
}

typedef RIFT_ARRAY(RiftToken) RiftTokens;

/* The tokens of a value: `a`, `:` and `b` for `material a : "b"`. */
RiftTokens rift_node_tokens(RiftArena *arena, const RiftDoc *doc, const RiftNode *node);
/*
 * The entries of a list of words, however it is written: the key repeated (a JSON array), several tokens after the key,
 * or a block with an entry on each line, bare or as in `String "a"`.
 */
RiftTokens rift_child_list(RiftArena *arena, const RiftDoc *doc, const RiftNode *parent, const char *key);

#endif
