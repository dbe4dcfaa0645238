#include "schema/fields.h"

RiftFields rift_fields_within(RiftFields fields, const RiftNode *child)
{
	return (RiftFields){rift_block_field(fields.block, child->key)->block, fields.doc, child, fields.arena};
}

RiftValues rift_fields_list(RiftFields fields, const char *key)
{
	const RiftField *field = rift_block_field(fields.block, rift_str(key));
	RiftValues values = {0};
	RIFT_EACH_NAMED (node, fields.node, key)
		rift_field_read(field, fields.doc, node, fields.arena, &values, NULL);
	return rift_fields_have(fields, key) ? values : field->defaults;
}

RiftValue rift_fields_value(RiftFields fields, const char *key)
{
	RiftValues values = rift_fields_list(fields, key);
	return values.count ? values.items[0] : (RiftValue){.parts = {0}};
}

RiftPlace rift_fields_place(RiftFields fields, const char *key)
{
	const RiftNode *node = rift_child(fields.node, key);
	return node ? rift_value_place(fields.doc, node) : rift_key_place(fields.doc, fields.node);
}

RiftPlace rift_fields_place_of(RiftFields fields, RiftSpan span)
{
	return rift_source_place(&fields.doc->source, span);
}

static bool separates(char c)
{
	return (unsigned char)c <= ' ' || c == ',';
}

/* From a word that is written with an escape on, each has the span of the whole text. */
static void add_words(RiftFields fields, RiftToken text, RiftTokens *words)
{
	size_t searched = text.span.offset, limit = searched + text.span.length;
	for (size_t start = 0, end = 0; start < text.text.size; start = ++end)
	{
		while (end < text.text.size && !separates(text.text.data[end]))
			end++;
		RiftToken word = {rift_str_slice(text.text, start, end), text.span};
		if (!word.text.size)
			continue;
		size_t found = rift_str_find(rift_str_slice(fields.doc->source.text, searched, limit), word.text);
		if (found != SIZE_MAX)
			word.span = (RiftSpan){(uint32_t)(searched + found), (uint32_t)word.text.size};
		searched = found == SIZE_MAX ? limit : searched + found + word.text.size;
		RIFT_PUSH(fields.arena, words, word);
	}
}

static void add_row(RiftFields fields, const RiftNode *line, bool has_word_for_key, RiftWordRows *rows)
{
	RiftTokens words = {0};
	if (has_word_for_key)
		add_words(fields, (RiftToken){line->key, line->key_span}, &words);
	add_words(fields, (RiftToken){line->value, line->value_span}, &words);
	if (words.count)
		RIFT_PUSH(fields.arena, rows, words);
}

RiftWordRows rift_fields_rows(RiftFields fields, const char *key)
{
	RiftWordRows rows = {0};
	RIFT_EACH_NAMED (node, fields.node, key)
	{
		add_row(fields, node, false, &rows);
		RIFT_EACH_CHILD (line, node)
			add_row(fields, line, fields.doc->syntax == RIFT_SYNTAX_ENT, &rows);
	}
	return rows;
}
