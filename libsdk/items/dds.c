#include "items/dds.h"

#include "base/buffer.h"

/* The words of DDS_HEADER, which follows the file's first four bytes. */
enum
{
	SIZE,
	FLAGS,
	HEIGHT,
	WIDTH,
	LINEAR_SIZE,
	MIPMAP_COUNT = 6,
	FORMAT_SIZE = 18,
	FORMAT_FLAGS,
	FOUR_CC,
	CAPS = 26,
	WORD_COUNT = 31
};

/* CAPS, HEIGHT, WIDTH, PIXELFORMAT, MIPMAPCOUNT and LINEARSIZE. */
#define DDSD_FLAGS 0xA1007
#define DDPF_FOURCC 0x4
/* COMPLEX, TEXTURE and MIPMAP. */
#define DDSCAPS_FLAGS 0x401008

RiftStr rift_dds(RiftArena *arena, const RiftItemAsset *picture)
{
	bool has_alpha = picture->format == RIFT_ITEM_FORMAT_DXT5;
	uint32_t header[WORD_COUNT] = {
	    [SIZE] = sizeof header,
	    [FLAGS] = DDSD_FLAGS,
	    [HEIGHT] = picture->height,
	    [WIDTH] = picture->width,
	    [LINEAR_SIZE] = picture->width * picture->height / (has_alpha ? 1 : 2),
	    [MIPMAP_COUNT] = picture->level_count,
	    [FORMAT_SIZE] = 32,
	    [FORMAT_FLAGS] = DDPF_FOURCC,
	    [CAPS] = DDSCAPS_FLAGS,
	};
	memcpy(&header[FOUR_CC], has_alpha ? "DXT5" : "DXT1", sizeof header[FOUR_CC]);
	RiftBuffer out = {.arena = arena};
	rift_append(&out, "DDS ");
	rift_append_bytes(&out, header, sizeof header);
	rift_append_str(&out, picture->bytes);
	return rift_buffer_text(&out);
}
