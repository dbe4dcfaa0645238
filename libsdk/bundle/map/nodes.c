/* The nodes that the bake passed through. */
#include "bake/glb/glb.h"
#include "bundle/map/draft.h"

typedef RIFT_ARRAY(RiftMapNodeRecord) Records;

static void store_matrix(const RiftMatrix *matrix, double columns[4][3])
{
	const RiftVec3 sources[] = {matrix->x, matrix->y, matrix->z, matrix->origin};
	for (size_t column = 0; column < RIFT_COUNT(sources); column++)
		for (int axis = 0; axis < 3; axis++)
			columns[column][axis] = rift_stored_value(rift_vec3_axis(sources[column], axis));
}

static RiftMapLight light_of(const RiftScene *scene, uint32_t node)
{
	static const RiftMapLightKind kinds[] = {[RIFT_SCENE_LIGHT_DIRECTIONAL] = RIFT_MAP_DIRECTIONAL_LIGHT,
	                                         [RIFT_SCENE_LIGHT_POINT] = RIFT_MAP_POINT_LIGHT,
	                                         [RIFT_SCENE_LIGHT_SPOT] = RIFT_MAP_SPOT_LIGHT};
	RiftSceneLight light;
	if (!rift_scene_node_light(scene, node, &light))
		return (RiftMapLight){.kind = RIFT_MAP_NO_LIGHT};
	return (RiftMapLight){
	    kinds[light.kind],
	    {rift_stored_float(light.colour[0]), rift_stored_float(light.colour[1]), rift_stored_float(light.colour[2])},
	    rift_stored_float(light.intensity),
	    rift_stored_float(light.range),
	    rift_stored_float(light.inner_cone),
	    rift_stored_float(light.outer_cone)};
}

static RiftMapCamera camera_of(const RiftScene *scene, uint32_t node)
{
	RiftSceneCamera camera;
	if (!rift_scene_node_camera(scene, node, &camera))
		return (RiftMapCamera){.kind = RIFT_MAP_NO_CAMERA};
	return (RiftMapCamera){camera.is_orthographic ? RIFT_MAP_ORTHOGRAPHIC_CAMERA : RIFT_MAP_PERSPECTIVE_CAMERA,
	                       rift_stored_float(camera.yfov),
	                       rift_stored_float(camera.aspect),
	                       rift_stored_float(camera.xmag),
	                       rift_stored_float(camera.ymag),
	                       rift_stored_float(camera.znear),
	                       rift_stored_float(camera.zfar)};
}

static RiftMapNodeRecord node_record(RiftMapDraft *draft, uint32_t number, uint32_t parent)
{
	const RiftScene *scene = draft->bake->scene;
	const RiftSceneNode *node = &scene->nodes.items[number];
	RiftMapNodeRecord record = {.parent = parent};
	store_matrix(&node->world, record.columns);
	record.name_at = rift_add_text(&draft->texts, node->name);
	record.extras_at = rift_add_text(&draft->texts, rift_scene_node_extras(scene, number, &draft->arena));
	if (node->has_attachment)
	{
		record.light = light_of(scene, number);
		record.camera = camera_of(scene, number);
	}
	return record;
}

/* Each GPU instance becomes a child of its node, with the same name and extras. */
static void add_fixture(RiftMapDraft *draft, Records *records, uint32_t holder, const RiftObject *fixture)
{
	RiftMapNodeRecord *record = &records->items[holder];
	if (draft->bake->scene->nodes.items[fixture->node].instance_count > 0)
	{
		RiftMapNodeRecord child = {.name_at = record->name_at, .extras_at = record->extras_at, .parent = holder};
		store_matrix(fixture->world, child.columns);
		RIFT_PUSH(&draft->arena, records, child);
		record = &records->items[records->count - 1];
	}
	record->first_model = draft->models.of_fixtures[fixture->kind];
	record->model_count = fixture->mesh->part_count;
}

static bool needs_node_file(const RiftBake *bake)
{
	for (size_t i = 0; i < bake->scene->nodes.count; i++)
	{
		const RiftSceneNode *node = &bake->scene->nodes.items[i];
		const RiftSceneMesh *mesh = node->mesh == RIFT_NO_INDEX ? NULL : &bake->scene->meshes.items[node->mesh];
		if (node->is_animated || node->is_skinned || (mesh && (mesh->has_morph_targets || mesh->has_lines_or_points)))
			return true;
	}
	return false;
}

/* Boulders come and go, so the game has them from the map's rock and not from its nodes. */
static RiftBake without_boulders(const RiftBake *bake, RiftArena *arena)
{
	RiftBake rest = *bake;
	rest.fates = rift_alloc_copy(arena, bake->fates, bake->scene->nodes.count, 1);
	for (size_t i = 0; bake->scene->rock && i < bake->scene->nodes.count; i++)
		if (bake->scene->nodes.items[i].is_boulder)
			rest.fates[i] = RIFT_NODE_GONE;
	return rest;
}

void rift_write_nodes(RiftMapDraft *draft, RiftTask *task)
{
	const RiftBake rest = without_boulders(draft->bake, &draft->arena), *bake = &rest;
	RiftBuffer file = {.arena = &draft->arena};
	if (needs_node_file(bake) && rift_glb_passed_through(bake, &file, task))
		draft->header.node_file = rift_draft_array(draft, file.data, file.size, 1);
	size_t capacity = bake->fixtures.count + 1;
	Records records = {RIFT_NEW_RAW(&draft->arena, RiftMapNodeRecord, capacity), 0, capacity};
	/* For each of the scene's nodes, its record, or that of its nearest ancestor that has one. */
	uint32_t *numbers = RIFT_NEW_RAW(&draft->arena, uint32_t, bake->scene->nodes.count);
	for (uint32_t node = 0; node < bake->scene->nodes.count; node++)
	{
		uint32_t parent = bake->scene->nodes.items[node].parent;
		numbers[node] = parent == RIFT_NO_INDEX ? RIFT_MAP_NONE : numbers[parent];
		if (bake->fates[node] == RIFT_NODE_GONE)
			continue;
		RIFT_PUSH(&draft->arena, &records, node_record(draft, node, numbers[node]));
		numbers[node] = (uint32_t)records.count - 1;
	}
	for (size_t i = 0; i < bake->fixtures.count; i++)
		if (bake->fates[bake->fixtures.items[i].node] != RIFT_NODE_GONE)
			add_fixture(draft, &records, numbers[bake->fixtures.items[i].node], &bake->fixtures.items[i]);
	draft->header.nodes = rift_draft_array(draft, records.items, records.count, sizeof *records.items);
}
