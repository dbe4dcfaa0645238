/* XML Schema 1.0, which is what editors and libxml2 know. A value may be an attribute or an element, so it is both. */
#include "export/export.h"
#include "export/forms.h"
#include "export/patterns.h"
#include "export/source_text.h"
#include "schema/wording.h"

#include <libxml/tree.h>
#include <math.h>

#define ANY_ORDER "<xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">"
#define ANY_ELEMENTS(checking) \
	"<xs:sequence><xs:any processContents=\"" checking "\" minOccurs=\"0\" maxOccurs=\"unbounded\"/></xs:sequence>"
#define ANY_ATTRIBUTES "<xs:anyAttribute processContents=\"skip\"/>"
#define FOREIGN_ATTRIBUTES "<xs:anyAttribute namespace=\"##other\" processContents=\"skip\"/>"
/* The name of the type that takes anything. Those of forms and of values have no dot. */
#define UNCHECKED "any.content"

static void write_attribute(RiftBuffer *out, const char *before, RiftStr value)
{
	rift_append_format(out, "%s=\"", before);
	rift_append_markup_text(out, value);
	rift_append_char(out, '"');
}

static void write_facet(RiftBuffer *out, const char *facet, RiftStr value)
{
	write_attribute(out, rift_format(out->arena, "<xs:%s value", facet).data, value);
	rift_append(out, "/>");
}

static void write_bound(RiftBuffer *out, const char *facet, double bound)
{
	if (isinf(bound))
		return;
	rift_append_format(out, "<xs:%s value=\"", facet);
	rift_append_double(out, bound);
	rift_append(out, "\"/>");
}

/* Shared types are written without the start of their opening tag, which holds the name. */
static const char *share_simple_type(RiftForms *forms, const RiftField *field, RiftBuffer *content)
{
	return rift_share_type(forms, field, rift_format(forms->arena, "simpleType>%s", rift_buffer_text(content).data));
}

static const char *text_type(RiftForms *forms, const RiftField *field)
{
	RiftBuffer out = {.arena = forms->arena};
	RiftStr pattern = rift_value_pattern(forms->arena, field);
	if (!pattern.size)
		return "xs:string";
	rift_append(&out, "<xs:restriction base=\"xs:string\">");
	write_facet(&out, "pattern", pattern);
	rift_append(&out, "</xs:restriction>");
	return share_simple_type(forms, field, &out);
}

/* The bounds hold for a plain number. One with a unit, a comma or a percent sign is no xs:double. */
static const char *bounded_type(RiftForms *forms, const RiftField *field)
{
	RiftBuffer out = {.arena = forms->arena};
	rift_append(&out, "<xs:union><xs:simpleType><xs:restriction base=\"xs:double\">");
	write_facet(&out, "pattern", rift_value_pattern(forms->arena, field));
	write_bound(&out, "minInclusive", field->min);
	write_bound(&out, "maxInclusive", field->max);
	rift_append_format(&out, "</xs:restriction></xs:simpleType><xs:simpleType><xs:restriction base=\"%s\">",
	                   text_type(forms, field));
	write_facet(&out, "pattern", RIFT_STR("[^%,hHmMsS]*[%,hHmMsS][\\s\\S]*"));
	rift_append(&out, "</xs:restriction></xs:simpleType></xs:union>");
	return share_simple_type(forms, field, &out);
}

/* An editor proposes the words, and the pattern lets them be written in any letter case. */
static const char *worded_type(RiftForms *forms, const RiftField *field, RiftStrList words)
{
	RiftBuffer out = {.arena = forms->arena};
	rift_append_format(&out, "<xs:union memberTypes=\"%s\"><xs:simpleType><xs:restriction base=\"xs:string\">",
	                   text_type(forms, field));
	for (size_t i = 0; i < words.count; i++)
		write_facet(&out, "enumeration", words.items[i]);
	rift_append(&out, "</xs:restriction></xs:simpleType></xs:union>");
	return share_simple_type(forms, field, &out);
}

static const char *attribute_type(RiftForms *forms, const RiftField *field)
{
	bool is_amount =
	    field->type == RIFT_TYPE_INTEGER || field->type == RIFT_TYPE_NUMBER || field->type == RIFT_TYPE_DURATION;
	if (field->type == RIFT_TYPE_BOOLEAN)
		return worded_type(forms, field, (RiftStrList){(RiftStr[]){RIFT_STR("true"), RIFT_STR("false")}, 2, 2});
	if (field->enumeration && field->enumeration->words.count)
		return worded_type(forms, field, field->enumeration->words);
	if (is_amount && !field->is_list && !field->is_lenient && !(isinf(field->min) && isinf(field->max)))
		return bounded_type(forms, field);
	return text_type(forms, field);
}

static const char *parts_type(RiftForms *forms, const RiftField *field)
{
	RiftBuffer out = {.arena = forms->arena};
	const char *part =
	    attribute_type(forms, &(RiftField){.type = RIFT_TYPE_NUMBER, .min = field->min, .max = field->max});
	rift_append(&out, "complexType mixed=\"true\">" ANY_ORDER);
	for (const char *letter = rift_part_letters(field); *letter; letter++)
		rift_append_format(&out, "<xs:element name=\"%c\" type=\"%s\"/>", *letter, part);
	rift_append(&out, "</xs:choice>");
	for (const char *letter = rift_part_letters(field); *letter; letter++)
		rift_append_format(&out, "<xs:attribute name=\"%c\" type=\"%s\"/>", *letter, part);
	return rift_share_type(forms, field, rift_buffer_text(&out));
}

/* A list's element may hold one of any name for each entry, and XSD cannot check text that stands among those. */
static const char *element_type(RiftForms *forms, const RiftField *field)
{
	if (field->type == RIFT_TYPE_BLOCK)
		return rift_form_of(forms, field)->name;
	if (field->type == RIFT_TYPE_ANY || field->is_list || field->is_lenient)
		return UNCHECKED;
	bool has_parts = field->type == RIFT_TYPE_VECTOR || field->type == RIFT_TYPE_COLOUR;
	return has_parts ? parts_type(forms, field) : attribute_type(forms, field);
}

static void write_declaration(RiftBuffer *out, const char *tag, RiftStr name, const char *type, const RiftField *field)
{
	write_attribute(out, rift_format(out->arena, "<xs:%s name", tag).data, name);
	rift_append_format(out, " type=\"%s\"", type);
	if (field->defaults.count == 1 && strcmp(tag, "attribute") == 0)
		write_attribute(out, " default", rift_value_text(out->arena, field, field->defaults.items));
	rift_append(out, "><xs:annotation><xs:documentation>");
	rift_append_markup_text(out, rift_field_description(out->arena, field));
	rift_append_format(out, "</xs:documentation></xs:annotation></xs:%s>", tag);
}

/* Any other key is written as `<entry _key="...">`. */
static bool is_xml_name(RiftArena *arena, RiftStr name)
{
	return xmlValidateNCName((const xmlChar *)rift_str_copy(arena, name).data, 0) == 0;
}

static void write_elements(RiftBuffer *out, RiftForms *forms, const RiftBlock *block)
{
	bool needs_entries = false, has_entry = false;
	rift_append(out, ANY_ORDER);
	for (size_t i = 0; i < block->fields.count; i++)
	{
		const RiftField *field = &block->fields.items[i];
		has_entry |= rift_str_is(field->name, "entry");
		if (!is_xml_name(forms->arena, field->name))
		{
			needs_entries = true;
			continue;
		}
		rift_append(out, "\n\t\t\t");
		write_declaration(out, "element", field->name, element_type(forms, field), field);
	}
	if (needs_entries && !has_entry)
		rift_append(out, "\n\t\t\t<xs:element name=\"entry\" type=\"" UNCHECKED "\"/>");
	rift_append(out, "\n\t\t</xs:choice>");
}

static void write_attributes(RiftBuffer *out, RiftForms *forms, const RiftBlock *block)
{
	for (size_t i = 0; i < block->fields.count; i++)
	{
		const RiftField *field = &block->fields.items[i];
		const RiftField *value = field->type == RIFT_TYPE_BLOCK ? rift_form_of(forms, field)->block->label : field;
		if (!value || !is_xml_name(forms->arena, field->name) || rift_str_is(field->name, "xmlns") ||
		    rift_str_is(field->name, "_value"))
			continue;
		rift_append(out, "\n\t\t");
		write_declaration(out, "attribute", field->name, attribute_type(forms, value), field);
	}
	if (!block->label)
		return;
	rift_append(out, "\n\t\t");
	write_declaration(out, "attribute", RIFT_STR("_value"), attribute_type(forms, block->label), block->label);
}

/* XSD 1.0 cannot name some elements and also allow any other, so an open form names none. */
static void write_form(RiftBuffer *out, RiftForms *forms, const RiftForm *form)
{
	const RiftBlock *block = form->block;
	bool is_open = rift_is_open_form(forms, form);
	rift_append_format(out, "\t<xs:complexType name=\"%s\"%s>\n\t\t", form->name,
	                   block->label || is_open || !block->fields.count ? " mixed=\"true\"" : "");
	if (is_open)
		rift_append(out, block->entries || block->keys ? ANY_ELEMENTS("skip") : ANY_ELEMENTS("lax"));
	else if (block->fields.count)
		write_elements(out, forms, block);
	write_attributes(out, forms, block);
	rift_append_format(out, "\n\t\t%s\n\t</xs:complexType>\n", is_open ? ANY_ATTRIBUTES : FOREIGN_ATTRIBUTES);
}

/* What may be a file's outer element. An incomplete game's blocks are all here, which is where `lax` looks for them. */
static void write_outer_elements(RiftBuffer *out, RiftForms *forms)
{
	RiftTable written = {0};
	rift_table_add(forms->arena, &written, RIFT_STR("riftmod"), 0);
	rift_append_format(out, "\t<xs:element name=\"riftmod\" type=\"%s\"/>\n", forms->list.items[0]->name);
	for (size_t i = 0; i < (forms->schema->is_complete ? 1 : forms->list.count); i++)
		for (size_t k = 0; k < forms->list.items[i]->block->fields.count; k++)
		{
			const RiftField *field = &forms->list.items[i]->block->fields.items[k];
			if ((i && field->type != RIFT_TYPE_BLOCK) || !is_xml_name(forms->arena, field->name) ||
			    !rift_table_add_new(forms->arena, &written, field->name))
				continue;
			rift_append_char(out, '\t');
			write_declaration(out, "element", field->name, element_type(forms, field), field);
			rift_append_char(out, '\n');
		}
}

static void write_shared_type(RiftBuffer *out, RiftSharedType type)
{
	int tag_size = (int)strcspn(type.text.data, " >");
	rift_append_format(out, "\t<xs:%.*s name=\"%s\"%s</xs:%.*s>\n", tag_size, type.text.data, type.name,
	                   type.text.data + tag_size, tag_size, type.text.data);
}

void rift_export_xsd(const RiftSchema *schema, RiftBuffer *out)
{
	RiftForms forms = rift_forms(out->arena, schema);
	rift_append(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- " RIFT_EXPORT_NOTICE " -->\n"
	                 "<xs:schema xmlns:xs=\"http://www.w3.org/2001/XMLSchema\">\n");
	write_outer_elements(out, &forms);
	for (size_t i = 0; i < forms.list.count; i++)
		write_form(out, &forms, forms.list.items[i]);
	for (size_t i = 0; i < forms.types.count; i++)
		write_shared_type(out, forms.types.items[i]);
	rift_append(out, "\t<xs:complexType name=\"" UNCHECKED "\" mixed=\"true\">" ANY_ELEMENTS("skip") ANY_ATTRIBUTES
	            "</xs:complexType>\n</xs:schema>\n");
}

RiftStr rift_export_xsd_file(RiftArena *arena, const RiftSchema *schema)
{
	return rift_format(arena, "%s.xsd", rift_identifier(arena, schema->game, RIFT_SNAKE_CASE).data);
}
