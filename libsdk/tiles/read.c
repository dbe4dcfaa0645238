#include "base/suggest.h"
#include "base/utf8.h"
#include "behaviour/named_point.h"
#include "tiles/reader.h"

#define REFUSE(reader, place, ...) rift_report((reader)->task, RIFT_DIAG_BAD_TILE_MAP, place, __VA_ARGS__)

/* ---- Names */

const RiftTileName *rift_tile_name_find(RiftTileReader *reader, RiftStr name)
{
	size_t index = rift_table_get(&reader->name_indices, name);
	if (index == RIFT_NONE)
		index = rift_table_get(&reader->name_indices, rift_utf8_lower(reader->scratch, name));
	return index == RIFT_NONE ? NULL : &reader->names.items[index];
}

void rift_report_unknown_tile_name(RiftTileReader *reader, RiftStr name, const char *what, RiftPlace place)
{
	RiftSuggestion suggestion = {.wanted = name};
	for (size_t i = 0; i < reader->names.count; i++)
		rift_suggestion_offer(&suggestion, reader->names.items[i].name);
	RiftDiagnostic *unknown = REFUSE(reader, place, "there is no %s `%.*s`", what, RIFT_STR_ARG(name));
	if (suggestion.best.size && !rift_str_equal_nocase(suggestion.best, name))
		rift_suggest(reader->task, unknown, suggestion.best);
}

static bool can_stand_in_row(RiftStr name)
{
	for (size_t i = 0; i < name.size; i++)
		if ((unsigned char)name.data[i] <= ' ' || name.data[i] == ',' || name.data[i] == ':')
			return false;
	return name.size > 0 && !rift_str_is(name, "?");
}

static void add_name(RiftTileReader *reader, RiftFields fields, RiftValue value, uint32_t tile, uint32_t biome)
{
	RiftPlace place = rift_fields_place_of(fields, value.span);
	const RiftTileName *taken = rift_tile_name_find(reader, value.text);
	if (!can_stand_in_row(value.text))
		REFUSE(reader, place, "`%.*s` cannot be a name, which is one word with no `,` or `:`, and is not `?`",
		       RIFT_STR_ARG(value.text));
	else if (taken && (taken->tile != tile || taken->biome != biome))
		REFUSE(reader, place, "`%.*s` stands for a %s already", RIFT_STR_ARG(value.text),
		       taken->tile == RIFT_TILE_NONE ? "biome" : "tile");
	rift_table_add(reader->scratch, &reader->name_indices, rift_utf8_lower(reader->scratch, value.text),
	               reader->names.count);
	RIFT_PUSH(reader->scratch, &reader->names, (RiftTileName){value.text, tile, biome});
}

static RiftStr read_names(RiftTileReader *reader, RiftFields fields, uint32_t tile, uint32_t biome)
{
	RiftValue name = rift_fields_value(fields, "name");
	RiftValues symbols = rift_fields_list(fields, "symbol");
	add_name(reader, fields, name, tile, biome);
	for (size_t i = 0; i < symbols.count; i++)
		add_name(reader, fields, symbols.items[i], tile, biome);
	return rift_str_copy(reader->arena, name.text);
}

static uint32_t find_tile(RiftTileReader *reader, RiftFields fields, RiftValue name)
{
	const RiftTileName *found = rift_tile_name_find(reader, name.text);
	if (!found || found->tile == RIFT_TILE_NONE)
		rift_report_unknown_tile_name(reader, name.text, "tile", rift_fields_place_of(fields, name.span));
	return found ? found->tile : RIFT_TILE_NONE;
}

/* ---- Sockets */

static uint32_t socket_named(RiftTileReader *reader, RiftStr name)
{
	RiftTileMap *map = reader->map;
	RiftStr key = rift_utf8_lower(reader->arena, rift_str_trim(name));
	size_t index = rift_table_add(reader->scratch, &reader->socket_indices, key, map->sockets.count);
	if (index == map->sockets.count)
		RIFT_PUSH(reader->arena, &map->sockets, (RiftTileSocket){key, .is_walkable = index != RIFT_SOCKET_WALL});
	return (uint32_t)index;
}

static void read_socket(RiftTileReader *reader, RiftFields fields)
{
	uint32_t index = socket_named(reader, rift_fields_value(fields, "name").text);
	RiftValues fits = rift_fields_list(fields, "fits");
	for (size_t i = 0; i < fits.count; i++)
	{
		uint32_t other = socket_named(reader, fits.items[i].text);
		RIFT_PUSH(reader->arena, &reader->map->sockets.items[index].fits, other);
	}
	if (rift_fields_have(fields, "walkable"))
		reader->map->sockets.items[index].is_walkable = rift_fields_value(fields, "walkable").integer;
}

static void read_sides(RiftTileReader *reader, RiftFields fields, const char *key, uint32_t sockets[RIFT_SIDE_COUNT])
{
	RiftValues names = rift_fields_list(fields, key);
	if (names.count > 1 && names.count != RIFT_SIDE_COUNT)
		REFUSE(reader, rift_fields_place(fields, key),
		       "`%s` takes one socket, or four for north, east, south and west, not %zu", key, names.count);
	for (size_t side = 0; side < RIFT_SIDE_COUNT; side++)
		sockets[side] = names.count ? socket_named(reader, names.items[side % names.count].text) : RIFT_SOCKET_ANY;
}

/* ---- Tiles and biomes */

static RiftTileRule read_rule(RiftTileReader *reader, RiftFields fields, RiftTileRule rule, const char *name_key)
{
	if (rift_fields_have(fields, "weight"))
		rule.weight = rift_fields_value(fields, "weight").number;
	if (rift_fields_have(fields, "rotations"))
		rule.turns = (uint8_t)rift_fields_value(fields, "rotations").flags;
	rule.min = (uint32_t)rift_fields_value(fields, "min").integer;
	rule.max = rift_fields_have(fields, "max") ? (uint32_t)rift_fields_value(fields, "max").integer : RIFT_TILE_NONE;
	rule.place = rift_fields_place(fields, name_key);
	rule.min_place = rift_fields_place(fields, "min");
	rule.max_place = rift_fields_place(fields, "max");
	if (rule.min > rule.max)
		rift_report(reader->task, RIFT_DIAG_TILE_COUNTS, rule.min_place, "`min` is %u, but `max` is only %u", rule.min,
		            rule.max);
	if (!rule.turns)
		REFUSE(reader, rift_fields_place(fields, "rotations"), "`rotations` needs one of 0, 90, 180 and 270");
	return rule;
}

static unsigned read_path(RiftTileReader *reader, RiftFields fields, RiftTokens words)
{
	static const char *const sides[] = {"north", "east", "south", "west"};
	unsigned joined = 0;
	for (const RiftToken *word = words.items; word && word < words.items + words.count; word++)
	{
		unsigned side = 0;
		while (side < RIFT_SIDE_COUNT && !rift_str_equal_nocase(word->text, rift_str(sides[side])))
			side++;
		if (side == RIFT_SIDE_COUNT)
			REFUSE(reader, rift_fields_place_of(fields, word->span), "`%.*s` is not north, east, south or west",
			       RIFT_STR_ARG(word->text));
		joined |= 1u << side;
	}
	return joined & RIFT_ALL_FOUR;
}

static void join_sides(RiftTile *tile, unsigned sides)
{
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
		sides |= sides >> side & 1 ? tile->ways[side] : 0u;
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
		tile->ways[side] = (uint8_t)(sides >> side & 1 ? sides : tile->ways[side]);
}

static void read_ways(RiftTileReader *reader, RiftFields fields, RiftTile *tile)
{
	RiftWordRows paths = rift_fields_rows(fields, "path");
	unsigned open = 0;
	for (unsigned side = 0; side < RIFT_SIDE_COUNT; side++)
		open |= (unsigned)reader->map->sockets.items[tile->sockets[side]].is_walkable << side;
	if (!paths.count)
		join_sides(tile, open);
	for (size_t i = 0; i < paths.count; i++)
		join_sides(tile, open & read_path(reader, fields, paths.items[i]));
}

static void read_tile(RiftTileReader *reader, RiftFields fields, RiftStr file, bool is_borrowed)
{
	uint32_t index = (uint32_t)reader->map->tiles.count;
	RiftTile tile = {.name = read_names(reader, fields, index, RIFT_TILE_NONE),
	                 .scene = rift_fields_value(fields, "scene").text,
	                 .file = file,
	                 .scene_place = rift_fields_place(fields, "scene"),
	                 .is_borrowed = is_borrowed};
	tile.rule = read_rule(reader, fields, (RiftTileRule){index, .weight = 1, .turns = RIFT_ALL_FOUR}, "name");
	read_sides(reader, fields, "edges", tile.sockets);
	read_ways(reader, fields, &tile);
	RIFT_PUSH(reader->arena, &reader->map->tiles, tile);
}

/* Its counts are those of the whole map, so a biome does not repeat them. */
static RiftTileRule rule_like(const RiftTile *tile, RiftPlace place)
{
	return (RiftTileRule){tile->rule.tile, tile->rule.weight, 0, RIFT_TILE_NONE, tile->rule.turns, place, place, place};
}

static void add_rule(RiftTileReader *reader, RiftBiome *biome, RiftTileRule rule, bool *has_tile)
{
	if (has_tile[rule.tile])
		REFUSE(reader, rule.place, "the biome `%s` has `%s` already", biome->name.data,
		       reader->map->tiles.items[rule.tile].name.data);
	has_tile[rule.tile] = true;
	RIFT_PUSH(reader->arena, &biome->rules, rule);
}

static void read_biome(RiftTileReader *reader, RiftFields fields)
{
	const RiftTile *tiles = reader->map->tiles.items;
	RiftBiome biome = {.name = read_names(reader, fields, RIFT_TILE_NONE, (uint32_t)reader->map->biomes.count)};
	bool *has_tile = RIFT_NEW(reader->scratch, bool, reader->map->tiles.count);
	RiftValues plain = rift_fields_list(fields, "tiles");
	uint32_t tile;
	for (size_t i = 0; i < plain.count; i++)
		if ((tile = find_tile(reader, fields, plain.items[i])) != RIFT_TILE_NONE)
			add_rule(reader, &biome, rule_like(&tiles[tile], rift_fields_place_of(fields, plain.items[i].span)),
			         has_tile);
	RIFT_EACH_NAMED (node, fields.node, "Rule")
	{
		RiftFields rule = rift_fields_within(fields, node);
		if ((tile = find_tile(reader, rule, rift_fields_value(rule, "tile"))) != RIFT_TILE_NONE)
			add_rule(reader, &biome, read_rule(reader, rule, tiles[tile].rule, "tile"), has_tile);
	}
	if (!plain.count && !rift_fields_have(fields, "Rule"))
		REFUSE(reader, rift_fields_place(fields, "name"), "the biome `%s` has no `tiles` and no Rule", biome.name.data);
	RIFT_PUSH(reader->arena, &reader->map->biomes, biome);
}

static void add_biome_of_all(RiftTileReader *reader)
{
	RiftTileMap *map = reader->map;
	RiftBiome all = {.name = RIFT_STR("")};
	for (size_t i = RIFT_TILE_GAP + 1; i < map->tiles.count; i++)
		RIFT_PUSH(reader->arena, &all.rules, rule_like(&map->tiles.items[i], map->tiles.items[i].rule.place));
	RIFT_PUSH(reader->arena, &map->biomes, all);
}

/* ---- Fixed places */

static void fix_cell(RiftTileReader *reader, RiftFields fields, RiftValue at, const RiftTileRule *rule, uint32_t biome)
{
	RiftTileMap *map = reader->map;
	RiftPlace place = rift_fields_place_of(fields, at.span);
	uint32_t column = (uint32_t)at.parts[0], row = (uint32_t)at.parts[1];
	if (column != at.parts[0] || row != at.parts[1] || column > map->columns || row > map->rows)
	{
		REFUSE(reader, place, "this is no column and row of a map of %u by %u", map->columns, map->rows);
		return;
	}
	RiftTileCell *cell = &map->cells[(row - 1) * map->columns + column - 1];
	if (cell->tile != RIFT_TILE_NONE && cell->tile != rule->tile)
		REFUSE(reader, place, "column %u, row %u holds `%s` already", column, row,
		       cell->tile == RIFT_TILE_GAP ? "-" : map->tiles.items[cell->tile].name.data);
	else if (biome != RIFT_TILE_NONE && cell->biome != biome)
		REFUSE(reader, place, "column %u, row %u is not drawn from the biome `%s`", column, row,
		       map->biomes.items[biome].name.data);
	else if (cell->tile == RIFT_TILE_NONE)
		*cell = (RiftTileCell){cell->biome, rule->tile, rule->turns, &fields.doc->source, at.span};
}

static void fix_cells(RiftTileReader *reader, RiftFields fields, const RiftTileRule *rule, uint32_t biome)
{
	RiftValues places = rift_fields_list(fields, "at");
	for (size_t i = 0; i < places.count; i++)
		fix_cell(reader, fields, places.items[i], rule, biome);
}

static bool is_drawn_anywhere(const RiftTileMap *map, uint32_t biome)
{
	for (uint32_t cell = 0; cell < rift_tile_cell_count(map); cell++)
		if (map->cells[cell].biome == biome)
			return true;
	return false;
}

static void fix_biome_cells(RiftTileReader *reader, RiftFields fields)
{
	uint32_t index = rift_tile_name_find(reader, rift_fields_value(fields, "name").text)->biome;
	const RiftTileRule *rule = reader->map->biomes.items[index].rules.items + rift_fields_list(fields, "tiles").count;
	if (is_drawn_anywhere(reader->map, index))
		RIFT_EACH_NAMED (node, fields.node, "Rule")
			fix_cells(reader, rift_fields_within(fields, node), rule++, index);
}

static void fix_tile_cells(RiftTileReader *reader, RiftFields fields)
{
	uint32_t index = rift_tile_name_find(reader, rift_fields_value(fields, "name").text)->tile;
	fix_cells(reader, fields, &reader->map->tiles.items[index].rule, RIFT_TILE_NONE);
}

/* ---- The whole */

static void read_each(RiftTileReader *reader, const RiftTileSources *sources, const char *key,
                      void (*read)(RiftTileReader *reader, RiftFields fields))
{
	for (const RiftTileFile *file = sources->files.items; file && file < sources->files.items + sources->files.count;
	     file++)
		RIFT_EACH_NAMED (node, file->fields.node, key)
			read(reader, rift_fields_within(file->fields, node));
}

static void read_settings(RiftTileReader *reader, RiftFields fields)
{
	RiftTileMap *map = reader->map;
	RiftValue origin = rift_fields_value(fields, "origin");
	RiftValues apart = rift_fields_list(fields, "apart");
	map->place = rift_key_place(fields.doc, fields.node);
	map->tile_size = rift_fields_value(fields, "tile_size").number;
	map->origin = rift_vec3_of(origin.parts);
	map->seed = (uint64_t)rift_fields_value(fields, "seed").integer;
	for (size_t i = 0; i < apart.count; i++)
		RIFT_PUSH(reader->arena, &map->apart, rift_point_name(reader->arena, apart.items[i].text));
	socket_named(reader, RIFT_STR("any"));
	socket_named(reader, RIFT_STR("wall"));
	read_sides(reader, fields, "border", map->border);
}

static bool is_within(RiftTileReader *reader, size_t count, unsigned limit, const char *what)
{
	if (count > limit)
		rift_report(reader->task, RIFT_DIAG_OVER_LIMIT, reader->map->place, "the map has more than %u %s", limit, what);
	return count <= limit;
}

static bool read_declarations(RiftTileReader *reader, const RiftTileSources *sources)
{
	const RiftTileMap *map = reader->map;
	size_t biome_count = 0;
	read_each(reader, sources, "Socket", read_socket);
	RiftTile gap = {RIFT_STR(""), .is_borrowed = true, .rule = {.max = RIFT_TILE_NONE, .turns = 1}};
	RIFT_PUSH(reader->arena, &reader->map->tiles, gap);
	for (const RiftTileFile *file = sources->files.items; file && file < sources->files.items + sources->files.count;
	     file++)
	{
		RIFT_EACH_NAMED (node, file->fields.node, "Tile")
			read_tile(reader, rift_fields_within(file->fields, node), file->path, file > sources->files.items);
		RIFT_EACH_NAMED (node, file->fields.node, "Biome")
			biome_count++;
	}
	if (!is_within(reader, map->tiles.count - 1, RIFT_MAX_TILES, "kinds of tile") ||
	    !is_within(reader, map->sockets.count, RIFT_MAX_TILE_SOCKETS, "sockets") ||
	    !is_within(reader, biome_count, RIFT_MAX_BIOMES, "biomes"))
		return false;
	add_biome_of_all(reader);
	read_each(reader, sources, "Biome", read_biome);
	if (map->tiles.count == 1)
		REFUSE(reader, map->place, "the map has no Tile, here or in a file that it names with `use`");
	return map->tiles.count > 1;
}

RiftTileMap *rift_tile_map_read(const RiftTileSources *sources, RiftArena *arena, RiftTask *task)
{
	RiftFields top = sources->files.items[0].fields, fields = rift_fields_within(top, rift_child(top.node, "TileMap"));
	RiftTileReader reader = {RIFT_NEW(arena, RiftTileMap, 1), arena, top.arena, .task = task};
	size_t errors_before = task->error_count;
	read_settings(&reader, fields);
	if (!read_declarations(&reader, sources) || !rift_tile_grid_read(&reader, fields, sources->layout) ||
	    task->error_count != errors_before)
		return NULL;
	read_each(&reader, sources, "Tile", fix_tile_cells);
	read_each(&reader, sources, "Biome", fix_biome_cells);
	return task->error_count == errors_before ? reader.map : NULL;
}
