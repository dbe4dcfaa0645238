#include "items/preview.h"

#include "base/image.h"
#include "items/picture.h"

#include <stb_image.h>

enum
{
	GROUND_GREY = 24,
	BEST_JPEG_QUALITY = 90,
	JPEG_QUALITY_STEP = 10
};

typedef struct Canvas
{
	uint8_t (*pixels)[3];
	int width, height;
} Canvas;

bool rift_is_png(RiftStr content)
{
	return rift_str_starts_with(content, RIFT_STR("\x89PNG"));
}

static bool fits(RiftStr content, RiftImage image, RiftPreviewShape shape)
{
	bool is_jpeg = rift_str_starts_with(content, RIFT_STR("\xFF\xD8"));
	return image.width * 9 == image.height * 16 && image.width >= shape.least_width &&
	       image.width <= shape.most_width &&
	       (shape.most_bytes ? (rift_is_png(content) || is_jpeg) && content.size <= shape.most_bytes
	                         : rift_is_png(content));
}

static Canvas new_canvas(RiftArena *arena, int width)
{
	Canvas canvas = {.width = width, .height = width / 16 * 9};
	size_t size = (size_t)canvas.width * (size_t)canvas.height * 3;
	canvas.pixels = memset(rift_alloc_raw(arena, size, 1), GROUND_GREY, size);
	return canvas;
}

/* The narrowest that holds the picture at its own size, as far as the shape allows. */
static int canvas_width(RiftImage image, RiftPreviewShape shape)
{
	int width = RIFT_MAX((image.width + 15) / 16, (image.height + 8) / 9) * 16;
	return RIFT_MIN(RIFT_MAX(width, shape.least_width), shape.most_width);
}

static RiftImage scaled_into(RiftArena *arena, RiftImage image, Canvas canvas)
{
	bool is_wider = image.width * 9 > image.height * 16;
	int width = is_wider ? canvas.width : (image.width * canvas.height + image.height / 2) / image.height;
	int height = is_wider ? (image.height * canvas.width + image.width / 2) / image.width : canvas.height;
	return rift_image_resized(arena, image, RIFT_MAX(width, 1), RIFT_MAX(height, 1));
}

static void paint_centred(Canvas canvas, RiftImage image)
{
	int left = (canvas.width - image.width) / 2, top = (canvas.height - image.height) / 2;
	const uint8_t *from = image.pixels;
	for (int y = 0; y < image.height; y++)
		for (int x = 0; x < image.width; x++, from += 4)
			for (int channel = 0; channel < 3; channel++)
				canvas.pixels[(top + y) * canvas.width + left + x][channel] =
				    (uint8_t)((from[channel] * from[3] + GROUND_GREY * (UINT8_MAX - from[3])) / UINT8_MAX);
}

static RiftStr encode(RiftArena *arena, Canvas canvas, size_t most_bytes)
{
	RiftStr file = rift_png(arena, canvas.pixels, canvas.width, canvas.height, 3);
	for (int quality = BEST_JPEG_QUALITY; most_bytes && file.size > most_bytes && quality > 0;
	     quality -= JPEG_QUALITY_STEP)
		file = rift_jpeg(arena, canvas.pixels, canvas.width, canvas.height, quality);
	return file;
}

RiftStr rift_preview_fit(RiftStr path, RiftStr content, RiftPreviewShape shape, RiftTask *task)
{
	RiftImage image;
	if (!rift_image_decode(path, content, &image, task))
		return (RiftStr){0};
	if (!fits(content, image, shape))
	{
		Canvas canvas = new_canvas(&task->arena, canvas_width(image, shape));
		paint_centred(canvas, scaled_into(&task->arena, image, canvas));
		content = encode(&task->arena, canvas, shape.most_bytes);
	}
	stbi_image_free(image.pixels);
	return content;
}

RiftStr rift_preview_blank(RiftPreviewShape shape, RiftArena *arena)
{
	return encode(arena, new_canvas(arena, shape.least_width), 0);
}
