/* Telling a slip of the finger from a name that an incomplete schema merely lacks. */
#ifndef RIFT_SCHEMA_LIKENESS_H
#define RIFT_SCHEMA_LIKENESS_H

#include "schema/schema.h"

/* Stricter than a suggestion: names that differ as `min_x` and `max_x` or `lvl_2` and `lvl_3` do are both meant. */
bool rift_is_slip(RiftStr written, RiftStr known);
/* A word of the kind that remarks are full of, and that names no field. */
bool rift_is_remark_word(RiftStr text);

#endif
