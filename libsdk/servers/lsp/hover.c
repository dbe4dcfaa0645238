/* What the schema says of a field, what is inherited there, and where a name is defined. */
#include "schema/wording.h"
#include "servers/lsp/inherited.h"
#include "servers/lsp/names.h"

enum
{
	MOST_WORDS = 20
};

/* Markdown, or plain text for a client that has none. Schemas and values are a stranger's, so they stay text. */
typedef struct Prose
{
	RiftBuffer out;
	bool is_markdown;
} Prose;

static void write_code(Prose *prose, const char *before, RiftStr text)
{
	rift_append_format(&prose->out, "%s`", before);
	for (size_t i = 0; i < text.size; i++)
		if (text.data[i] == '`' || (unsigned char)text.data[i] < ' ')
			rift_append(&prose->out, text.data[i] == '`' ? "'" : " ");
		else
			rift_append_char(&prose->out, text.data[i]);
	rift_append(&prose->out, text.size ? "`" : " `");
}

static void write_text(Prose *prose, RiftStr text)
{
	for (size_t i = 0; i < text.size; i++)
	{
		if (prose->is_markdown && text.data[i] && strchr("\\`*_[]<>#|~&", text.data[i]))
			rift_append_char(&prose->out, '\\');
		rift_append_char(&prose->out, text.data[i]);
	}
}

/* A schema's author writes names in backticks. */
static void write_paragraph(Prose *prose, RiftStr doc)
{
	rift_append(&prose->out, doc.size && prose->out.size ? "\n\n" : "");
	for (RiftStr text, code; rift_str_split(&doc, '`', &text);)
	{
		write_text(prose, text);
		if (rift_str_split(&doc, '`', &code))
			write_code(prose, "", code);
	}
}

static void write_words(Prose *prose, const RiftField *field)
{
	const RiftStrList *words = &field->enumeration->words;
	const char *lead = field->enumeration->is_open      ? "\n\nFor example: "
	                   : field->type == RIFT_TYPE_FLAGS ? "\n\nAny of: "
	                                                    : "\n\nOne of: ";
	for (size_t i = 0; i < RIFT_MIN(words->count, MOST_WORDS); i++)
		write_code(prose, i ? ", " : lead, words->items[i]);
	if (words->count > MOST_WORDS)
		rift_append_format(&prose->out, " and %zu more", words->count - MOST_WORDS);
}

static void write_field(Prose *prose, const RiftLspLevel *level)
{
	RiftArena *arena = prose->out.arena;
	const RiftField *field = level->field;
	write_code(prose, "", level->node->key);
	rift_append(&prose->out, ": ");
	write_text(prose, field->is_component ? RIFT_STR("component") : rift_field_type_text(arena, field));
	RiftStr range = rift_field_range_text(arena, field);
	rift_append_format(&prose->out, "%s%.*s%s", range.size ? ", " : "", RIFT_STR_ARG(range),
	                   field->is_required ? ", required" : "");
	write_paragraph(prose, field->doc);
	if (level->block && !rift_str_equal(level->block->doc, field->doc))
		write_paragraph(prose, level->block->doc);
	if (field->enumeration)
		write_words(prose, field);
	if (field->defaults.count)
		write_code(prose, "\n\nDefault: ", rift_field_default_text(arena, field));
}

static void write_inherited(Prose *prose, const RiftLspInherited *inherited)
{
	bool is_list = inherited->values.count > 1 || inherited->values.items->path.size;
	write_code(prose, prose->out.size ? "\n\nInherited from " : "Inherited from ", inherited->base);
	rift_append(&prose->out, is_list ? ":\n" : ":");
	for (size_t i = 0; i < inherited->values.count; i++)
	{
		const RiftLspInheritedValue *value = &inherited->values.items[i];
		rift_append(&prose->out, is_list ? "\n- " : " ");
		write_text(prose, value->path);
		write_code(prose, value->path.size ? " " : "", value->value);
		write_code(prose, " at ", value->origin);
	}
	if (inherited->left_out)
		rift_append_format(&prose->out, "\n- and %zu more", inherited->left_out);
}

static void write_name(Prose *prose, const RiftSnapshot *snapshot, const RiftLspName *name)
{
	const RiftIndexEntry *entry = rift_index_find(&snapshot->check->index, name->kind, name->name);
	RiftPacks *packs = rift_snapshot_packs(snapshot);
	RiftStr file = entry && entry->file != RIFT_NONE ? snapshot->check->files[entry->file].name
	               : packs ? rift_packs_find(packs, rift_str_copy(prose->out.arena, name->kind->name).data, name->name)
	                       : RIFT_STR("");
	if (!file.size)
		return;
	write_code(prose, prose->out.size ? "\n\n" : "", name->name);
	write_code(prose, entry ? " is defined in " : " is defined in the game's ", file);
}

/* Gives what the text is about. */
static RiftSpan write_spot(Prose *prose, RiftLspRequest *request, RiftLspInherited *inherited)
{
	RiftLspTree tree = rift_lsp_read_tree(&request->file, request->file.text.text, &request->task);
	RiftLspSpot spot = tree.top ? rift_lsp_spot(request->arena, &tree, request->offset) : (RiftLspSpot){0};
	if (spot.part == RIFT_LSP_BETWEEN)
		return (RiftSpan){0};
	const RiftLspLevel *level = rift_lsp_innermost(&spot);
	if (level->field)
		write_field(prose, level);
	*inherited = rift_lsp_inherited(request, &tree, &spot);
	return spot.part == RIFT_LSP_ON_KEY ? level->node->key_span : level->node->value_span;
}

void rift_lsp_hover(RiftLspRequest *request)
{
	Prose prose = {{.arena = request->arena}, request->server->client.has_markdown_hovers};
	RiftLspInherited inherited = {0};
	RiftSpan span = write_spot(&prose, request, &inherited);
	RiftLspName name;
	if (rift_lsp_name_at_cursor(request, &name) && name.kind && !name.is_definition)
	{
		write_name(&prose, request->file.mod->snapshot, &name);
		span = span.length ? span : name.span;
	}
	if (inherited.values.count)
		write_inherited(&prose, &inherited);
	if (!prose.out.size)
		return;
	rift_append_format(&request->out, "{\"contents\":{\"kind\":\"%s\"", prose.is_markdown ? "markdown" : "plaintext");
	rift_append_json_after(&request->out, ",\"value\":", rift_buffer_text(&prose.out));
	rift_lsp_write_range(&request->out, "},\"range\":", &request->file.text, span);
	rift_append_char(&request->out, '}');
}
