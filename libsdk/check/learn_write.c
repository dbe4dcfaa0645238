/* From sightings to the schema language. */
#include "base/buffer.h"
#include "check/sightings.h"

enum
{
	/* Fewer values than this that do not fit a known type are taken for mistakes. */
	FEWEST_MISFITS = 3,
	/* A new block with more different keys than this has data for keys. */
	MOST_FIELDS = 200
};

typedef struct Writer
{
	RiftBuffer out;
	const RiftSchema *known;
	const char *open_section;
	/* The blocks that some field opens with a value before the brace. */
	RiftTable labelled;
} Writer;

static int compare_sightings(const void *first, const void *second)
{
	const RiftSighting *a = first, *b = second;
	int order = RIFT_COMPARE(a->kind == RIFT_SIGHTED_WORD, b->kind == RIFT_SIGHTED_WORD);
	order = order ? order : rift_str_compare(a->owner, b->owner);
	order = order ? order : RIFT_COMPARE(a->kind, b->kind);
	return order ? order : rift_str_compare(a->name, b->name);
}

static const char *type_of(unsigned shapes)
{
	switch (shapes & ~(unsigned)RIFT_SEEN_REPEATED)
	{
	case RIFT_SEEN_SWITCH:
		return "boolean";
	case RIFT_SEEN_NUMBER:
		return "number";
	case RIFT_SEEN_DURATION:
	case RIFT_SEEN_DURATION | RIFT_SEEN_NUMBER:
		return "duration";
	case RIFT_SEEN_VECTOR:
	case RIFT_SEEN_VECTOR | RIFT_SEEN_NUMBER:
		return "vector4";
	default:
		return !shapes || shapes & (RIFT_SEEN_BLOCK | RIFT_SEEN_VECTOR | RIFT_SEEN_MISFIT) ? "any" : "text";
	}
}

static void write_field(RiftBuffer *out, RiftSighting *field)
{
	unsigned shapes = field->shapes & ~(unsigned)(RIFT_SEEN_REPEATED | RIFT_SEEN_LABEL);
	const char *list = field->shapes & (RIFT_SEEN_REPEATED | RIFT_SEEN_MISFIT) ? "list " : "";
	RiftStrList *words = &field->words;
	rift_append_format(out, "\t\t\t%.*s ", RIFT_STR_ARG(field->name));
	if (shapes == RIFT_SEEN_WORDS && words->count <= RIFT_MOST_LEARNED_WORDS && field->count >= 3 * words->count)
	{
		rift_str_sort(words->items, words->count);
		rift_append_format(out, "{ type \"%sflags\" open true values", list);
		for (size_t i = 0; i < words->count; i++)
			rift_append_format(out, " \"%.*s\"", RIFT_STR_ARG(words->items[i]));
		rift_append(out, " }\n");
	}
	else
		rift_append_format(out, "\"%s%.*s\"\n", list,
		                   RIFT_STR_ARG(shapes == RIFT_SEEN_BLOCK ? field->block : rift_str(type_of(field->shapes))));
}

static bool is_worth_declaring(const RiftSighting *sighting)
{
	return sighting->kind == RIFT_SIGHTED_FIELD &&
	       (!(sighting->shapes & RIFT_SEEN_MISFIT) || sighting->count >= FEWEST_MISFITS);
}

static void open_declaration(Writer *writer, const char *section, RiftStr name)
{
	if (!writer->open_section || strcmp(writer->open_section, section) != 0)
		rift_append_format(&writer->out, "%s%s\n{\n", writer->open_section ? "}\n" : "", section);
	writer->open_section = section;
	rift_append_format(&writer->out, "\t\"%.*s\"\n\t{\n", RIFT_STR_ARG(name));
}

static void write_block(Writer *writer, const char *section, RiftSighting *group, size_t count)
{
	RiftBuffer *out = &writer->out;
	bool is_map = count > MOST_FIELDS && !rift_schema_block(writer->known, group->owner);
	size_t field_count = 0;
	for (size_t i = 0; i < count; i++)
	{
		is_map |= rift_str_is(group[i].name, "*");
		field_count += is_worth_declaring(&group[i]);
	}
	if (!field_count && group->kind == RIFT_SIGHTED_FIELD)
		return;
	open_declaration(writer, section, group->owner);
	for (size_t i = 0; i < count; i++)
		if (group[i].kind == RIFT_SIGHTED_ENDING)
			rift_append_format(out, "\t\ttop_of \"%.*s\"\n", RIFT_STR_ARG(group[i].name));
	if (rift_table_has(&writer->labelled, group->owner) && !rift_schema_block(writer->known, group->owner))
		rift_append(out, "\t\tlabel \"text\"\n");
	if (is_map)
		rift_append(out, "\t\tentries \"list any\"\n");
	else if (field_count)
	{
		rift_append(out, "\t\tfields\n\t\t{\n");
		for (size_t i = 0; i < count; i++)
			if (is_worth_declaring(&group[i]))
				write_field(out, &group[i]);
		rift_append(out, "\t\t}\n");
	}
	rift_append(out, "\t}\n");
}

static void write_enum(Writer *writer, const RiftSighting *group, size_t count)
{
	open_declaration(writer, "enums", group->owner);
	for (size_t i = 0; i < count; i++)
		rift_append_format(&writer->out, "\t\tvalues \"%.*s\"\n", RIFT_STR_ARG(group[i].name));
	rift_append(&writer->out, "\t}\n");
}

/* `first` picks the groups by the kind of their first sighting, so that each section is written once. */
static void write_groups(Writer *writer, RiftSightings *sightings, RiftSightingKind first)
{
	for (size_t start = 0, end; start < sightings->count; start = end)
	{
		RiftSighting *group = &sightings->items[start];
		for (end = start + 1; end < sightings->count && rift_str_equal(sightings->items[end].owner, group->owner) &&
		                      (sightings->items[end].kind == RIFT_SIGHTED_WORD) == (group->kind == RIFT_SIGHTED_WORD);)
			end++;
		if (group->kind == first && first == RIFT_SIGHTED_WORD)
			write_enum(writer, group, end - start);
		else if (group->kind == first)
			write_block(writer, first == RIFT_SIGHTED_COMPONENT ? "components" : "blocks", group, end - start);
	}
}

RiftStr rift_write_sightings(RiftArena *arena, const RiftSchema *known, RiftSightings *sightings)
{
	Writer writer = {.out.arena = arena, .known = known};
	if (!sightings->count)
		return RIFT_STR("");
	rift_sort(sightings->items, sightings->count, sizeof *sightings->items, compare_sightings);
	for (size_t i = 0; i < sightings->count; i++)
		if (sightings->items[i].shapes & RIFT_SEEN_LABEL && sightings->items[i].block.size)
			rift_table_add(arena, &writer.labelled, sightings->items[i].block, i);
	for (RiftSightingKind first = RIFT_SIGHTED_COMPONENT; first <= RIFT_SIGHTED_WORD; first++)
		write_groups(&writer, sightings, first);
	if (writer.open_section)
		rift_append(&writer.out, "}\n");
	return rift_buffer_text(&writer.out);
}
