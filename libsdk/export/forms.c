#include "export/forms.h"

#include "export/source_text.h"
#include "schema/wording.h"

static const RiftField anything = {.type = RIFT_TYPE_ANY, .is_list = true};

static bool take_the_same(const RiftField *a, const RiftField *b)
{
	return a->type == b->type && a->is_list == b->is_list && a->part_count == b->part_count && a->min == b->min &&
	       a->max == b->max && a->enumeration == b->enumeration && a->file_type == b->file_type &&
	       a->block == b->block && a->classes.items == b->classes.items && rift_str_equal(a->separators, b->separators);
}

static RiftBlock *merged_block(RiftArena *arena, RiftBlockList blocks, RiftStr name)
{
	RiftBlock *merged = RIFT_NEW(arena, RiftBlock, 1);
	merged->name = name;
	for (size_t i = 0; i < blocks.count; i++)
	{
		const RiftBlock *block = blocks.items[i];
		merged->is_partial |= block->is_partial;
		merged->id = block->id ? block->id : merged->id;
		merged->entries = block->entries || block->keys ? &anything : merged->entries;
		for (size_t k = 0; k < block->fields.count; k++)
		{
			const RiftField *field = &block->fields.items[k];
			size_t index = rift_table_add(arena, &merged->field_indices, field->name, merged->fields.count);
			if (index == merged->fields.count)
				RIFT_PUSH(arena, &merged->fields, *field);
			else if (!take_the_same(&merged->fields.items[index], field))
				merged->fields.items[index] = (RiftField){.name = field->name, .doc = field->doc, .is_list = true};
		}
	}
	return merged;
}

static const RiftBlock *block_of_classes(RiftArena *arena, const RiftField *field)
{
	RiftBlock *merged = merged_block(arena, field->classes, field->name);
	RiftEnum *names = RIFT_NEW(arena, RiftEnum, 1);
	names->name = rift_format(arena, "%.*s class", RIFT_STR_ARG(field->name));
	for (size_t i = 0; i < field->classes.count; i++)
		RIFT_PUSH(arena, &names->words, field->classes.items[i]->name);
	RiftField label = {.type = RIFT_TYPE_ENUM, .is_lenient = field->is_lenient, .enumeration = names};
	merged->label = rift_alloc_copy(arena, &label, 1, sizeof label);
	return merged;
}

static bool is_top_of_json_or_xml(const RiftBlock *top)
{
	for (size_t i = 0; i < top->file_endings.count; i++)
		if (rift_str_ends_with_nocase(top->file_endings.items[i], RIFT_STR(".json")) ||
		    rift_str_ends_with_nocase(top->file_endings.items[i], RIFT_STR(".xml")))
			return true;
	return false;
}

/* A game that reads neither syntax is described by the tops that it has. */
static const RiftBlock *top_block(RiftArena *arena, const RiftSchema *schema)
{
	RiftBlockList tops = {0};
	for (size_t i = 0; i < schema->tops.count; i++)
		if (is_top_of_json_or_xml(schema->tops.items[i]))
			RIFT_PUSH(arena, &tops, schema->tops.items[i]);
	tops = tops.count ? tops : schema->tops;
	return tops.count == 1 ? tops.items[0] : merged_block(arena, tops, RIFT_STR("File"));
}

static RiftForm *add_form(RiftForms *forms, const RiftBlock *block)
{
	RiftForm *form = RIFT_NEW(forms->arena, RiftForm, 1);
	RiftStr name = rift_identifier(forms->arena, block->name, RIFT_PASCAL_CASE);
	*form = (RiftForm){rift_claim_identifier(forms->arena, &forms->names, name), block, block->is_partial,
	                   block->id != NULL};
	RIFT_PUSH(forms->arena, &forms->list, form);
	return form;
}

RiftForm *rift_form_of(RiftForms *forms, const RiftField *field)
{
	const void *address = field->classes.count ? (const void *)&field->classes.items : (const void *)&field->block;
	size_t index =
	    rift_table_add(forms->arena, &forms->form_indices, (RiftStr){address, sizeof(void *)}, forms->list.count);
	if (index < forms->list.count)
		return forms->list.items[index];
	return add_form(forms, field->classes.count ? block_of_classes(forms->arena, field) : field->block);
}

/* Whether the field's form is new, or has learned more of where it stands. */
static bool reach(RiftForms *forms, const RiftForm *outer, const RiftField *field)
{
	if (!field || field->type != RIFT_TYPE_BLOCK)
		return false;
	size_t count = forms->list.count;
	RiftForm *form = rift_form_of(forms, field);
	bool is_news = forms->list.count > count || outer->is_in_partial > form->is_in_partial ||
	               outer->is_in_definition > form->is_in_definition;
	form->is_in_partial |= outer->is_in_partial;
	form->is_in_definition |= outer->is_in_definition;
	return is_news;
}

RiftForms rift_forms(RiftArena *arena, const RiftSchema *schema)
{
	RiftForms forms = {.arena = arena, .schema = schema};
	RIFT_ARRAY(const RiftForm *) waiting = {0};
	RIFT_PUSH(arena, &waiting, add_form(&forms, top_block(arena, schema)));
	for (size_t next = 0; next < waiting.count; next++)
	{
		const RiftForm *form = waiting.items[next];
		for (size_t i = 0; i <= form->block->fields.count; i++)
		{
			const RiftField *field =
			    i < form->block->fields.count ? &form->block->fields.items[i] : form->block->entries;
			if (reach(&forms, form, field))
				RIFT_PUSH(arena, &waiting, rift_form_of(&forms, field));
		}
	}
	return forms;
}

const char *rift_share_type(RiftForms *forms, const RiftField *field, RiftStr text)
{
	RiftArena *arena = forms->arena;
	size_t index = rift_table_add(arena, &forms->type_indices, text, forms->types.count);
	if (index == forms->types.count)
	{
		RiftStr name = rift_identifier(arena, rift_field_type_text(arena, field), RIFT_SNAKE_CASE);
		RIFT_PUSH(arena, &forms->types, (RiftSharedType){rift_format(arena, "%s-%zu", name.data, index).data, text});
	}
	return forms->types.items[index].name;
}

bool rift_is_always_required(const RiftForms *forms, const RiftForm *form, const RiftField *field)
{
	return forms->schema->is_complete && !form->is_in_partial &&
	       (!form->is_in_definition || field == form->block->id || field == form->block->key || field->is_base);
}

bool rift_is_open_form(const RiftForms *forms, const RiftForm *form)
{
	return !forms->schema->is_complete || form->block->entries || form->block->keys;
}

RiftStr rift_field_description(RiftArena *arena, const RiftField *field)
{
	RiftBuffer out = {.arena = arena};
	RiftStr doc = rift_field_doc(field);
	if (field->type == RIFT_TYPE_ANY || (field->type == RIFT_TYPE_BLOCK && doc.size && !field->is_required))
		return doc;
	RiftStr range = rift_field_range_text(arena, field), usual = rift_field_default_text(arena, field);
	rift_append_format(&out, "%.*s%s(%s%s%s%s%s%s)", RIFT_STR_ARG(doc), doc.size ? " " : "",
	                   rift_field_type_text(arena, field).data, range.size ? ", " : "", range.data,
	                   usual.size ? ", default: " : "", usual.data, field->is_required ? ", required" : "");
	return rift_buffer_text(&out);
}
