#include "export/outline.h"

#include "base/buffer.h"
#include "bundle/layout.h"

typedef struct Outlining
{
	RiftArena *arena;
	RiftOutline outline;
	/* From the address of a block or an enumeration to its place in the outline. */
	RiftTable places;
} Outlining;

static size_t place_of(Outlining *work, const void *address, size_t if_new)
{
	RiftStr key = {rift_alloc_copy(work->arena, &address, 1, sizeof address), sizeof address};
	return rift_table_add(work->arena, &work->places, key, if_new);
}

static size_t add_block(Outlining *work, const RiftBlock *block)
{
	size_t place = place_of(work, block, work->outline.blocks.count);
	if (place == work->outline.blocks.count)
		RIFT_PUSH(work->arena, &work->outline.blocks, (RiftOutlineBlock){.block = block});
	return place;
}

static size_t add_enum(Outlining *work, const RiftField *field)
{
	size_t place = place_of(work, field->enumeration, work->outline.enums.count);
	if (place == work->outline.enums.count)
		RIFT_PUSH(work->arena, &work->outline.enums, (RiftOutlineEnum){.words = field->enumeration});
	work->outline.enums.items[place].serves_as_flags |= field->type == RIFT_TYPE_FLAGS;
	return place;
}

static RiftAccessKind kind_of(const RiftField *field)
{
	static const RiftAccessKind kinds[] = {
	    [RIFT_DATA_BOOLEAN] = RIFT_ACCESS_BOOLEAN, [RIFT_DATA_INTEGER] = RIFT_ACCESS_INTEGER,
	    [RIFT_DATA_NUMBER] = RIFT_ACCESS_NUMBER,   [RIFT_DATA_TEXT] = RIFT_ACCESS_TEXT,
	    [RIFT_DATA_VECTOR] = RIFT_ACCESS_VECTOR,   [RIFT_DATA_LIST] = RIFT_ACCESS_FLAGS,
	    [RIFT_DATA_BLOCK] = RIFT_ACCESS_BLOCK};
	if (field->type == RIFT_TYPE_ANY || field->classes.count)
		return RIFT_ACCESS_DATA;
	bool is_word = field->type == RIFT_TYPE_ENUM && !field->enumeration->is_open;
	return is_word ? RIFT_ACCESS_WORD : kinds[rift_stored_type(field)];
}

static void add_accessor(Outlining *work, size_t owner, const RiftField *field, RiftStr name, bool takes_key)
{
	RiftAccessor accessor = {field, name, field->doc, kind_of(field), takes_key, 0};
	if (accessor.kind == RIFT_ACCESS_BLOCK)
		accessor.target = add_block(work, field->block);
	if (accessor.kind == RIFT_ACCESS_WORD || accessor.kind == RIFT_ACCESS_FLAGS)
		accessor.target = add_enum(work, field);
	for (size_t i = 0; i < field->classes.count; i++)
		add_block(work, field->classes.items[i]);
	RIFT_PUSH(work->arena, &work->outline.blocks.items[owner].accessors, accessor);
}

static bool is_spent_in_build(const RiftBlock *block, const RiftField *field)
{
	return block->id && (field->type == RIFT_TYPE_ID || field->is_base || field == block->abstract ||
	                     (field->block && field->block->is_partial) || rift_str_is(field->name, "remove") ||
	                     rift_str_is(field->name, RIFT_BEHAVIOUR_FIELD));
}

static void add_accessors(Outlining *work, size_t owner)
{
	const RiftBlock *block = work->outline.blocks.items[owner].block;
	for (size_t i = 0; i < block->fields.count; i++)
		if (!is_spent_in_build(block, &block->fields.items[i]))
			add_accessor(work, owner, &block->fields.items[i], block->fields.items[i].name, false);
	if (block->label)
		add_accessor(work, owner, block->label, RIFT_STR(RIFT_LABEL_FIELD), false);
	if (block->entries)
		add_accessor(work, owner, block->entries, RIFT_STR("entry"), true);
}

static void add_kinds(Outlining *work, const RiftBlock *top)
{
	for (size_t i = 0; i < top->fields.count; i++)
	{
		const RiftBlock *block = top->fields.items[i].block;
		if (block && block->id && !block->is_partial)
			add_block(work, block);
	}
}

RiftOutline rift_outline(RiftArena *arena, const RiftSchema *schema)
{
	Outlining work = {.arena = arena};
	for (size_t i = 0; i < schema->blocks.count; i++)
		if (schema->blocks.items[i]->file_endings.count)
			add_kinds(&work, schema->blocks.items[i]);
	work.outline.kind_count = work.outline.blocks.count;
	for (size_t i = 0; i < work.outline.blocks.count; i++)
		add_accessors(&work, i);
	return work.outline;
}

RiftValue rift_accessor_default(RiftArena *arena, const RiftAccessor *accessor, size_t index)
{
	const RiftField *field = accessor->field;
	if (index >= field->defaults.count)
	{
		RiftValue zero = {.parts = {0}};
		zero.integer = accessor->kind == RIFT_ACCESS_WORD ? -1 : 0;
		return zero;
	}
	RiftValue value = field->defaults.items[index];
	if (field->type == RIFT_TYPE_DURATION)
		value.number = rift_stored_seconds(&value);
	if (field->type == RIFT_TYPE_DATE)
		value.text = rift_stored_date(arena, value.date);
	for (size_t i = field->part_count; field->type == RIFT_TYPE_VECTOR && i < 4; i++)
		value.parts[i] = 0;
	return value;
}

RiftStr rift_signal_doc(RiftArena *arena, const RiftBlock *signal)
{
	RiftBuffer out = {.arena = arena};
	rift_append_str(&out, signal->doc);
	for (size_t i = 0; i < signal->fields.count; i++)
	{
		const RiftField *field = &signal->fields.items[i];
		RiftStr type = rift_field_type_text(arena, field);
		const char *before = i ? ", " : out.size ? " Takes " : "Takes ";
		rift_append_format(&out, "%s%.*s (%.*s)", before, RIFT_STR_ARG(field->name), RIFT_STR_ARG(type));
	}
	rift_append(&out, signal->fields.count ? "." : "");
	return rift_buffer_text(&out);
}
