/* A field's settings in words, for messages, editors and the manual. */
#ifndef RIFT_SCHEMA_WORDING_H
#define RIFT_SCHEMA_WORDING_H

#include "schema/schema.h"

/* Its own, or else that of the block that it holds. */
RiftStr rift_field_doc(const RiftField *field);
/* Such as `at least 0` or `from 0.01s to 3600s`, ending in a NUL. Empty if it has no bound. */
RiftStr rift_field_range_text(RiftArena *arena, const RiftField *field);
/* As written, or for a vector or colour that was written as a block, its numbers. */
RiftStr rift_value_text(RiftArena *arena, const RiftField *field, const RiftValue *value);
/* Those of a list are joined by commas. */
RiftStr rift_field_default_text(RiftArena *arena, const RiftField *field);

/* All that rift_parse_switch and rift_parse_duration take. */
RiftStrList rift_switch_words(RiftArena *arena);
RiftStrList rift_duration_units(RiftArena *arena);
/* Of one of those units, or of the empty one, which is a second. 0 for any other word. */
double rift_unit_microseconds(RiftStr unit);

#endif
