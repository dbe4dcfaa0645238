#include "bake/low/low.h"
#include "bake/stages.h"

const char *rift_bake_layer_name(RiftBakeLayer layer)
{
	static const char *const names[RIFT_BAKE_LAYERS] = {"high", "low", "collider"};
	return names[layer];
}

RiftStr rift_node_title(const RiftScene *scene, uint32_t index, RiftArena *arena)
{
	const RiftSceneNode *node = &scene->nodes.items[index];
	return node->name.size ? node->name : rift_format(arena, "nodes[%u]", node->source);
}

RiftDiagnostic *rift_report_loss(const RiftBake *bake, RiftLoss loss, RiftSeverity severity, const char *what,
                                 RiftTask *task)
{
	if (!loss.count)
		return NULL;
	RiftPlace place = rift_scene_node_place(bake->scene, loss.first_node);
	RiftStr name = rift_node_title(bake->scene, loss.first_node, &task->arena);
	RiftDiagnostic *diagnostic =
	    loss.count == 1 ? rift_report(task, RIFT_DIAG_NOT_BAKED, place, "%s: `%.*s`", what, RIFT_STR_ARG(name))
	                    : rift_report(task, RIFT_DIAG_NOT_BAKED, place, "%s: `%.*s` and %zu more", what,
	                                  RIFT_STR_ARG(name), loss.count - 1);
	rift_set_severity(task, diagnostic, severity);
	return diagnostic;
}

static bool has_colliders(const RiftScene *scene, const RiftRole *roles)
{
	for (size_t i = 0; i < scene->nodes.count; i++)
		if (roles[i].use == RIFT_BAKE_COLLIDER || roles[i].is_own_collider)
			return true;
	return false;
}

static bool gather_objects(RiftBake *bake, RiftTask *task)
{
	RiftArena scratch = {0};
	const RiftRole *roles = rift_classify_nodes(bake, &scratch, task);
	if (bake->options.colliders == RIFT_COLLIDERS_AUTHORED_OR_MESH)
		bake->options.colliders = has_colliders(bake->scene, roles) ? RIFT_COLLIDERS_AUTHORED : RIFT_COLLIDERS_MESH;
	const RiftMesh *shapes = rift_prepare_meshes(bake, roles, task);
	bool is_gathered = shapes && rift_find_objects(bake, roles, shapes, task);
	if (is_gathered)
	{
		rift_find_owners(bake, roles, task);
		rift_derive_colliders(bake, shapes);
	}
	rift_arena_free(&scratch);
	return is_gathered;
}

bool rift_bake(RiftBake *bake, const RiftScene *scene, const RiftBakeOptions *options, RiftTask *task)
{
	*bake = (RiftBake){.scene = scene, .options = *options};
	if (options->cell_size <= 0)
		bake->options.cell_size = RIFT_DEFAULT_CELL_SIZE;
	if (!options->shard_count)
		bake->options.shard_count = 1;
	if (!gather_objects(bake, task) || !rift_assign_cells(bake, task))
		return false;
	if (options->lod == RIFT_LOD_AUTO)
		rift_derive_low_layer(bake, task);
	rift_plan_batches(bake, task);
	return true;
}

void rift_bake_free(RiftBake *bake)
{
	rift_arena_free(&bake->arena);
	*bake = (RiftBake){0};
}
