/* A schema's names and texts as parts of source code. Whatever they hold, they stay names and texts. */
#ifndef RIFT_EXPORT_SOURCE_TEXT_H
#define RIFT_EXPORT_SOURCE_TEXT_H

#include "base/buffer.h"
#include "base/table.h"

typedef enum RiftNameStyle
{
	RIFT_SNAKE_CASE,
	RIFT_UPPER_CASE,
	RIFT_PASCAL_CASE
} RiftNameStyle;

/* ASCII letters, digits and single underscores, starting with a letter, and ending in a NUL. */
RiftStr rift_identifier(RiftArena *arena, RiftStr name, RiftNameStyle style);
/* The identifier, with a number added if `scope` has it already. `scope` then has it. */
const char *rift_claim_identifier(RiftArena *arena, RiftTable *scope, RiftStr identifier);

/* One line that cannot end or open a comment, join the next line, or turn the text around. */
RiftStr rift_comment_text(RiftArena *arena, RiftStr text);
/* With their quotes, in ASCII alone. */
const char *rift_c_string(RiftArena *arena, RiftStr text);
const char *rift_csharp_string(RiftArena *arena, RiftStr text);
/* A literal of type double in both languages. */
const char *rift_double_literal(RiftArena *arena, double number);

#endif
