/* The texts that schema/value.c reads, as regular expressions that mean the same in JSON Schema and in XSD. */
#ifndef RIFT_EXPORT_PATTERNS_H
#define RIFT_EXPORT_PATTERNS_H

#include "schema/schema.h"

/* To match the whole of one text that is given to the field, ending in a NUL. Empty if any text may be right. */
RiftStr rift_value_pattern(RiftArena *arena, const RiftField *field);
/* The keys under which a vector's or colour's parts may be given, a letter each. */
const char *rift_part_letters(const RiftField *field);

#endif
