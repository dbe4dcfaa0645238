#include "runtime/bundle.h"
#include "runtime/content.h"

#include <math.h>
#include <string.h>

static const RiftData none;

static inline const RiftRecordValues *values_of(const RiftRecordHeader *record)
{
	return (const RiftRecordValues *)((const char *)record + rift_record_body_offset(record->key_size));
}

/* Of a record that is known to fit its section. Its NUL ends any text that starts in it. */
static inline bool holds_values(const RiftRecordHeader *record)
{
	if (record->size <= rift_record_body_offset(record->key_size) + sizeof(RiftRecordValues))
		return false;
	const RiftRecordValues *values = values_of(record);
	return ((const char *)record)[record->size - 1] == '\0' && values->shape_at <= values->shape_end &&
	       values->shape_end - values->shape_at <= (uint64_t)record->size * RIFT_MAX_SHAPE_RATIO;
}

/* ---- The layout */

static bool holds_defaults(const RiftLayout *layout)
{
	if (layout->defaults_at % RIFT_RECORD_ALIGNMENT || layout->defaults_at > layout->size - sizeof(RiftRecordHeader))
		return false;
	const RiftRecordHeader *record = (const RiftRecordHeader *)(layout->bytes + layout->defaults_at);
	return record->key_size == 0 && record->size <= layout->size - layout->defaults_at && holds_values(record) &&
	       values_of(record)->shape_end <= layout->size;
}

static bool is_sound(const RiftLayout *layout, const RiftLayoutField *field)
{
	if (field->name_at >= layout->size || (uint32_t)field->first_field + field->field_count > layout->field_count)
		return false;
	size_t room = layout->size - field->name_at;
	return memchr(layout->bytes + field->name_at, 0, room <= RIFT_MAX_NAME_SIZE ? room : RIFT_MAX_NAME_SIZE + 1);
}

bool rift_layout_open(const RiftBundle *bundle, RiftLayout *layout, RiftError *error)
{
	const RiftSection *section = rift_section_find(bundle, RIFT_SECTION_LAYOUT, 0);
	*layout = (RiftLayout){0};
	if (!section)
		return true;
	if (section->entry.size > UINT32_MAX)
		return rift_damaged(bundle, "its layout is too large", error);
	const char *bytes = rift_section_range(section, 0, section->entry.size, 1, 1, error);
	const RiftLayoutHeader *header = bytes ? RIFT_SECTION_ARRAY(section, RiftLayoutHeader, 0, 1, error) : NULL;
	const RiftLayoutField *fields =
	    header ? RIFT_SECTION_ARRAY(section, RiftLayoutField, sizeof *header, header->field_count, error) : NULL;
	if (!fields)
		return false;
	*layout = (RiftLayout){bytes, fields, (uint32_t)section->entry.size, header->field_count, header->defaults_at};
	for (uint32_t i = 0; i < layout->field_count; i++)
		if (!is_sound(layout, &fields[i]))
			return rift_damaged(bundle, "a field of its layout makes no sense", error);
	return holds_defaults(layout) || rift_damaged(bundle, "its defaults are out of place", error);
}

/* ---- Cells. Whoever makes a RiftData has checked its place and its field. All else is checked when it is read. */

static inline const RiftCell *cell_of(RiftData data)
{
	const RiftCells *cells = data.source;
	return (const RiftCell *)(cells->shapes + data.cell);
}

static inline const RiftRecordHeader *record_of(RiftData data)
{
	const RiftCells *cells = data.source;
	return (const RiftRecordHeader *)(cells->records + data.record);
}

static inline uint32_t shape_end(RiftData data)
{
	return values_of(record_of(data))->shape_end;
}

static inline const RiftLayoutField *field_of(RiftData data)
{
	const RiftCells *cells = data.source;
	return &cells->layout.fields[cell_of(data)->field];
}

/* The cell itself, or the one that patches started from. */
static inline RiftData original_of(RiftData data)
{
	const RiftPatched *patched = rift_data_patched(data);
	return patched ? patched->original : data;
}

/* 0, which is none, for anything but a cell. */
static inline unsigned cell_type(RiftData data)
{
	return data.cell ? cell_of(data)->type & (RIFT_CELL_KEYED - 1u) : 0;
}

static inline RiftData top_cell(const RiftCells *cells, uint32_t record, uint64_t at, unsigned depth)
{
	RiftData data = {cells, (uint32_t)at, record};
	bool fits = at > 0 && at % _Alignof(RiftCell) == 0 && at + sizeof(RiftCell) <= shape_end(data);
	return fits && cell_of(data)->field < cells->layout.field_count && cell_of(data)->depth == depth ? data : none;
}

typedef struct Children
{
	uint32_t at, count;
} Children;

/* None, unless they are all in its shape. */
static inline Children children_of(RiftData data)
{
	const RiftCell *cell = cell_of(data);
	uint64_t at = (uint64_t)data.cell + cell->ahead;
	bool fits = cell->ahead >= sizeof(RiftCell) && at % _Alignof(RiftCell) == 0 &&
	            at + (uint64_t)cell->count * sizeof(RiftCell) <= shape_end(data);
	return (Children){(uint32_t)at, fits && cell->depth < RIFT_MAX_CELL_DEPTH ? cell->count : 0};
}

static inline RiftData child_at(RiftData parent, uint32_t at)
{
	const RiftCells *cells = parent.source;
	RiftData child = {cells, at, parent.record};
	const RiftCell *cell = cell_of(child);
	bool belongs = cell->back == at - parent.cell && cell->depth == cell_of(parent)->depth + 1;
	return belongs && cell->field < cells->layout.field_count ? child : none;
}

static RiftData unwrapped(RiftData child)
{
	if (cell_type(child) != RIFT_CELL_ENTRY)
		return child;
	Children value = children_of(child);
	return value.count ? child_at(child, value.at) : none;
}

RiftData rift_record_root(const RiftBundle *bundle, RiftCatalogKind kind, const RiftRecord *record, RiftError *error)
{
	const RiftCells *cells = kind == RIFT_CATALOG_PATCHES ? &bundle->patches : &bundle->definitions;
	const RiftRecordHeader *header = (const RiftRecordHeader *)(cells->records + record->at);
	RiftData root = none;
	if (bundle->shapes && holds_values(header))
	{
		const RiftRecordValues *values = values_of(header);
		if (!rift_section_bytes(bundle->shapes, values->shape_at, values->shape_end - values->shape_at, error))
			return none;
		root = top_cell(cells, record->at, (uint64_t)values->shape_at + offsetof(RiftShape, root), 0);
	}
	if (root.source && cell_of(root)->type == RIFT_DATA_BLOCK)
		return root;
	rift_damaged(bundle, "a definition has no root", error);
	return none;
}

RiftData rift_patch_removals(RiftData root)
{
	return top_cell(root.source, root.record, (uint64_t)root.cell + sizeof(RiftCell), 1);
}

RiftData rift_field_default(const RiftBundle *bundle, uint32_t field)
{
	const RiftLayout *layout = &bundle->defaults.layout;
	RiftData value = top_cell(&bundle->defaults, layout->defaults_at, layout->fields[field].default_at, 1);
	/* A block here could be its own default, and so a tree with no end. */
	return cell_type(value) == RIFT_DATA_BLOCK ? none : value;
}

/* ---- Names and places */

RiftDataType rift_data_type(RiftData data)
{
	unsigned type = cell_type(original_of(data));
	return type <= RIFT_DATA_BLOCK ? (RiftDataType)type : RIFT_DATA_NONE;
}

const char *rift_data_name(RiftData data)
{
	data = original_of(data);
	if (!data.source)
		return "";
	const RiftCells *cells = data.source;
	if (!(cell_of(data)->type & RIFT_CELL_KEYED))
		return cells->layout.bytes + field_of(data)->name_at;
	const char *key = (const char *)(cell_of(data) + 1);
	size_t room = shape_end(data) - data.cell - sizeof(RiftCell);
	return memchr(key, 0, room <= RIFT_MAX_NAME_SIZE ? room : RIFT_MAX_NAME_SIZE + 1) ? key : "";
}

unsigned rift_data_flags(RiftData data)
{
	return data.source ? field_of(original_of(data))->flags : 0;
}

const RiftBundle *rift_data_bundle(RiftData data)
{
	const RiftPatched *patched = rift_data_patched(data);
	if (patched)
		return patched->last_author;
	return data.source ? ((const RiftCells *)data.source)->bundle : NULL;
}

const char *rift_definition_id(RiftData definition)
{
	RiftData root = original_of(definition);
	return root.source && cell_of(root)->depth == 0 ? (const char *)(record_of(root) + 1) : "";
}

bool rift_definition_machine(RiftData definition, const void **bytes, size_t *size, RiftError *error)
{
	const RiftPatched *patched = rift_data_patched(definition);
	RiftData root = patched ? patched->machine_owner : definition;
	*bytes = NULL;
	*size = 0;
	if (!root.source || cell_of(root)->depth != 0)
		return true;
	const RiftShape *shape = (const RiftShape *)((const char *)cell_of(root) - offsetof(RiftShape, root));
	if (shape->machine_size == 0)
		return true;
	const RiftBundle *bundle = rift_data_bundle(root);
	const RiftSection *section = rift_section_find(bundle, RIFT_SECTION_MACHINES, 0);
	if (!section)
		return rift_damaged(bundle, "its behaviours are missing", error);
	*bytes = rift_section_range(section, shape->machine_at, shape->machine_size, 1, RIFT_RECORD_ALIGNMENT, error);
	*size = *bytes ? shape->machine_size : 0;
	return *bytes != NULL;
}

/* ---- Blocks and lists */

size_t rift_data_count(RiftData data)
{
	const RiftPatched *patched = rift_data_patched(data);
	if (patched)
		return patched->count;
	if (cell_type(data) != RIFT_DATA_LIST && cell_type(data) != RIFT_DATA_BLOCK)
		return 0;
	Children children = children_of(data);
	if (children.count == 0)
		return 0;
	uint32_t last = children.at + (children.count - 1) * (uint32_t)sizeof(RiftCell);
	return child_at(data, children.at).source && child_at(data, last).source ? children.count : 0;
}

size_t rift_data_claimed_count(RiftData data)
{
	return cell_of(data)->count;
}

RiftData rift_data_at(RiftData data, size_t index)
{
	const RiftPatched *patched = rift_data_patched(data);
	if (patched)
		return index < patched->count ? patched->children[index] : none;
	if (cell_type(data) != RIFT_DATA_LIST && cell_type(data) != RIFT_DATA_BLOCK)
		return none;
	Children children = children_of(data);
	if (index >= children.count)
		return none;
	return unwrapped(child_at(data, children.at + (uint32_t)(index * sizeof(RiftCell))));
}

/* Names are short, and most differ in their first letter. Calls of strcmp would be most of a look-up's cost. */
static inline bool is_named(const char *name, const char *wanted)
{
	for (; *name == *wanted; name++, wanted++)
		if (!*name)
			return true;
	return false;
}

static RiftData default_in(RiftData block, const char *name)
{
	const RiftCells *cells = block.source;
	const RiftLayoutField *holder = field_of(block);
	if (cells == &cells->bundle->defaults)
		return none;
	for (uint32_t i = holder->first_field; i < (uint32_t)holder->first_field + holder->field_count; i++)
	{
		const RiftLayoutField *field = &cells->layout.fields[i];
		if (field->default_at && is_named(cells->layout.bytes + field->name_at, name))
			return rift_field_default(cells->bundle, i);
	}
	return none;
}

static RiftData get_patched(const RiftPatched *block, const char *name)
{
	if (cell_type(block->original) != RIFT_DATA_BLOCK)
		return none;
	for (size_t i = 0; i < block->count; i++)
		if (is_named(rift_data_name(block->children[i]), name))
			return block->children[i];
	RiftData value = default_in(block->original, name);
	return value.source ? value : default_in(block->last_patch, name);
}

RiftData rift_data_get(RiftData block, const char *name)
{
	if (!block.source || !name)
		return none;
	if (rift_data_patched(block))
		return get_patched(block.source, name);
	if (cell_type(block) != RIFT_DATA_BLOCK)
		return none;
	const RiftLayout *layout = &((const RiftCells *)block.source)->layout;
	Children children = children_of(block);
	for (uint32_t at = children.at; children.count > 0; children.count--, at += sizeof(RiftCell))
	{
		RiftData child = child_at(block, at);
		if (!child.source)
			return none;
		if (cell_of(child)->type >= RIFT_CELL_ENTRY)
		{
			if (is_named(rift_data_name(unwrapped(child)), name))
				return unwrapped(child);
		}
		else if (is_named(layout->bytes + field_of(child)->name_at, name))
			return child;
	}
	return default_in(block, name);
}

bool rift_data_has(RiftData list, const char *text)
{
	for (size_t i = 0, count = text ? rift_data_count(list) : 0; i < count; i++)
	{
		const char *entry = rift_data_text(rift_data_at(list, i), NULL);
		if (entry && is_named(entry, text))
			return true;
	}
	return false;
}

/* ---- Values */

/* Where a value lies: in its word, or else at `bytes`. */
typedef struct Stored
{
	bool is_word;
	uint32_t word;
	/* NULL where the record does not hold it. */
	const char *bytes;
} Stored;

static inline Stored stored_value(RiftData data, size_t size)
{
	const RiftRecordHeader *record = record_of(data);
	const RiftRecordValues *values = values_of(record);
	size_t room = record->size - (size_t)((const char *)values->words - (const char *)record);
	if (cell_of(data)->word >= room / sizeof(uint32_t))
		return (Stored){0};
	uint32_t word = values->words[cell_of(data)->word];
	if (word & RIFT_WORD_IS_VALUE)
		return (Stored){.is_word = true, .word = word - RIFT_WORD_IS_VALUE};
	return (Stored){.bytes = word / 2 + size <= record->size ? (const char *)record + word / 2 : NULL};
}

/* NaN if the record does not hold it. */
static inline double stored_number(RiftData data)
{
	Stored stored = stored_value(data, sizeof(double));
	float narrow;
	memcpy(&narrow, &stored.word, sizeof narrow);
	double number = stored.is_word ? narrow : NAN;
	if (stored.bytes)
		memcpy(&number, stored.bytes, sizeof number);
	return number;
}

static inline bool read_integer(RiftData data, int64_t *integer)
{
	unsigned type = cell_type(data);
	if (type != RIFT_DATA_INTEGER && type != RIFT_DATA_BOOLEAN)
		return false;
	Stored stored = stored_value(data, sizeof *integer);
	*integer = (int32_t)stored.word / 2;
	if (stored.bytes)
		memcpy(integer, stored.bytes, sizeof *integer);
	return stored.is_word || stored.bytes;
}

double rift_data_number(RiftData data, double otherwise)
{
	int64_t integer;
	if (cell_type(data) != RIFT_DATA_NUMBER)
		return read_integer(data, &integer) ? (double)integer : otherwise;
	double number = stored_number(data);
	return isfinite(number) ? number : otherwise;
}

int64_t rift_data_integer(RiftData data, int64_t otherwise)
{
	int64_t integer;
	if (cell_type(data) != RIFT_DATA_NUMBER)
		return read_integer(data, &integer) ? integer : otherwise;
	double number = stored_number(data);
	return fabs(number) < 0x1p63 ? (int64_t)number : otherwise;
}

bool rift_data_boolean(RiftData data, bool otherwise)
{
	return rift_data_number(data, otherwise) != 0;
}

const char *rift_data_text(RiftData data, const char *otherwise)
{
	const char *text = cell_type(data) == RIFT_DATA_TEXT ? stored_value(data, 1).bytes : NULL;
	return text ? text : otherwise;
}

size_t rift_data_vector(RiftData data, double parts[4])
{
	size_t count = cell_type(data) == RIFT_DATA_VECTOR ? cell_of(data)->count : 0;
	const char *bytes = count >= 2 && count <= 4 ? stored_value(data, count * sizeof(double)).bytes : NULL;
	if (!bytes)
		return 0;
	double stored[4];
	memcpy(stored, bytes, count * sizeof *stored);
	for (size_t i = 0; i < count; i++)
		if (!isfinite(stored[i]))
			return 0;
	memcpy(parts, stored, count * sizeof *parts);
	return count;
}
