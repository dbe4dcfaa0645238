#include "bundle/map/draft.h"

uint32_t rift_draft_text(RiftMapDraft *draft, RiftStr text)
{
	uint32_t at = (uint32_t)draft->texts.size;
	rift_append_str(&draft->texts, text);
	rift_append_char(&draft->texts, '\0');
	return at;
}

RiftMapArray rift_draft_array(RiftMapDraft *draft, const void *items, size_t count, size_t size)
{
	rift_section_align(draft->writer, sizeof(uint64_t));
	return (RiftMapArray){rift_section_append(draft->writer, items, count * size), count};
}
