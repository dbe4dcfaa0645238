/* Which nodes are merged, into which layer, and which pass through. */
#include "bake/conventions.h"
#include "bake/stages.h"
#include "base/path.h"
#include "base/table.h"

typedef struct Classifier
{
	const RiftScene *scene;
	RiftRole *roles;
	RiftArena *scratch;
	/* From the stem of a name to its family. */
	RiftTable families;
	/* The scene holds an earlier bake's grid, so `cell_0_0_low` means that layer even if its extras were lost. */
	bool was_baked;
	bool has_tags, has_detail_objects;
} Classifier;

static const RiftRole no_role = {.tag_root = RIFT_NO_INDEX};

static const RiftRole *parent_role(const Classifier *classifier, const RiftSceneNode *node)
{
	return node->parent == RIFT_NO_INDEX ? &no_role : &classifier->roles[node->parent];
}

static bool is_old_grid(const RiftSceneNode *node)
{
	return node->mesh == RIFT_NO_INDEX && !node->has_attachment && !node->has_extras &&
	       (node->is_baked ? !node->tag : rift_str_is(rift_name_plain(node->name), RIFT_GRID_NODE));
}

static uint32_t family_of(Classifier *classifier, RiftStr stem)
{
	return (uint32_t)rift_table_add(classifier->scratch, &classifier->families, stem, classifier->families.count + 1);
}

/* Gives the tag that the name implies, if any. What lies below NoBake is left as it is, whatever it is called. */
static RiftTag read_conventions(Classifier *classifier, const RiftSceneNode *node, RiftRole *role)
{
	static const RiftTag layer_tags[] = {RIFT_TAG_DETAIL_OBJECT, RIFT_TAG_DETAIL_LOD, RIFT_TAG_COLLIDER};
	RiftStr name = rift_name_plain(node->name), stem;
	RiftBakeLayer layer;
	if ((classifier->was_baked || node->is_baked) && rift_name_is_cell(name, &stem, &layer))
	{
		role->family = family_of(classifier, stem);
		return layer_tags[layer];
	}
	if (rift_name_is_collider(name, &stem))
	{
		role->family = family_of(classifier, stem);
		return RIFT_TAG_COLLIDER;
	}
	if (rift_name_is_lod(name, &stem, &role->lod_level))
		role->family = family_of(classifier, stem);
	role->is_own_collider = rift_name_wants_collider(name);
	return RIFT_TAG_NONE;
}

static void inherit_tag(Classifier *classifier, uint32_t index)
{
	const RiftSceneNode *node = &classifier->scene->nodes.items[index];
	const RiftRole *above = parent_role(classifier, node);
	RiftRole *role = &classifier->roles[index];
	*role = (RiftRole){.family = above->family,
	                   .lod_level = above->lod_level,
	                   .moves = above->moves || node->is_animated || node->is_hidden,
	                   .is_version = above->is_version || node->lod_level};
	RiftTag own = node->tag ? node->tag : rift_name_tag(node->name);
	RiftTag implied =
	    (own ? own : above->tag) == RIFT_TAG_NO_BAKE ? RIFT_TAG_NONE : read_conventions(classifier, node, role);
	role->tag = (uint8_t)(own ? own : implied ? implied : above->tag);
	role->tag_root = node->parent != RIFT_NO_INDEX && above->tag == role->tag ? above->tag_root : index;
	if (node->is_boulder)
		return;
	classifier->has_tags |= own || (implied && classifier->was_baked);
	classifier->has_detail_objects |= role->tag == RIFT_TAG_DETAIL_OBJECT;
}

/* `Rock` is the finest version of `Rock_LOD1`, and what `UCX_Rock_01` is the collider of. */
static void join_family(Classifier *classifier, uint32_t index)
{
	RiftStr name = rift_name_plain(classifier->scene->nodes.items[index].name);
	RiftRole *role = &classifier->roles[index];
	size_t family = name.size && !role->family ? rift_table_get(&classifier->families, name) : RIFT_NONE;
	if (family != RIFT_NONE)
		role->family = (uint32_t)family;
}

static bool deforms(const RiftScene *scene, const RiftSceneNode *node)
{
	return node->is_skinned || (node->mesh != RIFT_NO_INDEX && scene->meshes.items[node->mesh].has_morph_targets);
}

/* What the node's mesh would be for, if it had one. */
static uint8_t use_by_tag(const Classifier *classifier, const RiftSceneNode *node, const RiftRole *role)
{
	if (role->moves || deforms(classifier->scene, node) || role->tag == RIFT_TAG_NO_BAKE)
		return RIFT_USE_FIXTURE;
	if (role->tag == RIFT_TAG_NONE)
		return classifier->has_detail_objects ? RIFT_USE_FIXTURE : RIFT_BAKE_HIGH;
	return role->tag == RIFT_TAG_DETAIL_OBJECT ? RIFT_BAKE_HIGH
	       : role->tag == RIFT_TAG_DETAIL_LOD  ? RIFT_BAKE_LOW
	                                           : RIFT_BAKE_COLLIDER;
}

/* Of a merged node's MSFT_lod versions the coarsest is its DetailLOD. Those of a node that passes through go with it.
 */
static void settle_version(Classifier *classifier, uint32_t index)
{
	const RiftSceneNode *nodes = classifier->scene->nodes.items, *node = &nodes[index];
	const RiftRole *above = parent_role(classifier, node);
	RiftRole *role = &classifier->roles[index];
	bool is_coarsest = node->subtree_end == nodes[node->parent].subtree_end;
	bool passes = above->use == RIFT_USE_FIXTURE;
	role->is_left_out =
	    node->lod_level ? !passes && !(is_coarsest && above->use == RIFT_BAKE_HIGH) : above->is_left_out;
	role->use = passes ? RIFT_USE_FIXTURE : RIFT_BAKE_LOW;
	role->tag_root = node->lod_level ? index : above->tag_root;
	role->family = 0;
	role->is_own_collider = false;
}

/* Rock is never merged. Its cells are what one collides with, and it has no far view. */
static void settle_boulder(RiftRole *role)
{
	bool is_helper = role->tag == RIFT_TAG_DETAIL_LOD || role->tag == RIFT_TAG_COLLIDER;
	role->is_left_out = is_helper || role->lod_level || role->is_version;
	role->use = RIFT_USE_FIXTURE;
	role->is_own_collider = false;
}

static RiftNodeFate fate_of(const RiftScene *scene, uint32_t index, const RiftRole *role)
{
	const RiftSceneNode *node = &scene->nodes.items[index];
	if (node->is_boulder && role->is_left_out)
		return RIFT_NODE_GONE;
	if (role->is_version)
		return role->use == RIFT_USE_FIXTURE ? RIFT_NODE_PASSES : RIFT_NODE_GONE;
	bool is_needed = node->has_attachment || node->is_joint || role->moves;
	if (node->mesh != RIFT_NO_INDEX)
	{
		const RiftSceneMesh *mesh = &scene->meshes.items[node->mesh];
		if (role->use == RIFT_USE_FIXTURE || !mesh->has_triangles)
			return RIFT_NODE_PASSES;
		return is_needed || mesh->has_lines_or_points ? RIFT_NODE_HOLDS : RIFT_NODE_GONE;
	}
	bool is_marker = node->subtree_end == index + 1 && !is_old_grid(node);
	bool is_merged_group = role->tag && role->tag != RIFT_TAG_NO_BAKE;
	bool says_more = node->has_extras || (!is_merged_group && (node->tag || node->prop_kind));
	return is_needed || is_marker || says_more ? RIFT_NODE_PASSES : RIFT_NODE_GONE;
}

static void settle_fates(RiftBake *bake, RiftRole *roles)
{
	const RiftScene *scene = bake->scene;
	bake->fates = RIFT_NEW_RAW(&bake->arena, uint8_t, scene->nodes.count);
	for (uint32_t i = 0; i < scene->nodes.count; i++)
		bake->fates[i] = (uint8_t)fate_of(scene, i, &roles[i]);
	for (size_t i = scene->nodes.count; i--;)
	{
		const RiftSceneNode *node = &scene->nodes.items[i];
		if (bake->fates[i] != RIFT_NODE_GONE && node->parent != RIFT_NO_INDEX && !bake->fates[node->parent])
			bake->fates[node->parent] = RIFT_NODE_HOLDS;
		if (node->mesh == RIFT_NO_INDEX || roles[i].is_left_out || (roles[i].is_version && bake->fates[i]))
			roles[i].use = RIFT_USE_NONE;
	}
}

static bool is_scaled(const RiftSceneNode *node)
{
	const RiftMatrix *copies = node->instances ? node->instances : &node->world;
	for (size_t i = 0; i < (node->instances ? node->instance_count : 1); i++)
		if (fabs(fabs(rift_matrix_determinant(&copies[i])) - 1) > 0.1)
			return true;
	return false;
}

/* Empty if merging takes nothing from the node's mesh. */
static RiftStr lost_feature(const RiftScene *scene, const RiftSceneNode *node)
{
	const RiftSceneMesh *mesh = &scene->meshes.items[node->mesh];
	return mesh->has_thickness && is_scaled(node) ? RIFT_STR("the scale of its material's thickness")
	                                              : mesh->unmergeable;
}

static void report_losses(const RiftBake *bake, const RiftRole *roles, RiftTask *task)
{
	const RiftScene *scene = bake->scene;
	RiftLoss extras = {0}, versions = {0}, features = {0};
	for (size_t i = 0; i < scene->nodes.count; i++)
	{
		const RiftSceneNode *node = &scene->nodes.items[i];
		if (roles[i].is_left_out && node->lod_level)
			rift_count_loss(&versions, i);
		if (roles[i].use < RIFT_BAKE_LAYERS && node->has_extras && bake->fates[i] == RIFT_NODE_GONE)
			rift_count_loss(&extras, i);
		if (roles[i].use < RIFT_BAKE_COLLIDER && lost_feature(scene, node).size)
			rift_count_loss(&features, i);
	}
	rift_report_loss(bake, versions, RIFT_NOTE, "only the finest and the coarsest MSFT_lod are baked, so not", task);
	rift_report_loss(bake, extras, RIFT_NOTE, "a merged mesh keeps no extras of its objects", task);
	if (features.count)
		rift_help(task,
		          rift_report_loss(bake, features, RIFT_WARNING, "a mesh has more than a merged one can carry", task),
		          "it loses %s; tag it NoBake to keep that",
		          lost_feature(scene, &scene->nodes.items[features.first_node]).data);
}

static void note_no_tags(const RiftScene *scene, RiftTask *task)
{
	RiftDiagnostic *note = rift_report(task, RIFT_DIAG_NO_TAGS, (RiftPlace){.file = scene->name},
	                                   "the scene has no tags, so every static mesh is merged as a DetailObject");
	if (rift_path_has_extension(scene->name, ".obj"))
		rift_help(task, note, "an OBJ file carries tags in the names of its objects and groups");
	else if (!scene->is_placement_file)
		rift_help(
		    task, note,
		    "Blender leaves tags out unless you export with Include > Custom Properties, and collections unless with "
		    "Data > Scene Graph > Full Collection Hierarchy");
}

const RiftRole *rift_classify_nodes(RiftBake *bake, RiftArena *scratch, RiftTask *task)
{
	const RiftScene *scene = bake->scene;
	Classifier classifier = {scene, RIFT_NEW_RAW(scratch, RiftRole, scene->nodes.count), .scratch = scratch};
	for (size_t i = 0; i < scene->nodes.count; i++)
		classifier.was_baked |= is_old_grid(&scene->nodes.items[i]);
	for (uint32_t i = 0; i < scene->nodes.count; i++)
		inherit_tag(&classifier, i);
	for (uint32_t i = 0; i < scene->nodes.count; i++)
	{
		classifier.roles[i].use = use_by_tag(&classifier, &scene->nodes.items[i], &classifier.roles[i]);
		if (scene->nodes.items[i].is_boulder)
			settle_boulder(&classifier.roles[i]);
		else if (classifier.roles[i].is_version)
			settle_version(&classifier, i);
		else if (classifier.families.count)
			join_family(&classifier, i);
	}
	settle_fates(bake, classifier.roles);
	report_losses(bake, classifier.roles, task);
	if (!classifier.has_tags && scene->meshes.count)
		note_no_tags(scene, task);
	return classifier.roles;
}
