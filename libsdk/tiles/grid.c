/* A tile map's cells, from its `size`, its rows or a spreadsheet. */
#include "tiles/reader.h"

#define MOST_FAULTS 20

typedef struct Grid
{
	RiftTileReader *reader;
	RiftFields fields;
	RiftSource *source;
	/* What `?` draws from. RIFT_TILE_NONE if the map has several biomes and names none. */
	uint32_t biome;
	size_t fault_count;
} Grid;

static bool refuse(Grid *grid, RiftPlace place, const char *message)
{
	if (grid->fault_count++ < MOST_FAULTS)
		rift_report(grid->reader->task, RIFT_DIAG_BAD_TILE_MAP, place, "%s", message);
	return false;
}

static bool choose_biome(Grid *grid)
{
	size_t count = grid->reader->map->biomes.count;
	grid->biome = count > 2 ? RIFT_TILE_NONE : (uint32_t)count - 1;
	if (!rift_fields_have(grid->fields, "biome"))
		return true;
	RiftStr name = rift_fields_value(grid->fields, "biome").text;
	const RiftTileName *found = rift_tile_name_find(grid->reader, name);
	grid->biome = found ? found->biome : RIFT_TILE_NONE;
	if (grid->biome == RIFT_TILE_NONE)
		rift_report_unknown_tile_name(grid->reader, name, "biome", rift_fields_place(grid->fields, "biome"));
	return grid->biome != RIFT_TILE_NONE;
}

static bool has_default_biome(Grid *grid)
{
	return grid->biome != RIFT_TILE_NONE ||
	       refuse(grid, grid->reader->map->place, "the map has several biomes, so `biome` must say which one is drawn");
}

static bool make_cells(Grid *grid, size_t columns, size_t rows)
{
	RiftTileMap *map = grid->reader->map;
	if ((uint64_t)columns * rows > RIFT_MAX_TILE_CELLS)
	{
		rift_report(grid->reader->task, RIFT_DIAG_OVER_LIMIT, map->place, "a map of %zu by %zu has more than %u cells",
		            columns, rows, RIFT_MAX_TILE_CELLS);
		return false;
	}
	map->columns = (uint32_t)columns;
	map->rows = (uint32_t)rows;
	map->cells = RIFT_NEW(grid->reader->arena, RiftTileCell, rift_tile_cell_count(map));
	return true;
}

static bool draw_all(Grid *grid)
{
	RiftTileMap *map = grid->reader->map;
	RiftValue size = rift_fields_value(grid->fields, "size");
	if (size.parts[0] != floor(size.parts[0]) || size.parts[1] != floor(size.parts[1]))
		return refuse(grid, rift_fields_place(grid->fields, "size"), "`size` takes whole numbers of columns and rows");
	if (!has_default_biome(grid) || !make_cells(grid, (size_t)size.parts[0], (size_t)size.parts[1]))
		return false;
	for (uint32_t i = 0; i < rift_tile_cell_count(map); i++)
		map->cells[i] = (RiftTileCell){grid->biome, RIFT_TILE_NONE, RIFT_ALL_FOUR, grid->source, size.span};
	return true;
}

/* Degrees, or the side to which the tile's north is turned. Gives a set of one turn, or 0. */
static uint8_t read_turn(RiftStr text)
{
	static const char *const sides[RIFT_TURNS] = {"north", "west", "south", "east"};
	for (unsigned turn = 0; turn < RIFT_TURNS; turn++)
		if (rift_str_equal_nocase(text, rift_str(sides[turn])) ||
		    rift_str_equal_nocase(text, (RiftStr){sides[turn], 1}))
			return (uint8_t)(1u << turn);
	int64_t degrees;
	if (!rift_parse_integer(text, &degrees) || degrees % 90 != 0)
		return 0;
	return (uint8_t)(1u << (degrees / 90 % 4 + 4) % 4);
}

/* `-` and `.` are a gap unless they are a tile's symbol. */
static bool find_meaning(Grid *grid, RiftStr name, RiftTileName *meaning)
{
	const RiftTileName *found = rift_tile_name_find(grid->reader, name);
	bool is_gap = rift_str_is(name, "-") || rift_str_is(name, ".");
	*meaning = found    ? *found
	           : is_gap ? (RiftTileName){name, RIFT_TILE_GAP, RIFT_TILE_NONE}
	                    : (RiftTileName){name, RIFT_TILE_NONE, grid->biome};
	return found || is_gap || rift_str_is(name, "?");
}

/* A cell without its turn. */
static RiftStr name_in(RiftStr cell)
{
	return rift_str_trim(rift_str_slice(cell, 0, rift_str_find(cell, RIFT_STR(":"))));
}

static void read_cell(Grid *grid, RiftToken word, RiftTileCell *cell)
{
	RiftTileName meaning;
	size_t colon = rift_str_find(word.text, RIFT_STR(":"));
	RiftStr name = name_in(word.text);
	const char *fault = word.text.size ? NULL : "this cell is empty; write `-` for a gap, or `?` to draw a tile";
	bool is_known = find_meaning(grid, name, &meaning), is_drawn = meaning.tile == RIFT_TILE_NONE;
	uint8_t turns = is_drawn ? RIFT_ALL_FOUR : grid->reader->map->tiles.items[meaning.tile].rule.turns;
	if (is_known && colon != SIZE_MAX)
	{
		turns = read_turn(rift_str_trim(rift_str_slice(word.text, colon + 1, SIZE_MAX)));
		fault = !turns ? "a turn is 0, 90, 180 or 270, or the side that the tile's north faces: n, e, s or w" : NULL;
		fault = is_drawn || meaning.tile == RIFT_TILE_GAP ? "only a tile can be turned" : fault;
	}
	if (fault)
		refuse(grid, rift_source_place(grid->source, word.span), fault);
	else if (!is_known && grid->fault_count++ < MOST_FAULTS)
		rift_report_unknown_tile_name(grid->reader, name, "tile or biome", rift_source_place(grid->source, word.span));
	else if (is_drawn && meaning.biome == RIFT_TILE_NONE && is_known)
		has_default_biome(grid);
	*cell = (RiftTileCell){meaning.biome, meaning.tile, turns, grid->source, word.span};
}

static bool read_rows(Grid *grid, RiftWordRows rows)
{
	RiftTileMap *map = grid->reader->map;
	if (!make_cells(grid, rows.count ? rows.items[0].count : 0, rows.count))
		return false;
	for (size_t row = 0; row < rows.count; row++)
	{
		RiftTokens words = rows.items[row];
		if (words.count != map->columns && grid->fault_count++ < MOST_FAULTS)
			rift_report(grid->reader->task, RIFT_DIAG_BAD_TILE_MAP,
			            rift_source_place(grid->source, words.items[RIFT_MIN(words.count - 1, map->columns)].span),
			            "this row has %zu cells, and the first has %u", words.count, map->columns);
		for (size_t column = 0; column < RIFT_MIN(words.count, map->columns); column++)
			read_cell(grid, words.items[column], &map->cells[row * map->columns + column]);
	}
	return grid->fault_count == 0;
}

/* A row such as `##..#`, whose cells are one character each. Any other row comes back as it is. */
static RiftTokens split_characters(Grid *grid, RiftTokens row)
{
	RiftToken word = row.items[0];
	RiftTileName meaning;
	RiftTokens characters = {0};
	size_t known_count = 0;
	if (row.count > 1 || find_meaning(grid, name_in(word.text), &meaning))
		return row;
	for (size_t start = 0, end = 1; start < word.text.size; start = end++)
	{
		while (end < word.text.size && (word.text.data[end] & 0xC0) == 0x80)
			end++;
		RiftSpan span = {word.span.offset + (uint32_t)start, (uint32_t)(end - start)};
		RiftToken character = {rift_str_slice(word.text, start, end),
		                       word.span.length == word.text.size ? span : word.span};
		known_count += find_meaning(grid, character.text, &meaning);
		RIFT_PUSH(grid->fields.arena, &characters, character);
	}
	return 2 * known_count > characters.count ? characters : row;
}

/* The reader of spreadsheets passes over a title, and takes a first row with many empty cells for one. */
static void refuse_passed_row(Grid *grid, const RiftCsv *csv)
{
	RiftStr above = rift_str_slice(csv->source.text, 0, csv->header.span.offset);
	RiftTileName meaning;
	for (RiftStr line; rift_str_split(&above, '\n', &line);)
	{
		size_t filled_count = 0, known_count = 0;
		for (RiftStr rest = line, cell; rift_str_split(&rest, csv->separator, &cell);)
		{
			cell = rift_str_trim(cell);
			if (cell.size > 1 && cell.data[0] == '"')
				cell = rift_str_slice(cell, 1, cell.size - 1);
			cell = name_in(cell);
			filled_count += cell.size > 0;
			known_count += find_meaning(grid, cell, &meaning);
		}
		RiftSpan span = {(uint32_t)(line.data - csv->source.text.data), (uint32_t)line.size};
		if (known_count > 0 && known_count == filled_count)
			refuse(grid, rift_source_place(grid->source, span), "this row has empty cells; write `-` for a gap");
	}
}

/* It passes over a row of empty cells too, which would move all those below. */
static void refuse_empty_row(Grid *grid, const RiftCsv *csv, RiftSpan above, RiftSpan below)
{
	RiftStr between = rift_str_slice(csv->source.text, (size_t)above.offset + above.length, below.offset);
	if (rift_str_find(between, (RiftStr){&csv->separator, 1}) != SIZE_MAX)
		refuse(grid, rift_source_place(grid->source, below), "the row above this one is empty; write `-` for a gap");
}

/* The nth label, from 1, is its number or letter, or no name at all. */
static bool is_label(Grid *grid, RiftStr text, size_t n)
{
	RiftTileName meaning;
	int64_t number;
	if (rift_parse_integer(text, &number) && (number == (int64_t)n || number == (int64_t)n - 1))
		return true;
	if (text.size == 1 && (size_t)(text.data[0] | 0x20) == 'a' + n - 1)
		return true;
	return text.size && !find_meaning(grid, name_in(text), &meaning);
}

/* An empty corner, with labels over all columns and before all rows. */
static bool has_labels(Grid *grid, const RiftCsv *csv)
{
	bool are_labels = !csv->header.cells[0].text.size && csv->header.count > 1 && csv->rows.count > 0;
	for (size_t column = 1; are_labels && column < csv->header.count; column++)
		are_labels = is_label(grid, csv->header.cells[column].text, column);
	for (size_t row = 0; are_labels && row < csv->rows.count; row++)
		are_labels = is_label(grid, csv->rows.items[row].cells[0].text, row + 1);
	return are_labels;
}

static bool read_spreadsheet(Grid *grid, RiftCsv *csv)
{
	RiftWordRows rows = {0};
	grid->source = &csv->source;
	if (csv->has_errors || !csv->header.count)
		return !csv->has_errors && refuse(grid, (RiftPlace){.file = csv->source.name}, "the layout has no rows");
	refuse_passed_row(grid, csv);
	size_t first = has_labels(grid, csv);
	for (size_t i = first; i <= csv->rows.count; i++)
	{
		const RiftCsvRow *row = i ? &csv->rows.items[i - 1] : &csv->header;
		if (i > first)
			refuse_empty_row(grid, csv, i > 1 ? row[-1].span : csv->header.span, row->span);
		RIFT_PUSH(grid->fields.arena, &rows, (RiftTokens){row->cells + first, row->count - first, row->count - first});
	}
	return read_rows(grid, rows);
}

static bool agrees_with_size(Grid *grid)
{
	const RiftTileMap *map = grid->reader->map;
	RiftValue size = rift_fields_value(grid->fields, "size");
	if (!rift_fields_have(grid->fields, "size") || (size.parts[0] == map->columns && size.parts[1] == map->rows))
		return true;
	rift_report(grid->reader->task, RIFT_DIAG_BAD_TILE_MAP, rift_fields_place(grid->fields, "size"),
	            "the layout has %u columns and %u rows; `size` can be left out", map->columns, map->rows);
	return false;
}

bool rift_tile_grid_read(RiftTileReader *reader, RiftFields fields, RiftCsv *layout)
{
	Grid grid = {reader, fields, .source = &fields.doc->source};
	RiftWordRows rows = rift_fields_rows(fields, "row");
	if (!choose_biome(&grid))
		return false;
	if (layout && rows.count)
		return refuse(&grid, rift_fields_place(fields, "layout"), "a TileMap has either a `layout` or rows");
	if (!layout && !rows.count)
		return rift_fields_have(fields, "size")
		           ? draw_all(&grid)
		           : refuse(&grid, reader->map->place, "TileMap needs a `size`, such as `12 12`, rows or a `layout`");
	for (size_t i = 0; i < rows.count; i++)
		rows.items[i] = split_characters(&grid, rows.items[i]);
	return (layout ? read_spreadsheet(&grid, layout) : read_rows(&grid, rows)) && agrees_with_size(&grid);
}
