#include "items/picture.h"

#include "base/buffer.h"
#include "base/image.h"

#include <stb_dxt.h>
#include <stb_image.h>
#include <stb_image_resize.h>

#define LONGEST_SOURCE_SIDE 16384
#define MOST_SOURCE_PIXELS (8192 * 8192)
#define LONGEST_ICON_SIDE 256
#define LONGEST_TEXTURE_SIDE 4096
#define BLOCK_SIDE 4
#define CHANNELS 4
#define ALPHA 3

static bool is_too_large(RiftImage image)
{
	return image.width > LONGEST_SOURCE_SIDE || image.height > LONGEST_SOURCE_SIDE ||
	       (int64_t)image.width * image.height > MOST_SOURCE_PIXELS;
}

bool rift_image_decode(RiftStr path, RiftStr content, RiftImage *image, RiftTask *task)
{
	const stbi_uc *bytes = (const stbi_uc *)content.data;
	*image = (RiftImage){0};
	bool has_header = rift_image_size(content, &image->width, &image->height);
	if (!has_header || !is_too_large(*image))
		image->pixels = stbi_load_from_memory(bytes, (int)content.size, &image->width, &image->height, NULL, CHANNELS);
	if (image->pixels && has_header)
		return true;
	stbi_image_free(image->pixels);
	/* Past a limit of its own, stb does not even give the size. */
	if (has_header ? is_too_large(*image) : rift_str_is(rift_str(stbi_failure_reason()), "too large"))
		rift_report(task, RIFT_DIAG_OVER_LIMIT, (RiftPlace){.file = path},
		            "the picture is more than %d pixels on a side, or has more than one of 8192 by 8192",
		            LONGEST_SOURCE_SIDE);
	else
		rift_report(task, RIFT_DIAG_BAD_ASSET, (RiftPlace){.file = path}, "%s",
		            has_header ? "the picture is damaged or cut short" : "this is not a PNG, JPEG, TGA or BMP picture");
	return false;
}

/* The shape is kept, to the nearest whole block, which graphics cards ask of a compressed picture. */
static int icon_side(int side, int longest)
{
	int fitted = longest > LONGEST_ICON_SIDE ? (side * LONGEST_ICON_SIDE + longest / 2) / longest : side;
	return RIFT_MAX((fitted + BLOCK_SIDE / 2) / BLOCK_SIDE, 1) * BLOCK_SIDE;
}

static int nearest_power_of_two(int side)
{
	int power = 1;
	while (power * 3 <= side * 2)
		power *= 2;
	return power;
}

static int texture_side(int side, int longest)
{
	int shrink = RIFT_MAX(nearest_power_of_two(longest) / LONGEST_TEXTURE_SIDE, 1);
	return RIFT_MAX(nearest_power_of_two(side) / shrink, BLOCK_SIDE);
}

/* In linear light and weighted by alpha, so that edges neither darken nor take the colour of what is unseen. */
RiftImage rift_image_resized(RiftArena *arena, RiftImage from, int width, int height)
{
	if (from.width == width && from.height == height)
		return from;
	RiftImage to = {rift_alloc_raw(arena, (size_t)width * (size_t)height, CHANNELS), width, height};
	if (!stbir_resize_uint8_srgb(from.pixels, from.width, from.height, 0, to.pixels, width, height, 0, CHANNELS, ALPHA,
	                             0))
		rift_out_of_memory();
	return to;
}

static bool is_opaque(RiftImage image)
{
	for (size_t i = 0; i < (size_t)image.width * (size_t)image.height; i++)
		if (image.pixels[i * CHANNELS + ALPHA] != UINT8_MAX)
			return false;
	return true;
}

static void append_block(RiftBuffer *out, RiftImage image, int left, int top, bool has_alpha)
{
	uint8_t block[BLOCK_SIDE][BLOCK_SIDE][CHANNELS];
	for (int y = 0; y < BLOCK_SIDE; y++)
		for (int x = 0; x < BLOCK_SIDE; x++)
		{
			int pixel = RIFT_MIN(top + y, image.height - 1) * image.width + RIFT_MIN(left + x, image.width - 1);
			memcpy(block[y][x], image.pixels + (size_t)pixel * CHANNELS, CHANNELS);
		}
	stb_compress_dxt_block((uint8_t *)rift_append_room(out, has_alpha ? 16 : 8), &block[0][0][0], has_alpha,
	                       STB_DXT_HIGHQUAL);
}

static void compress(RiftImage source, RiftItemAsset *asset, RiftArena *arena)
{
	int (*side)(int, int) = asset->kind == RIFT_ITEM_ASSET_ICON ? icon_side : texture_side;
	int longest = RIFT_MAX(source.width, source.height);
	bool has_alpha = !is_opaque(source);
	RiftArena scratch = {0};
	RiftBuffer out = {.arena = &scratch};
	RiftImage level = rift_image_resized(&scratch, source, side(source.width, longest), side(source.height, longest));
	asset->format = has_alpha ? RIFT_ITEM_FORMAT_DXT5 : RIFT_ITEM_FORMAT_DXT1;
	asset->width = (uint32_t)level.width;
	asset->height = (uint32_t)level.height;
	for (asset->level_count = 1;; asset->level_count++)
	{
		for (int top = 0; top < level.height; top += BLOCK_SIDE)
			for (int left = 0; left < level.width; left += BLOCK_SIDE)
				append_block(&out, level, left, top, has_alpha);
		if (level.width == 1 && level.height == 1)
			break;
		level = rift_image_resized(&scratch, level, RIFT_MAX(level.width / 2, 1), RIFT_MAX(level.height / 2, 1));
	}
	asset->bytes = rift_str_copy(arena, (RiftStr){out.data, out.size});
	rift_arena_free(&scratch);
}

bool rift_picture_compile(RiftStr path, RiftStr content, RiftItemAsset *asset, RiftArena *arena, RiftTask *task)
{
	RiftImage source;
	if (!rift_image_decode(path, content, &source, task))
		return false;
	if (asset)
		compress(source, asset, arena);
	stbi_image_free(source.pixels);
	return true;
}
