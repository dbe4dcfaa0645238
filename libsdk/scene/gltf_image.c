/* Images. Those with the same bytes count as one. */
#include "base/image.h"
#include "scene/reader.h"

#include <stb_image.h>

#define MAX_CONVERTED_PIXELS (1 << 26)

typedef struct Format
{
	size_t offset;
	const char *mark, *mime_type, *extension;
} Format;

/* By the bytes, since exporters often give a wrong `mimeType` or none. Zeroed if it is none of glTF's. */
static Format format_of(RiftStr bytes)
{
	static const Format formats[] = {
	    {0, "\x89PNG", "image/png", NULL},
	    {0, "\xFF\xD8\xFF", "image/jpeg", NULL},
	    {8, "WEBP", "image/webp", "EXT_texture_webp"},
	    {0, "\xABKTX 20", "image/ktx2", "KHR_texture_basisu"},
	    {4, "ftypavif", "image/avif", "EXT_texture_avif"},
	    {0, "DDS ", "image/vnd-ms.dds", "MSFT_texture_dds"},
	};
	for (size_t i = 0; i < RIFT_COUNT(formats); i++)
		if (rift_str_starts_with(rift_str_slice(bytes, formats[i].offset, bytes.size), rift_str(formats[i].mark)))
			return formats[i];
	return (Format){0};
}

/* For the TGA and BMP files that come with OBJ models, which glTF cannot hold. Empty if it is no image. */
static RiftStr convert_to_png(RiftStr bytes, RiftArena *arena)
{
	int width, height, channels;
	if (!rift_image_size(bytes, &width, &height) || (int64_t)width * height > MAX_CONVERTED_PIXELS)
		return (RiftStr){0};
	stbi_uc *pixels =
	    stbi_load_from_memory((const stbi_uc *)bytes.data, (int)bytes.size, &width, &height, &channels, 0);
	RiftStr png = pixels ? rift_png(arena, pixels, width, height, channels) : (RiftStr){0};
	stbi_image_free(pixels);
	return png;
}

static RiftStr image_bytes(RiftSceneReader *reader, RiftGltfItem *item)
{
	RiftStr uri = rift_json_text(item->json, "uri"), bytes = {0};
	if (uri.size)
		return rift_scene_read_uri(reader, item, uri, &bytes), bytes;
	uint32_t view = rift_item_index(item, rift_item_require(item, item->json, "bufferView"), RIFT_GLTF_VIEWS);
	return item->has_failed ? bytes : item->gltf->views[view].bytes;
}

static void read_image(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfItem *item, RiftArena *arena)
{
	RiftScene *scene = reader->scene;
	RiftStr bytes = image_bytes(reader, item);
	if (item->has_failed)
		return;
	size_t index = rift_table_add(&reader->scratch, &reader->images, bytes, scene->images.count);
	gltf->images[item->index] = (uint32_t)index;
	if (index < scene->images.count)
		return;
	if (!format_of(bytes).mime_type)
		bytes = convert_to_png(bytes, arena);
	if (!bytes.size)
		rift_help(item->task,
		          rift_item_report(item, RIFT_DIAG_UNSUPPORTED_SCENE, "it is not an image that glTF can hold"),
		          "save it as PNG or JPEG");
	Format format = format_of(bytes);
	RiftSceneImage image = {rift_str_copy(arena, rift_json_text(item->json, "name")), format.mime_type, bytes,
	                        format.extension};
	RIFT_PUSH(arena, &scene->images, image);
}

bool rift_gltf_read_images(RiftSceneReader *reader, RiftGltf *gltf)
{
	gltf->images = RIFT_NEW(&reader->scene->arena, uint32_t, gltf->elements[RIFT_GLTF_IMAGES].count);
	return rift_gltf_read_each(reader, gltf, RIFT_GLTF_IMAGES, read_image);
}
