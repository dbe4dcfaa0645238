/* A brace file that is being changed or made. What is not changed is written back byte for byte. */
#ifndef RIFT_DOC_EDIT_H
#define RIFT_DOC_EDIT_H

#include "doc/doc.h"

typedef struct RiftEdit RiftEdit;

struct RiftEdit
{
	RiftStr key, value;
	/* With their quotes and type. `written_value` is empty for a key alone. */
	RiftStr written_key, written_value;
	RiftEdit *parent, *child, *last_child, *previous, *next;
	/* Where it stands in the document that is being changed. NULL for a new node. */
	const RiftNode *original;
	/* What a user wrote to bring this node or value about. May be NULL. */
	const RiftPlace *cause;
	bool has_block, is_set, is_marked;
};

typedef RIFT_ARRAY(RiftEdit *) RiftEdits;

#define RIFT_EACH_EDIT(node, block) for (RiftEdit * (node) = (block)->child; (node); (node) = (node)->next)

/* In quotes, after a prefix such as `float:`. The grammar has no escapes: `"` becomes `'`, and a line break a space. */
RiftStr rift_quoted(RiftArena *arena, RiftStr prefix, RiftStr text);

RiftEdit *rift_edit_open(RiftArena *arena, const RiftDoc *doc);
/* A new node like one of a document's, with all below it. It points into the document's text. */
RiftEdit *rift_edit_from(RiftArena *arena, const RiftDoc *doc, const RiftNode *node);
RiftEdit *rift_edit_clone(RiftArena *arena, const RiftEdit *node);
/* A value whose `data` is NULL is no value. */
RiftEdit *rift_edit_new(RiftArena *arena, RiftStr key, RiftStr value, const RiftPlace *cause);

/* Before `next`, or last if that is NULL. Gives `node`. */
RiftEdit *rift_edit_insert(RiftEdit *block, RiftEdit *node, RiftEdit *next);
void rift_edit_remove(RiftEdit *node);
/* A type such as `float:` stays. */
void rift_edit_set(RiftArena *arena, RiftEdit *node, RiftStr value, const RiftPlace *cause);

/* Both take a NULL block. */
RiftEdit *rift_edit_child(const RiftEdit *block, const char *key);
RiftStr rift_edit_value(const RiftEdit *block, const char *key);
/* Adds a key alone, which opens a block once it has children. */
RiftEdit *rift_edit_add(RiftArena *arena, RiftEdit *block, const char *key);
/* The child with this key, which is added if there is none. */
RiftEdit *rift_edit_ensure(RiftArena *arena, RiftEdit *block, const char *key);
/* Sets the value of that child. */
void rift_edit_put(RiftArena *arena, RiftEdit *block, const char *key, RiftStr value, const RiftPlace *cause);

/* Whether both have the same keys and values all the way down. */
bool rift_edit_equals(const RiftEdit *edit, const RiftNode *node);

/* Where the text from `offset` up to the next trace comes from. */
typedef struct RiftTrace
{
	uint32_t offset, original_offset;
	bool is_original;
	const RiftPlace *cause;
} RiftTrace;

typedef RIFT_ARRAY(RiftTrace) RiftTraces;

/* `doc` is what `root` was opened from, or NULL. The text is not encoded. `traces` may be NULL. */
RiftStr rift_edit_text(RiftArena *arena, const RiftEdit *root, const RiftDoc *doc, RiftTraces *traces);
/* The same, with `step` in place of a tab for each level of what is new. */
RiftStr rift_edit_text_indented(RiftArena *arena, const RiftEdit *root, const RiftDoc *doc, RiftStr step);
/* The tree of a brace file's text, which need not be padded. Faults show only in `has_errors`. */
RiftDoc *rift_edit_read_back(RiftArena *arena, RiftStr text);

#endif
