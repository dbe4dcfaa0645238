#include "base/count_text.h"

RiftCountText rift_count_text(uint64_t count)
{
	char reversed[sizeof(RiftCountText)];
	size_t size = 0;
	do
	{
		if (size % 4 == 3)
			reversed[size++] = ',';
		reversed[size++] = (char)('0' + count % 10);
	} while ((count /= 10) > 0);
	RiftCountText result = {{0}};
	for (size_t i = 0; i < size; i++)
		result.text[i] = reversed[size - 1 - i];
	return result;
}

void rift_append_counted(RiftBuffer *out, uint64_t count, const char *noun)
{
	rift_append_format(out, "%s %s%s", rift_count_text(count).text, noun, rift_plural(count));
}
