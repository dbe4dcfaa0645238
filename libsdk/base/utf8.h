/* Text as people see it. A byte that is not UTF-8 counts as one character, U+FFFD. */
#ifndef RIFT_BASE_UTF8_H
#define RIFT_BASE_UTF8_H

#include "base/str.h"

#define RIFT_REPLACEMENT_CHARACTER 0xFFFD

/* Takes one character off `rest`, which must not be empty. */
int32_t rift_utf8_next(RiftStr *rest);
/* The length of the longest prefix that is UTF-8. */
size_t rift_utf8_valid_size(RiftStr text);
size_t rift_utf8_length(RiftStr text);
/* The terminal cells that a character takes. */
int rift_utf8_width(int32_t character);
/* A copy with every letter in lower case, ending in a NUL. Bytes that are not UTF-8 are kept. */
RiftStr rift_utf8_lower(RiftArena *arena, RiftStr text);

#endif
