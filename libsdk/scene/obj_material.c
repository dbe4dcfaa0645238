/* MTL files, as glTF's metal and roughness materials. */
#include "base/path.h"
#include "base/utf8.h"
#include "scene/obj.h"

typedef struct Material
{
	RiftStr name;
	double colour[3], emissive[3], opacity, roughness, metallic;
	bool has_roughness, is_cut_out;
	/* Each is the JSON of a reference to a texture, or empty. */
	RiftStr colour_texture, emissive_texture, normal_texture;
	RiftStr colour_file;
} Material;

typedef struct Map
{
	RiftStr file;
	double scale[3], offset[3];
	bool is_clamped;
} Map;

static bool is_one_of(RiftStr word, const char *choices)
{
	RiftStr rest = rift_str(choices);
	for (RiftStr choice; rift_str_split(&rest, ' ', &choice);)
		if (rift_str_equal_nocase(word, choice))
			return true;
	return false;
}

/* Options come first, and the rest of the line is the file's name, spaces and all. */
static Map read_map(RiftObjText *text)
{
	Map map = {.scale = {1, 1, 1}};
	for (;;)
	{
		map.file = rift_str_trim(text->rest);
		RiftStr option = rift_obj_next_word(text);
		double unused[3];
		if (rift_str_is(option, "-s") || rift_str_is(option, "-o"))
			rift_obj_numbers(text, option.data[1] == 's' ? map.scale : map.offset, 3);
		else if (is_one_of(option, "-t -mm -bm -boost -texres"))
			rift_obj_numbers(text, unused, 3);
		else if (is_one_of(option, "-clamp"))
			map.is_clamped = rift_str_is(rift_obj_next_word(text), "on");
		else if (is_one_of(option, "-blendu -blendv -cc -imfchan -type"))
			rift_obj_next_word(text);
		else
			break;
	}
	if (map.file.size > 1 && map.file.data[0] == '"')
		map.file = rift_str_slice(map.file, 1, map.file.size - 1);
	return map;
}

/* Exporters often write the path that the file had on the artist's machine, and ship the file beside the model. */
static bool open_named(RiftObj *obj, RiftObjText *text, RiftStr path, RiftSceneFile *file)
{
	RiftSceneReader *reader = obj->reader;
	if (!rift_scene_find(reader, text->file.path, path) &&
	    rift_scene_find(reader, text->file.path, rift_path_name(path)))
		path = rift_path_name(path);
	bool is_open = rift_scene_open(reader, text->file.path, path, rift_obj_place(text), file);
	obj->has_failed |= !is_open;
	return is_open;
}

static size_t add_image(RiftObj *obj, const RiftSceneFile *file)
{
	size_t index = rift_table_add(&obj->scratch, &obj->image_indices, file->path, obj->counts[RIFT_GLTF_IMAGES]);
	if (index < obj->counts[RIFT_GLTF_IMAGES])
		return index;
	uint32_t view = rift_obj_add_view(obj, file->content.data, file->content.size);
	RiftBuffer *out = rift_obj_add(obj, RIFT_GLTF_IMAGES);
	rift_append_format(out, "{\"bufferView\":%u,\"name\":", view);
	rift_append_json_string(out, rift_path_name(file->path));
	rift_append_char(out, '}');
	return index;
}

static RiftStr add_texture(RiftObj *obj, RiftObjText *text, Map map)
{
	RiftSceneFile file;
	if (!map.file.size || !open_named(obj, text, map.file, &file))
		return (RiftStr){0};
	unsigned wrap = map.is_clamped ? RIFT_GLTF_CLAMP : RIFT_GLTF_REPEAT;
	uint32_t index = obj->counts[RIFT_GLTF_TEXTURES];
	rift_append_format(rift_obj_add(obj, RIFT_GLTF_SAMPLERS), "{\"wrapS\":%u,\"wrapT\":%u}", wrap, wrap);
	rift_append_format(rift_obj_add(obj, RIFT_GLTF_TEXTURES), "{\"sampler\":%u,\"source\":%zu}", index,
	                   add_image(obj, &file));
	if (map.scale[0] == 1 && map.scale[1] == 1 && map.offset[0] == 0 && map.offset[1] == 0)
		return rift_format(&obj->scratch, "{\"index\":%u}", index);
	obj->uses_texture_transform = true;
	/* V runs up in OBJ and down in glTF. */
	return rift_format(
	    &obj->scratch,
	    "{\"index\":%u,\"extensions\":{\"KHR_texture_transform\":{\"offset\":[%.9g,%.9g],\"scale\":[%.9g,%.9g]}}}",
	    index, map.offset[0], 1 - map.offset[1] - map.scale[1], map.scale[0], map.scale[1]);
}

/* Blender writes a normal map as a bump map, and others write heights there. Only the file's name tells which. */
static bool names_normal_map(RiftArena *arena, RiftStr file)
{
	RiftStr name = rift_utf8_lower(arena, rift_path_stem(file));
	return rift_str_find(name, RIFT_STR("nor")) != SIZE_MAX || rift_str_find(name, RIFT_STR("nrm")) != SIZE_MAX ||
	       rift_str_ends_with(name, RIFT_STR("_n"));
}

static void read_texture(RiftObj *obj, RiftObjText *text, Material *material)
{
	RiftStr keyword = text->keyword;
	Map map = read_map(text);
	if (is_one_of(keyword, "map_Kd"))
	{
		material->colour_texture = add_texture(obj, text, map);
		material->colour_file = map.file;
	}
	else if (is_one_of(keyword, "map_Ke"))
		material->emissive_texture = add_texture(obj, text, map);
	else if (is_one_of(keyword, "norm map_Kn") ||
	         (is_one_of(keyword, "bump map_bump") && names_normal_map(&obj->scratch, map.file)))
		material->normal_texture = add_texture(obj, text, map);
	else if (is_one_of(keyword, "map_d") && rift_str_equal(map.file, material->colour_file))
		material->is_cut_out = true;
	else if (!is_one_of(keyword, "map_Ka"))
		rift_help(obj->reader->task,
		          rift_report(obj->reader->task, RIFT_DIAG_NOT_BAKED, rift_obj_place(text),
		                      "this `%.*s` texture has no place in a glTF material", RIFT_STR_ARG(keyword)),
		          "export the model as glTF to keep it");
}

/* Each number is held to 0..1, and one stands for all. */
static void read_fractions(RiftObj *obj, RiftObjText *text, double *values, size_t count)
{
	size_t read = rift_obj_numbers(text, values, count);
	if (!read)
		rift_obj_fault(obj, text, "a number is missing here");
	for (size_t i = 0; i < count; i++)
		values[i] = i < read ? RIFT_MAX(0, RIFT_MIN(values[i], 1)) : values[0];
}

static void read_property(RiftObj *obj, RiftObjText *text, Material *material)
{
	RiftStr keyword = text->keyword;
	double number = 0;
	if (is_one_of(keyword, "Kd Ke"))
		read_fractions(obj, text, is_one_of(keyword, "Kd") ? material->colour : material->emissive, 3);
	else if (is_one_of(keyword, "d Pm"))
		read_fractions(obj, text, is_one_of(keyword, "d") ? &material->opacity : &material->metallic, 1);
	else if (is_one_of(keyword, "Pr"))
		read_fractions(obj, text, &material->roughness, 1), material->has_roughness = true;
	/* Exporters disagree on which end of `Tr` is clear, and none means a material that cannot be seen. */
	else if (is_one_of(keyword, "Tr") && rift_obj_numbers(text, &number, 1) && number > 0 && number < 1 &&
	         material->opacity == 1)
		material->opacity = 1 - number;
	else if (is_one_of(keyword, "Ns") && rift_obj_numbers(text, &number, 1) && !material->has_roughness)
		material->roughness = 1 - sqrt(RIFT_MAX(0, RIFT_MIN(number, 1000)) / 1000);
	else if (rift_str_starts_with(keyword, RIFT_STR("map_")) || is_one_of(keyword, "bump norm disp decal refl"))
		read_texture(obj, text, material);
}

static void append_texture(RiftBuffer *out, const char *slot, RiftStr texture)
{
	if (texture.size)
		rift_append_format(out, ",\"%s\":%s", slot, texture.data);
}

/* Some exporters write black beside a texture, meaning the texture alone. */
static void append_colour(RiftBuffer *out, const char *key, const double *rgb, RiftStr texture)
{
	double white = texture.size && rgb[0] + rgb[1] + rgb[2] == 0;
	rift_append_format(out, "\"%s\":[%.9g,%.9g,%.9g", key, rgb[0] + white, rgb[1] + white, rgb[2] + white);
}

static void add_material(RiftObj *obj, const Material *material)
{
	rift_table_set(&obj->scratch, &obj->material_indices, material->name, obj->counts[RIFT_GLTF_MATERIALS]);
	RIFT_PUSH(&obj->scratch, &obj->is_textured,
	          material->colour_texture.size || material->emissive_texture.size || material->normal_texture.size);
	RiftBuffer *out = rift_obj_add(obj, RIFT_GLTF_MATERIALS);
	rift_append(out, "{\"name\":");
	rift_append_json_string(out, material->name);
	rift_append(out, ",\"pbrMetallicRoughness\":{");
	append_colour(out, "baseColorFactor", material->colour, material->colour_texture);
	rift_append_format(out, ",%.9g],\"metallicFactor\":%.9g,\"roughnessFactor\":%.9g", material->opacity,
	                   material->metallic, material->roughness);
	append_texture(out, "baseColorTexture", material->colour_texture);
	rift_append(out, "},");
	append_colour(out, "emissiveFactor", material->emissive, material->emissive_texture);
	rift_append_char(out, ']');
	append_texture(out, "emissiveTexture", material->emissive_texture);
	append_texture(out, "normalTexture", material->normal_texture);
	rift_append_format(out, ",\"alphaMode\":\"%s\"}",
	                   material->opacity < 1  ? "BLEND"
	                   : material->is_cut_out ? "MASK"
	                                          : "OPAQUE");
}

static void read_library(RiftObj *obj, RiftObjText *from, RiftStr path)
{
	RiftSceneFile file;
	RiftObjText text;
	size_t known = obj->libraries.count;
	if (!open_named(obj, from, path, &file) ||
	    rift_table_add(&obj->scratch, &obj->libraries, file.path, known) < known || !rift_obj_open(obj, &file, &text))
		return;
	Material material = {0};
	while (rift_obj_next_line(&text))
		if (rift_str_is(text.keyword, "newmtl"))
		{
			if (material.name.data)
				add_material(obj, &material);
			material = (Material){rift_str_trim(text.rest), .colour = {1, 1, 1}, .opacity = 1, .roughness = 1};
		}
		else if (material.name.data)
			read_property(obj, &text, &material);
	if (material.name.data)
		add_material(obj, &material);
}

/* The line is one name with spaces in it, unless a word before the last is a library itself. */
void rift_obj_read_libraries(RiftObj *obj, RiftObjText *text)
{
	RiftStr whole = rift_str_trim(text->rest), word = rift_obj_next_word(text);
	if (word.size && !rift_path_has_extension(word, ".mtl"))
		read_library(obj, text, whole);
	else
		for (; word.size; word = rift_obj_next_word(text))
			read_library(obj, text, word);
}
