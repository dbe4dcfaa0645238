#include "export/patterns.h"

#include "base/buffer.h"
#include "schema/wording.h"

/* No count such as `{3}` is used, since libxml2 gets nested ones wrong. */
#define EXPONENT "([eE][+\\-]?[0-9]+)?"
#define NUMBER "[+\\-]?([0-9]+([.][0-9]*)?|[.][0-9]+)" EXPONENT
#define AMOUNT "[+\\-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)" EXPONENT
#define INTEGER "[+\\-]?([0-9]+([.,]0*)?|[0-9]*[.,]?[0-9]*[eE][+\\-]?[0-9]+)"
#define NEXT_PART "(\\s*,\\s*|\\s+)" NUMBER
#define HEX "[0-9a-fA-F]"

static void append_literal(RiftBuffer *out, char c)
{
	if (rift_is_letter(c))
		rift_append_format(out, "[%c%c]", rift_ascii_lower(c), rift_ascii_lower(c) - ('a' - 'A'));
	else if (c == '$')
		rift_append(out, "[$]");
	else
		rift_append_format(out, "%s%c", c && strchr("\\.?*+{}()[]|^", c) ? "\\" : "", c);
}

/* Any one of them, in any letter case. */
static void append_words(RiftBuffer *out, RiftStrList words)
{
	rift_append_char(out, '(');
	for (size_t i = 0; i < words.count; i++)
	{
		rift_append(out, i ? "|" : "");
		for (size_t k = 0; k < words.items[i].size; k++)
			append_literal(out, words.items[i].data[k]);
	}
	rift_append_char(out, ')');
}

static void append_parts(RiftBuffer *out, size_t count)
{
	rift_append(out, NUMBER);
	for (size_t i = 1; i < count; i++)
		rift_append(out, NEXT_PART);
}

/* Nothing for a type that has no pattern. */
static void append_value(RiftBuffer *out, const RiftField *field)
{
	switch (field->type)
	{
	case RIFT_TYPE_INTEGER:
		rift_append(out, INTEGER);
		break;
	case RIFT_TYPE_NUMBER:
		rift_append(out, AMOUNT "(\\s*%)?");
		break;
	case RIFT_TYPE_BOOLEAN:
		append_words(out, rift_switch_words(out->arena));
		break;
	case RIFT_TYPE_DURATION:
		rift_append(out, AMOUNT "(\\s*");
		append_words(out, rift_duration_units(out->arena));
		rift_append(out, ")?");
		break;
	case RIFT_TYPE_VECTOR:
		append_parts(out, field->part_count);
		break;
	case RIFT_TYPE_COLOUR:
		rift_append(out, "(#" HEX HEX HEX "(" HEX "|" HEX HEX HEX "|" HEX HEX HEX HEX HEX ")?|");
		append_parts(out, 3);
		rift_append(out, "(" NEXT_PART ")?)");
		break;
	case RIFT_TYPE_ENUM:
	case RIFT_TYPE_FLAGS:
		if (!field->enumeration->is_open)
			append_words(out, field->enumeration->words);
		break;
	default:
		break;
	}
}

static RiftStr file_pattern(RiftArena *arena, const RiftField *field)
{
	RiftBuffer out = {.arena = arena};
	if (!field->file_type || !field->file_type->extensions.count || field->separators.size)
		return RIFT_STR("");
	rift_append(&out, "\\s*|.*");
	append_words(&out, field->file_type->extensions);
	return rift_buffer_text(&out);
}

/* Blanks around a value are passed over, so they count among the separators. */
static RiftStr separator_class(RiftArena *arena, const RiftField *field)
{
	RiftBuffer out = {.arena = arena};
	rift_append(&out, field->type == RIFT_TYPE_FLAGS ? "[\\s|," : "[\\s");
	for (size_t i = 0; field->is_list && i < field->separators.size; i++)
	{
		char c = field->separators.data[i];
		if (c > ' ')
			rift_append_format(&out, "%s%c", strchr("\\[]^-", c) ? "\\" : "", c);
	}
	rift_append_char(&out, ']');
	return rift_buffer_text(&out);
}

RiftStr rift_value_pattern(RiftArena *arena, const RiftField *field)
{
	RiftBuffer out = {.arena = arena};
	append_value(&out, field);
	const char *value = rift_buffer_text(&out).data;
	if (field->is_lenient || (!out.size && field->type != RIFT_TYPE_FILE))
		return RIFT_STR("");
	if (field->type == RIFT_TYPE_FILE)
		return file_pattern(arena, field);
	if (!field->is_list && field->type != RIFT_TYPE_FLAGS)
		return rift_format(arena, "\\s*%s\\s*", value);
	const char *gap = separator_class(arena, field).data;
	return rift_format(arena, "%s*(%s(%s+%s)*%s*)?", gap, value, gap, value, gap);
}

const char *rift_part_letters(const RiftField *field)
{
	static const char *const letters[] = {"xyrg", "xyzrgb", "xyzwrgba"};
	return field->type == RIFT_TYPE_COLOUR ? "rgbaxyzw" : letters[field->is_lenient ? 2 : field->part_count - 2];
}
