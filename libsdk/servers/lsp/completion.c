/*
 * Completion. A letter is put in at the cursor, so that there is a word there even where nothing is typed yet, and the
 * tree of that text says which key or value it is.
 */
#include "servers/lsp/candidates.h"

/* The word that is being typed, and what stands around it. */
typedef struct Gap
{
	RiftSyntax syntax;
	RiftSpan word;
	/* The quote that it stands in, or zero. */
	char quote;
	bool is_quote_closed;
	/* The last character before the word that is no blank, or zero. */
	char before;
	/* Nothing follows on its line but punctuation. */
	bool is_last;
	/* A key that has no value or block yet. */
	bool is_bare_key;
	/* In XML: it is not in a tag. */
	bool is_between_tags;
} Gap;

static bool ends_word(const Gap *gap, char c, bool takes_spaces)
{
	if (c == ' ' || c == '\t')
		return !takes_spaces;
	const char *stops = gap->quote                        ? "\"|,;<>"
	                    : gap->syntax == RIFT_SYNTAX_JSON ? "\"{}[],:"
	                    : gap->syntax == RIFT_SYNTAX_XML  ? "\"'<>=|,;"
	                                                      : "\"{}|,;";
	return (unsigned char)c < ' ' || c == gap->quote || strchr(stops, c);
}

static void find_quote(Gap *gap, RiftStr before, RiftStr after)
{
	for (size_t i = 0; i < before.size; i++)
	{
		char c = before.data[i];
		if (c == '\\' && gap->quote && gap->syntax == RIFT_SYNTAX_JSON)
			i++;
		else if (gap->quote && c == gap->quote)
			gap->quote = 0;
		else if (!gap->quote &&
		         (c == '"' || (c == '\'' && gap->syntax == RIFT_SYNTAX_XML && i && before.data[i - 1] == '=')))
			gap->quote = c;
	}
	size_t count = 0;
	for (size_t i = 0; i < after.size; i++)
		count += after.data[i] == gap->quote;
	gap->is_quote_closed = count % 2 == 1;
}

static bool is_between_tags(RiftStr before)
{
	while (before.size && before.data[before.size - 1] != '<' && before.data[before.size - 1] != '>')
		before.size--;
	return !before.size || before.data[before.size - 1] == '>';
}

static bool is_only_punctuation(RiftStr text)
{
	for (size_t i = 0; i < text.size; i++)
		if (!strchr(" \t\"},/>", text.data[i]))
			return false;
	return true;
}

/* A file's name may have spaces in it. */
static Gap find_gap(RiftLspText *text, size_t offset, RiftSyntax syntax, bool is_file)
{
	size_t line = rift_lsp_position(text, offset).line, start = offset, end = offset;
	size_t line_start = text->line_starts.items[line],
	       line_end = rift_lsp_offset(text, (RiftLspPosition){line, SIZE_MAX / 2});
	RiftStr all = text->text;
	Gap gap = {.syntax = syntax};
	find_quote(&gap, rift_str_slice(all, line_start, offset), rift_str_slice(all, offset, line_end));
	while (start > line_start && !ends_word(&gap, all.data[start - 1], is_file && gap.quote))
		start--;
	while (end < line_end && !ends_word(&gap, all.data[end], is_file && gap.is_quote_closed) &&
	       !rift_str_starts_with(rift_str_slice(all, end, line_end), RIFT_STR("/>")) &&
	       (gap.is_quote_closed || !strchr("}]", all.data[end])))
		end++;
	RiftStr before = rift_str_trim(rift_str_slice(all, 0, start));
	gap.word = rift_span_from(start, end);
	gap.before = (char)(before.size ? before.data[before.size - 1] : 0);
	gap.is_last = is_only_punctuation(rift_str_slice(all, end, line_end));
	gap.is_between_tags = syntax == RIFT_SYNTAX_XML && is_between_tags(before);
	return gap;
}

static void append_escaped(RiftBuffer *out, const Gap *gap, RiftStr label)
{
	if (gap->syntax == RIFT_SYNTAX_XML)
		rift_append_markup_text(out, label);
	else
		for (size_t i = 0; i < label.size; i++)
		{
			rift_append(out, gap->syntax == RIFT_SYNTAX_JSON && strchr("\"\\", label.data[i]) ? "\\" : "");
			rift_append_char(out, label.data[i]);
		}
}

static RiftStr plain_text(RiftArena *arena, const Gap *gap, const RiftLspCandidate *candidate)
{
	bool is_json = gap->syntax == RIFT_SYNTAX_JSON, is_xml = gap->syntax == RIFT_SYNTAX_XML;
	bool needs_quotes = is_json ? candidate->kind != RIFT_LSP_CONSTANT
	                    : is_xml
	                        ? gap->before == '='
	                        : !candidate->field && candidate->kind != RIFT_LSP_ACTION && !strchr("|,;", gap->before);
	RiftBuffer out = {.arena = arena};
	rift_append(&out, !gap->quote && needs_quotes ? "\"" : candidate->field && gap->is_between_tags ? "<" : "");
	append_escaped(&out, gap, candidate->label);
	if (gap->quote ? !gap->is_quote_closed : needs_quotes)
		rift_append_char(&out, (char)(gap->quote ? gap->quote : '"'));
	return rift_buffer_text(&out);
}

/* What follows a key, with the cursor's place in it. NULL if nothing is to be added. */
static const char *snippet_after_key(RiftArena *arena, const Gap *gap, const RiftField *field)
{
	if (!field || !gap->is_bare_key || !gap->is_last || (gap->quote && gap->is_quote_closed))
		return NULL;
	bool is_block = field->type == RIFT_TYPE_BLOCK;
	if (gap->syntax == RIFT_SYNTAX_JSON)
		return is_block ? ": {$0}" : ": $0";
	if (gap->syntax != RIFT_SYNTAX_XML)
		return is_block ? "\n{\n\t$0\n}" : " \"$0\"";
	if (!gap->is_between_tags)
		return gap->before == '<' ? NULL : "=\"$0\"";
	return is_block ? " $0/>" : rift_format(arena, ">$0</%.*s>", RIFT_STR_ARG(field->name)).data;
}

static void write_candidate(RiftLspRequest *request, const Gap *gap, const RiftLspCandidate *candidate, size_t rank)
{
	RiftBuffer *out = &request->out;
	RiftStr text = plain_text(request->arena, gap, candidate);
	bool takes_snippet = request->server->client.has_snippets && !strpbrk(text.data, "$}\\");
	const char *snippet = takes_snippet ? snippet_after_key(request->arena, gap, candidate->field) : NULL;
	bool is_known = candidate->kind <= RIFT_LSP_NAME || request->server->client.knows_later_kinds;
	rift_lsp_separate(out);
	rift_append_json_after(out, "{\"label\":", candidate->label);
	rift_append_format(out, ",\"kind\":%d,\"sortText\":\"%05zu\"",
	                   (int)(is_known ? candidate->kind : RIFT_LSP_CONSTANT), rank);
	if (candidate->detail.size)
		rift_append_json_after(out, ",\"detail\":", candidate->detail);
	if (candidate->doc.size)
		rift_append_json_after(out, ",\"documentation\":", candidate->doc);
	rift_append(out, snippet ? ",\"insertTextFormat\":2" : "");
	rift_lsp_write_range(out, ",\"textEdit\":{\"range\":", &request->file.text, gap->word);
	rift_append_json_after(out,
	                       ",\"newText\":", snippet ? rift_format(request->arena, "%s%s", text.data, snippet) : text);
	rift_append(out, "}}");
}

static void offer_for_gap(RiftLspCandidates *candidates, const RiftLspSpot *spot, Gap *gap)
{
	const RiftLspLevel *level = rift_lsp_innermost(spot);
	if (gap->is_between_tags && level->block && !level->block->label)
	{
		gap->is_bare_key = true;
		rift_lsp_offer_keys(candidates, level, NULL, true);
	}
	else if (spot->part == RIFT_LSP_ON_KEY)
	{
		gap->is_bare_key = !level->node->value_count && !level->node->has_block;
		rift_lsp_offer_keys(candidates, level - 1, level->node, gap->syntax != RIFT_SYNTAX_XML || gap->before == '<');
	}
	else
		rift_lsp_offer_values(candidates, spot);
}

void rift_lsp_completion(RiftLspRequest *request)
{
	RiftStr text = request->file.text.text, before = rift_str_slice(text, 0, request->offset);
	RiftBuffer marked = {.arena = request->arena};
	rift_append_str(&marked, before);
	rift_append_char(&marked, 'x');
	rift_append_str(&marked, rift_str_slice(text, request->offset, SIZE_MAX));
	RiftLspTree tree = rift_lsp_read_tree(&request->file, rift_buffer_text(&marked), &request->task);
	if (!tree.top)
		return;
	RiftLspSpot spot = rift_lsp_spot(request->arena, &tree, request->offset + 1);
	const RiftField *field = rift_lsp_value_field(&spot);
	Gap gap = find_gap(&request->file.text, request->offset, tree.doc->syntax, field && field->type == RIFT_TYPE_FILE);
	RiftLspCandidates candidates = {
	    .request = request, .tree = &tree, .typed = rift_str_slice(before, gap.word.offset, SIZE_MAX)};
	bool has_just_closed = !gap.quote && rift_str_ends_with(before, RIFT_STR("\""));
	if (!has_just_closed)
		offer_for_gap(&candidates, &spot, &gap);
	rift_append_format(&request->out, "{\"isIncomplete\":%s,\"items\":[", candidates.is_incomplete ? "true" : "false");
	for (size_t i = 0; i < candidates.list.count; i++)
		write_candidate(request, &gap, &candidates.list.items[i], i);
	rift_append(&request->out, "]}");
}
