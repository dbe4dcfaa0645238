#include "base/percent.h"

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

RiftBuffer rift_percent_decode(RiftArena *arena, RiftStr text)
{
	RiftBuffer out = {.arena = arena};
	for (size_t at = 0; at < text.size; at++)
	{
		bool has_room = text.data[at] == '%' && at + 2 < text.size;
		int high = has_room ? rift_hex_digit(text.data[at + 1]) : -1;
		int low = high < 0 ? -1 : rift_hex_digit(text.data[at + 2]);
		rift_append_char(&out, (char)(low < 0 ? text.data[at] : 16 * high + low));
		at += low < 0 ? 0 : 2;
	}
	return out;
}
