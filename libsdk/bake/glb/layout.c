/* The lists and buffers of a layout, its materials, and its root object. */
#include "bake/glb/layout.h"

#include "base/path.h"
#include "base/percent.h"
#include "base/table.h"
#include "base/version.h"

RiftBuffer *rift_layout_add(RiftLayout *layout, RiftGltfKind kind)
{
	RiftBuffer *list = &layout->lists[kind];
	list->arena = &layout->arena;
	if (layout->counts[kind]++)
		rift_append_char(list, ',');
	else
		rift_append_format(list, "\"%s\":[", rift_gltf_kind_name(kind));
	return list;
}

RiftBlob *rift_layout_add_blob(RiftLayout *layout, RiftBlob blob)
{
	size_t count = layout->buffer_sizes.count;
	if (!count || layout->buffer_sizes.items[count - 1] + blob.size > layout->buffer_limit)
		RIFT_PUSH(&layout->arena, &layout->buffer_sizes, 0);
	blob.buffer = (uint32_t)layout->buffer_sizes.count - 1;
	blob.offset = layout->buffer_sizes.items[blob.buffer];
	layout->buffer_sizes.items[blob.buffer] += (blob.size + 3) / 4 * 4;
	RIFT_PUSH(&layout->arena, &layout->blobs, blob);
	return &layout->blobs.items[layout->blobs.count - 1];
}

uint32_t rift_layout_add_view(RiftLayout *layout, uint32_t buffer, uint64_t offset, uint64_t size, size_t stride,
                              unsigned target)
{
	RiftBuffer *out = rift_layout_add(layout, RIFT_GLTF_VIEWS);
	rift_append_literal(out, "{\"buffer\":");
	rift_append_integer(out, buffer);
	rift_append_literal(out, ",\"byteOffset\":");
	rift_append_integer(out, (int64_t)offset);
	rift_append_literal(out, ",\"byteLength\":");
	rift_append_integer(out, (int64_t)size);
	if (stride)
		rift_append_format(out, ",\"byteStride\":%zu", stride);
	if (target)
	{
		rift_append_literal(out, ",\"target\":");
		rift_append_integer(out, target);
	}
	rift_append_char(out, '}');
	return layout->counts[RIFT_GLTF_VIEWS] - 1;
}

void rift_append_numbers(RiftBuffer *out, const double *numbers, size_t count)
{
	for (size_t i = 0; i < count; i++)
	{
		rift_append_char(out, i ? ',' : '[');
		rift_append_double(out, numbers[i]);
	}
	rift_append_char(out, ']');
}

static void add_image(RiftLayout *layout, const RiftSceneImage *image)
{
	const RiftBlob *blob = rift_layout_add_blob(layout, (RiftBlob){.size = image->bytes.size, .bytes = image->bytes});
	uint32_t view = rift_layout_add_view(layout, blob->buffer, blob->offset, blob->size, 0, 0);
	RiftBuffer *out = rift_layout_add(layout, RIFT_GLTF_IMAGES);
	rift_append_format(out, "{\"bufferView\":%u,\"mimeType\":\"%s\"", view, image->mime_type);
	if (image->name.size)
	{
		rift_append(out, ",\"name\":");
		rift_append_json_string(out, image->name);
	}
	rift_append_char(out, '}');
}

void rift_layout_materials(RiftLayout *layout)
{
	const RiftScene *scene = layout->bake->scene;
	for (size_t i = 0; i < scene->images.count; i++)
		add_image(layout, &scene->images.items[i]);
	for (size_t i = 0; i < scene->samplers.count; i++)
		rift_append_str(rift_layout_add(layout, RIFT_GLTF_SAMPLERS), scene->samplers.items[i]);
	for (size_t i = 0; i < scene->textures.count; i++)
		rift_append_str(rift_layout_add(layout, RIFT_GLTF_TEXTURES), scene->textures.items[i]);
	for (size_t i = 0; i < scene->materials.count; i++)
		rift_append_str(rift_layout_add(layout, RIFT_GLTF_MATERIALS), scene->materials.items[i].json);
}

RiftStr rift_layout_buffer_path(RiftArena *arena, RiftStr path, size_t buffer)
{
	RiftStr stem = rift_str_slice(path, 0, path.size - rift_path_extension(path).size);
	return rift_format(arena, "%.*s.%zu.bin", RIFT_STR_ARG(stem), buffer);
}

RiftStr rift_layout_buffer_uri(RiftArena *arena, RiftStr path, size_t buffer)
{
	RiftBuffer out = {.arena = arena};
	rift_append_char(&out, '"');
	rift_append_uri_path(&out, rift_path_name(rift_layout_buffer_path(arena, path, buffer)));
	rift_append_char(&out, '"');
	return rift_buffer_text(&out);
}

static void add_buffers(RiftLayout *layout, RiftStr path)
{
	for (size_t i = 0; i < layout->buffer_sizes.count; i++)
	{
		RiftBuffer *out = rift_layout_add(layout, RIFT_GLTF_BUFFERS);
		rift_append_format(out, "{\"byteLength\":%llu", (unsigned long long)layout->buffer_sizes.items[i]);
		if (i)
			rift_append_format(out, ",\"uri\":%s", rift_layout_buffer_uri(&layout->arena, path, i).data);
		rift_append_char(out, '}');
	}
}

static void append_member(RiftBuffer *out, const char *key, RiftStr json)
{
	if (json.size)
		rift_append_format(out, ",\"%s\":", key);
	rift_json_append_compact(out, json);
}

/* The model that is the whole scene, or NULL for a placement file. */
static const RiftGltf *only_model(const RiftScene *scene)
{
	return scene->is_placement_file ? NULL : scene->models.items[0];
}

static void add_scene(RiftLayout *layout)
{
	const RiftGltf *model = only_model(layout->bake->scene);
	RiftStr source = model && model->elements[RIFT_GLTF_SCENES].count
	                     ? rift_gltf_text(model, RIFT_GLTF_SCENES, model->default_scene)
	                     : (RiftStr){0};
	RiftStr name = rift_json_member_text(source, "name");
	RiftBuffer *out = rift_layout_add(layout, RIFT_GLTF_SCENES);
	rift_append(out, "{\"name\":");
	rift_append_str(out, name.size ? name : RIFT_STR("\"Scene\""));
	append_member(out, "extras", rift_json_member_text(source, "extras"));
	append_member(out, "extensions", rift_json_member_text(source, "extensions"));
	for (size_t i = 0; i < layout->roots.count; i++)
	{
		rift_append(out, i ? "," : ",\"nodes\":[");
		rift_append_integer(out, layout->roots.items[i]);
	}
	rift_append(out, layout->roots.count ? "]}" : "}");
}

/* Every model keeps its credit. */
static void append_copyrights(RiftLayout *layout, RiftBuffer *out)
{
	const RiftScene *scene = layout->bake->scene;
	RiftTable seen = {0};
	for (size_t i = 0; i < scene->models.count; i++)
	{
		RiftStr quoted = rift_json_member_text(scene->models.items[i]->asset, "copyright");
		if (quoted.size > 2 && quoted.data[0] == '"' && rift_table_add(&layout->arena, &seen, quoted, i) == i)
			rift_append_format(out, "%s%.*s", seen.count > 1 ? "; " : ",\"copyright\":\"", (int)quoted.size - 2,
			                   quoted.data + 1);
	}
	rift_append(out, seen.count ? "\"" : "");
}

static void append_asset(RiftLayout *layout, RiftBuffer *out)
{
	const RiftGltf *model = only_model(layout->bake->scene);
	rift_append(out, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"riftmod " RIFT_VERSION "\"");
	append_copyrights(layout, out);
	if (model)
	{
		append_member(out, "extras", rift_json_member_text(model->asset, "extras"));
		append_member(out, "extensions", rift_json_member_text(model->asset, "extensions"));
	}
	rift_append(out, "},\"scene\":0");
	if (model)
		append_member(out, "extras", model->extras);
}

static bool is_still_used(const RiftLayout *layout, RiftStr extension)
{
	if (rift_str_is(extension, "KHR_mesh_quantization"))
		return layout->has_passed_mesh;
	if (rift_str_is(extension, "EXT_mesh_gpu_instancing"))
		return layout->has_instances;
	if (rift_str_is(extension, "MSFT_lod"))
		return layout->has_lods;
	return !rift_str_ends_with(extension, RIFT_STR("_meshopt_compression")) &&
	       !rift_str_is(extension, "KHR_draco_mesh_compression");
}

static void append_extension_names(RiftLayout *layout, RiftBuffer *out, bool are_required)
{
	const RiftScene *scene = layout->bake->scene;
	RiftTable seen = {0};
	for (size_t i = 0; i < scene->models.count; i++)
	{
		const RiftGltf *model = scene->models.items[i];
		const RiftStrList *names = are_required ? &model->extensions_required : &model->extensions_used;
		for (size_t k = 0; k < names->count; k++)
		{
			size_t count = seen.count;
			if (!is_still_used(layout, names->items[k]) ||
			    rift_table_add(&layout->arena, &seen, names->items[k], count) < count)
				continue;
			rift_append(out, count ? "," : are_required ? ",\"extensionsRequired\":[" : ",\"extensionsUsed\":[");
			rift_append_json_string(out, names->items[k]);
		}
	}
	rift_append(out, seen.count ? "]" : "");
}

const RiftGltf *rift_root_extension_source(const RiftScene *scene, const char *name)
{
	for (size_t i = 0; i < scene->models.count; i++)
		if (rift_json_member_text(scene->models.items[i]->extensions, name).size)
			return scene->models.items[i];
	return NULL;
}

static void append_model_extensions(RiftLayout *layout, const RiftGltf *model, RiftBuffer *members)
{
	RiftJsonWalk walk = {.text = model->extensions};
	RiftStr key;
	walk.has_failed = !rift_json_enter(&walk, '{');
	for (bool is_first = true; rift_json_next_member(&walk, is_first, &key); is_first = false)
	{
		RiftSpan span = rift_json_skip(&walk);
		const char *name = rift_str_copy(&layout->arena, key).data;
		if (rift_str_is(key, "KHR_lights_punctual"))
			continue;
		if (rift_root_extension_source(layout->bake->scene, name) == model)
			append_member(members, name, (RiftStr){walk.text.data + span.offset, span.length});
		else
			rift_report(layout->task, RIFT_DIAG_NOT_BAKED, (RiftPlace){.file = model->name},
			            "its %s is left out, since a file can have only one and another model's came first", name);
	}
}

static void append_root_extensions(RiftLayout *layout, RiftBuffer *out)
{
	const RiftScene *scene = layout->bake->scene;
	RiftBuffer members = {.arena = &layout->arena};
	if (layout->counts[RIFT_GLTF_LIGHTS])
		rift_append_format(&members, ",\"KHR_lights_punctual\":{%s]}",
		                   rift_buffer_text(&layout->lists[RIFT_GLTF_LIGHTS]).data);
	for (size_t i = 0; i < scene->models.count; i++)
		append_model_extensions(layout, scene->models.items[i], &members);
	if (members.size)
		rift_append_format(out, ",\"extensions\":{%s}", rift_buffer_text(&members).data + 1);
}

RiftStrList rift_layout_finish(RiftLayout *layout, const char *path)
{
	add_scene(layout);
	add_buffers(layout, rift_str(path));
	RiftBuffer head = {.arena = &layout->arena};
	append_asset(layout, &head);
	append_extension_names(layout, &head, false);
	append_extension_names(layout, &head, true);
	append_root_extensions(layout, &head);
	rift_append_char(&head, ',');
	RiftStrList pieces = {0};
	RIFT_PUSH(&layout->arena, &pieces, rift_buffer_text(&head));
	RiftBuffer *last = &layout->lists[RIFT_GLTF_SCENES];
	for (RiftGltfKind kind = 0; kind < RIFT_GLTF_LIGHTS; kind++)
		if (layout->counts[kind])
		{
			last = &layout->lists[kind];
			rift_append(last, "],");
			RIFT_PUSH(&layout->arena, &pieces, (RiftStr){last->data, last->size});
		}
	last->data[last->size - 1] = '}';
	return pieces;
}
