/* From a node's text to typed values. */
#include "base/buffer.h"
#include "base/suggest.h"
#include "schema/likeness.h"
#include "schema/wording.h"

#include <math.h>

enum
{
	LONGEST_NUMBER = 64,
	MOST_WORDS_LISTED = 12
};

typedef struct Reading
{
	const RiftField *field;
	/* As messages call the field. */
	RiftStr name;
	/* Without a document, every fault is at `place`. */
	RiftDoc *doc;
	const RiftPlace *place;
	RiftArena *arena;
	RiftValues *values;
	RiftTask *task;
	bool has_failed;
} Reading;

/* NULL if nobody is listening. */
static RIFT_PRINTF(4, 5) RiftDiagnostic *fault(Reading *reading, RiftDiagCode code, RiftSpan span, const char *format,
                                               ...)
{
	reading->has_failed = true;
	if (!reading->task)
		return NULL;
	RiftPlace place = reading->doc ? rift_source_place(&reading->doc->source, span) : *reading->place;
	va_list arguments;
	va_start(arguments, format);
	RiftDiagnostic *diagnostic = rift_report_list(reading->task, code, place, format, arguments);
	va_end(arguments);
	if (reading->field->is_lenient)
		rift_set_severity(reading->task, diagnostic, RIFT_WARNING);
	return diagnostic;
}

static const char *expectation(const RiftField *field)
{
	static const char *const vectors[] = {"two numbers", "three numbers", "four numbers"};
	static const char *const others[RIFT_TYPE_BLOCK + 1] = {
	    [RIFT_TYPE_INTEGER] = "a whole number",
	    [RIFT_TYPE_NUMBER] = "a number",
	    [RIFT_TYPE_BOOLEAN] = "`true` or `false`",
	    [RIFT_TYPE_DURATION] = "a length of time, such as `0.4s`, `250ms` or `2min`",
	    [RIFT_TYPE_DATE] = "a date that can be read in only one way, such as `26 October` or `2024-01-20`",
	    [RIFT_TYPE_COLOUR] = "a colour, such as `#ff8800` or `1 0.5 0`"};
	if (field->type == RIFT_TYPE_BOOLEAN && field->is_lenient)
		return "0 or 1";
	return field->type == RIFT_TYPE_VECTOR ? vectors[field->part_count - 2]
	       : others[field->type]           ? others[field->type]
	                                       : "a value";
}

static bool refuse(Reading *reading, RiftToken token)
{
	RiftStr name = reading->name;
	if (token.text.size)
		fault(reading, RIFT_DIAG_WRONG_VALUE, token.span, "`%.*s` takes %s, not `%.*s`", RIFT_STR_ARG(name),
		      expectation(reading->field), RIFT_STR_ARG(token.text));
	else
		fault(reading, RIFT_DIAG_WRONG_VALUE, token.span, "`%.*s` needs %s", RIFT_STR_ARG(name),
		      expectation(reading->field));
	return false;
}

static void offer_fix(Reading *reading, RiftDiagnostic *diagnostic, RiftToken token, RiftStr replacement)
{
	RiftSpan span;
	if (reading->doc && rift_text_span(reading->doc, token.span, token.text, &span))
		rift_offer_fix(reading->task, diagnostic, span, replacement);
}

static bool is_in_range(Reading *reading, RiftToken token, double number)
{
	const RiftField *field = reading->field;
	if (number >= field->min && number <= field->max)
		return true;
	fault(reading, RIFT_DIAG_OUT_OF_RANGE, token.span, "`%.*s` must be %s, but is %.*s", RIFT_STR_ARG(reading->name),
	      rift_field_range_text(reading->arena, field).data, RIFT_STR_ARG(token.text));
	return false;
}

static bool parse_amount(RiftType type, RiftStr text, RiftValue *value)
{
	if (type == RIFT_TYPE_DURATION)
		return rift_parse_duration(text, &value->integer);
	if (type == RIFT_TYPE_INTEGER && rift_parse_integer(text, &value->integer))
		return true;
	bool is_percentage = text.size && text.data[text.size - 1] == '%';
	double number;
	if (!rift_parse_number(is_percentage ? rift_str_trim(rift_str_slice(text, 0, text.size - 1)) : text, &number))
		return false;
	if (type == RIFT_TYPE_NUMBER)
	{
		value->number = is_percentage ? number / 100 : number;
		return true;
	}
	/* Programs that know only doubles write `12.0`. */
	if (is_percentage || number != floor(number) || fabs(number) >= 0x1p53)
		return false;
	value->integer = (int64_t)number;
	return true;
}

/* `1,500` may have a thousands separator. `0,500` and `1,5` cannot. */
static bool could_group_thousands(RiftStr text, size_t comma)
{
	size_t digits = 0, sign = text.data[0] == '-' || text.data[0] == '+';
	while (comma + 1 + digits < text.size && rift_is_digit(text.data[comma + 1 + digits]))
		digits++;
	return digits == 3 && comma > sign && comma - sign <= 3 && text.data[sign] != '0';
}

static bool read_decimal_comma(Reading *reading, RiftToken token, RiftValue *value)
{
	size_t comma = rift_str_find(token.text, RIFT_STR(","));
	char copy[LONGEST_NUMBER];
	if (comma == SIZE_MAX || token.text.size > sizeof copy)
		return refuse(reading, token);
	memcpy(copy, token.text.data, token.text.size);
	copy[comma] = '.';
	RiftStr with_point = {copy, token.text.size};
	if (!parse_amount(reading->field->type, with_point, value))
		return refuse(reading, token);
	bool is_ambiguous = could_group_thousands(token.text, comma);
	if (!is_ambiguous && !reading->field->is_lenient)
		return true;
	RiftDiagnostic *diagnostic =
	    fault(reading, RIFT_DIAG_WRONG_VALUE, token.span, "the comma in `%.*s` %s", RIFT_STR_ARG(token.text),
	          is_ambiguous ? "may be a decimal mark or a thousands separator" : "is not the game's decimal mark");
	if (diagnostic)
		rift_help(reading->task, diagnostic, "write `%.*s`%s", RIFT_STR_ARG(with_point),
		          is_ambiguous ? ", or leave the comma out" : "");
	if (diagnostic && !is_ambiguous)
		offer_fix(reading, diagnostic, token, with_point);
	return false;
}

static bool read_amount(Reading *reading, RiftToken token, RiftValue *value)
{
	RiftType type = reading->field->type;
	if (!parse_amount(type, token.text, value) && !read_decimal_comma(reading, token, value))
		return false;
	return is_in_range(reading, token,
	                   type == RIFT_TYPE_NUMBER    ? value->number
	                   : type == RIFT_TYPE_INTEGER ? (double)value->integer
	                                               : (double)value->integer / 1e6);
}

static size_t word_index(const RiftEnum *enumeration, RiftStr word)
{
	const RiftStrList *words = &enumeration->words;
	size_t index = rift_table_get(&enumeration->word_indices, word);
	for (size_t i = 0; index == RIFT_NONE && i < words->count; i++)
		if (rift_str_equal_nocase(words->items[i], word))
			index = i;
	return index;
}

static RiftStr listed_words(RiftArena *arena, const RiftStrList *words)
{
	RiftBuffer list = {.arena = arena};
	for (size_t i = 0; i < RIFT_MIN(words->count, MOST_WORDS_LISTED); i++)
		rift_append_format(&list, "%s`%.*s`", i ? ", " : "", RIFT_STR_ARG(words->items[i]));
	if (words->count > MOST_WORDS_LISTED)
		rift_append_format(&list, " and %zu more", words->count - MOST_WORDS_LISTED);
	return rift_buffer_text(&list);
}

static bool judge_unknown_word(Reading *reading, RiftSpan span, RiftStr word)
{
	const RiftEnum *enumeration = reading->field->enumeration;
	RiftSuggestion suggestion = {.wanted = word};
	for (size_t i = 0; i < enumeration->words.count; i++)
		if (!enumeration->is_open || rift_is_slip(word, enumeration->words.items[i]))
			rift_suggestion_offer(&suggestion, enumeration->words.items[i]);
	if (enumeration->is_open && !suggestion.best.size)
		return true;
	RiftDiagnostic *diagnostic = fault(reading, RIFT_DIAG_UNKNOWN_VALUE, span, "`%.*s` is not a known value of `%.*s`",
	                                   RIFT_STR_ARG(word), RIFT_STR_ARG(reading->name));
	if (diagnostic && enumeration->is_open)
		rift_set_severity(reading->task, diagnostic, RIFT_WARNING);
	if (diagnostic && !rift_suggest(reading->task, diagnostic, suggestion.best))
		rift_help(reading->task, diagnostic, "it takes %s", listed_words(reading->arena, &enumeration->words).data);
	return enumeration->is_open;
}

static bool read_word(Reading *reading, RiftSpan span, RiftStr word, int64_t *index)
{
	size_t found = word_index(reading->field->enumeration, word);
	*index = found == RIFT_NONE ? -1 : (int64_t)found;
	return found != RIFT_NONE || judge_unknown_word(reading, span, word);
}

/* Takes the next part that is not empty off `rest`. */
static bool next_part(RiftStr *rest, RiftStr separators, RiftStr *part)
{
	for (*part = (RiftStr){0}; !part->size && rest->size;)
	{
		size_t end = 0;
		while (end < rest->size && !memchr(separators.data, rest->data[end], separators.size))
			end++;
		*part = rift_str_trim((RiftStr){rest->data, end});
		*rest = rift_str_slice(*rest, end + 1, rest->size);
	}
	return part->size > 0;
}

static bool read_flags(Reading *reading, RiftToken token, RiftValue *value)
{
	bool is_sound = true;
	for (RiftStr rest = token.text, word; next_part(&rest, RIFT_STR("|, \t"), &word);)
	{
		int64_t index;
		is_sound &= read_word(reading, token.span, word, &index);
		if (index >= 0 && index < 64)
			value->flags |= UINT64_C(1) << index;
	}
	return is_sound;
}

static bool parse_hex_colour(RiftStr digits, double *parts)
{
	size_t width = digits.size > 4 ? 2 : 1;
	if (digits.size != 3 * width && digits.size != 4 * width)
		return false;
	for (size_t i = 0; i < digits.size / width; i++)
	{
		int high = rift_hex_digit(digits.data[i * width]), low = rift_hex_digit(digits.data[i * width + width - 1]);
		if (high < 0 || low < 0)
			return false;
		parts[i] = (16 * high + low) / 255.0;
	}
	return true;
}

static bool read_axes(Reading *reading, const RiftNode *node, size_t capacity, RiftValue *value)
{
	RiftField number = {.type = RIFT_TYPE_NUMBER, .is_lenient = reading->field->is_lenient};
	number.min = reading->field->min;
	number.max = reading->field->max;
	Reading part = *reading;
	part.field = &number;
	part.has_failed = false;
	const RiftNode *given[4] = {0};
	RIFT_EACH_CHILD (axis, node)
	{
		size_t index = rift_axis_index(axis->key);
		RiftValue amount;
		part.name = axis->key;
		if (axis->is_damaged)
			continue;
		if (index >= capacity)
			fault(&part, RIFT_DIAG_UNKNOWN_FIELD, axis->key_span, "`%.*s` has no part `%.*s`", RIFT_STR_ARG(node->key),
			      RIFT_STR_ARG(axis->key));
		else if (given[index] && !rift_node_equal(given[index], axis) &&
		         !rift_nodes_exclusive(reading->doc, given[index], axis))
			fault(&part, RIFT_DIAG_DUPLICATE_FIELD, axis->key_span, "`%.*s` is given twice", RIFT_STR_ARG(axis->key));
		else if (read_amount(&part, (RiftToken){axis->value, axis->value_span}, &amount))
		{
			value->parts[index] = amount.number;
			given[index] = axis;
		}
	}
	reading->has_failed |= part.has_failed;
	return !part.has_failed;
}

/* Of a game's own vectors, a lone number may serve for every axis, and three angles for a quaternion. */
static bool is_whole(const RiftField *field, size_t count)
{
	if (field->type == RIFT_TYPE_COLOUR)
		return count >= 3;
	return count == field->part_count || (field->is_lenient && count && (count == 1 || field->part_count == 4));
}

static bool read_parts(Reading *reading, RiftToken token, const RiftNode *node, RiftValue *value)
{
	const RiftField *field = reading->field;
	bool is_colour = field->type == RIFT_TYPE_COLOUR;
	if (is_colour)
		value->parts[3] = 1;
	if (is_colour && rift_str_starts_with(token.text, RIFT_STR("#")))
		return parse_hex_colour(rift_str_slice(token.text, 1, SIZE_MAX), value->parts) || refuse(reading, token);
	size_t count = is_colour || field->is_lenient ? 4 : field->part_count;
	if (node && !read_axes(reading, node, count, value))
		return false;
	if (!node)
		count = rift_node_vector(&(RiftNode){.value = token.text}, value->parts, count);
	if (!node && !is_whole(field, count))
		return refuse(reading, token);
	for (size_t i = 0; i < count; i++)
	{
		if (is_colour && !field->is_lenient && (value->parts[i] < 0 || value->parts[i] > 1))
			return refuse(reading, token);
		if (!node && !is_in_range(reading, token, value->parts[i]))
			return false;
	}
	return true;
}

static bool read_boolean(Reading *reading, RiftToken token, RiftValue *value)
{
	bool is_on;
	/* A game that reads the files itself writes its switches as numbers, `1.000` among them. */
	if (reading->field->is_lenient && parse_amount(RIFT_TYPE_INTEGER, token.text, value))
		return value->integer == 0 || value->integer == 1 || refuse(reading, token);
	if (!rift_parse_switch(token.text, &is_on))
		return refuse(reading, token);
	value->integer = is_on;
	return true;
}

static bool read_file_name(Reading *reading, RiftToken token)
{
	const RiftFileType *type = reading->field->file_type;
	if (!type || !type->extensions.count || !rift_str_trim(token.text).size)
		return true;
	for (size_t i = 0; i < type->extensions.count; i++)
		if (rift_str_ends_with_nocase(token.text, type->extensions.items[i]))
			return true;
	fault(reading, RIFT_DIAG_WRONG_VALUE, token.span, "`%.*s` takes a file that ends in %s%s, not `%.*s`",
	      RIFT_STR_ARG(reading->name), type->extensions.count > 1 ? "one of " : "",
	      listed_words(reading->arena, &type->extensions).data, RIFT_STR_ARG(token.text));
	return false;
}

static bool convert(Reading *reading, RiftToken token, const RiftNode *node, RiftValue *value)
{
	RiftToken trimmed = token;
	if (token.text.size && (token.text.data[0] <= ' ' || token.text.data[token.text.size - 1] <= ' '))
		trimmed.text = rift_str_trim(token.text);
	switch (reading->field->type)
	{
	case RIFT_TYPE_INTEGER:
	case RIFT_TYPE_NUMBER:
	case RIFT_TYPE_DURATION:
		return read_amount(reading, trimmed, value);
	case RIFT_TYPE_BOOLEAN:
		return read_boolean(reading, trimmed, value);
	case RIFT_TYPE_DATE:
		return rift_parse_date(trimmed.text, &value->date) || refuse(reading, trimmed);
	case RIFT_TYPE_VECTOR:
	case RIFT_TYPE_COLOUR:
		return read_parts(reading, trimmed, node, value);
	case RIFT_TYPE_ENUM:
		return trimmed.text.size ? read_word(reading, token.span, trimmed.text, &value->integer)
		                         : refuse(reading, trimmed);
	case RIFT_TYPE_FLAGS:
		return read_flags(reading, trimmed, value);
	case RIFT_TYPE_FILE:
		return read_file_name(reading, token);
	default:
		return true;
	}
}

static void add_value(Reading *reading, RiftToken token, const RiftNode *node)
{
	RiftValues *values = reading->values;
	RIFT_RESERVE(reading->arena, values, 1);
	RiftValue *value = &values->items[values->count];
	*value = (RiftValue){.text = token.text, .span = token.span, .parts = {0}};
	if (!convert(reading, token, node, value))
		return;
	if (reading->field->type == RIFT_TYPE_FLAGS && !reading->field->is_list && values->count)
		value[-1].flags |= value->flags;
	else
		values->count++;
}

/* Whether one value of the type may be several words. */
static bool has_parts(RiftType type)
{
	return type == RIFT_TYPE_VECTOR || type == RIFT_TYPE_COLOUR || type == RIFT_TYPE_DATE || type == RIFT_TYPE_FLAGS;
}

static void add_list_entries(Reading *reading, RiftToken token)
{
	RiftType type = reading->field->type;
	RiftStr separators = reading->field->separators;
	if (!separators.size && (type == RIFT_TYPE_INTEGER || type == RIFT_TYPE_NUMBER || type == RIFT_TYPE_ENUM))
		separators = RIFT_STR(" \t");
	if (!separators.size && token.text.size)
		add_value(reading, token, NULL);
	for (RiftStr rest = token.text, part; separators.size && next_part(&rest, separators, &part);)
		add_value(reading, (RiftToken){part, token.span}, NULL);
}

static bool is_bare_words(const RiftDoc *doc, const RiftNode *node)
{
	return doc->syntax == RIFT_SYNTAX_ENT && !rift_str_has(rift_span_text(doc->source.text, node->value_span), "\"");
}

static void read_list_line(Reading *reading, const RiftNode *node)
{
	if (node->value_count < 2 || has_parts(reading->field->type) ||
	    (reading->field->takes_phrases && is_bare_words(reading->doc, node)))
	{
		add_list_entries(reading, (RiftToken){node->value, node->value_span});
		return;
	}
	RiftTokens tokens = rift_node_tokens(reading->arena, reading->doc, node);
	for (size_t i = 0; i < tokens.count; i++)
		add_list_entries(reading, tokens.items[i]);
}

static void refuse_block(Reading *reading, const RiftNode *node)
{
	fault(reading, RIFT_DIAG_WRONG_VALUE, node->key_span, "`%.*s` takes %s, not a block", RIFT_STR_ARG(reading->name),
	      expectation(reading->field));
}

static void read_list(Reading *reading, const RiftNode *node)
{
	read_list_line(reading, node);
	RIFT_EACH_CHILD (entry, node)
	{
		if (entry->is_damaged)
			continue;
		if (entry->child)
			refuse_block(reading, entry);
		else if (entry->value_count)
			read_list_line(reading, entry);
		else
			add_list_entries(reading, (RiftToken){entry->key, entry->key_span});
	}
}

/*
 * Bare words may make one text, but quotes among several tokens show a second field or value on the line. Where there
 * may be several values, only a bare word after a quoted one shows it.
 */
static bool has_spare_tokens(Reading *reading, const RiftNode *node)
{
	const RiftField *field = reading->field;
	bool takes_several = has_parts(field->type) || field->is_list;
	if (node->value_count < 2 || (takes_several && !field->is_lenient) || reading->doc->syntax != RIFT_SYNTAX_ENT)
		return false;
	if (is_bare_words(reading->doc, node))
		return false;
	RiftTokens tokens = rift_node_tokens(reading->arena, reading->doc, node);
	if (tokens.count < 2 ||
	    (takes_several && (rift_token_is_bare(tokens.items[0]) || !rift_token_is_bare(tokens.items[1]))))
		return false;
	RiftDiagnostic *diagnostic =
	    fault(reading, RIFT_DIAG_STRAY_TEXT, tokens.items[1].span, "`%.*s` takes one value, but `%.*s` follows it",
	          RIFT_STR_ARG(reading->name), RIFT_STR_ARG(tokens.items[1].text));
	if (diagnostic)
		rift_help(reading->task, diagnostic, "each field needs a line of its own, and a remark starts with `//`");
	return true;
}

bool rift_field_read(const RiftField *field, RiftDoc *doc, const RiftNode *node, RiftArena *arena, RiftValues *values,
                     RiftTask *task)
{
	Reading reading = {field, node->key, doc, NULL, arena, values, task, false};
	RiftToken token = {node->value, node->value_span};
	bool is_one_block = node->child && (field->type == RIFT_TYPE_VECTOR || field->type == RIFT_TYPE_COLOUR);
	if (is_one_block || field->type == RIFT_TYPE_ANY)
		add_value(&reading, token, node);
	else if (node->child && !field->is_list)
		refuse_block(&reading, node);
	else if (has_spare_tokens(&reading, node))
		return false;
	else if (field->is_list)
		read_list(&reading, node);
	else if (token.text.size || !field->is_lenient)
		add_value(&reading, token, NULL);
	return !reading.has_failed;
}

bool rift_field_read_text(const RiftField *field, RiftStr text, RiftPlace place, RiftArena *arena, RiftValues *values,
                          RiftTask *task)
{
	Reading reading = {field, field->name, NULL, &place, arena, values, task, false};
	if (field->is_list)
		add_list_entries(&reading, (RiftToken){text, place.span});
	else
		add_value(&reading, (RiftToken){text, place.span}, NULL);
	return !reading.has_failed;
}
