#include "items/sound.h"

#include "base/path.h"

#define RIFF_HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8
#define WAV_FORMAT_SIZE 16
/* What a program that streams its output gives as the size of the samples. */
#define UNKNOWN_SIZE 0xFFFFFFFFU
#define OGG_HEADER_SIZE 27

enum
{
	WAV_PCM = 1,
	WAV_FLOAT = 3,
	WAV_EXTENSIBLE = 0xFFFE
};

static const char cut_short[] = "the recording is damaged or cut short";

static uint32_t little_endian(RiftStr bytes, size_t offset, size_t size)
{
	uint32_t number = 0;
	for (size_t i = 0; i < size; i++)
		number |= (uint32_t)(uint8_t)bytes.data[offset + i] << (8 * i);
	return number;
}

static bool has_at(RiftStr bytes, size_t offset, const char *mark)
{
	return rift_str_starts_with(rift_str_slice(bytes, offset, SIZE_MAX), rift_str(mark));
}

static const char *wav_format_fault(RiftStr format)
{
	if (format.size < WAV_FORMAT_SIZE || little_endian(format, 2, 2) == 0 || little_endian(format, 4, 4) == 0)
		return cut_short;
	uint32_t encoding = little_endian(format, 0, 2);
	bool is_plain = encoding == WAV_PCM || encoding == WAV_FLOAT || encoding == WAV_EXTENSIBLE;
	return is_plain ? NULL : "this WAV file is compressed; export it as PCM";
}

static const char *wav_fault(RiftStr content)
{
	if (!has_at(content, 0, "RIFF") || !has_at(content, 8, "WAVE"))
		return "this is not a WAV file";
	RiftStr format = {0};
	for (RiftStr rest = rift_str_slice(content, RIFF_HEADER_SIZE, SIZE_MAX); rest.size >= CHUNK_HEADER_SIZE;)
	{
		size_t size = little_endian(rest, 4, 4);
		RiftStr body = rift_str_slice(rest, CHUNK_HEADER_SIZE, SIZE_MAX);
		if (has_at(rest, 0, "data"))
			return size <= body.size || size == UNKNOWN_SIZE ? wav_format_fault(format) : cut_short;
		if (has_at(rest, 0, "fmt "))
			format = rift_str_slice(body, 0, size);
		rest = rift_str_slice(body, size + size % 2, SIZE_MAX);
	}
	return cut_short;
}

static const char *ogg_fault(RiftStr content)
{
	if (content.size <= OGG_HEADER_SIZE || !has_at(content, 0, "OggS"))
		return "this is not an Ogg file";
	if (!has_at(content, OGG_HEADER_SIZE + little_endian(content, OGG_HEADER_SIZE - 1, 1), "\x01vorbis"))
		return "this Ogg file does not hold Vorbis; export it as Ogg Vorbis";
	size_t page_count = 0;
	for (RiftStr rest = content; has_at(rest, 0, "OggS"); page_count++)
	{
		size_t segments = rest.size < OGG_HEADER_SIZE ? 0 : little_endian(rest, OGG_HEADER_SIZE - 1, 1);
		size_t size = OGG_HEADER_SIZE + segments;
		for (size_t i = 0; i < segments && size <= rest.size; i++)
			size += little_endian(rest, OGG_HEADER_SIZE + i, 1);
		if (size > rest.size)
			return cut_short;
		rest = rift_str_slice(rest, size, SIZE_MAX);
	}
	/* Two pages of headers come before any sound. */
	return page_count > 2 ? NULL : cut_short;
}

void rift_sound_check(RiftStr path, RiftStr content, RiftTask *task)
{
	const char *fault = NULL;
	if (rift_path_has_extension(path, ".wav"))
		fault = wav_fault(content);
	else if (rift_path_has_extension(path, ".ogg"))
		fault = ogg_fault(content);
	if (fault)
		rift_report(task, RIFT_DIAG_BAD_ASSET, (RiftPlace){.file = path}, "%s", fault);
}
