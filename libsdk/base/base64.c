#include "base/base64.h"

#include "base/file.h"

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void rift_append_base64(RiftBuffer *out, RiftStr bytes)
{
	for (size_t i = 0; i < bytes.size; i += 3)
	{
		uint8_t group[3] = {0};
		size_t count = RIFT_MIN(bytes.size - i, 3);
		memcpy(group, bytes.data + i, count);
		uint32_t bits = (uint32_t)group[0] << 16 | (uint32_t)group[1] << 8 | group[2];
		char *text = memset(rift_append_room(out, 4), '=', 4);
		for (size_t k = 0; k <= count; k++)
			text[k] = digits[bits >> (18 - 6 * k) & 63];
	}
}

bool rift_base64_decode(RiftArena *arena, RiftStr text, RiftStr *content)
{
	unsigned char values[256];
	memset(values, UINT8_MAX, sizeof values);
	for (unsigned char i = 0; i < 64; i++)
		values[(unsigned char)digits[i]] = i;
	char *bytes = rift_alloc_padded(arena, text.size / 4 * 3 + 2);
	size_t size = 0;
	uint32_t bits = 0;
	for (size_t i = 0; i < text.size && text.data[i] != '='; i++)
	{
		uint32_t value = values[(unsigned char)text.data[i]];
		if (value == UINT8_MAX)
			return false;
		bits = bits << 6 | value;
		if (i % 4)
			bytes[size++] = (char)(bits >> (6 - 2 * (i % 4)));
	}
	memset(bytes + size, 0, RIFT_READ_PADDING);
	*content = (RiftStr){bytes, size};
	return true;
}
