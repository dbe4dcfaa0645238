#include "schema/wording.h"

#include "base/buffer.h"

#include <math.h>

RiftStr rift_field_doc(const RiftField *field)
{
	return field->doc.size || !field->block ? field->doc : field->block->doc;
}

RiftStr rift_field_range_text(RiftArena *arena, const RiftField *field)
{
	const char *unit = field->type == RIFT_TYPE_DURATION ? "s" : "";
	if (isinf(field->max))
		return isinf(field->min) ? RIFT_STR("") : rift_format(arena, "at least %.15g%s", field->min, unit);
	return isinf(field->min) ? rift_format(arena, "at most %.15g%s", field->max, unit)
	                         : rift_format(arena, "from %.15g%s to %.15g%s", field->min, unit, field->max, unit);
}

RiftStr rift_value_text(RiftArena *arena, const RiftField *field, const RiftValue *value)
{
	RiftBuffer out = {.arena = arena};
	size_t count = field->type == RIFT_TYPE_COLOUR ? 4 : field->type == RIFT_TYPE_VECTOR ? field->part_count : 0;
	if (value->text.size || !count)
		return rift_str_trim(value->text);
	for (size_t i = 0; i < count; i++)
	{
		rift_append(&out, i ? " " : "");
		rift_append_double(&out, value->parts[i]);
	}
	return rift_buffer_text(&out);
}

RiftStr rift_field_default_text(RiftArena *arena, const RiftField *field)
{
	RiftBuffer out = {.arena = arena};
	for (size_t i = 0; i < field->defaults.count; i++)
	{
		rift_append(&out, i ? ", " : "");
		rift_append_str(&out, rift_value_text(arena, field, &field->defaults.items[i]));
	}
	return rift_buffer_text(&out);
}
