#include "workshop/deflate.h"

#define ZLIB_CONST
#include <libdeflate.h>
#include <zlib.h>

enum
{
	/* At 6 the game's text files come out larger than `zip -6` makes them. */
	TEXT_LEVEL = 7,
	BINARY_LEVEL = 6,
	/* This decides the zip's bytes, so it does not depend on the number of threads. */
	PIECE_SIZE = 2 << 20,
	WINDOW_PER_THREAD = 16 << 20,
	MOST_THREADS = 16,
	/* What leave_open may add. */
	JOINT_SIZE = 6
};

/* The bits of zlib's `data_type`. */
enum
{
	UNUSED_BITS = 63,
	IN_LAST_BLOCK = 64,
	AT_END_OF_BLOCK = 128
};

typedef struct Piece
{
	const RiftParcel *parcel;
	uint64_t offset;
	RiftDeflated result;
} Piece;

typedef struct Worker
{
	struct libdeflate_compressor *for_text, *for_binary;
	char *input;
	uint8_t *output;
	RiftArena results;
} Worker;

struct RiftDeflater
{
	RiftTask *task;
	RIFT_ARRAY(Piece) pieces;
	size_t next, window_end;
	Worker workers[MOST_THREADS];
	size_t worker_count, output_size;
};

/* Where the last block starts and ends, in bits. Only inflating tells. `scratch` has room for a piece and a byte. */
static void find_last_block(const uint8_t *bytes, size_t size, char *scratch, size_t *start, size_t *end)
{
	z_stream stream = {
	    .next_in = bytes, .avail_in = (uInt)size, .next_out = (Bytef *)scratch, .avail_out = PIECE_SIZE + 1};
	int status = inflateInit2(&stream, -MAX_WBITS);
	*start = *end = 0;
	while (status == Z_OK && !((stream.data_type & IN_LAST_BLOCK) && (stream.data_type & AT_END_OF_BLOCK)))
	{
		*start = *end;
		status = inflate(&stream, Z_BLOCK);
		*end = (size_t)stream.total_in * 8 - (size_t)(stream.data_type & UNUSED_BITS);
	}
	inflateEnd(&stream);
	if (status != Z_OK)
		rift_out_of_memory();
}

/*
 * libdeflate writes only whole streams. So that another can follow, the last block loses its mark, and an empty stored
 * block brings the stream to the end of a byte. Gives the new size.
 */
static size_t leave_open(uint8_t *bytes, size_t size, char *scratch)
{
	size_t start, end;
	find_last_block(bytes, size, scratch, &start, &end);
	bytes[start / 8] &= (uint8_t) ~(1U << start % 8);
	bytes[size] = 0;
	bytes[end / 8] &= (uint8_t)((1U << end % 8) - 1);
	size = (end + 3 + 7) / 8;
	memcpy(bytes + size, (uint8_t[]){0, 0, 0xFF, 0xFF}, 4);
	return size + 4;
}

static void deflate_piece(void *context, size_t index, size_t worker_index)
{
	RiftDeflater *deflater = context;
	Worker *worker = &deflater->workers[worker_index];
	Piece *piece = &deflater->pieces.items[deflater->next + index];
	RiftDeflated *result = &piece->result;
	const char *input = rift_parcel_read(piece->parcel, piece->offset, result->size, worker->input, deflater->task);
	if (!input)
		return;
	result->crc = libdeflate_crc32(0, input, result->size);
	struct libdeflate_compressor *compressor = memchr(input, 0, result->size) ? worker->for_binary : worker->for_text;
	size_t size = libdeflate_deflate_compress(compressor, input, result->size, worker->output, deflater->output_size);
	if (!result->is_last)
		size = leave_open(worker->output, size, worker->input);
	result->bytes = (RiftStr){rift_alloc_copy(&worker->results, worker->output, size, 1), size};
}

static void fill_window(RiftDeflater *deflater)
{
	for (size_t i = 0; i < deflater->worker_count; i++)
		rift_arena_reset(&deflater->workers[i].results);
	for (size_t size = 0;
	     size < deflater->worker_count * WINDOW_PER_THREAD && deflater->window_end < deflater->pieces.count;)
		size += deflater->pieces.items[deflater->window_end++].result.size;
	rift_parallel_for(deflater->worker_count, deflater->window_end - deflater->next, deflate_piece, deflater);
	rift_progress(deflater->task, "Compressing", deflater->window_end, deflater->pieces.count);
}

static void cut_into_pieces(RiftDeflater *deflater, const RiftParcel *parcel)
{
	for (uint64_t offset = 0; offset < parcel->size; offset += PIECE_SIZE)
	{
		uint64_t left = parcel->size - offset;
		RiftDeflated result = {.size = (uint32_t)RIFT_MIN(left, (uint64_t)PIECE_SIZE), .is_last = left <= PIECE_SIZE};
		RIFT_PUSH(&deflater->task->arena, &deflater->pieces, (Piece){parcel, offset, result});
	}
}

RiftDeflater *rift_deflater_open(RiftParcels parcels, RiftTask *task)
{
	RiftDeflater *deflater = RIFT_NEW(&task->arena, RiftDeflater, 1);
	deflater->task = task;
	deflater->worker_count = RIFT_MIN(task->jobs, (size_t)MOST_THREADS);
	deflater->output_size = libdeflate_deflate_compress_bound(NULL, PIECE_SIZE);
	for (size_t i = 0; i < parcels.count; i++)
		cut_into_pieces(deflater, &parcels.items[i]);
	for (Worker *worker = deflater->workers; worker < deflater->workers + deflater->worker_count; worker++)
	{
		worker->input = rift_alloc_raw(&task->arena, PIECE_SIZE + 1, 1);
		worker->output = rift_alloc_raw(&task->arena, deflater->output_size + JOINT_SIZE, 1);
		worker->for_text = libdeflate_alloc_compressor(TEXT_LEVEL);
		worker->for_binary = libdeflate_alloc_compressor(BINARY_LEVEL);
		if (!worker->for_text || !worker->for_binary)
			rift_out_of_memory();
	}
	return deflater;
}

const RiftDeflated *rift_deflater_next(RiftDeflater *deflater)
{
	if (deflater->next == deflater->pieces.count)
		return NULL;
	if (deflater->next == deflater->window_end)
		fill_window(deflater);
	const RiftDeflated *piece = &deflater->pieces.items[deflater->next++].result;
	return piece->bytes.size ? piece : NULL;
}

void rift_deflater_close(RiftDeflater *deflater)
{
	for (size_t i = 0; i < deflater->worker_count; i++)
	{
		libdeflate_free_compressor(deflater->workers[i].for_text);
		libdeflate_free_compressor(deflater->workers[i].for_binary);
		rift_arena_free(&deflater->workers[i].results);
	}
}
