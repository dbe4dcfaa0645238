#include "bake/audit/audit.h"

#include "bake/names.h"

/* Finding a node's line takes a pass over its file. */
#define MOST_WARNINGS 20

const char *rift_exposure_cause(const RiftObject *object)
{
	return object->has_authored_lod ? "has a DetailLOD that does not cover it"
	       : object->low            ? "lost some of its outline when simplified"
	                                : "has nothing in the low layer";
}

static const char *remedy(const RiftBake *bake, const RiftObject *object)
{
	if (object->has_authored_lod)
		return "enlarge its DetailLOD, or remove that so that `--lod auto` derives one";
	return bake->options.lod == RIFT_LOD_AUTHORED ? "give it a DetailLOD, or bake with `--lod auto`"
	                                              : "give it a DetailLOD that covers it";
}

static void warn(const RiftBake *bake, const RiftExposure *exposure, size_t copy_count, RiftTask *task)
{
	const RiftObject *object = &bake->objects.items[exposure->object];
	RiftStr others = rift_format(&task->arena, "; %zu copies of this mesh give a player away", copy_count);
	RiftDiagnostic *warning = rift_report(
	    task, RIFT_DIAG_LOW_LAYER_EXPOSES, rift_scene_node_place(bake->scene, object->node),
	    "`%.*s` %s: %u%% of a player %s behind it at (%s) shows from (%s)%s",
	    RIFT_STR_ARG(rift_object_name(bake, object)), rift_exposure_cause(object), (unsigned)exposure->percent,
	    exposure->is_crouching ? "crouching" : "standing", rift_position_text(exposure->player, &task->arena).data,
	    rift_position_text(exposure->observer, &task->arena).data, copy_count > 1 ? others.data : "");
	rift_help(task, warning, "%s", remedy(bake, object));
}

void rift_audit_warn(const RiftAudit *audit, const RiftBake *bake, RiftTask *task)
{
	size_t *copies = RIFT_NEW(&task->arena, size_t, bake->scene->meshes.count);
	for (size_t i = 0; i < audit->exposures.count; i++)
		copies[bake->objects.items[audit->exposures.items[i].object].kind]++;
	size_t untold = audit->exposures.count;
	for (size_t i = 0, told = 0; i < audit->exposures.count && told < MOST_WARNINGS; i++)
	{
		size_t *count = &copies[bake->objects.items[audit->exposures.items[i].object].kind];
		if (*count == 0)
			continue;
		warn(bake, &audit->exposures.items[i], *count, task);
		told++;
		untold -= *count;
		*count = 0;
	}
	if (untold > 0)
		rift_report(task, RIFT_DIAG_LOW_LAYER_EXPOSES, (RiftPlace){.file = bake->scene->name},
		            "%zu more %s a player away; `--report` shows where", untold,
		            untold == 1 ? "object gives" : "objects give");
}
