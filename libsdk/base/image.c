#include "base/image.h"

#include "base/buffer.h"

#include <limits.h>
#include <stb_image.h>
#include <stb_image_write.h>

bool rift_image_size(RiftStr file, int *width, int *height)
{
	*width = *height = 0;
	if (!file.size || file.size > INT_MAX ||
	    !stbi_info_from_memory((const stbi_uc *)file.data, (int)file.size, width, height, NULL))
		return false;
	/* For a BMP whose rows run from the top, stb gives the header's negative height. */
	if (*height < 0 && *height != INT_MIN)
		*height = -*height;
	return *width > 0 && *height > 0;
}

static void append_piece(void *file, void *bytes, int size)
{
	rift_append_bytes(file, bytes, (size_t)size);
}

RiftStr rift_png(RiftArena *arena, const void *pixels, int width, int height, int channels)
{
	RiftBuffer file = {.arena = arena};
	if (!stbi_write_png_to_func(append_piece, &file, width, height, channels, pixels, 0))
		rift_out_of_memory();
	return rift_buffer_text(&file);
}

RiftStr rift_jpeg(RiftArena *arena, const void *pixels, int width, int height, int quality)
{
	RiftBuffer file = {.arena = arena};
	stbi_write_jpg_to_func(append_piece, &file, width, height, 3, pixels, quality);
	return rift_buffer_text(&file);
}
