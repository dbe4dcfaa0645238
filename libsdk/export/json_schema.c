/* JSON Schema, draft 7. It keeps to the standard's own keywords and to one type at a time, as strict validators ask. */
#include "export/export.h"
#include "export/forms.h"
#include "export/patterns.h"
#include "export/source_text.h"
#include "schema/wording.h"

#include <math.h>

#define REFERENCE "\"$ref\": \"#/definitions/%s\""
/* These two are said by way of `not`, so that an editor does not propose `null`, `true` or `{}` for a name. */
#define QUIETLY(type) "{\"not\": {\"not\": {\"type\": \"" type "\"}}}"
#define ANY_SCALAR "{\"not\": {\"anyOf\": [{\"type\": \"object\"}, {\"type\": \"array\"}]}}"
#define REMARKS "\"patternProperties\": {\"^([$]comment|[$]schema|//)$\": true}"

static void write_bound(RiftBuffer *out, const char *keyword, double bound)
{
	if (isinf(bound))
		return;
	rift_append_format(out, ", \"%s\": ", keyword);
	rift_append_double(out, bound);
}

static void write_number(RiftBuffer *out, const RiftField *field)
{
	bool is_share = field->type == RIFT_TYPE_COLOUR;
	rift_append(out, field->type == RIFT_TYPE_INTEGER ? "{\"type\": \"integer\"" : "{\"type\": \"number\"");
	write_bound(out, "minimum", is_share || field->type == RIFT_TYPE_DURATION ? RIFT_MAX(field->min, 0) : field->min);
	write_bound(out, "maximum", is_share ? RIFT_MIN(field->max, 1) : field->max);
	rift_append_char(out, '}');
}

static void write_string(RiftBuffer *out, const RiftField *field)
{
	RiftStr pattern = rift_value_pattern(out->arena, field);
	rift_append(out, "{\"type\": \"string\"");
	if (pattern.size)
		rift_append_json_after(out, ", \"pattern\": ", rift_format(out->arena, "^(%s)$", pattern.data));
	rift_append_char(out, '}');
}

/* A word such as `2` or `true` may also be written without its quotes. */
static void write_bare_word(RiftBuffer *out, RiftStr word)
{
	double number;
	if (rift_str_is(word, "true") || rift_str_is(word, "false"))
		rift_append_format(out, "{\"const\": %.*s}, ", RIFT_STR_ARG(word));
	else if (rift_parse_number(word, &number))
	{
		rift_append(out, "{\"const\": ");
		rift_append_double(out, number);
		rift_append(out, "}, ");
	}
}

static void write_words(RiftBuffer *out, RiftStrList words)
{
	for (size_t i = 0; i < words.count; i++)
		rift_append_json_after(out, i ? ", " : "{\"enum\": [", words.items[i]);
	rift_append(out, words.count ? "]}, " : "");
	for (size_t i = 0; i < words.count; i++)
		write_bare_word(out, words.items[i]);
}

static const char *value_type(RiftForms *forms, const RiftField *field);

static void write_parts(RiftBuffer *out, RiftForms *forms, const RiftField *field)
{
	bool is_colour = field->type == RIFT_TYPE_COLOUR;
	RiftField part = {.type = RIFT_TYPE_NUMBER, .min = field->min, .max = field->max};
	rift_append_format(out, "{\"type\": \"array\", \"minItems\": %d, \"maxItems\": %d, \"items\": ",
	                   is_colour ? 3 : field->part_count, is_colour ? 4 : field->part_count);
	write_number(out, field);
	rift_append(out, "}, {\"type\": \"object\", \"additionalProperties\": false, " REMARKS ", \"properties\": {");
	for (const char *letter = rift_part_letters(field); *letter; letter++)
		rift_append_format(out, "\"%c\": {" REFERENCE "}%s", *letter, value_type(forms, &part), letter[1] ? ", " : "");
	rift_append(out, "}}, ");
}

/* The ways to give a value other than as a string, each followed by a comma. */
static void write_native_forms(RiftBuffer *out, RiftForms *forms, const RiftField *field)
{
	if (field->type == RIFT_TYPE_INTEGER || field->type == RIFT_TYPE_NUMBER || field->type == RIFT_TYPE_DURATION)
	{
		write_number(out, field);
		rift_append(out, ", ");
	}
	else if (field->type == RIFT_TYPE_BOOLEAN)
		rift_append(out, "{\"type\": \"boolean\"}, {\"type\": \"integer\", \"minimum\": 0, \"maximum\": 1}, ");
	else if (field->type == RIFT_TYPE_VECTOR || field->type == RIFT_TYPE_COLOUR)
		write_parts(out, forms, field);
	else if (field->enumeration)
		write_words(out, field->enumeration->words);
}

/* The name of the type of one value, or of one entry of a list. */
static const char *value_type(RiftForms *forms, const RiftField *field)
{
	RiftBuffer out = {.arena = forms->arena};
	rift_append(&out, "{\"anyOf\": [");
	write_native_forms(&out, forms, field);
	write_string(&out, field);
	if (field->is_lenient)
		rift_append(&out, ", true");
	else if (!rift_value_pattern(forms->arena, field).size)
		rift_append(&out, ", " ANY_SCALAR);
	else if (field->type == RIFT_TYPE_FILE || field->type == RIFT_TYPE_FLAGS || field->is_list)
		rift_append(&out, ", " QUIETLY("null"));
	rift_append(&out, "]}");
	return rift_share_type(forms, field, rift_buffer_text(&out));
}

/* The members of a schema's object that say what the field takes. A list may also be a block of its entries. */
static void write_type(RiftBuffer *out, RiftForms *forms, const RiftField *field)
{
	bool is_block = field->type == RIFT_TYPE_BLOCK;
	const char *name = is_block ? rift_form_of(forms, field)->name : value_type(forms, field);
	if (is_block || field->is_list || field->type == RIFT_TYPE_FLAGS)
		rift_append_format(out, "\"anyOf\": [{" REFERENCE "}, {\"type\": \"array\", \"items\": {" REFERENCE "}%s}%s]",
		                   name, name, is_block && !field->is_list && !field->is_lenient ? ", \"maxItems\": 1" : "",
		                   !is_block && field->is_list ? ", " QUIETLY("object") : "");
	else
		rift_append_format(out, REFERENCE, name);
}

static void write_value(RiftBuffer *out, const RiftField *field, const RiftValue *value)
{
	if (field->type == RIFT_TYPE_BOOLEAN)
		rift_append(out, value->integer ? "true" : "false");
	else if (field->type == RIFT_TYPE_INTEGER)
		rift_append_integer(out, value->integer);
	else if (field->type == RIFT_TYPE_NUMBER)
		rift_append_double(out, value->number);
	else
		rift_append_json_string(out, rift_value_text(out->arena, field, value));
}

static void write_default(RiftBuffer *out, const RiftField *field)
{
	rift_append(out, field->is_list ? ", \"default\": [" : ", \"default\": ");
	for (size_t i = 0; i < (field->is_list ? field->defaults.count : 1); i++)
	{
		rift_append(out, i ? ", " : "");
		write_value(out, field, &field->defaults.items[i]);
	}
	rift_append(out, field->is_list ? "]" : "");
}

/* An editor inserts the default or the example after the key. */
static void write_field(RiftBuffer *out, RiftForms *forms, const RiftField *field)
{
	RiftStr description = rift_field_description(forms->arena, field);
	rift_append_json_after(out, "{\"description\": ", description);
	if (field->defaults.count)
		write_default(out, field);
	if (field->type == RIFT_TYPE_BLOCK)
		rift_append(out, ", \"examples\": [{}]");
	if (field->type != RIFT_TYPE_ANY)
	{
		rift_append(out, ", ");
		write_type(out, forms, field);
	}
	rift_append_char(out, '}');
}

static void write_properties(RiftBuffer *out, RiftForms *forms, const RiftBlock *block)
{
	const char *before = "\n\t\t\t";
	rift_append(out, ", \"properties\": {");
	for (size_t i = 0; i <= block->fields.count; i++)
	{
		const RiftField *field = i < block->fields.count ? &block->fields.items[i] : block->label;
		if (!field || rift_str_is_among(field->name, "$comment $schema //"))
			continue;
		rift_append_json_after(out, before, field == block->label ? RIFT_STR("$value") : field->name);
		rift_append(out, ": ");
		write_field(out, forms, field);
		before = ",\n\t\t\t";
	}
	rift_append(out, "\n\t\t}");
}

static void write_required(RiftBuffer *out, const RiftForms *forms, const RiftForm *form)
{
	size_t count = 0;
	for (size_t i = 0; i < form->block->required.count; i++)
		if (rift_is_always_required(forms, form, form->block->required.items[i]))
			rift_append_json_after(out, count++ ? ", " : ", \"required\": [", form->block->required.items[i]->name);
	rift_append(out, count ? "]" : "");
}

static void write_key_names(RiftBuffer *out, const RiftBlock *block)
{
	rift_append(out, ", \"propertyNames\": {\"anyOf\": [");
	write_string(out, block->keys);
	rift_append(out, ", {\"pattern\": \"^([$]comment|[$]schema|[$]value|//)$\"}");
	for (size_t i = 0; i < block->fields.count; i++)
		rift_append_json_after(out, i ? ", " : ", {\"enum\": [", block->fields.items[i].name);
	rift_append(out, block->fields.count ? "]}]}" : "]}");
}

static void write_object(RiftBuffer *out, RiftForms *forms, const RiftForm *form)
{
	const RiftBlock *block = form->block;
	rift_append(out, "{\"type\": \"object\", " REMARKS);
	write_required(out, forms, form);
	if (block->keys)
		write_key_names(out, block);
	rift_append(out, ", \"additionalProperties\": ");
	if (block->entries)
		write_field(out, forms, block->entries);
	else
		rift_append(out, rift_is_open_form(forms, form) ? "true" : "false");
	write_properties(out, forms, block);
	rift_append_char(out, '}');
}

/* A label or a key may stand alone, for a block with nothing in it. */
static void write_form(RiftBuffer *out, RiftForms *forms, const RiftForm *form)
{
	const RiftField *label = form->block->label;
	rift_append(out, "{\"anyOf\": [");
	write_object(out, forms, form);
	if (label)
		rift_append_format(out, ", {" REFERENCE "}", value_type(forms, label));
	rift_append(out, ", " QUIETLY("null") "]}");
}

void rift_export_json_schema(const RiftSchema *schema, RiftBuffer *out)
{
	RiftForms forms = rift_forms(out->arena, schema);
	RiftStr top = rift_format(out->arena, "{" REFERENCE "}", forms.list.items[0]->name);
	rift_append(out, "{\n\t\"$schema\": \"http://json-schema.org/draft-07/schema#\",\n"
	                 "\t\"$comment\": \"" RIFT_EXPORT_NOTICE "\"");
	rift_append_json_after(out, ",\n\t\"title\": ", schema->game);
	rift_append_json_after(out, ",\n\t\"description\": ", schema->doc);
	rift_append_format(out, ",\n\t\"anyOf\": [%s, {\"type\": \"array\", \"items\": %s}],\n\t\"definitions\": {",
	                   top.data, top.data);
	for (size_t i = 0; i < forms.list.count; i++)
	{
		rift_append_format(out, "%s\n\t\t\"%s\": ", i ? "," : "", forms.list.items[i]->name);
		write_form(out, &forms, forms.list.items[i]);
	}
	for (size_t i = 0; i < forms.types.count; i++)
		rift_append_format(out, ",\n\t\t\"%s\": %s", forms.types.items[i].name, forms.types.items[i].text.data);
	rift_append(out, "\n\t}\n}\n");
}

RiftStr rift_export_json_schema_file(RiftArena *arena, const RiftSchema *schema)
{
	return rift_format(arena, "%s.schema.json", rift_identifier(arena, schema->game, RIFT_SNAKE_CASE).data);
}
