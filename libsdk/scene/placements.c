/* A placement file: a list of model files, each with its position, rotation, scale and tag. */
#include "base/path.h"
#include "base/suggest.h"
#include "doc/doc.h"
#include "scene/reader.h"

typedef struct Placer
{
	RiftSceneReader *reader;
	const RiftSceneFile *file;
	RiftDoc *doc;
	/* From a path as it is written, and from a real path, to `models`. One that could not be read is NULL. */
	RiftTable by_text, by_path;
	RIFT_ARRAY(const RiftGltf *) models;
	bool has_failed;
} Placer;

/* By a series, since the C library's last digit differs between systems. Exact at every quarter turn. */
static void sine_and_cosine(double degrees, double *sine, double *cosine)
{
	double within_turn = fmod(degrees, 360), quarters = floor(within_turn / 90 + 0.5);
	double x = (within_turn - 90 * quarters) * (3.14159265358979323846 / 180), s = 1, c = 1;
	for (int n = 18; n > 0; n -= 2)
	{
		s = 1 - s * x * x / (n * (n + 1));
		c = 1 - c * x * x / (n * (n - 1));
	}
	const double cycle[] = {s * x, c, -s * x, -c};
	int quarter = ((int)quarters + 4) % 4;
	*sine = cycle[quarter];
	*cosine = cycle[(quarter + 1) % 4];
}

/* Turns about Z, then X, then Y, as Godot and Unity do. */
static RiftQuat from_degrees(double about_x, double about_y, double about_z)
{
	double sx, cx, sy, cy, sz, cz;
	sine_and_cosine(about_x / 2, &sx, &cx);
	sine_and_cosine(about_y / 2, &sy, &cy);
	sine_and_cosine(about_z / 2, &sz, &cz);
	return (RiftQuat){sx * cy * cz + cx * sy * sz, cx * sy * cz - sx * cy * sz, cx * cy * sz - sx * sy * cz,
	                  cx * cy * cz + sx * sy * sz};
}

static RiftDiagnostic *report_value(Placer *placer, const RiftNode *field, const char *wanted)
{
	placer->has_failed = true;
	return rift_report(placer->reader->task, RIFT_DIAG_BAD_PLACEMENT, rift_value_place(placer->doc, field),
	                   "`%.*s` takes %s", RIFT_STR_ARG(field->key), wanted);
}

static void report_numbers(Placer *placer, const RiftNode *field, const char *wanted)
{
	RiftDiagnostic *error = report_value(placer, field, wanted);
	if (rift_str_find(field->value, RIFT_STR(",")) != RIFT_NONE)
		rift_help(placer->reader->task, error, "a comma separates numbers, so write decimals with a point");
}

/* The count of numbers, or 0. */
static size_t read_numbers(const RiftNode *field, double numbers[4])
{
	size_t count = rift_node_vector(field, numbers, field->child && !rift_child(field, "w") ? 3 : 4);
	for (size_t i = 0; i < count; i++)
		if (fabs(numbers[i]) > 1e12)
			return 0;
	return count;
}

static RiftVec3 read_position(Placer *placer, const RiftNode *field)
{
	double v[4] = {0};
	if (field && read_numbers(field, v) != 3)
		report_numbers(placer, field, "three numbers in metres, as in `10 0 -2.5`");
	return (RiftVec3){v[0], v[1], v[2]};
}

static RiftVec3 read_scale(Placer *placer, const RiftNode *field)
{
	double v[4] = {1, 1, 1};
	size_t count = field ? read_numbers(field, v) : 1;
	if (count != 1 && count != 3)
		report_numbers(placer, field, "one number or three, as in `1.5` or `1 2 1`");
	return count == 1 ? (RiftVec3){v[0], v[0], v[0]} : (RiftVec3){v[0], v[1], v[2]};
}

static RiftQuat read_rotation(Placer *placer, const RiftNode *field)
{
	double v[4] = {0};
	size_t count = field ? read_numbers(field, v) : 1;
	if (count == 1 || count == 3)
		return count == 1 ? from_degrees(0, v[0], 0) : from_degrees(v[0], v[1], v[2]);
	double length = sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2] + v[3] * v[3]);
	if (count == 4 && fabs(length - 1) < 0.01)
		return (RiftQuat){v[0] / length, v[1] / length, v[2] / length, v[3] / length};
	report_numbers(placer, field,
	               "degrees about Y as in `22.5`, degrees about X, Y and Z, or a quaternion of length 1");
	return (RiftQuat){.w = 1};
}

static RiftTag read_tag(Placer *placer, const RiftNode *field)
{
	RiftTag tag = field ? rift_tag_find(rift_str_trim(field->value)) : RIFT_TAG_NONE;
	if (field && field->value.size && !tag)
		report_value(placer, field, "DetailObject, DetailLOD, Collider or NoBake");
	return tag;
}

static const RiftGltf *read_model(Placer *placer, const RiftNode *field)
{
	RiftSceneReader *reader = placer->reader;
	size_t index = rift_table_get(&placer->by_text, field->value);
	if (index == RIFT_NONE)
	{
		RiftSceneFile file;
		bool is_open =
		    rift_scene_open(reader, placer->file->path, field->value, rift_value_place(placer->doc, field), &file);
		index = placer->models.count;
		if (is_open)
			index = rift_table_add(&reader->scratch, &placer->by_path, file.path, index);
		if (index == placer->models.count)
			RIFT_PUSH(&reader->scratch, &placer->models, is_open ? rift_scene_read_model(reader, &file) : NULL);
		rift_table_add(&reader->scratch, &placer->by_text, field->value, index);
	}
	placer->has_failed |= !placer->models.items[index];
	return placer->models.items[index];
}

/* The key's place in `keys`, or `count` after reporting it. */
static size_t find_key(Placer *placer, const RiftNode *node, const char *const *keys, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (rift_str_is(node->key, keys[i]))
			return i;
	RiftSuggestion suggestion = {.wanted = node->key};
	for (size_t i = 0; i < count; i++)
		rift_suggestion_offer(&suggestion, rift_str(keys[i]));
	RiftTask *task = placer->reader->task;
	RiftDiagnostic *unknown =
	    rift_report(task, RIFT_DIAG_BAD_PLACEMENT, rift_key_place(placer->doc, node),
	                count == 1 ? "a placement file holds `Place` entries, not `%.*s`" : "Place has no field `%.*s`",
	                RIFT_STR_ARG(node->key));
	if (suggestion.best.size)
		rift_help(task, unknown, "did you mean `%s`?", suggestion.best.data);
	placer->has_failed = true;
	return count;
}

enum
{
	MODEL,
	LOD,
	COLLIDER,
	NAME,
	POSITION,
	ROTATION,
	SCALE,
	TAG,
	KIND,
	FIELD_COUNT
};

static void find_fields(Placer *placer, const RiftNode *entry, const RiftNode *fields[FIELD_COUNT])
{
	static const char *const keys[FIELD_COUNT] = {"model",    "lod",   "collider", "name", "position",
	                                              "rotation", "scale", "tag",      "kind"};
	for (const RiftNode *field = entry->child; field; field = field->next)
	{
		size_t key = find_key(placer, field, keys, FIELD_COUNT);
		if (key < FIELD_COUNT && fields[key])
			report_value(placer, field, "one value, and this Place has given it one already");
		if (key < FIELD_COUNT)
			fields[key] = field;
	}
}

static void place(Placer *placer, RiftPlacement placement, RiftSceneNode holder)
{
	holder.world = rift_matrix_compose(placement.position, placement.rotation, placement.scale);
	holder.mesh = holder.source = RIFT_NO_INDEX;
	if (!placer->has_failed)
		placer->has_failed = !rift_scene_place(placer->reader, placement, &holder);
}

/* A model that goes below another, as its LOD or collider. */
static void place_helper(Placer *placer, const RiftNode *field, RiftTag tag, uint32_t parent)
{
	if (field && field->value.size)
		place(placer, (RiftPlacement){.gltf = read_model(placer, field), .scale = {1, 1, 1}, .rotation.w = 1},
		      (RiftSceneNode){.name = rift_str(rift_tag_name(tag)), .parent = parent, .tag = (uint8_t)tag});
}

static void read_entry(Placer *placer, const RiftNode *entry)
{
	RiftScene *scene = placer->reader->scene;
	const RiftNode *fields[FIELD_COUNT] = {0};
	find_fields(placer, entry, fields);
	if (!fields[MODEL] || !fields[MODEL]->value.size)
	{
		report_value(placer, entry, "a `model`, which is the path of a .glb, .gltf or .obj file");
		return;
	}
	RiftPlacement placement = {.gltf = read_model(placer, fields[MODEL])};
	placement.position = read_position(placer, fields[POSITION]);
	placement.rotation = read_rotation(placer, fields[ROTATION]);
	placement.scale = read_scale(placer, fields[SCALE]);
	RiftStr name = fields[NAME] ? fields[NAME]->value : rift_path_stem(fields[MODEL]->value);
	RiftSceneNode holder = {.name = rift_str_copy(&scene->arena, name),
	                        .prop_kind = fields[KIND] ? rift_str_copy(&scene->arena, fields[KIND]->value).data : NULL,
	                        .parent = RIFT_NO_INDEX,
	                        .tag = (uint8_t)read_tag(placer, fields[TAG])};
	uint32_t holder_index = (uint32_t)scene->nodes.count;
	place(placer, placement, holder);
	place_helper(placer, fields[LOD], RIFT_TAG_DETAIL_LOD, holder_index);
	place_helper(placer, fields[COLLIDER], RIFT_TAG_COLLIDER, holder_index);
}

bool rift_placements_read(RiftSceneReader *reader, const RiftSceneFile *file)
{
	static const char *const entry_keys[] = {"Place"};
	Placer placer = {reader, file, .doc = rift_doc_read(&reader->scratch, file->name, file->content, reader->task)};
	if (placer.doc->has_errors || placer.doc->is_unread)
		return false;
	for (const RiftNode *entry = placer.doc->root.child; entry; entry = entry->next)
		if (find_key(&placer, entry, entry_keys, 1) == 0)
			read_entry(&placer, entry);
	return !placer.has_failed;
}
