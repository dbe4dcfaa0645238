/* Camera culling: the props between the camera and the player or the cursor. */
#include "runtime/map/cylinder.h"

typedef struct Target
{
	/* As wide as the widest cylinder. */
	RiftMapLine line;
	RiftCutCylinder cylinders[RIFT_PROP_KIND_COUNT];
} Target;

typedef struct Culling
{
	const RiftMap *map;
	const RiftCullQuery *query;
	Target targets[2];
	size_t target_count;
	/* The target whose cells are being visited. */
	size_t searched;
	RiftCulledPart *parts;
	size_t capacity, count;
	RiftError *error;
} Culling;

static bool query_is_sound(const RiftCullQuery *query)
{
	for (const RiftCullRule *rule = query->rules; rule < query->rules + RIFT_PROP_KIND_COUNT; rule++)
		if (!rift_map_doubles_are_sound(&rule->radius, 1) || rule->radius < 0 || isnan(rule->height))
			return false;
	return rift_map_doubles_are_sound(query->camera, 3) && rift_map_doubles_are_sound(query->player, 3) &&
	       (!query->has_cursor || rift_map_doubles_are_sound(query->cursor, 3)) &&
	       (query->layer == RIFT_MAP_HIGH || query->layer == RIFT_MAP_LOW);
}

/* Nothing stands between a camera and a target at the same point. */
static void add_target(Culling *culling, const double position[3])
{
	RiftVec3 camera = rift_vec3_of(culling->query->camera), span = rift_vec3_sub(rift_vec3_of(position), camera);
	if (rift_vec3_length(span) == 0)
		return;
	Target *target = &culling->targets[culling->target_count++];
	target->line = (RiftMapLine){camera, rift_vec3_normalize(span), rift_vec3_length(span), 0};
	for (size_t kind = 0; kind < RIFT_PROP_KIND_COUNT; kind++)
	{
		const RiftCullRule *rule = &culling->query->rules[kind];
		RiftCutCylinder *cylinder = &target->cylinders[kind];
		double height = rule->height != 0 ? rule->height : RIFT_CULL_DEFAULT_HEIGHT;
		*cylinder = (RiftCutCylinder){target->line, rule->is_off ? HUGE_VAL : position[1] + height};
		cylinder->axis.margin = rule->radius > 0 ? rule->radius : RIFT_CULL_DEFAULT_RADIUS;
		target->line.margin = fmax(target->line.margin, cylinder->axis.margin);
	}
}

static bool consider(Culling *culling, const RiftCellData *cell, RiftCulledPart part)
{
	RiftMapObject object;
	if (!rift_cell_object(cell, part.object, &object, culling->error))
		return false;
	RiftBounds box = rift_map_box(cell->record, object.min, object.max);
	bool is_in_the_way = false;
	for (size_t target = 0; !is_in_the_way && target < culling->target_count; target++)
		is_in_the_way = rift_cylinder_touches(&culling->targets[target].cylinders[object.kind], box);
	part.kind = object.kind;
	if (is_in_the_way && culling->count < culling->capacity)
		culling->parts[culling->count] = part;
	culling->count += is_in_the_way;
	return true;
}

static bool cull_mesh(Culling *culling, const RiftCellData *cell, RiftCulledPart part)
{
	RiftCellMesh mesh;
	if (!rift_cell_mesh(cell, culling->query->layer, part.mesh, &mesh, culling->error))
		return false;
	for (size_t i = 0; i < mesh.piece_count; i++, part.first_index += part.index_count)
	{
		part.object = mesh.pieces[i].object;
		part.index_count = cell->shard->models[mesh.pieces[i].model].index_count;
		if (!consider(culling, cell, part))
			return false;
	}
	return true;
}

static bool cull_instance(Culling *culling, const RiftCellData *cell, RiftCulledPart part)
{
	const RiftMapPiece *piece = &cell->instances[culling->query->layer][part.instance];
	if (!rift_cell_check_piece(cell, piece, culling->error))
		return false;
	part.object = piece->object;
	part.index_count = cell->shard->models[piece->model].index_count;
	return consider(culling, cell, part);
}

/* A cell is tried against every target at once, so the cursor's search passes over those of the player's. */
static bool cull_cell(void *context, uint32_t number, double entry)
{
	(void)entry;
	Culling *culling = context;
	const RiftMapCellRecord *record = culling->map->cells[number].record;
	RiftBounds box = rift_map_box(record, record->min, record->max);
	if (culling->searched > 0 && rift_line_entry(&culling->targets[0].line, box) >= 0)
		return true;
	RiftCellData cell;
	RiftMapLayer layer = culling->query->layer;
	bool is_sound = rift_map_read_cell(culling->map, number, &cell, culling->error);
	for (uint32_t i = 0; is_sound && i < record->mesh_count[layer]; i++)
		is_sound = cull_mesh(culling, &cell, (RiftCulledPart){.cell = number, .mesh = i, .instance = RIFT_MAP_NONE});
	for (uint32_t i = 0; is_sound && i < record->instance_count[layer]; i++)
		is_sound =
		    cull_instance(culling, &cell, (RiftCulledPart){.cell = number, .mesh = RIFT_MAP_NONE, .instance = i});
	return is_sound;
}

bool rift_map_cull(const RiftMap *map, const RiftCullQuery *query, RiftCulledPart *parts, size_t capacity,
                   size_t *count, RiftError *error)
{
	*count = 0;
	if (!query_is_sound(query))
		return RIFT_FAIL(error, RIFT_ERROR_BAD_ARGUMENT, "culling needs finite numbers, and the high or low layer");
	Culling culling = {.map = map, .query = query, .parts = parts, .capacity = capacity, .error = error};
	add_target(&culling, query->player);
	if (query->has_cursor)
		add_target(&culling, query->cursor);
	for (; culling.searched < culling.target_count; culling.searched++)
		if (!rift_map_search(map, &culling.targets[culling.searched].line, cull_cell, &culling))
			return false;
	*count = culling.count;
	return true;
}
