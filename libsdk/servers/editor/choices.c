/* What a field could hold, to offer while the user types. */
#include "base/path.h"
#include "base/utf8.h"
#include "servers/editor/form.h"
#include "servers/editor/graph.h"
#include "servers/editor/json.h"

#define MOST_CHOICES 100

typedef struct Choices
{
	RiftBuffer *out;
	const RiftOutlined *item;
	RiftStr typed;
	RiftTable offered;
} Choices;

static void offer(Choices *choices, RiftStr value)
{
	RiftArena *arena = choices->item->arena;
	if (choices->offered.count < MOST_CHOICES && value.size &&
	    (!choices->typed.size || rift_str_find(rift_utf8_lower(arena, value), choices->typed) != SIZE_MAX) &&
	    rift_table_add_new(arena, &choices->offered, value))
		rift_reply_text(choices->out, NULL, value);
}

static void offer_definitions(Choices *choices, const RiftField *field)
{
	const RiftStudy *study = choices->item->study;
	for (size_t i = 0; i < study->catalogue->entries.count; i++)
	{
		const RiftEntry *entry = study->catalogue->entries.items[i];
		if (entry->written->field->block->id->name_kind == field->name_kind &&
		    (field->is_base ? entry != choices->item->entry : !entry->is_abstract))
			offer(choices, rift_study_short_name(study, entry->id));
	}
}

static void offer_files(Choices *choices, const RiftFileType *type)
{
	RiftVfsFiles files = rift_vfs_files(choices->item->study->files);
	for (size_t i = 0; i < files.count; i++)
	{
		bool fits = !type || !type->extensions.count;
		for (size_t k = 0; !fits && k < type->extensions.count; k++)
			fits = rift_str_ends_with_nocase(files.items[i].path, type->extensions.items[k]);
		if (fits)
			offer(choices, files.items[i].path);
	}
}

/* The values of a list, or the names of its blocks. */
static void offer_entries(Choices *choices, const RiftPart *block, const char *key)
{
	RiftParts parts = block ? rift_parts(choices->item, block, rift_str(key)) : (RiftParts){0};
	for (size_t i = 0; i < parts.count; i++)
		offer(choices, (rift_part_block(&parts.items[i]) ? rift_part_identity : rift_part_value)(choices->item,
		                                                                                         &parts.items[i]));
}

static void offer_stats(Choices *choices)
{
	const RiftBlockList *components = &choices->item->study->schema->components;
	offer_entries(choices, choices->item->root, "Stat");
	for (size_t i = 0; i < components->count; i++)
		for (size_t k = 0; !components->items[i]->is_repeated && k < components->items[i]->fields.count; k++)
		{
			const RiftField *field = &components->items[i]->fields.items[k];
			if (field->type == RIFT_TYPE_NUMBER || field->type == RIFT_TYPE_INTEGER ||
			    field->type == RIFT_TYPE_DURATION)
				offer(choices, rift_format(choices->item->arena, "%.*s.%.*s", RIFT_STR_ARG(components->items[i]->name),
				                           RIFT_STR_ARG(field->name)));
		}
}

/* What the project's other items have in the same field, which is how one learns the words for actions and tags. */
static void offer_uses(Choices *choices, const RiftMerged *tree, const RiftField *field)
{
	RIFT_EACH_MERGED (child, tree)
		if (child->field == field)
			offer(choices, child->value);
		else
			offer_uses(choices, child, field);
}

static void offer_texts(Choices *choices, const RiftPart *block, const RiftField *field)
{
	const RiftOutlined *item = choices->item;
	const RiftBlockList *events = &item->study->schema->events;
	bool is_transition = rift_str_is(block->key, "Transition");
	if (is_transition && rift_str_is(field->name, "to"))
	{
		offer_entries(choices, rift_behaviour_part(item), "State");
		return;
	}
	if (is_transition && rift_str_is(field->name, "on"))
	{
		offer_entries(choices, rift_behaviour_part(item), "event");
		for (size_t i = 0; i < events->count; i++)
			offer(choices, events->items[i]->name);
	}
	if (rift_str_is(field->name, "stat"))
		offer_stats(choices);
	if (rift_str_is(field->name, "point"))
		offer_entries(choices, item->root, "Point");
	for (size_t i = 0; !field->is_cosmetic && i < item->study->catalogue->entries.count; i++)
		if (item->study->catalogue->entries.items[i] != item->entry)
			offer_uses(choices, item->study->catalogue->entries.items[i]->written, field);
}

void rift_choices_write(RiftBuffer *out, const RiftOutlined *item, const RiftPart *block, RiftStr key, RiftStr typed)
{
	Choices choices = {out, item, rift_utf8_lower(item->arena, typed), {0}};
	const RiftField *field = rift_part_field(block, key);
	rift_reply_open(out, "choices", '[');
	for (size_t i = 0; field->enumeration && i < field->enumeration->words.count; i++)
		offer(&choices, field->enumeration->words.items[i]);
	if (field->type == RIFT_TYPE_REFERENCE)
		offer_definitions(&choices, field);
	else if (field->type == RIFT_TYPE_FILE)
		offer_files(&choices, field->file_type);
	else if (field->type == RIFT_TYPE_TEXT)
		offer_texts(&choices, block, field);
	rift_append_char(out, ']');
}
