/* A placement file: models with their position, rotation, scale and tag, named points, rock and a map of tiles. */
#include "base/buffer.h"
#include "base/path.h"
#include "base/suggest.h"
#include "scene/prefab.h"
#include "schema/validate.h"

#define MAP_SCHEMA "schemas/sandbox/maps.ent"

typedef struct Placer
{
	RiftSceneReader *reader;
	const RiftMapFile *file;
	RiftDoc *doc;
	/* From a path as it is written to `models`. One that could not be read is NULL. */
	RiftTable by_text;
	RIFT_ARRAY(const RiftGltf *) models;
	bool has_failed;
} Placer;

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
	return rift_vec3_of(v);
}

static RiftVec3 read_scale(Placer *placer, const RiftNode *field)
{
	double v[4] = {1, 1, 1};
	size_t count = field ? read_numbers(field, v) : 1;
	if (count != 1 && count != 3)
		report_numbers(placer, field, "one number or three, as in `1.5` or `1 2 1`");
	return count == 1 ? (RiftVec3){v[0], v[0], v[0]} : rift_vec3_of(v);
}

static RiftQuat read_rotation(Placer *placer, const RiftNode *field)
{
	double v[4] = {0};
	size_t count = field ? read_numbers(field, v) : 1;
	if (count == 1 || count == 3)
		return count == 1 ? rift_rotation_of_degrees(0, v[0], 0) : rift_rotation_of_degrees(v[0], v[1], v[2]);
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

const RiftGltf *rift_shared_model(RiftSceneReader *reader, const RiftSceneFile *file)
{
	size_t index = rift_table_add(&reader->scratch, &reader->model_indices, file->path, reader->models.count);
	if (index == reader->models.count)
		RIFT_PUSH(&reader->scratch, &reader->models, rift_scene_read_model(reader, file));
	return reader->models.items[index];
}

const RiftGltf *rift_named_model(RiftSceneReader *reader, const RiftMapFile *file, RiftToken path)
{
	RiftSceneFile model;
	bool is_open =
	    rift_scene_open(reader, file->path, path.text, rift_fields_place_of(file->fields, path.span), &model);
	return is_open ? rift_shared_model(reader, &model) : NULL;
}

/* NULL for a field that is left out. */
static const RiftGltf *read_model(Placer *placer, const RiftNode *field)
{
	if (!field || !field->value.size)
		return NULL;
	RiftArena *arena = &placer->reader->scratch;
	size_t index = rift_table_add(arena, &placer->by_text, field->value, placer->models.count);
	if (index == placer->models.count)
		RIFT_PUSH(arena, &placer->models,
		          rift_named_model(placer->reader, placer->file, (RiftToken){field->value, field->value_span}));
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
	RiftDiagnostic *unknown = rift_report(task, RIFT_DIAG_BAD_PLACEMENT, rift_key_place(placer->doc, node),
	                                      "Place has no field `%.*s`", RIFT_STR_ARG(node->key));
	rift_suggest(task, unknown, suggestion.best);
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

static RiftPrefabPart read_place(Placer *placer, const RiftNode *entry)
{
	RiftArena *arena = &placer->reader->scene->arena;
	const RiftNode *fields[FIELD_COUNT] = {0};
	find_fields(placer, entry, fields);
	if (!fields[MODEL] || !fields[MODEL]->value.size)
	{
		report_value(placer, entry, "a `model`, which is the path of a .glb, .gltf or .obj file");
		return (RiftPrefabPart){0};
	}
	RiftPrefabPart part = {.placement.gltf = read_model(placer, fields[MODEL])};
	part.placement.position = read_position(placer, fields[POSITION]);
	part.placement.rotation = read_rotation(placer, fields[ROTATION]);
	part.placement.scale = read_scale(placer, fields[SCALE]);
	part.name = rift_str_copy(arena, fields[NAME] ? fields[NAME]->value : rift_path_stem(fields[MODEL]->value));
	part.prop_kind = fields[KIND] ? rift_str_copy(arena, fields[KIND]->value).data : NULL;
	part.tag = read_tag(placer, fields[TAG]);
	part.lod = read_model(placer, fields[LOD]);
	part.collider = read_model(placer, fields[COLLIDER]);
	return part;
}

static RiftPrefabPart read_point(RiftFields fields, RiftArena *arena)
{
	RiftStr name = rift_str_copy(arena, rift_fields_value(fields, "name").text);
	RiftBuffer extras = {.arena = arena};
	rift_append_json_after(&extras, "{\"point\":", name);
	rift_append(&extras, ",\"radius\":");
	rift_append_double(&extras, rift_fields_value(fields, "radius").number);
	rift_append_char(&extras, '}');
	RiftPlacedPoint *point = RIFT_NEW(arena, RiftPlacedPoint, 1);
	*point = (RiftPlacedPoint){rift_buffer_text(&extras), rift_fields_place(fields, "name")};
	point->place.excerpt = rift_str_copy(arena, point->place.excerpt);
	RiftValue position = rift_fields_value(fields, "position");
	RiftPlacement placement = {.point = point,
	                           .position = {position.parts[0], position.parts[1], position.parts[2]},
	                           .scale = {1, 1, 1},
	                           .rotation =
	                               rift_rotation_of_degrees(0, rift_fields_value(fields, "rotation").number, 0)};
	return (RiftPrefabPart){placement, .name = name};
}

bool rift_prefab_read(RiftSceneReader *reader, const RiftMapFile *file, RiftPrefab *prefab)
{
	RiftArena *arena = &reader->scratch;
	Placer placer = {reader, file, .doc = file->fields.doc};
	RIFT_EACH_NAMED (entry, file->fields.node, "Place")
		RIFT_PUSH(arena, &prefab->parts, read_place(&placer, entry));
	RIFT_EACH_NAMED (entry, file->fields.node, "Point")
		RIFT_PUSH(arena, &prefab->parts, read_point(rift_fields_within(file->fields, entry), &reader->scene->arena));
	RIFT_EACH_NAMED (entry, file->fields.node, "Rock")
	{
		const RiftRockPlan *plan = rift_rock_plan_read(reader, file, rift_fields_within(file->fields, entry));
		RIFT_PUSH(arena, &prefab->rocks, plan);
		placer.has_failed |= !plan;
	}
	return !placer.has_failed;
}

/* A map may have a million Place entries, which are checked as they are read. */
static bool validate_all_but_places(RiftSceneReader *reader, RiftFields fields)
{
	RiftDoc rest = *fields.doc;
	rest.root.child = NULL;
	RiftBlockBuilder entries = rift_block_builder(&rest.root);
	RIFT_EACH_CHILD (entry, fields.node)
		if (!rift_str_is(entry->key, "Place"))
			rift_block_add(&entries, rift_alloc_copy(fields.arena, entry, 1, sizeof *entry))->next = NULL;
	size_t errors_before = reader->task->error_count;
	rift_validate(reader->map_schema, fields.block, &rest, NULL, fields.arena, reader->task);
	return reader->task->error_count == errors_before;
}

bool rift_is_placement_file(RiftStr name)
{
	RiftSyntax syntax = rift_syntax_of(name);
	return syntax != RIFT_SYNTAX_NONE && syntax != RIFT_SYNTAX_OGRE;
}

bool rift_map_file_read(RiftSceneReader *reader, const RiftSceneFile *file, RiftMapFile *result)
{
	if (!reader->map_schema)
		reader->map_schema = rift_schema_builtin(MAP_SCHEMA, reader->task);
	RiftDoc *doc = rift_doc_read(&reader->scratch, file->name, file->content, reader->task);
	const RiftBlock *top = rift_schema_block(reader->map_schema, RIFT_STR("MapFile"));
	*result = (RiftMapFile){{top, doc, &doc->root, &reader->scratch}, file->path};
	return !doc->has_errors && !doc->is_unread && validate_all_but_places(reader, result->fields);
}

bool rift_placements_read(RiftSceneReader *reader, const RiftSceneFile *file)
{
	RiftMapFile map;
	RiftPrefab prefab = {0};
	return rift_map_file_read(reader, file, &map) && rift_prefab_read(reader, &map, &prefab) &&
	       rift_prefab_set_out(reader, &prefab, NULL) && rift_tiles_set_out(reader, &map);
}
