/* From a layout to its bytes. Every offset is known first, so threads merge and write in any order. */
#include "bake/glb/glb.h"

#include "bake/glb/layout.h"
#include "base/file.h"
#include "base/output.h"
#include "base/process.h"

enum
{
	GLB_HEADER = 12,
	CHUNK_HEADER = 8,
	/* A file takes one write at a time, and merging is faster than that, so more threads would only hold memory. */
	MAX_WRITERS = 4
};

typedef struct Glb
{
	RiftLayout layout;
	RiftStrList json;
	/* The JSON chunk's with its padding, the binary chunk's, and the file's. */
	uint64_t json_size, binary_size, size;
	uint64_t binary_start;
} Glb;

static void lay_out(Glb *glb, const RiftBake *bake, const char *path, uint64_t buffer_limit, RiftTask *task)
{
	*glb = (Glb){.layout = {.bake = bake, .task = task, .buffer_limit = buffer_limit}};
	rift_layout_materials(&glb->layout);
	if (bake->options.shard == 0)
		rift_layout_passed_nodes(&glb->layout);
	if (path)
		rift_layout_merged_nodes(&glb->layout);
	glb->json = rift_layout_finish(&glb->layout, path);
	uint64_t text_size = 0;
	for (size_t i = 0; i < glb->json.count; i++)
		text_size += glb->json.items[i].size;
	glb->json_size = (text_size + 3) / 4 * 4;
	RIFT_PUSH(&glb->layout.arena, &glb->json, (RiftStr){"   ", (size_t)(glb->json_size - text_size)});
	glb->binary_size = glb->layout.buffer_sizes.count ? glb->layout.buffer_sizes.items[0] : 0;
	glb->binary_start = GLB_HEADER + CHUNK_HEADER + glb->json_size + (glb->binary_size ? CHUNK_HEADER : 0);
	glb->size = glb->binary_start + glb->binary_size;
}

static bool is_ready(const Glb *glb, uint64_t limit)
{
	if (!glb->layout.has_failed && glb->size > limit)
		rift_help(glb->layout.task,
		          rift_report(glb->layout.task, RIFT_DIAG_OVER_LIMIT,
		                      (RiftPlace){.file = glb->layout.bake->scene->name},
		                      "the baked scene does not fit in a GLB file"),
		          "bake it in shares with --shard, or use larger cells");
	return !glb->layout.has_failed && glb->size <= limit;
}

/* All that comes before the binary chunk's data, in pieces. */
static RiftStrList front_matter(Glb *glb)
{
	RiftArena *arena = &glb->layout.arena;
	const uint32_t words[] = {RIFT_GLB_MAGIC,       2,
	                          (uint32_t)glb->size,  (uint32_t)glb->json_size,
	                          RIFT_GLB_JSON_CHUNK,  (uint32_t)glb->binary_size,
	                          RIFT_GLB_BINARY_CHUNK};
	const char *headers = rift_alloc_copy(arena, words, 1, sizeof words);
	RiftStrList pieces = {0};
	RIFT_PUSH(arena, &pieces, (RiftStr){headers, GLB_HEADER + CHUNK_HEADER});
	for (size_t i = 0; i < glb->json.count; i++)
		RIFT_PUSH(arena, &pieces, glb->json.items[i]);
	if (glb->binary_size)
		RIFT_PUSH(arena, &pieces, (RiftStr){headers + GLB_HEADER + CHUNK_HEADER, CHUNK_HEADER});
	return pieces;
}

/* It may be made in `room`, which is then grown. */
static RiftStr blob_bytes(const RiftLayout *layout, const RiftBlob *blob, RiftBuffer *room)
{
	if (blob->bytes.size)
		return blob->bytes;
	room->size = 0;
	char *out = rift_append_room(room, (size_t)blob->size + RIFT_STREAM_SLACK);
	if (blob->accessor)
		rift_accessor_bytes(blob->accessor, blob->stride, out);
	else
		rift_fill_batches(layout, blob->batches, out);
	return (RiftStr){out, (size_t)blob->size};
}

bool rift_glb_passed_through(const RiftBake *bake, RiftBuffer *out, RiftTask *task)
{
	Glb glb;
	lay_out(&glb, bake, NULL, UINT64_MAX, task);
	bool is_made = is_ready(&glb, RIFT_GLB_LIMIT);
	RiftStrList front = front_matter(&glb);
	RiftBuffer room = {.arena = &glb.layout.arena};
	for (size_t i = 0; is_made && i < front.count; i++)
		rift_append_str(out, front.items[i]);
	for (size_t i = 0; is_made && i < glb.layout.blobs.count; i++)
	{
		RiftStr bytes = blob_bytes(&glb.layout, &glb.layout.blobs.items[i], &room);
		rift_append_str(out, bytes);
		rift_append_bytes(out, "\0\0\0", (4 - bytes.size % 4) % 4);
	}
	rift_arena_free(&glb.layout.arena);
	return is_made;
}

bool rift_glb_pack_scene(const RiftScene *scene, RiftBuffer *out, RiftTask *task)
{
	RiftBake unmerged = {.scene = scene};
	bool is_sound = true;
	for (uint32_t i = 0; is_sound && i < scene->meshes.count; i++)
	{
		is_sound = rift_scene_read_mesh(scene, i, &unmerged.arena, &(RiftPrimitives){0}, task);
		rift_arena_reset(&unmerged.arena);
	}
	unmerged.fates = RIFT_NEW_RAW(&unmerged.arena, uint8_t, scene->nodes.count);
	memset(unmerged.fates, RIFT_NODE_PASSES, scene->nodes.count);
	bool is_packed = is_sound && rift_glb_passed_through(&unmerged, out, task);
	rift_bake_free(&unmerged);
	return is_packed;
}

static bool is_source(const RiftScene *scene, const char *path)
{
	RiftArena scratch = {0};
	const char *real = rift_real_path(&scratch, path);
	bool is_found = false;
	for (size_t i = 0; real && i < scene->files.count; i++)
		is_found |= rift_real_path_within(scene->files.items[i].data, real);
	rift_arena_free(&scratch);
	return is_found;
}

bool rift_would_overwrite_source(const RiftScene *scene, const char *path, RiftTask *task)
{
	if (!is_source(scene, path))
		return false;
	rift_help(task,
	          rift_report(task, RIFT_DIAG_CANNOT_WRITE, (RiftPlace){.file = rift_str(path)},
	                      "`%s` is one of the scene's own files, which a bake never overwrites", path),
	          "give the output another name");
	return true;
}

typedef struct Room
{
	RiftArena arena;
	RiftBuffer buffer;
} Room;

typedef struct Writing
{
	Glb *glb;
	/* One for each buffer; the first is the GLB. */
	RiftOutput *outputs;
	size_t open_count;
	Room *rooms;
} Writing;

static void write_blob(void *context, size_t index, size_t worker)
{
	const Writing *writing = context;
	const RiftLayout *layout = &writing->glb->layout;
	const RiftBlob *blob = &layout->blobs.items[index];
	RiftOutput *output = &writing->outputs[blob->buffer];
	if (rift_output_failed(output))
		return;
	Room *room = &writing->rooms[worker];
	room->buffer.arena = &room->arena;
	RiftStr bytes = blob_bytes(layout, blob, &room->buffer);
	rift_output_write_at(output, (blob->buffer ? 0 : writing->glb->binary_start) + blob->offset, bytes.data,
	                     bytes.size);
	rift_progress(layout->task, "Writing cells", index, layout->blobs.count);
}

static bool open_outputs(Writing *writing, const char *path, size_t count)
{
	RiftLayout *layout = &writing->glb->layout;
	for (size_t i = 0; i < count; i++, writing->open_count++)
	{
		const char *name = i ? rift_layout_buffer_path(&layout->arena, rift_str(path), i).data : path;
		if (rift_would_overwrite_source(layout->bake->scene, name, layout->task) ||
		    !rift_output_open(&writing->outputs[i], name, layout->task))
			return false;
		rift_output_claim(&writing->outputs[i], i ? layout->buffer_sizes.items[i] : writing->glb->size);
	}
	return true;
}

static void write_contents(Writing *writing)
{
	RiftLayout *layout = &writing->glb->layout;
	size_t jobs = RIFT_MIN(layout->task->jobs, MAX_WRITERS);
	writing->rooms = RIFT_NEW(&layout->arena, Room, jobs);
	rift_parallel_for(jobs, layout->blobs.count, write_blob, writing);
	for (size_t i = 0; i < jobs; i++)
		rift_arena_free(&writing->rooms[i].arena);
	RiftStrList front = front_matter(writing->glb);
	uint64_t offset = 0;
	for (size_t i = 0; i < front.count; offset += front.items[i++].size)
		rift_output_write_at(writing->outputs, offset, front.items[i].data, front.items[i].size);
}

/* No file takes its place unless all were written, and the GLB that names the others goes last. */
static bool close_outputs(Writing *writing, bool is_written)
{
	RiftTask *task = writing->glb->layout.task;
	for (size_t i = 0; is_written && i < writing->open_count; i++)
		if (rift_output_failed(&writing->outputs[i]))
		{
			rift_report_unwritable(task, writing->outputs[i].path, writing->outputs[i].error);
			is_written = false;
		}
	rift_hold_interrupts(true);
	for (size_t i = writing->open_count; i--;)
		if (is_written)
			is_written = rift_output_commit(&writing->outputs[i], task);
		else
			rift_output_discard(&writing->outputs[i]);
	rift_hold_interrupts(false);
	return is_written;
}

/* Empty if there is no GLB at `path`. */
static RiftStr read_json_chunk(RiftArena *arena, const char *path)
{
	RiftFile file;
	RiftStr json = {0};
	uint32_t words[(GLB_HEADER + CHUNK_HEADER) / sizeof(uint32_t)];
	if (rift_os_open(path, &file) != 0)
		return json;
	if (rift_os_read_at(&file, 0, words, sizeof words) == 0 && words[0] == RIFT_GLB_MAGIC && words[3] <= file.size)
	{
		char *text = RIFT_NEW_RAW(arena, char, words[3]);
		json = (RiftStr){text, rift_os_read_at(&file, sizeof words, text, words[3]) == 0 ? words[3] : 0};
	}
	rift_os_close(&file);
	return json;
}

/* The files, from number `first` on, that an earlier bake wrote beside `path` and that only its GLB has a use for. */
static RiftStrList find_superseded(RiftLayout *layout, const char *path, size_t first)
{
	RiftArena *arena = &layout->arena;
	RiftStrList found = {0};
	if (!rift_is_file(rift_layout_buffer_path(arena, rift_str(path), first).data))
		return found;
	RiftStr json = read_json_chunk(arena, path), buffers = rift_json_member_text(json, "buffers");
	RiftStr generator = rift_json_member_text(rift_json_member_text(json, "asset"), "generator");
	for (size_t i = first; rift_str_starts_with(generator, RIFT_STR("\"riftmod ")); i++)
	{
		RiftStr name = rift_layout_buffer_path(arena, rift_str(path), i);
		if (rift_str_find(buffers, rift_layout_buffer_uri(arena, rift_str(path), i)) == SIZE_MAX)
			break;
		if (!is_source(layout->bake->scene, name.data))
			RIFT_PUSH(arena, &found, name);
	}
	return found;
}

static bool write_files(Glb *glb, const char *path, RiftGlbResult *result)
{
	size_t count = RIFT_MAX(glb->layout.buffer_sizes.count, 1);
	Writing writing = {glb, .outputs = RIFT_NEW(&glb->layout.arena, RiftOutput, count)};
	bool is_open = open_outputs(&writing, path, count);
	if (is_open)
		write_contents(&writing);
	*result = (RiftGlbResult){.extra_files = (uint32_t)count - 1};
	for (size_t i = 0; i < writing.open_count; i++)
		result->bytes += writing.outputs[i].end;
	RiftStrList superseded = find_superseded(&glb->layout, path, count);
	bool is_written = close_outputs(&writing, is_open);
	for (size_t i = 0; is_written && i < superseded.count; i++)
		rift_os_remove(superseded.items[i].data);
	return is_written;
}

bool rift_glb_write(const RiftBake *bake, const char *path, uint64_t limit, RiftGlbResult *result, RiftTask *task)
{
	Glb glb;
	lay_out(&glb, bake, path, UINT64_MAX, task);
	if (glb.size > limit && !glb.layout.has_failed)
	{
		rift_arena_free(&glb.layout.arena);
		lay_out(&glb, bake, path, limit / 4, task);
	}
	bool is_written = is_ready(&glb, limit) && write_files(&glb, path, result);
	rift_arena_free(&glb.layout.arena);
	return is_written;
}
