#include "behaviour/named_point.h"

#include "base/buffer.h"
#include "base/utf8.h"

RiftStr rift_point_name(RiftArena *arena, RiftStr written)
{
	RiftStr stem = rift_str_trim(rift_str_slice(written, 0, rift_str_find(written, RIFT_STR("."))));
	RiftBuffer name = {.arena = arena};
	for (size_t i = 0; i < stem.size; i++)
		rift_append_char(&name, (char)(stem.data[i] == ' ' ? '_' : stem.data[i]));
	return rift_utf8_lower(arena, rift_buffer_text(&name));
}
