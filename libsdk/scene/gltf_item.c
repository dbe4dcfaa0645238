#include "scene/gltf.h"

#include <float.h>

struct RiftGltfLines
{
	RiftLock lock;
	RiftArena arena;
	RiftSource source;
};

const char *rift_gltf_kind_name(RiftGltfKind kind)
{
	static const char *const names[RIFT_GLTF_KINDS] = {"scenes",    "nodes",       "meshes",  "materials", "textures",
	                                                   "samplers",  "images",      "cameras", "skins",     "animations",
	                                                   "accessors", "bufferViews", "buffers", "lights"};
	return names[kind];
}

bool rift_gltf_uses(const RiftGltf *gltf, const char *extension)
{
	for (size_t i = 0; i < gltf->extensions_used.count; i++)
		if (rift_str_is(gltf->extensions_used.items[i], extension))
			return true;
	return false;
}

cJSON *rift_gltf_texture_source(const cJSON *texture)
{
	cJSON *source = rift_json_get(texture, "source");
	for (const cJSON *format = rift_json_members(rift_json_get(texture, "extensions")); format && !source;
	     format = format->next)
		source = rift_json_get(format, "source");
	return source;
}

RiftStr rift_gltf_text(const RiftGltf *gltf, RiftGltfKind kind, size_t index)
{
	RiftSpan span = gltf->elements[kind].items[index];
	return (RiftStr){gltf->json.data + span.offset, span.length};
}

RiftGltfKind rift_gltf_follow_pointer(const RiftGltf *gltf, RiftStr pointer, uint32_t *index, RiftStr *rest)
{
	RiftStr lights = RIFT_STR("/extensions/KHR_lights_punctual"), name, digits;
	RiftStr parts =
	    rift_str_slice(pointer, 1 + (rift_str_starts_with(pointer, lights) ? lights.size : 0), pointer.size);
	int64_t number;
	if (!rift_str_split(&parts, '/', &name) || !rift_str_split(&parts, '/', &digits) ||
	    !rift_parse_integer(digits, &number))
		return RIFT_GLTF_KINDS;
	RiftGltfKind kind = 0;
	while (kind < RIFT_GLTF_KINDS &&
	       !(rift_str_is(name, rift_gltf_kind_name(kind)) && (uint64_t)number < gltf->elements[kind].count))
		kind++;
	*index = (uint32_t)number;
	*rest = rift_str_slice(pointer, (size_t)(digits.data + digits.size - pointer.data), pointer.size);
	return kind;
}

RiftGltfLines *rift_gltf_lines(RiftArena *arena, RiftStr name, RiftStr text)
{
	RiftGltfLines *lines = RIFT_NEW(arena, RiftGltfLines, 1);
	lines->source = (RiftSource){.name = name, .text = text, .arena = &lines->arena};
	return lines;
}

void rift_gltf_free_lines(RiftGltfLines *lines)
{
	if (lines)
		rift_arena_free(&lines->arena);
}

RiftPlace rift_gltf_place_at(const RiftGltf *gltf, RiftSpan span)
{
	if (!gltf->lines)
		return (RiftPlace){.file = gltf->name};
	return rift_source_place_locked(&gltf->lines->source, &gltf->lines->lock, span);
}

RiftPlace rift_gltf_place(const RiftGltf *gltf, RiftGltfKind kind, size_t index)
{
	return rift_gltf_place_at(gltf, gltf->elements[kind].items[index]);
}

RiftGltfItem rift_item_open(const RiftGltf *gltf, RiftGltfKind kind, size_t index, RiftTask *task)
{
	size_t fault;
	cJSON *json = rift_json_parse(rift_gltf_text(gltf, kind, index), &fault);
	RiftGltfItem item = {gltf, kind, (uint32_t)index, task, json, .has_failed = !cJSON_IsObject(json)};
	if (item.has_failed)
	{
		RiftSpan span = {gltf->elements[kind].items[index].offset + (json ? 0 : (uint32_t)fault), 1};
		RiftDiagnostic *error =
		    rift_report(task, RIFT_DIAG_BAD_SCENE, rift_gltf_place_at(gltf, span), "%s[%zu] is not %s",
		                rift_gltf_kind_name(kind), index, json ? "a JSON object" : "valid JSON");
		if (!json && fault > CJSON_NESTING_LIMIT)
			rift_help(task, error, "JSON may be nested %d deep", CJSON_NESTING_LIMIT);
		cJSON_Delete(json);
		item.json = NULL;
	}
	return item;
}

bool rift_item_close(RiftGltfItem *item)
{
	cJSON_Delete(item->json);
	item->json = NULL;
	return !item->has_failed;
}

RiftDiagnostic *rift_item_report(RiftGltfItem *item, RiftDiagCode code, const char *format, ...)
{
	if (item->has_failed)
		return NULL;
	item->has_failed = rift_rule(code)->severity == RIFT_ERROR;
	RiftArena scratch = {0};
	va_list arguments;
	va_start(arguments, format);
	RiftStr message = rift_format_list(&scratch, format, arguments);
	va_end(arguments);
	RiftStr name = rift_json_text(item->json, "name");
	RiftDiagnostic *diagnostic =
	    rift_report(item->task, code, rift_gltf_place(item->gltf, item->kind, item->index), "%s[%u]%s%.*s%s: %s",
	                rift_gltf_kind_name(item->kind), item->index, name.size ? " `" : "", RIFT_STR_ARG(name),
	                name.size ? "`" : "", message.data);
	rift_arena_free(&scratch);
	return diagnostic;
}

static const char *key_of(const cJSON *value)
{
	return value->string ? value->string : "an entry";
}

uint64_t rift_item_size(RiftGltfItem *item, const cJSON *value, uint64_t fallback)
{
	if (!value)
		return fallback;
	double number = value->valuedouble;
	if (cJSON_IsNumber(value) && number >= 0 && number <= 0x1p48 && number == (double)(int64_t)number)
		return (uint64_t)number;
	rift_item_fault(item, "`%s` must be a whole number, 0 or more", key_of(value));
	return fallback;
}

uint32_t rift_item_index(RiftGltfItem *item, const cJSON *value, RiftGltfKind kind)
{
	uint64_t index = rift_item_size(item, value, UINT64_MAX);
	size_t count = item->gltf->elements[kind].count;
	if (index < count)
		return (uint32_t)index;
	if (value)
		rift_item_fault(item, "it refers to %s[%llu], but the file has %zu of those", rift_gltf_kind_name(kind),
		                (unsigned long long)index, count);
	return RIFT_NO_INDEX;
}

static bool is_float(const cJSON *value)
{
	return cJSON_IsNumber(value) && fabs(value->valuedouble) <= FLT_MAX;
}

double rift_item_number(RiftGltfItem *item, const cJSON *value, double fallback)
{
	if (value && !is_float(value))
		rift_item_fault(item, "`%s` must be a finite number", key_of(value));
	return value && is_float(value) ? value->valuedouble : fallback;
}

void rift_item_numbers(RiftGltfItem *item, const cJSON *array, double *numbers, size_t count)
{
	size_t found = 0;
	const cJSON *value = rift_json_elements(array);
	for (; value && found < count && is_float(value); value = value->next)
		numbers[found++] = value->valuedouble;
	if (array && (value || found < count))
		rift_item_fault(item, "`%s` must be %zu finite numbers", key_of(array), count);
}

void rift_item_floats(RiftGltfItem *item, const cJSON *array, float *numbers, size_t count)
{
	double read[4] = {0};
	rift_item_numbers(item, array, read, count);
	for (size_t i = 0; array && i < count; i++)
		numbers[i] = (float)read[i];
}

cJSON *rift_item_require(RiftGltfItem *item, const cJSON *object, const char *key)
{
	cJSON *value = rift_json_get(object, key);
	if (!value)
		rift_item_fault(item, "`%s` is missing", key);
	return value;
}

void rift_item_keep_extras(RiftGltfItem *item, RiftArena *scratch)
{
	if (!rift_json_get(item->json, "extras"))
		return;
	RiftStr text = rift_json_member_text(rift_gltf_text(item->gltf, item->kind, item->index), "extras");
	if (text.size)
		rift_json_set_text(item->json, "extras", text, scratch);
}
