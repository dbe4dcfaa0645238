#include "schema/namespace.h"

RiftStr rift_id_owner(RiftStr id)
{
	size_t colon = rift_str_find(id, RIFT_STR(":"));
	return rift_str_slice(id, 0, colon == SIZE_MAX ? 0 : colon);
}

RiftStr rift_id_qualify(RiftArena *arena, RiftStr owner, RiftStr id)
{
	if (id.size == 0 || owner.size == 0 || memchr(id.data, ':', id.size))
		return id;
	char *full = rift_alloc_raw(arena, owner.size + 1 + id.size, 1);
	memcpy(full, owner.data, owner.size);
	full[owner.size] = ':';
	memcpy(full + owner.size + 1, id.data, id.size);
	return (RiftStr){full, owner.size + 1 + id.size};
}
