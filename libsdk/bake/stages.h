/* The bake's stages, in their order. Each fills in more of the RiftBake. */
#ifndef RIFT_BAKE_STAGES_H
#define RIFT_BAKE_STAGES_H

#include "bake/bake.h"

/* What a node's mesh is for. The first three are the layers. */
typedef enum RiftUse
{
	RIFT_USE_FIXTURE = RIFT_BAKE_LAYERS,
	RIFT_USE_NONE
} RiftUse;

/* What the bake makes of a node, from its tags and name and those above it. */
typedef struct RiftRole
{
	/* The highest node from which this one has its tag unbroken. */
	uint32_t tag_root;
	/* Nodes whose names make them versions of one thing, as `Rock_LOD0` and `Rock_LOD1`, share a number from 1. */
	uint32_t family;
	uint8_t lod_level;
	/* A RiftTag, and a RiftBakeLayer or RiftUse. */
	uint8_t tag, use;
	bool moves : 1, is_own_collider : 1;
	/* Within an MSFT_lod version, and within one that the bake has no use for. */
	bool is_version : 1, is_left_out : 1;
} RiftRole;

/* One for each node, in `scratch`. Also settles the fates. */
const RiftRole *rift_classify_nodes(RiftBake *bake, RiftArena *scratch, RiftTask *task);
/* Gives the shapes for colliders, which are the scene's meshes with their positions alone. NULL after an error. */
const RiftMesh *rift_prepare_meshes(RiftBake *bake, const RiftRole *roles, RiftTask *task);
bool rift_find_objects(RiftBake *bake, const RiftRole *roles, const RiftMesh *shapes, RiftTask *task);
/* Settles which object each authored LOD and collider belongs to. */
void rift_find_owners(RiftBake *bake, const RiftRole *roles, RiftTask *task);
void rift_derive_colliders(RiftBake *bake, const RiftMesh *shapes);
bool rift_assign_cells(RiftBake *bake, RiftTask *task);
void rift_plan_batches(RiftBake *bake, RiftTask *task);

/* Whether two objects will be in the same cell. */
bool rift_share_cell(const RiftBake *bake, const RiftObject *a, const RiftObject *b);

/* One diagnostic for any number of nodes or meshes that lose the same thing. */
typedef struct RiftLoss
{
	size_t count;
	uint32_t first_node;
} RiftLoss;

static inline void rift_count_loss(RiftLoss *loss, size_t node)
{
	if (!loss->count++)
		loss->first_node = (uint32_t)node;
}

/* NULL if nothing was lost. */
RiftDiagnostic *rift_report_loss(const RiftBake *bake, RiftLoss loss, RiftSeverity severity, const char *what,
                                 RiftTask *task);

/* As messages call a node: by its name, or by its place in the file if it has none. */
RiftStr rift_node_title(const RiftScene *scene, uint32_t index, RiftArena *arena);

#endif
