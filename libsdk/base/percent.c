#include "base/percent.h"

#include <stdlib.h>

void rift_append_uri_path(RiftBuffer *out, RiftStr path)
{
	for (size_t at = 0; at < path.size; at++)
	{
		char c = path.data[at];
		if (rift_is_letter(c) || rift_is_digit(c) || (c && strchr("/-._~", c)))
			rift_append_char(out, c);
		else
			rift_append_format(out, "%%%02X", (unsigned char)c);
	}
}

static bool is_hex(char c)
{
	return rift_is_digit(c) || (rift_ascii_lower(c) >= 'a' && rift_ascii_lower(c) <= 'f');
}

RiftBuffer rift_percent_decode(RiftArena *arena, RiftStr text)
{
	RiftBuffer out = {.arena = arena};
	for (size_t at = 0; at < text.size; at++)
		if (text.data[at] == '%' && at + 2 < text.size && is_hex(text.data[at + 1]) && is_hex(text.data[at + 2]))
		{
			rift_append_char(&out, (char)strtol((const char[]){text.data[at + 1], text.data[at + 2], 0}, NULL, 16));
			at += 2;
		}
		else
			rift_append_char(&out, text.data[at]);
	return out;
}
