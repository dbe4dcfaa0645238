#include "bundle/cells.h"

#include "bundle/catalog_writer.h"

#include <float.h>
#include <math.h>

void rift_cells_begin(RiftCellWriter *cells)
{
	cells->shape.arena = cells->rest.arena = cells->arena;
	cells->shape.size = cells->rest.size = cells->words.count = 0;
}

size_t rift_cells_reserve(RiftCellWriter *cells, size_t size)
{
	size_t at = cells->shape.size, padded = (size + 7) & ~(size_t)7;
	memset(rift_append_room(&cells->shape, padded), 0, padded);
	return at;
}

void rift_cells_finish(RiftCellWriter *cells, RiftStr key, size_t shape_at, RiftBuffer *out)
{
	size_t start = rift_record_begin(out, key), words_size = cells->words.count * sizeof(uint32_t);
	const uint32_t shape[] = {(uint32_t)shape_at, (uint32_t)(shape_at + cells->shape.size)};
	rift_append_bytes(out, shape, sizeof shape);
	uint32_t rest_at = (uint32_t)(out->size - start + words_size);
	for (size_t i = 0; i < cells->words.count; i++)
		cells->words.items[i] += cells->words.items[i] & RIFT_WORD_IS_VALUE ? 0 : 2 * rest_at;
	rift_append_bytes(out, cells->words.items, words_size);
	rift_append_bytes(out, cells->rest.data, cells->rest.size);
	do
		rift_append_char(out, '\0');
	while ((out->size - start) * RIFT_MAX_SHAPE_RATIO < cells->shape.size);
	rift_record_end(out, start);
}

static RiftCell *cell_at(const RiftCellWriter *cells, size_t at)
{
	return (RiftCell *)(cells->shape.data + at);
}

static RiftCell *fill(const RiftCellWriter *cells, RiftCellPlace place, unsigned type)
{
	RiftCell *cell = cell_at(cells, place.at);
	*cell = (RiftCell){.field = (uint16_t)place.field,
	                   .type = (uint8_t)type,
	                   .depth = (uint8_t)place.depth,
	                   .back = (uint32_t)(place.at - place.parent)};
	return cell;
}

/* Returns the place of the first child. */
static RiftCellPlace fill_parent(RiftCellWriter *cells, RiftCellPlace place, unsigned type, size_t count)
{
	size_t first = rift_cells_reserve(cells, count * sizeof(RiftCell));
	RiftCell *cell = fill(cells, place, type);
	cell->ahead = (uint32_t)(first - place.at);
	cell->count = (uint32_t)count;
	return (RiftCellPlace){first, place.at, place.field, place.depth + 1};
}

static uint64_t chain(uint64_t hash, uint64_t next)
{
	return next ? rift_checksum_chain(hash, next) : hash;
}

/* ---- Values */

static void add_word(RiftCellWriter *cells, RiftCellPlace place, RiftDataType type, uint32_t word)
{
	fill(cells, place, type)->word = (uint32_t)cells->words.count;
	RIFT_PUSH(cells->arena, &cells->words, word);
}

static void add_bytes(RiftCellWriter *cells, RiftCellPlace place, RiftDataType type, const void *bytes, size_t size)
{
	add_word(cells, place, type, 2 * (uint32_t)cells->rest.size);
	rift_append_bytes(&cells->rest, bytes, size);
}

static uint64_t write_text(RiftCellWriter *cells, RiftCellPlace place, RiftStr text)
{
	add_bytes(cells, place, RIFT_DATA_TEXT, text.data, text.size);
	rift_append_char(&cells->rest, '\0');
	return rift_checksum(text.data, text.size) | 1;
}

static uint64_t write_integer(RiftCellWriter *cells, RiftCellPlace place, RiftDataType type, int64_t integer)
{
	if (integer >= INT32_MIN / 2 && integer <= INT32_MAX / 2)
		add_word(cells, place, type, (uint32_t)(2 * integer) | RIFT_WORD_IS_VALUE);
	else
		add_bytes(cells, place, type, &integer, sizeof integer);
	return rift_checksum_chain(type, (uint64_t)integer);
}

static uint64_t write_number(RiftCellWriter *cells, RiftCellPlace place, double number)
{
	/* Not a subnormal float, which a game that flushes them to zero would read as 0. */
	float narrow = fabs(number) >= FLT_MIN && fabs(number) <= FLT_MAX ? (float)number : 0;
	uint32_t word;
	memcpy(&word, &narrow, sizeof word);
	if (narrow == number && !(word & RIFT_WORD_IS_VALUE))
		add_word(cells, place, RIFT_DATA_NUMBER, word | RIFT_WORD_IS_VALUE);
	else
		add_bytes(cells, place, RIFT_DATA_NUMBER, &number, sizeof number);
	return rift_checksum_chain(RIFT_DATA_NUMBER, rift_checksum(&number, sizeof number));
}

static uint64_t write_vector(RiftCellWriter *cells, RiftCellPlace place, const double *parts, size_t count)
{
	add_bytes(cells, place, RIFT_DATA_VECTOR, parts, count * sizeof *parts);
	cell_at(cells, place.at)->count = (uint32_t)count;
	return rift_checksum(parts, count * sizeof *parts) | 1;
}

/* As words, so that they keep their meaning when the enumeration changes. */
static uint64_t write_flags(RiftCellWriter *cells, RiftCellPlace place, const RiftEnum *names, uint64_t flags)
{
	size_t count = 0;
	for (uint64_t rest = flags; rest; rest &= rest - 1)
		count++;
	RiftCellPlace entry = fill_parent(cells, place, RIFT_DATA_LIST, count);
	uint64_t hash = RIFT_DATA_LIST;
	for (size_t bit = 0; flags; bit++, flags >>= 1)
		if (flags & 1)
		{
			hash = chain(hash, write_text(cells, entry, names->words.items[bit]));
			entry.at += sizeof(RiftCell);
		}
	return hash;
}

static uint64_t write_value(RiftCellWriter *cells, RiftCellPlace place, const RiftField *field, const RiftValue *value)
{
	switch (field->type)
	{
	case RIFT_TYPE_BOOLEAN:
	case RIFT_TYPE_INTEGER:
		return write_integer(cells, place, rift_stored_type(field), value->integer);
	case RIFT_TYPE_NUMBER:
		return write_number(cells, place, value->number);
	case RIFT_TYPE_DURATION:
		return write_number(cells, place, rift_stored_seconds(value));
	case RIFT_TYPE_DATE:
		return write_text(cells, place, rift_stored_date(cells->arena, value->date));
	case RIFT_TYPE_VECTOR:
	case RIFT_TYPE_COLOUR:
		return write_vector(cells, place, value->parts, field->type == RIFT_TYPE_COLOUR ? 4 : field->part_count);
	case RIFT_TYPE_FLAGS:
		return write_flags(cells, place, field->enumeration, value->flags);
	case RIFT_TYPE_ENUM:
		return write_text(cells, place,
		                  value->integer < 0 ? value->text : field->enumeration->words.items[value->integer]);
	default:
		return write_text(cells, place, value->text);
	}
}

static uint64_t write_read_value(RiftCellWriter *cells, RiftCellPlace place, const RiftField *field, RiftStr text)
{
	bool is_plain = !field || (rift_stored_type(field) == RIFT_DATA_TEXT && field->type != RIFT_TYPE_ENUM &&
	                           field->type != RIFT_TYPE_DATE);
	cells->values.count = 0;
	if (!is_plain)
		rift_field_read_text(field, text, (RiftPlace){0}, cells->arena, &cells->values, NULL);
	return cells->values.count ? write_value(cells, place, field, cells->values.items) : write_text(cells, place, text);
}

/* A field's part in the hash of its block. */
static uint64_t named_hash(const RiftPlannedField *field, uint64_t hash)
{
	return hash && !(field->flags & RIFT_FIELD_IS_COSMETIC) ? rift_checksum_chain(field->name_hash, hash) : 0;
}

uint64_t rift_write_default(RiftCellWriter *cells, RiftCellPlace place)
{
	const RiftPlannedField *planned = &cells->plan->fields.items[place.field];
	const RiftField *field = planned->field;
	if (field->is_list)
		place = fill_parent(cells, place, RIFT_DATA_LIST, field->defaults.count);
	uint64_t hash = 0;
	for (size_t i = 0; i < (field->is_list ? field->defaults.count : 1); i++, place.at += sizeof(RiftCell))
		hash = chain(hash, write_value(cells, place, field, &field->defaults.items[i]));
	return named_hash(planned, hash);
}

/* ---- Blocks */

/* Neighbours with the same key. */
typedef struct Run
{
	const RiftMerged *nodes;
	size_t count;
} Run;

static uint64_t write_block(RiftCellWriter *cells, RiftCellPlace place, const RiftMerged *node);

static bool next_run(const RiftMerged *parent, bool is_root, Run *run)
{
	for (size_t at = run->nodes ? (size_t)(run->nodes - parent->children) + run->count : 0; at < parent->count;
	     at += run->count)
	{
		*run = (Run){&parent->children[at], 1};
		while (at + run->count < parent->count && rift_str_equal(run->nodes[run->count].key, run->nodes->key))
			run->count++;
		if (!is_root || !rift_str_equal(run->nodes->key, RIFT_STR(RIFT_BEHAVIOUR_FIELD)))
			return true;
	}
	return false;
}

static uint32_t class_of(const RiftPlannedField *planned, uint32_t number, RiftStr label)
{
	for (size_t i = 0; planned->field && i < planned->field->classes.count; i++)
		if (rift_str_equal(planned->field->classes.items[i]->name, label))
			return planned->first_class + (uint32_t)i;
	return number;
}

static uint64_t write_node(RiftCellWriter *cells, RiftCellPlace place, const RiftMerged *node)
{
	const RiftPlannedField *planned = &cells->plan->fields.items[place.field];
	RiftType type = planned->field ? planned->field->type : RIFT_TYPE_ANY;
	if (type != RIFT_TYPE_BLOCK && (type != RIFT_TYPE_ANY || node->count == 0))
		return write_read_value(cells, place, planned->field, node->value);
	place.field = class_of(planned, place.field, node->value);
	return write_block(cells, place, node);
}

static uint64_t write_run(RiftCellWriter *cells, RiftCellPlace place, Run run)
{
	if (run.count == 1 && !(cells->plan->fields.items[place.field].flags & RIFT_FIELD_IS_LIST))
		return write_node(cells, place, run.nodes);
	RiftCellPlace entry = fill_parent(cells, place, RIFT_DATA_LIST, run.count);
	uint64_t hash = 0;
	for (size_t i = 0; i < run.count; i++, entry.at += sizeof(RiftCell))
		hash = chain(hash, write_node(cells, entry, &run.nodes[i]));
	return hash;
}

/* A value under a key that is no field's name. */
static uint64_t write_entry(RiftCellWriter *cells, RiftCellPlace place, Run run)
{
	RiftStr key = run.nodes->key;
	if (key.size > RIFT_MAX_NAME_SIZE)
		rift_report(cells->task, RIFT_DIAG_OVER_LIMIT, rift_merged_key_place(run.nodes),
		            "a key in a bundle has at most %d bytes", RIFT_MAX_NAME_SIZE);
	RiftCellPlace value = fill_parent(cells, place, RIFT_CELL_ENTRY, 1);
	size_t key_at = rift_cells_reserve(cells, key.size + 1);
	if (key.size)
		memcpy(cells->shape.data + key_at, key.data, key.size);
	uint64_t hash = write_run(cells, value, run);
	cell_at(cells, value.at)->type |= RIFT_CELL_KEYED;
	return hash ? rift_checksum_chain(rift_checksum(key.data, key.size), hash) : 0;
}

/* Beside its children, a block's hash says that it is there. */
typedef struct BlockHash
{
	uint64_t hash;
	bool has_cosmetic, has_more_than_key;
} BlockHash;

static void write_field(RiftCellWriter *cells, RiftCellPlace place, Run run, BlockHash *block)
{
	const RiftPlannedField *planned = &cells->plan->fields.items[place.field];
	uint64_t hash =
	    named_hash(planned, planned->name.size ? write_run(cells, place, run) : write_entry(cells, place, run));
	block->hash = chain(block->hash, hash);
	block->has_cosmetic |= !hash;
	block->has_more_than_key |= hash && !(planned->flags & RIFT_FIELD_IS_KEY);
}

static uint64_t write_block(RiftCellWriter *cells, RiftCellPlace place, const RiftMerged *node)
{
	/* An entry, its list and flags in that would be four deeper. */
	if (place.depth + 4 > RIFT_MAX_CELL_DEPTH)
	{
		rift_report(cells->task, RIFT_DIAG_OVER_LIMIT, rift_merged_key_place(node),
		            "blocks and lists in a bundle are nested at most %d deep", RIFT_MAX_CELL_DEPTH - 4);
		return 0;
	}
	const RiftBlock *block = cells->plan->fields.items[place.field].block;
	bool is_root = place.depth == 0, has_label = !is_root && node->value.size > 0;
	size_t count = has_label;
	for (Run run = {0}; next_run(node, is_root, &run);)
		count++;

	RiftCellPlace child = fill_parent(cells, place, RIFT_DATA_BLOCK, count);
	BlockHash sum = {.hash = RIFT_DATA_BLOCK};
	if (has_label)
	{
		RiftMerged label = {.key = RIFT_STR(RIFT_LABEL_FIELD), .value = node->value};
		child.field = block ? cells->plan->blocks[block->index].label : RIFT_UNTYPED_FIELD;
		write_field(cells, child, (Run){&label, 1}, &sum);
		child.at += sizeof(RiftCell);
	}
	for (Run run = {0}; next_run(node, is_root, &run); child.at += sizeof(RiftCell))
	{
		child.field = rift_layout_field(cells->plan, block, run.nodes->key, run.nodes->field);
		write_field(cells, child, run, &sum);
	}
	/* A patch names a block only to reach into it, unless the block is all that it adds. */
	bool only_reaches = cells->is_patch && !sum.has_more_than_key && (sum.has_cosmetic || is_root);
	return only_reaches ? 0 : sum.hash;
}

uint64_t rift_write_tree(RiftCellWriter *cells, RiftCellPlace place, const RiftMerged *tree)
{
	return named_hash(&cells->plan->fields.items[place.field], write_block(cells, place, tree));
}

/* ---- What a patch removes */

static uint64_t write_step(RiftCellWriter *cells, RiftCellPlace place, RiftPathStep step)
{
	uint64_t hash = write_text(cells, place, step.field->name);
	place.at += sizeof(RiftCell);
	if (step.entry.size == 0)
	{
		fill(cells, place, RIFT_DATA_NONE);
		return hash;
	}
	const RiftField *picked_by = step.field->type == RIFT_TYPE_BLOCK ? step.field->block->key : step.field;
	return chain(hash, write_read_value(cells, place, picked_by, step.entry));
}

static uint64_t write_path(RiftCellWriter *cells, RiftCellPlace place, RiftFieldPath path)
{
	RiftCellPlace pair = fill_parent(cells, place, RIFT_DATA_LIST, 2 * path.count);
	uint64_t hash = 0;
	bool is_cosmetic = false;
	for (size_t i = 0; i < path.count; i++, pair.at += 2 * sizeof(RiftCell))
	{
		const RiftField *field = path.steps[i].field;
		hash = chain(hash, write_step(cells, pair, path.steps[i]));
		is_cosmetic |= field->is_cosmetic || (field->block && field->block->is_cosmetic);
	}
	return is_cosmetic ? 0 : hash;
}

uint64_t rift_write_paths(RiftCellWriter *cells, RiftCellPlace place, const RiftFieldPath *paths, size_t count)
{
	RiftCellPlace entry = fill_parent(cells, place, RIFT_DATA_LIST, count);
	uint64_t hash = 0;
	for (size_t i = 0; i < count; i++, entry.at += sizeof(RiftCell))
		hash = chain(hash, write_path(cells, entry, paths[i]));
	return hash;
}
