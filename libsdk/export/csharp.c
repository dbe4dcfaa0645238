#include "base/builtin.h"
#include "base/path.h"
#include "export/export.h"
#include "export/outline.h"
#include "export/source_text.h"

#include <inttypes.h>

typedef struct EnumNames
{
	const char *type, *flags_type;
} EnumNames;

typedef struct Bindings
{
	RiftBuffer *out;
	RiftArena *arena;
	RiftOutline outline;
	const char *space;
	RiftTable types;
	const char **block_types;
	EnumNames *enums;
} Bindings;

static RiftTable scope_with(RiftArena *arena, const char *names)
{
	RiftTable scope = {0};
	for (RiftStr rest = rift_str(names), name; rift_str_split(&rest, ' ', &name);)
		rift_table_set(arena, &scope, name, 1);
	return scope;
}

/* A member may not have the name of its type, nor of what every object has. */
static RiftTable member_scope(RiftArena *arena, const char *type, const char *own)
{
	RiftStr taken = rift_format(
	    arena, "%s %s Equals GetHashCode GetType ToString MemberwiseClone ReferenceEquals Finalize", type, own);
	return scope_with(arena, taken.data);
}

static const char *claim(RiftArena *arena, RiftTable *scope, RiftStr name)
{
	return rift_claim_identifier(arena, scope, rift_identifier(arena, name, RIFT_PASCAL_CASE));
}

static const char *namespace_of(RiftArena *arena, const RiftSchema *schema)
{
	RiftTable taken = scope_with(arena, "Riftmod System");
	return claim(arena, &taken, schema->game);
}

RiftStr rift_export_csharp_file(RiftArena *arena, const RiftSchema *schema)
{
	return rift_format(arena, "%s.cs", namespace_of(arena, schema));
}

/* In full, since a field may have the name of any type. */
static const char *qualified(const Bindings *bindings, const char *type)
{
	return rift_format(bindings->arena, "global::%s.%s", bindings->space, type).data;
}

static void write_doc(const Bindings *bindings, const char *indent, RiftStr doc)
{
	if (doc.size == 0)
		return;
	rift_append_format(bindings->out, "%s/// <summary>", indent);
	rift_append_markup_text(bindings->out, rift_comment_text(bindings->arena, doc));
	rift_append(bindings->out, "</summary>\n");
}

static void write_signals(const Bindings *bindings, const RiftBlockList *signals, const char *type)
{
	RiftTable scope = member_scope(bindings->arena, type, "");
	rift_append_format(bindings->out, "\n\tpublic static class %s\n\t{\n", type);
	for (size_t i = 0; i < signals->count; i++)
	{
		const RiftBlock *signal = signals->items[i];
		write_doc(bindings, "\t\t", rift_signal_doc(bindings->arena, signal));
		rift_append_format(bindings->out, "\t\tpublic const string %s = %s;\n",
		                   claim(bindings->arena, &scope, signal->name),
		                   rift_csharp_string(bindings->arena, signal->name));
	}
	rift_append(bindings->out, "\t}\n");
}

static EnumNames write_enum(Bindings *bindings, const RiftOutlineEnum *outlined)
{
	RiftBuffer *out = bindings->out;
	RiftArena *arena = bindings->arena;
	const RiftEnum *words = outlined->words;
	EnumNames names = {.type = claim(arena, &bindings->types, words->name)};
	RiftTable scope = {0};
	const char **members = RIFT_NEW(arena, const char *, words->words.count);
	rift_append_char(out, '\n');
	write_doc(bindings, "\t", words->doc);
	rift_append_format(out, "\tpublic enum %s\n\t{\n", names.type);
	for (size_t i = 0; i < words->words.count; i++)
		rift_append_format(out, "\t\t%s,\n", members[i] = claim(arena, &scope, words->words.items[i]));
	rift_append_format(out, "\t\t%s = -1\n\t}\n", claim(arena, &scope, RIFT_STR("unset")));
	if (!outlined->serves_as_flags)
		return names;

	names.flags_type = claim(arena, &bindings->types, rift_format(arena, "%s flags", names.type));
	rift_append_format(out, "\n\t[global::System.Flags]\n\tpublic enum %s : ulong\n\t{\n", names.flags_type);
	for (size_t i = 0; i < RIFT_MIN(words->words.count, 64); i++)
		rift_append_format(out, "\t\t%s = 1UL << %zu,\n", members[i], i);
	rift_append(out, "\t}\n");
	return names;
}

static void write_words(const Bindings *bindings)
{
	rift_append(bindings->out, "\n\tstatic class Words\n\t{\n");
	for (size_t i = 0; i < bindings->outline.enums.count; i++)
	{
		const RiftStrList *words = &bindings->outline.enums.items[i].words->words;
		rift_append_format(bindings->out, "\t\tinternal static readonly string[] Of%s = {", bindings->enums[i].type);
		for (size_t j = 0; j < words->count; j++)
			rift_append_format(bindings->out, "%s%s", j ? ", " : "",
			                   rift_csharp_string(bindings->arena, words->items[j]));
		rift_append(bindings->out, "};\n");
	}
	rift_append(bindings->out, "\t}\n");
}

/* ---- Accessors */

static const char *type_of(const Bindings *bindings, const RiftAccessor *accessor)
{
	static const char *const plain[] = {[RIFT_ACCESS_BOOLEAN] = "bool",
	                                    [RIFT_ACCESS_INTEGER] = "long",
	                                    [RIFT_ACCESS_NUMBER] = "double",
	                                    [RIFT_ACCESS_TEXT] = "string",
	                                    [RIFT_ACCESS_VECTOR] = "global::Riftmod.Vector",
	                                    [RIFT_ACCESS_DATA] = "global::Riftmod.Data"};
	if (plain[accessor->kind])
		return plain[accessor->kind];
	if (accessor->kind == RIFT_ACCESS_BLOCK)
		return qualified(bindings, bindings->block_types[accessor->target]);
	const EnumNames *names = &bindings->enums[accessor->target];
	return qualified(bindings, accessor->kind == RIFT_ACCESS_WORD ? names->type : names->flags_type);
}

/* An expression that reads `data`, with one of the field's defaults to fall back on. */
static RiftStr reading_of(const Bindings *bindings, const RiftAccessor *accessor, const char *data,
                          size_t default_index)
{
	RiftArena *arena = bindings->arena;
	RiftValue value = rift_accessor_default(arena, accessor, default_index);
	const char *type = type_of(bindings, accessor);
	switch (accessor->kind)
	{
	case RIFT_ACCESS_BOOLEAN:
		return rift_format(arena, "%s.Boolean(%s)", data, value.integer ? "true" : "false");
	case RIFT_ACCESS_INTEGER:
		return rift_format(arena, "%s.Integer(%" PRId64 ")", data, value.integer);
	case RIFT_ACCESS_NUMBER:
		return rift_format(arena, "%s.Number(%s)", data, rift_double_literal(arena, value.number));
	case RIFT_ACCESS_TEXT:
		return rift_format(arena, "%s.Text(%s)", data, rift_csharp_string(arena, value.text));
	case RIFT_ACCESS_VECTOR:
		return rift_format(arena, "%s.Vector(%s, %s, %s, %s)", data, rift_double_literal(arena, value.parts[0]),
		                   rift_double_literal(arena, value.parts[1]), rift_double_literal(arena, value.parts[2]),
		                   rift_double_literal(arena, value.parts[3]));
	case RIFT_ACCESS_WORD:
		return rift_format(arena, "(%s)%s.Word(%s%s, %" PRId64 ")", type, data, qualified(bindings, "Words.Of"),
		                   bindings->enums[accessor->target].type, value.integer);
	case RIFT_ACCESS_FLAGS:
		return rift_format(arena, "(%s)%s.Flags(%s%s, %" PRIu64 ")", type, data, qualified(bindings, "Words.Of"),
		                   bindings->enums[accessor->target].type, value.flags);
	case RIFT_ACCESS_BLOCK:
		return rift_format(arena, "new %s(%s)", type, data);
	default:
		return rift_str(data);
	}
}

static void write_list(const Bindings *bindings, const RiftAccessor *accessor, const char *field)
{
	size_t count = accessor->field->defaults.count;
	rift_append_format(bindings->out, "%s.ToArray<%s>(entry => %s", field, type_of(bindings, accessor),
	                   reading_of(bindings, accessor, "entry", count).data);
	for (size_t i = 0; i < count; i++)
		rift_append_format(bindings->out, ", %s", reading_of(bindings, accessor, "global::Riftmod.Data.None", i).data);
	rift_append_char(bindings->out, ')');
}

static void write_accessor(const Bindings *bindings, RiftTable *scope, const RiftAccessor *accessor)
{
	RiftArena *arena = bindings->arena;
	bool is_list = accessor->field->is_list;
	bool is_whole = is_list || accessor->kind == RIFT_ACCESS_FLAGS || accessor->kind == RIFT_ACCESS_DATA;
	RiftStr field =
	    rift_format(arena, "Data[%s]%s", accessor->takes_key ? "key" : rift_csharp_string(arena, accessor->name),
	                is_whole ? "" : ".First");
	write_doc(bindings, "\t\t", accessor->doc);
	rift_append_format(bindings->out, "\t\tpublic %s%s %s%s => ", type_of(bindings, accessor), is_list ? "[]" : "",
	                   claim(arena, scope, accessor->name), accessor->takes_key ? "(string key)" : "");
	if (is_list)
		write_list(bindings, accessor, field.data);
	else
		rift_append_str(bindings->out, reading_of(bindings, accessor, field.data, 0));
	rift_append(bindings->out, ";\n");
}

static void write_block(const Bindings *bindings, size_t number)
{
	RiftBuffer *out = bindings->out;
	const RiftOutlineBlock *outlined = &bindings->outline.blocks.items[number];
	const char *type = bindings->block_types[number];
	rift_append_char(out, '\n');
	write_doc(bindings, "\t", outlined->block->doc);
	rift_append_format(out, "\tpublic struct %s\n\t{\n\t\tpublic readonly global::Riftmod.Data Data;\n", type);
	if (number < bindings->outline.kind_count)
		rift_append_format(out,
		                   "\t\t/// <summary>It does not exist if the definition is of another kind.</summary>\n"
		                   "\t\tpublic %s(global::Riftmod.Data definition) "
		                   "{ Data = definition.Name == %s ? definition : global::Riftmod.Data.None; }\n",
		                   type, rift_csharp_string(bindings->arena, outlined->block->name));
	else
		rift_append_format(out, "\t\tpublic %s(global::Riftmod.Data data) { Data = data; }\n", type);
	rift_append(out, "\t\tpublic bool Exists => Data.Type == global::Riftmod.DataType.Block;\n");
	RiftTable scope = member_scope(bindings->arena, type, "Data Exists");
	for (size_t i = 0; i < outlined->accessors.count; i++)
		write_accessor(bindings, &scope, &outlined->accessors.items[i]);
	rift_append(out, "\t}\n");
}

static void write_runtime(RiftBuffer *out)
{
	for (size_t i = 0; i < rift_builtin_file_count; i++)
		if (rift_path_has_extension(rift_builtin_files[i].path, ".cs") &&
		    rift_str_starts_with(rift_builtin_files[i].path, RIFT_STR("bindings/")))
		{
			rift_append_char(out, '\n');
			rift_append_str(out, rift_builtin_files[i].content);
		}
}

void rift_export_csharp(const RiftSchema *schema, RiftBuffer *out)
{
	RiftArena *arena = out->arena;
	Bindings bindings = {out, arena, rift_outline(arena, schema), namespace_of(arena, schema),
	                     .types = scope_with(arena, "Game Events Actions Words Data Exists")};
	rift_append_format(
	    out,
	    "// " RIFT_EXPORT_NOTICE "\n"
	    "// A field that a bundle does not have, as when it was built for an older schema, gives its default.\n"
	    "namespace %s\n{\n\tpublic static class Game\n\t{\n\t\tpublic const string Name = %s;\n\t}\n",
	    bindings.space, rift_csharp_string(arena, schema->game));
	write_signals(&bindings, &schema->events, "Events");
	write_signals(&bindings, &schema->actions, "Actions");
	bindings.block_types = RIFT_NEW(arena, const char *, bindings.outline.blocks.count);
	for (size_t i = 0; i < bindings.outline.blocks.count; i++)
		bindings.block_types[i] = claim(arena, &bindings.types, bindings.outline.blocks.items[i].block->name);
	bindings.enums = RIFT_NEW(arena, EnumNames, bindings.outline.enums.count);
	for (size_t i = 0; i < bindings.outline.enums.count; i++)
		bindings.enums[i] = write_enum(&bindings, &bindings.outline.enums.items[i]);
	write_words(&bindings);
	for (size_t i = 0; i < bindings.outline.blocks.count; i++)
		write_block(&bindings, i);
	rift_append(out, "}\n");
	write_runtime(out);
}
