#include "servers/editor/form.h"

#include "doc/splice.h"
#include "items/change.h"
#include "schema/wording.h"
#include "servers/editor/graph.h"
#include "servers/editor/json.h"

#define MOST_PROBLEMS 200

typedef struct Form
{
	RiftBuffer *out;
	const RiftOutlined *item;
	/* Those that lie in the item or its bases, and have not yet been shown. Inner parts are asked first. */
	RiftDiagnostics problems;
	/* The item and then its bases, however far. */
	RIFT_ARRAY(const RiftEntry *) lineage;
} Form;

static void find_lineage(Form *form)
{
	const RiftOutlined *item = form->item;
	bool *is_listed = RIFT_NEW(item->arena, bool, item->study->catalogue->entries.count);
	RIFT_PUSH(item->arena, &form->lineage, item->entry);
	is_listed[item->entry->index] = true;
	for (size_t i = 0; i < form->lineage.count; i++)
	{
		const RiftMerged *written = form->lineage.items[i]->written;
		RIFT_EACH_MERGED (child, written)
		{
			const RiftEntry *base = rift_study_base(item->study, child);
			if (base && !is_listed[base->index])
				RIFT_PUSH(item->arena, &form->lineage, base), is_listed[base->index] = true;
		}
	}
	const RiftDiagnostics *all = item->study->diagnostics;
	for (size_t i = 0; i < all->count && form->problems.count < MOST_PROBLEMS; i++)
		if (item->study->culprits[i] && is_listed[item->study->culprits[i]->index])
			RIFT_PUSH(item->arena, &form->problems, all->items[i]);
}

static bool is_same_node(const RiftMerged *a, const RiftMerged *b)
{
	return a->origin == b->origin && a->key_offset == b->key_offset && a->value_span.offset == b->value_span.offset;
}

static bool holds_node(const RiftMerged *tree, const RiftMerged *node)
{
	bool holds = is_same_node(tree, node);
	for (size_t i = 0; !holds && tree->origin == node->origin && i < tree->count; i++)
		holds = holds_node(&tree->children[i], node);
	return holds;
}

/* The nearest base that starts above the node in its file. */
static const RiftEntry *base_that_gives(const Form *form, const RiftMerged *node)
{
	const RiftEntry *giver = NULL;
	for (size_t i = 1; i < form->lineage.count; i++)
	{
		const RiftMerged *written = form->lineage.items[i]->written;
		if (written->origin == node->origin && written->key_offset <= node->key_offset &&
		    (!giver || giver->written->key_offset < written->key_offset))
			giver = form->lineage.items[i];
	}
	return giver;
}

static void write_origin(Form *form, const char *name, const RiftMerged *node, const RiftEntry *giver)
{
	RiftPlace place = rift_merged_value_place(node);
	rift_reply_open(form->out, name, '{');
	rift_reply_text(form->out, "value", rift_readable_value(form->item->study, node->field, node->value));
	rift_reply_text(form->out, "file", place.file);
	rift_reply_count(form->out, "line", place.line);
	if (giver)
		rift_reply_text(form->out, "item", rift_study_short_name(form->item->study, giver->id));
	rift_append_char(form->out, '}');
}

static bool covers(RiftSpan span, uint32_t offset)
{
	return offset >= span.offset && offset <= span.offset + span.length;
}

static bool lies_in(const Form *form, const RiftPart *part, RiftPlace place)
{
	const RiftNode *own = part->own;
	const RiftMerged *inherited = part->inherited;
	if (own && rift_str_equal(place.file, form->item->doc->source.name) &&
	    (covers(own->key_span, place.span.offset) ||
	     covers(own->has_block ? rift_node_extent(form->item->doc, own) : own->value_span, place.span.offset)))
		return true;
	return !own && inherited && inherited->origin && rift_str_equal(place.file, rift_origin_name(inherited->origin)) &&
	       (covers(inherited->value_span, place.span.offset) ||
	        covers((RiftSpan){inherited->key_offset, 1}, place.span.offset));
}

static void write_problems(Form *form, const RiftPart *part)
{
	size_t left = 0;
	rift_reply_open(form->out, "problems", '[');
	for (size_t i = 0; i < form->problems.count; i++)
		if (lies_in(form, part, form->problems.items[i]->place))
		{
			rift_reply_problem(form->out, form->problems.items[i]);
			rift_append_char(form->out, '}');
		}
		else
			form->problems.items[left++] = form->problems.items[i];
	form->problems.count = left;
	rift_append_char(form->out, ']');
}

/* Whether a scale, a patch or a balance table has the last word on a value. */
static bool is_changed_later(const Form *form, const RiftPart *part)
{
	const RiftMerged *final = part->final;
	if (!final || part->field->type == RIFT_TYPE_BLOCK || (part->inherited && is_same_node(final, part->inherited)))
		return false;
	return !part->own || final->origin != form->item->entry->written->origin ||
	       final->key_offset != part->own->key_span.offset;
}

static void write_fields(Form *form, const RiftPart *block);

static void write_part(Form *form, const RiftPart *part)
{
	RiftBuffer *out = form->out;
	const RiftEntry *entry = form->item->entry;
	rift_reply_open(out, NULL, '{');
	rift_reply_path(out, "path", part);
	rift_reply_count(out, "stamp", rift_part_stamp(form->item, part));
	rift_reply_flag(out, "isOwn", part->own != NULL);
	if (part->own || part->inherited)
		rift_reply_text(out, "value", rift_part_value(form->item, part));
	if (part->inherited && part->inherited->origin)
		write_origin(form, "inherited", part->inherited, base_that_gives(form, part->inherited));
	if (is_changed_later(form, part))
		write_origin(form, "final", part->final, holds_node(entry->written, part->final) ? entry : NULL);
	if (rift_part_block(part))
	{
		rift_reply_text(out, "name", rift_part_identity(form->item, part));
		write_fields(form, part);
	}
	write_problems(form, part);
	rift_append_char(out, '}');
}

static const char *control_of(const RiftField *field)
{
	switch (field->type)
	{
	case RIFT_TYPE_BLOCK:
		return "block";
	case RIFT_TYPE_BOOLEAN:
		return "switch";
	case RIFT_TYPE_FLAGS:
		return "flags";
	case RIFT_TYPE_ENUM:
		return field->enumeration->is_open ? "text" : "choice";
	default:
		return "text";
	}
}

static void write_words(RiftBuffer *out, const RiftField *field)
{
	rift_reply_open(out, "words", '[');
	for (size_t i = 0; field->enumeration && i < field->enumeration->words.count; i++)
		rift_reply_text(out, NULL, field->enumeration->words.items[i]);
	for (size_t i = 0; i < field->classes.count; i++)
		rift_reply_text(out, NULL, field->classes.items[i]->name);
	rift_append_char(out, ']');
}

static void write_schema(Form *form, const RiftField *field, RiftStr key)
{
	RiftBuffer *out = form->out;
	rift_reply_text(out, "key", key);
	rift_reply_text(out, "doc", field->doc.size || !field->block ? field->doc : field->block->doc);
	rift_reply_text(out, "type", rift_field_type_text(form->item->arena, field));
	rift_reply_text(out, "control", rift_str(control_of(field)));
	rift_reply_flag(out, "isList", field->is_list);
	rift_reply_flag(out, "isRequired", field->is_required);
	rift_reply_flag(out, "isComponent", field->is_component);
	rift_reply_flag(out, "isOrdered", field->is_replaced);
	rift_reply_flag(out, "hasLabel", field->block && field->block->label);
	rift_reply_text(out, "range",
	                field->type == RIFT_TYPE_ANY ? RIFT_STR("") : rift_field_range_text(form->item->arena, field));
	write_words(out, field);
}

static bool removes_from(const Form *form, const RiftPart *block, RiftStr key)
{
	RiftParts removals = rift_parts(form->item, form->item->root, RIFT_STR("remove"));
	for (size_t i = 0; i < removals.count; i++)
		if (rift_removal_concerns(form->item, &removals.items[i], block, key))
			return true;
	return false;
}

/* What a tier leaves out is the item's, and not the default. */
static bool is_in_partial(const RiftPart *block)
{
	return block && (rift_part_block(block)->is_partial || is_in_partial(block->parent));
}

static void write_field(Form *form, const RiftPart *block, const RiftField *field, RiftStr key)
{
	const RiftOutlined *item = form->item;
	RiftParts parts = rift_parts(item, block, key);
	const RiftPart *only = field->is_list ? NULL : rift_part_at(item, block, key, 0);
	rift_reply_open(form->out, NULL, '{');
	write_schema(form, field, key);
	rift_reply_text(form->out, "default",
	                is_in_partial(block) ? RIFT_STR("") : rift_field_default_text(item->arena, field));
	rift_reply_flag(form->out, "isName", only && (field->type == RIFT_TYPE_ID || rift_part_is_identity(only)));
	rift_reply_flag(form->out, "isStray", !rift_str_equal(field->name, key));
	rift_reply_flag(form->out, "canReset",
	                field->is_list &&
	                    ((rift_child_str(block->own, key) && rift_inherited_parts(item, block, key).count) ||
	                     removes_from(form, block, key)));
	rift_reply_open(form->out, "parts", '[');
	for (size_t i = 0; i < parts.count; i++)
		write_part(form, &parts.items[i]);
	if (!parts.count && only && field->type != RIFT_TYPE_BLOCK)
		write_part(form, only);
	rift_append(form->out, "]}");
}

/* The schema lets a tier hold all that an item can, but it has no name, base or tiers of its own. */
static bool is_out_of_place(const RiftPart *block, const RiftField *field)
{
	return rift_part_block(block)->is_partial && !rift_child_str(block->own, field->name) &&
	       (rift_is_identity_field(field) || rift_str_equal(field->name, block->key));
}

/* An entry of a map, or a key that the schema lacks. */
static void write_other_key(Form *form, const RiftPart *block, RiftTable *written, RiftStr key)
{
	if (!rift_block_field(rift_part_block(block), key) && rift_table_add_new(form->item->arena, written, key))
		write_field(form, block, rift_part_field(block, key), key);
}

static void write_fields(Form *form, const RiftPart *block)
{
	const RiftBlock *type = rift_part_block(block);
	RiftTable written = {0};
	rift_reply_flag(form->out, "isMap", type->entries != NULL);
	rift_reply_open(form->out, "fields", '[');
	for (const RiftField *field = type->fields.items; field && field < type->fields.items + type->fields.count; field++)
		if (!is_out_of_place(block, field))
			write_field(form, block, field, field->name);
	RIFT_EACH_MERGED (child, block->inherited)
		write_other_key(form, block, &written, rift_study_short_name(form->item->study, child->key));
	RIFT_EACH_CHILD (child, block->own)
		write_other_key(form, block, &written, child->key);
	rift_append_char(form->out, ']');
}

void rift_form_write(RiftBuffer *out, const RiftOutlined *item)
{
	Form form = {out, item, {0}, {0}};
	const RiftPart *behaviour = rift_behaviour_part(item);
	find_lineage(&form);
	rift_reply_open(out, "form", '{');
	rift_reply_path(out, "path", item->root);
	write_fields(&form, item->root);
	write_problems(&form, item->root);
	rift_append_char(out, '}');
	if (behaviour)
		rift_graph_write(out, item, behaviour);
}
