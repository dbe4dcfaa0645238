#include "bundle/layout.h"

RiftDataType rift_stored_type(const RiftField *field)
{
	switch (field->type)
	{
	case RIFT_TYPE_BOOLEAN:
		return RIFT_DATA_BOOLEAN;
	case RIFT_TYPE_INTEGER:
		return RIFT_DATA_INTEGER;
	case RIFT_TYPE_NUMBER:
	case RIFT_TYPE_DURATION:
		return RIFT_DATA_NUMBER;
	case RIFT_TYPE_VECTOR:
	case RIFT_TYPE_COLOUR:
		return RIFT_DATA_VECTOR;
	case RIFT_TYPE_FLAGS:
		return RIFT_DATA_LIST;
	case RIFT_TYPE_BLOCK:
		return RIFT_DATA_BLOCK;
	default:
		return RIFT_DATA_TEXT;
	}
}

RiftStr rift_stored_date(RiftArena *arena, RiftDate date)
{
	return date.year ? rift_format(arena, "%04u-%02u-%02u", date.year, date.month, date.day)
	                 : rift_format(arena, "%02u-%02u", date.month, date.day);
}

double rift_stored_seconds(const RiftValue *duration)
{
	return (double)duration->integer / 1e6;
}

static uint32_t add_field(RiftLayoutPlan *plan, RiftStr name, const RiftField *field, const RiftBlock *block)
{
	bool is_cosmetic = (field && field->is_cosmetic) || (block && block->is_cosmetic);
	RiftPlannedField planned = {name, rift_checksum(name.data, name.size), field, block, 0, 0};
	if (field && field->is_list)
		planned.flags = field->is_replaced ? RIFT_FIELD_IS_LIST : RIFT_FIELD_IS_LIST | RIFT_FIELD_ADDS_UP;
	if (is_cosmetic)
		planned.flags |= RIFT_FIELD_IS_COSMETIC;
	RIFT_PUSH(plan->arena, &plan->fields, planned);
	return (uint32_t)plan->fields.count - 1;
}

static uint32_t add_schema_field(RiftLayoutPlan *plan, RiftStr name, const RiftField *field)
{
	return field ? add_field(plan, name, field, field->type == RIFT_TYPE_BLOCK ? field->block : NULL) : 0;
}

static void add_classes(RiftLayoutPlan *plan, uint32_t number)
{
	RiftPlannedField planned = plan->fields.items[number];
	const RiftBlockList *classes = &planned.field->classes;
	plan->fields.items[number].first_class = classes->count ? (uint32_t)plan->fields.count : 0;
	for (size_t i = 0; i < classes->count; i++)
		add_field(plan, planned.name, planned.field, classes->items[i]);
}

static void add_block(RiftLayoutPlan *plan, const RiftBlock *block)
{
	RiftPlannedBlock *planned = &plan->blocks[block->index];
	planned->is_planned = true;
	planned->first = (uint32_t)plan->fields.count;
	for (size_t i = 0; i < block->fields.count; i++)
	{
		const RiftField *field = &block->fields.items[i];
		uint32_t number = add_schema_field(plan, field->name, field);
		if (block->key && rift_str_equal(block->key->name, field->name))
			plan->fields.items[number].flags |= RIFT_FIELD_IS_KEY;
	}
	planned->entries = add_schema_field(plan, RIFT_STR(""), block->entries);
	planned->label = add_schema_field(plan, RIFT_STR(RIFT_LABEL_FIELD), block->label);
	planned->count = (uint32_t)plan->fields.count - planned->first;
	for (uint32_t i = 0; i < planned->count; i++)
		add_classes(plan, planned->first + i);
}

RiftLayoutPlan rift_layout_plan(RiftArena *arena, const RiftSchema *schema)
{
	RiftLayoutPlan plan = {.arena = arena, .blocks = RIFT_NEW(arena, RiftPlannedBlock, schema->blocks.count)};
	add_field(&plan, RIFT_STR(""), NULL, NULL);
	return plan;
}

void rift_layout_add_kind(RiftLayoutPlan *plan, const RiftBlock *block)
{
	if (plan->blocks[block->index].root)
		return;
	uint32_t root = plan->blocks[block->index].root = add_field(plan, block->name, NULL, block);
	for (size_t i = root; i < plan->fields.count; i++)
	{
		const RiftBlock *held = plan->fields.items[i].block;
		if (held && !plan->blocks[held->index].is_planned)
			add_block(plan, held);
	}
}

uint32_t rift_layout_field(const RiftLayoutPlan *plan, const RiftBlock *block, RiftStr key, const RiftField *field)
{
	if (!block)
		return RIFT_UNTYPED_FIELD;
	if (!field || field->index >= block->fields.count || field != &block->fields.items[field->index])
		field = rift_block_field(block, key);
	const RiftPlannedBlock *planned = &plan->blocks[block->index];
	return field ? planned->first + field->index : planned->entries;
}
