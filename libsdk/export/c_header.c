#include "export/export.h"
#include "export/outline.h"
#include "export/source_text.h"

#include <inttypes.h>

typedef struct EnumNames
{
	const char *type, *words;
} EnumNames;

typedef struct Header
{
	RiftBuffer *out;
	RiftArena *arena;
	RiftOutline outline;
	RiftStr game;
	RiftTable scope;
	/* The helpers that every accessor uses. */
	const char *vector, *count, *at, *word, *flags, *read_vector;
	const char **block_types;
	EnumNames *enums;
} Header;

/* The runtime's own names start with `rift`. */
static RiftStr prefix_of(RiftArena *arena, const RiftSchema *schema)
{
	RiftStr game = rift_identifier(arena, schema->game, RIFT_SNAKE_CASE);
	return rift_str_starts_with(game, RIFT_STR("rift")) && (game.size == 4 || game.data[4] == '_')
	           ? rift_format(arena, "game_%s", game.data)
	           : game;
}

RiftStr rift_export_c_file(RiftArena *arena, const RiftSchema *schema)
{
	return rift_format(arena, "%s.h", prefix_of(arena, schema).data);
}

static const char *claim(Header *header, RiftNameStyle style, RiftStr owner, RiftStr name, const char *ending)
{
	RiftStr words = rift_format(header->arena, "%s %.*s %.*s %s", header->game.data, RIFT_STR_ARG(owner),
	                            RIFT_STR_ARG(name), ending);
	return rift_claim_identifier(header->arena, &header->scope, rift_identifier(header->arena, words, style));
}

static const char *claim_plain(Header *header, RiftNameStyle style, const char *name)
{
	return claim(header, style, RIFT_STR(""), RIFT_STR(""), name);
}

static void write_doc(const Header *header, RiftStr doc)
{
	if (doc.size)
		rift_append_format(header->out, "/* %s */\n", rift_comment_text(header->arena, doc).data);
}

static void write_helpers(Header *header)
{
	header->vector = claim_plain(header, RIFT_PASCAL_CASE, "vector");
	header->count = claim_plain(header, RIFT_SNAKE_CASE, "read count");
	header->at = claim_plain(header, RIFT_SNAKE_CASE, "read at");
	header->word = claim_plain(header, RIFT_SNAKE_CASE, "read word");
	header->flags = claim_plain(header, RIFT_SNAKE_CASE, "read flags");
	header->read_vector = claim_plain(header, RIFT_SNAKE_CASE, "read vector");
	rift_append_format(
	    header->out,
	    "/* A colour is red, green, blue and alpha. */\n"
	    "typedef struct %s\n{\n\tdouble x, y, z, w;\n} %s;\n\n"
	    "/* One value counts as a list of one, so a field may become a list, or stop being one. */\n"
	    "static inline size_t %s(RiftData data, size_t otherwise)\n{\n"
	    "\treturn rift_data_type(data) == RIFT_DATA_LIST ? rift_data_count(data) : data.source ? 1 : otherwise;\n}\n\n"
	    "static inline RiftData %s(RiftData data, size_t index)\n{\n"
	    "\tRiftData none = {NULL, 0, 0};\n"
	    "\treturn rift_data_type(data) == RIFT_DATA_LIST ? rift_data_at(data, index) : index == 0 ? data : none;\n}\n\n"
	    "static inline int %s(RiftData data, const char *const *words, int otherwise)\n{\n"
	    "\tconst char *text = rift_data_text(data, NULL);\n"
	    "\tfor (int i = 0; text && words[i]; i++)\n\t\tif (strcmp(text, words[i]) == 0)\n\t\t\treturn i;\n"
	    "\treturn otherwise;\n}\n\n"
	    "static inline uint64_t %s(RiftData data, const char *const *words, uint64_t otherwise)\n{\n"
	    "\tuint64_t flags = 0;\n"
	    "\tfor (int i = 0; i < 64 && words[i]; i++)\n\t\tflags |= (uint64_t)rift_data_has(data, words[i]) << i;\n"
	    "\treturn rift_data_type(data) == RIFT_DATA_LIST ? flags : otherwise;\n}\n\n"
	    "static inline %s %s(RiftData data, double x, double y, double z, double w)\n{\n"
	    "\tdouble parts[4] = {x, y, z, w};\n\trift_data_vector(data, parts);\n"
	    "\t%s vector = {parts[0], parts[1], parts[2], parts[3]};\n\treturn vector;\n}\n\n",
	    header->vector, header->vector, header->count, header->at, header->word, header->flags, header->vector,
	    header->read_vector, header->vector);
}

static void write_signals(Header *header, const RiftBlockList *signals, const char *kind)
{
	for (size_t i = 0; i < signals->count; i++)
	{
		const RiftBlock *signal = signals->items[i];
		write_doc(header, rift_signal_doc(header->arena, signal));
		rift_append_format(header->out, "#define %s %s\n",
		                   claim(header, RIFT_UPPER_CASE, rift_str(kind), signal->name, ""),
		                   rift_c_string(header->arena, signal->name));
	}
	rift_append(header->out, signals->count ? "\n" : "");
}

static EnumNames write_enum(Header *header, const RiftOutlineEnum *outlined)
{
	RiftBuffer *out = header->out;
	const RiftEnum *words = outlined->words;
	EnumNames names = {.type = claim(header, RIFT_PASCAL_CASE, words->name, RIFT_STR(""), ""),
	                   .words = claim(header, RIFT_SNAKE_CASE, words->name, RIFT_STR(""), "words")};
	write_doc(header, words->doc);
	if (outlined->serves_as_flags)
		write_doc(header, RIFT_STR("In a field of flags, each word is the bit 1 << word."));
	rift_append_format(out, "typedef enum %s\n{\n", names.type);
	for (size_t i = 0; i < words->words.count; i++)
		rift_append_format(out, "\t%s,\n", claim(header, RIFT_UPPER_CASE, words->name, words->words.items[i], ""));
	rift_append_format(out, "\t%s = -1\n} %s;\n\n", claim(header, RIFT_UPPER_CASE, words->name, RIFT_STR(""), "unset"),
	                   names.type);
	rift_append_format(out, "static inline const char *const *%s(void)\n{\n\tstatic const char *const words[] = {",
	                   names.words);
	for (size_t i = 0; i < words->words.count; i++)
		rift_append_format(out, "%s, ", rift_c_string(header->arena, words->words.items[i]));
	rift_append(out, "NULL};\n\treturn words;\n}\n\n");
	return names;
}

/* ---- Accessors */

static const char *type_of(const Header *header, const RiftAccessor *accessor)
{
	static const char *const plain[] = {
	    [RIFT_ACCESS_BOOLEAN] = "bool ",     [RIFT_ACCESS_INTEGER] = "int64_t ", [RIFT_ACCESS_NUMBER] = "double ",
	    [RIFT_ACCESS_TEXT] = "const char *", [RIFT_ACCESS_FLAGS] = "uint64_t ",  [RIFT_ACCESS_DATA] = "RiftData "};
	if (plain[accessor->kind])
		return plain[accessor->kind];
	const char *type = accessor->kind == RIFT_ACCESS_VECTOR ? header->vector
	                   : accessor->kind == RIFT_ACCESS_WORD ? header->enums[accessor->target].type
	                                                        : header->block_types[accessor->target];
	return rift_format(header->arena, "%s ", type).data;
}

/* An expression that reads `data`, with one of the field's defaults to fall back on. */
static RiftStr reading_of(const Header *header, const RiftAccessor *accessor, size_t default_index)
{
	RiftArena *arena = header->arena;
	RiftValue value = rift_accessor_default(arena, accessor, default_index);
	switch (accessor->kind)
	{
	case RIFT_ACCESS_BOOLEAN:
		return rift_format(arena, "rift_data_boolean(data, %s)", value.integer ? "true" : "false");
	case RIFT_ACCESS_INTEGER:
		return value.integer == INT64_MIN ? RIFT_STR("rift_data_integer(data, INT64_MIN)")
		                                  : rift_format(arena, "rift_data_integer(data, %" PRId64 ")", value.integer);
	case RIFT_ACCESS_NUMBER:
		return rift_format(arena, "rift_data_number(data, %s)", rift_double_literal(arena, value.number));
	case RIFT_ACCESS_TEXT:
		return rift_format(arena, "rift_data_text(data, %s)", rift_c_string(arena, value.text));
	case RIFT_ACCESS_VECTOR:
		return rift_format(arena, "%s(data, %s, %s, %s, %s)", header->read_vector,
		                   rift_double_literal(arena, value.parts[0]), rift_double_literal(arena, value.parts[1]),
		                   rift_double_literal(arena, value.parts[2]), rift_double_literal(arena, value.parts[3]));
	case RIFT_ACCESS_WORD:
		return rift_format(arena, "(%s)%s(data, %s(), %" PRId64 ")", header->enums[accessor->target].type, header->word,
		                   header->enums[accessor->target].words, value.integer);
	case RIFT_ACCESS_FLAGS:
		return rift_format(arena, "%s(data, %s(), %" PRIu64 "u)", header->flags, header->enums[accessor->target].words,
		                   value.flags);
	default:
		return RIFT_STR("data");
	}
}

static void write_body(const Header *header, const RiftAccessor *accessor, const char *field)
{
	RiftBuffer *out = header->out;
	bool is_list = accessor->field->is_list;
	if (!is_list && (accessor->kind == RIFT_ACCESS_FLAGS || accessor->kind == RIFT_ACCESS_DATA))
		rift_append_format(out, "\tRiftData data = %s;\n", field);
	else
		rift_append_format(out, "\tRiftData data = %s(%s, %s);\n", header->at, field, is_list ? "index" : "0");
	size_t last = is_list ? accessor->field->defaults.count : 0;
	for (size_t i = 0; i < last; i++)
		rift_append_format(out, "\tif (index == %zu && !%s.source)\n\t\treturn %s;\n", i, field,
		                   reading_of(header, accessor, i).data);
	if (accessor->kind == RIFT_ACCESS_BLOCK)
		rift_append_format(out, "\t%svalue = {data};\n\treturn value;\n", type_of(header, accessor));
	else
		rift_append_format(out, "\treturn %s;\n", reading_of(header, accessor, last).data);
}

static void write_accessor(Header *header, size_t owner, const RiftAccessor *accessor)
{
	RiftStr owner_name = header->outline.blocks.items[owner].block->name;
	RiftStr parameters = rift_format(header->arena, "%s block%s", header->block_types[owner],
	                                 accessor->takes_key ? ", const char *key" : "");
	RiftStr field = rift_format(header->arena, "rift_data_get(block.data, %s)",
	                            accessor->takes_key ? "key" : rift_c_string(header->arena, accessor->name));
	write_doc(header, accessor->doc);
	rift_append_format(header->out, "static inline %s%s(%s%s)\n{\n", type_of(header, accessor),
	                   claim(header, RIFT_SNAKE_CASE, owner_name, accessor->name, ""), parameters.data,
	                   accessor->field->is_list ? ", size_t index" : "");
	write_body(header, accessor, field.data);
	rift_append(header->out, "}\n\n");
	if (accessor->field->is_list)
		rift_append_format(header->out, "static inline size_t %s(%s)\n{\n\treturn %s(%s, %zu);\n}\n\n",
		                   claim(header, RIFT_SNAKE_CASE, owner_name, accessor->name, "count"), parameters.data,
		                   header->count, field.data, accessor->field->defaults.count);
}

static void write_block(Header *header, size_t number)
{
	const RiftOutlineBlock *outlined = &header->outline.blocks.items[number];
	RiftStr name = outlined->block->name;
	const char *type = header->block_types[number];
	rift_append_format(header->out, "/* ---- %s */\n\n", rift_comment_text(header->arena, name).data);
	for (size_t i = 0; i < outlined->accessors.count; i++)
		write_accessor(header, number, &outlined->accessors.items[i]);
	rift_append_format(
	    header->out,
	    "static inline bool %s(%s block)\n{\n\treturn rift_data_type(block.data) == RIFT_DATA_BLOCK;\n}\n\n",
	    claim(header, RIFT_SNAKE_CASE, name, RIFT_STR(""), "exists"), type);
	if (number >= header->outline.kind_count)
		return;
	rift_append_format(header->out,
	                   "/* It does not exist if the definition is of another kind. */\n"
	                   "static inline %s %s(RiftData definition)\n{\n\t%s value = {{NULL, 0, 0}};\n"
	                   "\tif (strcmp(rift_data_name(definition), %s) == 0)\n\t\tvalue.data = definition;\n"
	                   "\treturn value;\n}\n\n",
	                   type, claim(header, RIFT_SNAKE_CASE, RIFT_STR("as"), name, ""), type,
	                   rift_c_string(header->arena, name));
}

static void declare_blocks(Header *header)
{
	header->block_types = RIFT_NEW(header->arena, const char *, header->outline.blocks.count);
	for (size_t i = 0; i < header->outline.blocks.count; i++)
	{
		const RiftBlock *block = header->outline.blocks.items[i].block;
		const char *type = header->block_types[i] = claim(header, RIFT_PASCAL_CASE, block->name, RIFT_STR(""), "");
		write_doc(header, block->doc);
		rift_append_format(header->out, "typedef struct %s\n{\n\tRiftData data;\n} %s;\n\n", type, type);
	}
}

void rift_export_c(const RiftSchema *schema, RiftBuffer *out)
{
	RiftArena *arena = out->arena;
	Header header = {out, arena, rift_outline(arena, schema), .game = prefix_of(arena, schema)};
	const char *guard = claim_plain(&header, RIFT_UPPER_CASE, "schema h");
	rift_append_format(
	    out,
	    "/*\n * " RIFT_EXPORT_NOTICE "\n"
	    " * A field that a bundle does not have, as when it was built for an older schema, gives its default.\n"
	    " */\n#ifndef %s\n#define %s\n\n#include <riftmod/runtime.h>\n#include <string.h>\n\n"
	    "/* For RiftOpenOptions. */\n#define %s %s\n\n",
	    guard, guard, claim_plain(&header, RIFT_UPPER_CASE, "game"), rift_c_string(arena, schema->game));
	write_signals(&header, &schema->events, "event");
	write_signals(&header, &schema->actions, "action");
	write_helpers(&header);
	declare_blocks(&header);
	header.enums = RIFT_NEW(arena, EnumNames, header.outline.enums.count);
	for (size_t i = 0; i < header.outline.enums.count; i++)
		header.enums[i] = write_enum(&header, &header.outline.enums.items[i]);
	for (size_t i = 0; i < header.outline.blocks.count; i++)
		write_block(&header, i);
	rift_append(out, "#endif\n");
}
