#include "bundle/map.h"

#include "bundle/map/draft.h"

_Static_assert((int)RIFT_MAP_LOW == RIFT_BAKE_LOW && (int)RIFT_MAP_COLLIDER == RIFT_BAKE_COLLIDER &&
                   RIFT_MAP_NONE == RIFT_NO_INDEX && RIFT_MAP_MAX_VERTICES == RIFT_MAX_VERTICES,
               "a bundle numbers things as the bake does");

/* Of what every shard knows: the grid, and where each object lies. */
static uint64_t identity_of(const RiftBake *bake)
{
	uint64_t hash = rift_checksum(&bake->grid, sizeof bake->grid);
	for (size_t i = 0; i < bake->objects.count; i++)
		hash = rift_checksum_chain(hash, rift_checksum(&bake->objects.items[i].bounds, sizeof(RiftBounds)));
	for (size_t i = 0; i < bake->scene->materials.count; i++)
	{
		RiftStr json = bake->scene->materials.items[i].json;
		hash = rift_checksum_chain(hash, rift_checksum(json.data, json.size));
	}
	return hash;
}

static void start_header(RiftMapDraft *draft, RiftStr name)
{
	const RiftBake *bake = draft->bake;
	draft->header = (RiftMapHeader){.identity = bake->options.shard_count > 1 ? identity_of(bake) : 0,
	                                .cell_size = bake->grid.cell_size,
	                                .origin = {bake->grid.origin_x, bake->grid.origin_z},
	                                .columns = bake->grid.columns,
	                                .rows = bake->grid.rows,
	                                .name_at = rift_add_text(&draft->texts, name),
	                                .material_count = (uint32_t)bake->scene->materials.count};
}

static bool models_fit(const RiftMapDraft *draft, RiftTask *task)
{
	for (size_t i = 0; i < draft->models.list.count; i++)
		if (draft->models.list.items[i].part->index_count > RIFT_MAP_MAX_INDICES)
		{
			rift_report(task, RIFT_DIAG_OVER_LIMIT, (RiftPlace){.file = draft->bake->scene->name},
			            "a mesh has more than %u triangles on %u vertices", RIFT_MAP_MAX_INDICES / 3,
			            RIFT_MAP_MAX_VERTICES);
			return false;
		}
	return true;
}

/* Of all that the draft has so far. */
static uint64_t hash_of(const RiftMapDraft *draft)
{
	const uint64_t parts[] = {rift_section_hash(draft->writer), rift_checksum(draft->texts.data, draft->texts.size),
	                          rift_checksum(&draft->bake->grid, sizeof draft->bake->grid)};
	return rift_checksum(parts, sizeof parts) | 1;
}

static void write_section(RiftMapDraft *draft, RiftStr name, bool is_instanced, RiftTask *task)
{
	bool is_first_shard = draft->bake->options.shard == 0;
	uint64_t key = rift_checksum(name.data, name.size);
	rift_section_begin(draft->writer, RIFT_SECTION_MAP, key);
	start_header(draft, name);
	rift_write_models(draft, task->jobs);
	rift_write_cells(draft, is_instanced);
	if (is_first_shard)
		rift_write_nodes(draft, task);
	/* Materials and their pictures come after this, since they are cosmetic. */
	uint64_t content_hash = hash_of(draft);
	if (is_first_shard)
		rift_write_materials(draft);
	draft->header.texts = rift_draft_array(draft, draft->texts.data, draft->texts.size, 1);
	rift_draft_array(draft, &draft->header, 1, sizeof draft->header);
	rift_section_end(draft->writer, content_hash);
	if (is_first_shard && draft->bake->scene->rock)
		rift_write_rock(draft, key);
	if (is_first_shard && draft->bake->scene->tiles)
		rift_write_tiles(draft, key);
}

bool rift_write_map(RiftBundleWriter *writer, RiftStr name, const RiftBake *bake, bool is_instanced, RiftTask *task)
{
	RiftMapDraft draft = {.writer = writer, .bake = bake};
	draft.texts.arena = &draft.arena;
	draft.models = rift_choose_models(bake, &draft.arena);
	if (models_fit(&draft, task))
		write_section(&draft, name, is_instanced, task);
	rift_arena_free(&draft.arena);
	return !rift_task_failed(task);
}

bool rift_carry_over_map(RiftBundleWriter *writer, RiftStr name)
{
	return rift_section_carry_over(writer, RIFT_SECTION_MAP, rift_checksum(name.data, name.size));
}
