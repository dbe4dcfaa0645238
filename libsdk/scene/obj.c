/* Wavefront OBJ. Each `o` is a node, and each `g` a node below it. */
#include "scene/obj.h"

#include "base/path.h"
#include "scene/polygon.h"

enum
{
	POINTS,
	LINES
};

typedef struct Parser
{
	RiftObj obj;
	RiftObjText text;
	RiftStr object_name, group_name;
	uint32_t material, smoothing_group;
	/* From a position and a smoothing group to the normal that they share. */
	RiftTable smoothed;
	/* The keywords and materials that have been warned of. */
	RiftTable warned;

	/* The group at hand, and the nodes of the object's earlier groups as a list in JSON. */
	RiftArena group_arena;
	RIFT_ARRAY(RiftObjRun) runs;
	RiftTable run_indices;
	RiftBuffer children;

	/* The line at hand. */
	RiftArena line_arena;
	RIFT_ARRAY(RiftObjCorner) corners;
} Parser;

static void end_group(Parser *parser, bool is_whole_object)
{
	if (parser->runs.count)
	{
		RiftStr name = parser->group_name.size ? parser->group_name : parser->object_name;
		uint32_t node = rift_obj_add_object(&parser->obj, name, parser->runs.items, parser->runs.count);
		if (!is_whole_object)
			rift_append_format(&parser->children, ",%u", node);
	}
	rift_arena_reset(&parser->group_arena);
	memset(&parser->runs, 0, sizeof parser->runs);
	parser->run_indices = (RiftTable){0};
	parser->group_name = (RiftStr){0};
}

static void end_object(Parser *parser)
{
	end_group(parser, !parser->children.size && !parser->group_name.size);
	if (!parser->children.size)
		return;
	RiftBuffer *node = rift_obj_add(&parser->obj, RIFT_GLTF_NODES);
	rift_append_format(node, "{\"children\":[%s],\"name\":", rift_buffer_text(&parser->children).data + 1);
	rift_append_json_string(node, parser->object_name);
	rift_append_char(node, '}');
	parser->children.size = 0;
}

static double colour_fraction(double value, double full_scale)
{
	return RIFT_MAX(0, RIFT_MIN(value / full_scale, 1));
}

static void read_position(Parser *parser)
{
	RiftObj *obj = &parser->obj;
	double v[6] = {0};
	size_t count = rift_obj_numbers(&parser->text, v, 6);
	if (count < 3)
		rift_obj_fault(obj, &parser->text, "a vertex needs three finite numbers");
	while (count == 6 && obj->colours.count < obj->positions.count)
		RIFT_PUSH(&obj->scratch, &obj->colours, (RiftVec3){1, 1, 1});
	double full = RIFT_MAX(v[3], RIFT_MAX(v[4], v[5])) >= 2 ? UINT8_MAX : 1;
	if (count == 6)
		RIFT_PUSH(&obj->scratch, &obj->colours,
		          (RiftVec3){colour_fraction(v[3], full), colour_fraction(v[4], full), colour_fraction(v[5], full)});
	RIFT_PUSH(&obj->scratch, &obj->positions, (RiftVec3){v[0], v[1], v[2]});
}

static RiftVec3 read_vector(Parser *parser, size_t fewest)
{
	double v[3] = {0};
	if (rift_obj_numbers(&parser->text, v, 3) < fewest)
		rift_obj_fault(&parser->obj, &parser->text, "a number is missing here, or is not finite");
	return (RiftVec3){v[0], v[1], v[2]};
}

/* Takes a corner's next index and the `/` after it. OBJ counts from 1, or back from the last. */
static inline uint32_t read_index(Parser *parser, RiftStr *rest, size_t count)
{
	const char *at = rest->data, *end = at + rest->size;
	if (at == end)
		return RIFT_NO_INDEX;
	bool is_empty = *at == '/', is_backward = *at == '-';
	uint64_t index = 0;
	for (at += is_backward || *at == '+'; at < end && rift_is_digit(*at) && index <= count; at++)
		index = 10 * index + (uint64_t)(*at - '0');
	bool is_sound = index && index <= count && (at == end || *at == '/');
	at += at < end;
	*rest = (RiftStr){at, (size_t)(end - at)};
	if (is_empty || is_sound)
		return is_empty ? RIFT_NO_INDEX : (uint32_t)(is_backward ? count - index : index - 1);
	rift_obj_fault(&parser->obj, &parser->text, "an index is out of range: the lines above give no such vertex");
	return RIFT_NO_INDEX;
}

static bool read_corners(Parser *parser, size_t fewest)
{
	RiftObj *obj = &parser->obj;
	parser->corners.count = 0;
	for (RiftStr word; (word = rift_obj_next_word(&parser->text)).size;)
	{
		RiftObjCorner corner;
		corner.position = read_index(parser, &word, obj->positions.count);
		corner.uv = read_index(parser, &word, obj->uvs.count);
		corner.normal = read_index(parser, &word, obj->normals.count);
		if (corner.position == RIFT_NO_INDEX)
			rift_obj_fault(obj, &parser->text, "a corner has no vertex");
		RIFT_PUSH(&obj->scratch, &parser->corners, corner);
	}
	if (parser->corners.count < fewest)
		rift_obj_fault(obj, &parser->text, "it has too few corners");
	return !obj->has_failed;
}

/* The run that the line's corners join. */
static RiftObjRun *find_run(Parser *parser, uint32_t mode)
{
	RiftObjRun run = {parser->material, mode, .has_normals = true};
	for (size_t i = 0; i < parser->corners.count; i++)
	{
		run.has_uvs |= parser->corners.items[i].uv != RIFT_NO_INDEX;
		run.has_normals &= parser->corners.items[i].normal != RIFT_NO_INDEX;
	}
	RiftObjRun *last = parser->runs.count ? &parser->runs.items[parser->runs.count - 1] : NULL;
	if (last && last->material == run.material && last->mode == mode && last->has_uvs == run.has_uvs &&
	    last->has_normals == run.has_normals)
		return last;
	const uint32_t key[] = {run.material, mode << 2 | (uint32_t)run.has_uvs << 1 | run.has_normals};
	size_t index = rift_table_get(&parser->run_indices, (RiftStr){(const char *)key, sizeof key});
	if (index != RIFT_NONE)
		return &parser->runs.items[index];
	RiftArena *arena = &parser->group_arena;
	rift_table_add(arena, &parser->run_indices, (RiftStr){rift_alloc_copy(arena, key, 1, sizeof key), sizeof key},
	               parser->runs.count);
	RIFT_PUSH(arena, &parser->runs, run);
	return &parser->runs.items[parser->runs.count - 1];
}

static void smooth_corner(Parser *parser, RiftObjCorner *corner, RiftVec3 face_normal)
{
	RiftObj *obj = &parser->obj;
	const uint32_t key[] = {corner->position, parser->smoothing_group};
	size_t index = rift_table_get(&parser->smoothed, (RiftStr){(const char *)key, sizeof key});
	if (index == RIFT_NONE)
	{
		index = rift_table_add(&obj->scratch, &parser->smoothed,
		                       (RiftStr){rift_alloc_copy(&obj->scratch, key, 1, sizeof key), sizeof key},
		                       obj->smoothed_normals.count);
		RIFT_PUSH(&obj->scratch, &obj->smoothed_normals, (RiftVec3){0});
	}
	obj->smoothed_normals.items[index] = rift_vec3_add(obj->smoothed_normals.items[index], face_normal);
	corner->normal = RIFT_OBJ_SMOOTHED | (uint32_t)index;
}

/* Gives the corners of the face's triangles, or NULL, and a normal to each corner that smoothing gives one. */
static const uint32_t *shape_face(Parser *parser)
{
	static const uint32_t only_triangle[] = {0, 1, 2};
	RiftObjCorner *corners = parser->corners.items;
	size_t count = parser->corners.count;
	if (count == 3 && !parser->smoothing_group)
		return only_triangle;
	rift_arena_reset(&parser->line_arena);
	RiftVec3 *points = RIFT_NEW_RAW(&parser->line_arena, RiftVec3, count);
	for (size_t i = 0; i < count; i++)
		points[i] = parser->obj.positions.items[corners[i].position];
	RiftVec3 normal = rift_polygon_normal(points, count);
	for (size_t i = 0; parser->smoothing_group && i < count; i++)
		if (corners[i].normal == RIFT_NO_INDEX)
			smooth_corner(parser, &corners[i], normal);
	return count == 3 ? only_triangle : rift_polygon_triangles(points, count, &parser->line_arena);
}

static void read_face(Parser *parser)
{
	if (!read_corners(parser, 3))
		return;
	const RiftObjCorner *corners = parser->corners.items;
	size_t count = parser->corners.count;
	const uint32_t *triangles = shape_face(parser);
	if (!triangles)
	{
		rift_report(parser->obj.reader->task, RIFT_DIAG_OVER_LIMIT, rift_obj_place(&parser->text),
		            "this face of %zu corners is too intricate; export with faces triangulated", count);
		parser->obj.has_failed = true;
		return;
	}
	RiftObjRun *run = find_run(parser, RIFT_GLTF_TRIANGLES);
	for (size_t i = 0; i < 3 * (count - 2); i++)
		RIFT_PUSH(&parser->group_arena, &run->corners, corners[triangles[i]]);
}

static void read_line_or_points(Parser *parser, uint32_t mode)
{
	if (!read_corners(parser, mode == LINES ? 2 : 1))
		return;
	RiftObjRun *run = find_run(parser, mode);
	for (size_t i = 0; i < parser->corners.count; i++)
	{
		if (mode == LINES && i > 1)
			RIFT_PUSH(&parser->group_arena, &run->corners, parser->corners.items[i - 1]);
		RIFT_PUSH(&parser->group_arena, &run->corners, parser->corners.items[i]);
	}
}

static void warn_once(Parser *parser, RiftStr word, const char *what)
{
	size_t count = parser->warned.count;
	if (count < 20 && rift_table_add(&parser->obj.scratch, &parser->warned, word, count) == count)
		rift_report(parser->obj.reader->task, RIFT_DIAG_NOT_BAKED, rift_obj_place(&parser->text), "`%.*s` %s",
		            RIFT_STR_ARG(rift_str_slice(word, 0, 80)), what);
}

static void use_material(Parser *parser, RiftStr name)
{
	size_t index = rift_table_get(&parser->obj.material_indices, name);
	parser->material = index == RIFT_NONE ? RIFT_NO_INDEX : (uint32_t)index;
	if (index == RIFT_NONE && name.size && !rift_str_is(name, "None") && !rift_str_is(name, "(null)"))
		warn_once(parser, name, "is in no MTL file named above, so its faces get no material");
}

static void read_grouping(Parser *parser)
{
	RiftStr keyword = parser->text.keyword, rest = rift_str_trim(parser->text.rest);
	int64_t number;
	if (rift_str_is(keyword, "o"))
		end_object(parser), parser->object_name = rest;
	else if (rift_str_is(keyword, "g"))
		end_group(parser, false), parser->group_name = rest;
	else if (rift_str_is(keyword, "s"))
		parser->smoothing_group = rift_parse_integer(rest, &number) ? (uint32_t)number : rift_str_is(rest, "on");
	else if (rift_str_is(keyword, "usemtl"))
		use_material(parser, rest);
	else if (rift_str_is(keyword, "mtllib"))
		rift_obj_read_libraries(&parser->obj, &parser->text);
	else
		warn_once(parser, keyword, "lines are left out: only vertices, faces, lines and points are read");
}

static void read_statement(Parser *parser)
{
	RiftObj *obj = &parser->obj;
	RiftStr keyword = parser->text.keyword;
	if (rift_str_is(keyword, "v"))
		read_position(parser);
	else if (rift_str_is(keyword, "f"))
		read_face(parser);
	else if (rift_str_is(keyword, "vn"))
		RIFT_PUSH(&obj->scratch, &obj->normals, read_vector(parser, 3));
	else if (rift_str_is(keyword, "vt"))
	{
		RiftVec3 uv = read_vector(parser, 1);
		RIFT_PUSH(&obj->scratch, &obj->uvs, (RiftVec3){uv.x, 1 - uv.y, 0});
	}
	else if (rift_str_is(keyword, "l") || rift_str_is(keyword, "p"))
		read_line_or_points(parser, keyword.data[0] == 'l' ? LINES : POINTS);
	else
		read_grouping(parser);
}

RiftGltf *rift_obj_read(RiftSceneReader *reader, const RiftSceneFile *file)
{
	Parser parser = {.obj = {.reader = reader, .binary.arena = &reader->scene->arena},
	                 .object_name = rift_path_stem(file->name),
	                 .material = RIFT_NO_INDEX,
	                 .children.arena = &parser.obj.scratch};
	RiftObj *obj = &parser.obj;
	rift_obj_open(obj, file, &parser.text);
	while (!obj->has_failed && rift_obj_next_line(&parser.text))
		read_statement(&parser);
	end_object(&parser);
	if (!obj->has_failed && !obj->counts[RIFT_GLTF_MESHES])
		rift_report(reader->task, RIFT_DIAG_BAD_SCENE, (RiftPlace){.file = file->name}, "the file has no faces");
	RiftGltf *gltf = obj->has_failed || !obj->counts[RIFT_GLTF_MESHES] ? NULL : rift_obj_finish(obj, file);
	rift_arena_free(&parser.line_arena);
	rift_arena_free(&parser.group_arena);
	rift_arena_free(&obj->scratch);
	return gltf;
}
