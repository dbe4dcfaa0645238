/* A glTF file's container and root object. */
#include "doc/encoding.h"
#include "scene/reader.h"

enum
{
	GLB_HEADER = 12,
	CHUNK_HEADER = 8,
	ITEMS_PER_JOB = 256
};

static uint32_t load_u32(RiftStr bytes, size_t offset)
{
	uint32_t value;
	memcpy(&value, bytes.data + offset, sizeof value);
	return value;
}

static bool refuse_version(const RiftGltf *gltf, RiftTask *task)
{
	rift_help(task,
	          rift_report(task, RIFT_DIAG_UNSUPPORTED_SCENE, (RiftPlace){.file = gltf->name},
	                      "this is not glTF 2.0: its `version` or `minVersion` is another, or it has none"),
	          "export it again as glTF 2.0");
	return false;
}

static bool split_glb(RiftGltf *gltf, RiftStr file, RiftTask *task)
{
	RiftPlace place = {.file = gltf->name};
	/* The file's padding makes a header that is cut short safe to read. */
	size_t size = RIFT_MAX(load_u32(file, 8), GLB_HEADER + CHUNK_HEADER);
	if (file.size >= GLB_HEADER && load_u32(file, 4) != 2)
		return refuse_version(gltf, task);
	if (size > file.size)
	{
		rift_help(task,
		          rift_report(task, RIFT_DIAG_BAD_SCENE, place, "the file is truncated: it has %zu of its %zu bytes",
		                      file.size, size),
		          "export or copy it again");
		return false;
	}
	for (size_t at = GLB_HEADER; at + CHUNK_HEADER <= size;)
	{
		RiftStr chunk = {file.data + at + CHUNK_HEADER, load_u32(file, at)};
		if (chunk.size > size - at - CHUNK_HEADER)
		{
			rift_report(task, RIFT_DIAG_BAD_SCENE, place, "the chunk at byte %zu runs past the end of the file", at);
			return false;
		}
		if (load_u32(file, at + 4) == RIFT_GLB_JSON_CHUNK && !gltf->json.data)
			gltf->json = chunk;
		if (load_u32(file, at + 4) == RIFT_GLB_BINARY_CHUNK && !gltf->binary_chunk.data)
			gltf->binary_chunk = chunk;
		at += CHUNK_HEADER + chunk.size;
	}
	if (!gltf->json.data)
		rift_report(task, RIFT_DIAG_BAD_SCENE, place, "the file has no JSON chunk");
	return gltf->json.data != NULL;
}

/* The walk has entered the array. */
static void find_elements(RiftGltf *gltf, RiftGltfKind kind, RiftJsonWalk *walk, RiftArena *arena)
{
	gltf->elements[kind].count = 0;
	for (bool is_first = true; rift_json_next_element(walk, is_first); is_first = false)
		RIFT_PUSH(arena, &gltf->elements[kind], rift_json_skip(walk));
}

static void find_lights(RiftGltf *gltf, RiftArena *arena)
{
	RiftStr lights = rift_json_member_text(rift_json_member_text(gltf->extensions, "KHR_lights_punctual"), "lights");
	RiftJsonWalk walk = {.text = gltf->json, .at = lights.size ? (size_t)(lights.data - gltf->json.data) : 0};
	if (lights.size && rift_json_enter(&walk, '['))
		find_elements(gltf, RIFT_GLTF_LIGHTS, &walk, arena);
}

static void read_names(const cJSON *array, RiftStrList *names, RiftArena *arena)
{
	for (const cJSON *name = rift_json_elements(array); name; name = name->next)
		RIFT_PUSH(arena, names, rift_str_copy(arena, rift_str(cJSON_GetStringValue(name))));
}

static void read_small_member(RiftGltf *gltf, RiftStr key, RiftJsonWalk *walk, RiftArena *arena)
{
	RiftSpan span = rift_json_skip(walk);
	RiftStr text = {gltf->json.data + span.offset, span.length};
	size_t fault;
	cJSON *value = rift_json_parse(text, &fault);
	if (!value)
		*walk = (RiftJsonWalk){walk->text, span.offset + fault, .has_failed = true};
	else if (rift_str_is(key, "asset"))
		gltf->asset = text;
	else if (rift_str_is(key, "extensions"))
		gltf->extensions = text;
	else if (rift_str_is(key, "extras"))
		gltf->extras = text;
	else if (rift_str_is(key, "extensionsUsed"))
		read_names(value, &gltf->extensions_used, arena);
	else if (rift_str_is(key, "extensionsRequired"))
		read_names(value, &gltf->extensions_required, arena);
	else if (rift_str_is(key, "scene"))
		gltf->default_scene = (uint32_t)value->valueint;
	cJSON_Delete(value);
}

/* A later 2.x file can be read, unless it says that it cannot. */
static bool is_readable_version(RiftStr asset)
{
	RiftStr least = rift_json_member_text(asset, "minVersion");
	return rift_str_starts_with(rift_json_member_text(asset, "version"), RIFT_STR("\"2.")) &&
	       (!least.size || rift_str_is(least, "\"2.0\""));
}

static bool read_root(RiftGltf *gltf, RiftArena *arena, RiftTask *task)
{
	RiftJsonWalk walk = {.text = gltf->json};
	walk.has_failed = !rift_json_enter(&walk, '{');
	RiftStr key;
	RiftSpan not_array = {0};
	for (bool is_first = true; rift_json_next_member(&walk, is_first, &key); is_first = false)
	{
		RiftGltfKind kind = 0;
		while (kind < RIFT_GLTF_LIGHTS && !rift_str_is(key, rift_gltf_kind_name(kind)))
			kind++;
		if (kind == RIFT_GLTF_LIGHTS)
			read_small_member(gltf, key, &walk, arena);
		else if (rift_json_enter(&walk, '['))
			find_elements(gltf, kind, &walk, arena);
		else
			not_array = rift_json_skip(&walk);
	}
	if (walk.has_failed || !rift_json_at_end(&walk))
	{
		rift_report(task, RIFT_DIAG_BAD_SCENE, rift_gltf_place_at(gltf, (RiftSpan){(uint32_t)walk.at, 1}),
		            walk.at + 1 >= walk.text.size ? "the file's JSON ends too soon, at byte %zu"
		                                          : "this is not glTF's JSON, from byte %zu on",
		            walk.at);
		return false;
	}
	if (!is_readable_version(gltf->asset))
		return refuse_version(gltf, task);
	if (not_array.length)
		rift_report(task, RIFT_DIAG_BAD_SCENE, rift_gltf_place_at(gltf, not_array),
		            "glTF has an array here, at byte %u", not_array.offset);
	find_lights(gltf, arena);
	return !not_array.length;
}

static RiftGltf *add_model(RiftScene *scene, const RiftSceneFile *file)
{
	RiftGltf *gltf = RIFT_NEW(&scene->arena, RiftGltf, 1);
	*gltf = (RiftGltf){.name = file->name, .path = file->path, .number = (uint32_t)scene->models.count};
	RIFT_PUSH(&scene->arena, &scene->models, gltf);
	return gltf;
}

static RiftGltf *read_stages(RiftSceneReader *reader, RiftGltf *gltf)
{
	bool is_read = read_root(gltf, &reader->scene->arena, reader->task) &&
	               rift_gltf_check_extensions(gltf, reader->task) && rift_gltf_read_data(reader, gltf) &&
	               rift_gltf_read_images(reader, gltf) && rift_gltf_read_materials(reader, gltf) &&
	               rift_gltf_read_meshes(reader, gltf) && rift_gltf_read_nodes(reader, gltf);
	return is_read ? gltf : NULL;
}

RiftGltf *rift_gltf_read(RiftSceneReader *reader, const RiftSceneFile *file)
{
	RiftGltf *gltf = add_model(reader->scene, file);
	if (load_u32(file->content, 0) == RIFT_GLB_MAGIC)
		return split_glb(gltf, file->content, reader->task) ? read_stages(reader, gltf) : NULL;
	RiftEncoding encoding;
	gltf->json = rift_text_decode(&reader->scene->arena, file->content, &encoding);
	gltf->lines = rift_gltf_lines(&reader->scene->arena, gltf->name, gltf->json);
	return read_stages(reader, gltf);
}

RiftGltf *rift_gltf_read_parts(RiftSceneReader *reader, const RiftSceneFile *file, RiftStr json, RiftStr binary)
{
	RiftGltf *gltf = add_model(reader->scene, file);
	gltf->json = json;
	gltf->binary_chunk = binary;
	return read_stages(reader, gltf);
}

typedef struct Reading
{
	RiftSceneReader *reader;
	RiftGltf *gltf;
	RiftGltfKind kind;
	RiftItemReader *read;
	/* For the workers after the first, which is the calling thread and has the scene's own. */
	RiftArena *arenas;
	atomic_bool has_failed;
} Reading;

static bool read_item(Reading *reading, size_t index, RiftArena *arena)
{
	RiftGltfItem item = rift_item_open(reading->gltf, reading->kind, index, reading->reader->task);
	if (item.json)
		reading->read(reading->reader, reading->gltf, &item, arena);
	if (item.has_failed)
		reading->has_failed = true;
	return rift_item_close(&item);
}

/* A job stops at its first fault, so that a file damaged throughout gives a few errors and not a million. */
static void read_some(void *context, size_t job, size_t worker)
{
	Reading *reading = context;
	RiftArena *arena = worker ? &reading->arenas[worker] : &reading->reader->scene->arena;
	size_t end = RIFT_MIN((job + 1) * ITEMS_PER_JOB, reading->gltf->elements[reading->kind].count);
	for (size_t i = job * ITEMS_PER_JOB; i < end && read_item(reading, i, arena);)
		i++;
}

bool rift_gltf_read_all(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfKind kind, RiftItemReader *read)
{
	size_t jobs = (gltf->elements[kind].count + ITEMS_PER_JOB - 1) / ITEMS_PER_JOB;
	size_t workers = RIFT_MIN(reader->task->jobs, jobs);
	Reading reading = {reader, gltf, kind, read, .arenas = RIFT_NEW(&reader->scratch, RiftArena, workers)};
	rift_parallel_for(workers, jobs, read_some, &reading);
	for (size_t i = 0; i < workers; i++)
		rift_arena_adopt(&reader->scene->arena, &reading.arenas[i]);
	return !reading.has_failed;
}

bool rift_gltf_read_each(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfKind kind, RiftItemReader *read)
{
	Reading reading = {reader, gltf, kind, .read = read};
	for (size_t i = 0; i < gltf->elements[kind].count; i++)
		read_item(&reading, i, &reader->scene->arena);
	return !reading.has_failed;
}
