/* Materials, particle systems, sounds and playlists. */
#include "base/path.h"
#include "games/riftbreaker/checks.h"
#include "schema/likeness.h"

typedef struct Script
{
	RiftFileCheck *turn;
	RiftDoc *doc;
} Script;

static RiftTokens tokens_of(const Script *script, const RiftNode *node)
{
	return rift_node_tokens(script->turn->scratch, script->doc, node);
}

static void use(const Script *script, const RiftNameKind *kind, RiftToken name)
{
	/* `$name` is a variable of the script, whose value comes from a child. */
	if (!rift_str_starts_with(name.text, RIFT_STR("$")))
		rift_summary_use(&script->turn->file->summary, kind, name.text, name.span);
}

static RiftDiagnostic *report(const Script *script, RiftDiagCode code, RiftSpan span, const char *message)
{
	RiftDiagnostic *diagnostic =
	    rift_report(script->turn->task, code, rift_source_place(&script->doc->source, span), "%s", message);
	rift_set_severity(script->turn->task, diagnostic, RIFT_WARNING);
	return diagnostic;
}

static bool report_slip(const Script *script, const RiftNode *node, const char *keyword)
{
	if (rift_str_is(node->key, keyword) || !rift_is_slip(node->key, rift_str(keyword)))
		return false;
	RiftStr message = rift_format(script->turn->scratch, "there is no keyword `%.*s`", RIFT_STR_ARG(node->key));
	rift_suggest(script->turn->task, report(script, RIFT_DIAG_UNKNOWN_FIELD, node->key_span, message.data),
	             rift_str(keyword));
	return true;
}

static void report_remark(const Script *script, const RiftNode *node)
{
	rift_help(script->turn->task, report(script, RIFT_DIAG_STRAY_TEXT, node->key_span, "this line is no statement"),
	          "if it is a remark, start it with `//`");
}

/* `seen` gives for each alias of the block the hash of its path. */
static void check_alias(const Script *script, const RiftNode *node, RiftTable *seen)
{
	RiftTokens tokens = tokens_of(script, node);
	size_t hash = tokens.count > 1 ? rift_content_hash(tokens.items[1].text) / 2 : 0;
	if (hash && !node->arm && rift_table_add(script->turn->scratch, seen, tokens.items->text, hash) != hash)
		report(script, RIFT_DIAG_DUPLICATE_FIELD, tokens.items->span, "this alias already has another texture");
	double number;
	/* An animated texture has numbers after its path. */
	if (tokens.count == 2 || (tokens.count > 2 && rift_parse_number(tokens.items[2].text, &number)))
		use(script, NULL, tokens.items[1]);
	else
		report(script, RIFT_DIAG_WRONG_VALUE, node->value_span,
		       "`set_texture_alias` takes an alias and one path, in quotes if it has spaces");
}

/* `k {` on the line below a header. No keyword is that short. */
static void check_stray_key(const Script *script, const RiftNode *node)
{
	const RiftNode *next = node->next;
	if (!node->has_block && next && next->has_block && !next->value_count && !next->is_damaged && next->key.size <= 2)
		report(script, RIFT_DIAG_STRAY_TEXT, next->key_span, "this takes the block away from the line above");
}

static void check_body(const Script *script, const RiftNode *block)
{
	RiftTable aliases = {0};
	RIFT_EACH_CHILD (node, block)
	{
		check_stray_key(script, node);
		if (node->child)
		{
			if (!report_slip(script, node, "technique"))
				report_slip(script, node, "texture_unit");
			check_body(script, node);
		}
		else if (node->is_damaged || report_slip(script, node, "set_texture_alias"))
			continue;
		else if (rift_str_is(node->key, "set_texture_alias"))
			check_alias(script, node, &aliases);
		else if (rift_is_remark_word(node->key))
			report_remark(script, node);
		else if (rift_str_is_among(node->key, "texture audio_file add_file"))
		{
			RiftTokens tokens = tokens_of(script, node);
			if (tokens.count && rift_path_folder(tokens.items->text).size)
				use(script, NULL, *tokens.items);
		}
	}
}

/* Ogre takes the colon as a token of its own, with or without spaces around it. */
static RiftTokens header_tokens(const Script *script, const RiftNode *node)
{
	RiftTokens written = tokens_of(script, node), tokens = {0};
	for (size_t i = 0; i < written.count; i++)
	{
		RiftToken token = written.items[i];
		size_t colon = rift_token_is_bare(token) ? rift_str_find(token.text, RIFT_STR(":")) : SIZE_MAX;
		size_t cuts[] = {0, colon, colon + 1, token.text.size};
		if (colon == SIZE_MAX)
			RIFT_PUSH(script->turn->scratch, &tokens, token);
		for (size_t part = 0; colon != SIZE_MAX && part < 3; part++)
			if (cuts[part] < cuts[part + 1])
				RIFT_PUSH(
				    script->turn->scratch, &tokens,
				    (RiftToken){rift_str_slice(token.text, cuts[part], cuts[part + 1]),
				                {token.span.offset + (uint32_t)cuts[part], (uint32_t)(cuts[part + 1] - cuts[part])}});
	}
	return tokens;
}

/* A name that a space has split is defined as it may have been meant, so that its uses are not reported as well. */
static void define(const Script *script, const RiftNode *node, const RiftNameKind *kind, RiftTokens words,
                   const char *joint)
{
	RiftStr name = words.items->text;
	for (size_t i = 1; i < RIFT_MIN(words.count, 3); i++)
		name = rift_format(script->turn->scratch, "%.*s%s%.*s", RIFT_STR_ARG(name), joint,
		                   RIFT_STR_ARG(words.items[i].text));
	rift_summary_define(&script->turn->file->summary, kind, name, words.items->span)->content_hash = node->arm != 0;
}

static void check_header(const Script *script, const RiftNode *node, const char *kind_name)
{
	const RiftNameKind *kind = rift_kind_named(script->turn->check, kind_name);
	RiftTokens tokens = header_tokens(script, node);
	size_t colon = 0;
	while (colon < tokens.count && !rift_str_is(tokens.items[colon].text, ":"))
		colon++;
	const char *fault = colon == 0          ? "this has no name"
	                    : colon > 1         ? "a space splits this name, or the `:` before its parent is missing"
	                    : tokens.count == 2 ? "no parent follows the `:`"
	                    : tokens.count > 3  ? "a space splits the parent's name"
	                                        : NULL;
	if (fault && !node->is_damaged)
		report(script, RIFT_DIAG_MATERIAL_HEADER, node->value_span, fault);
	else if (tokens.count == 3 && !node->is_damaged)
		use(script, kind, tokens.items[2]);
	if (!colon)
		return;
	bool lacks_colon = colon == 2 && tokens.count == 2 && rift_path_folder(tokens.items[1].text).size;
	tokens.count = lacks_colon ? 1 : colon;
	define(script, node, kind, tokens, "");
	if (tokens.count > 1)
		define(script, node, kind, tokens, "_");
}

static void check_import(const Script *script, const RiftNode *node)
{
	RiftTokens tokens = tokens_of(script, node);
	if (tokens.count == 3 && rift_str_is(tokens.items[1].text, "from"))
		use(script, NULL, tokens.items[2]);
	else if (!node->is_damaged)
		report(script, RIFT_DIAG_WRONG_VALUE, node->value_span, "an import reads `import * from \"PATH\"`");
}

static void check_other_top_line(const Script *script, const RiftNode *node)
{
	if (rift_str_is(node->key, "set_texture_alias"))
		report(script, RIFT_DIAG_MISPLACED, node->key_span, "`set_texture_alias` stands outside any material");
	else if (node->has_block && rift_path_folder(node->key).size)
		report(script, RIFT_DIAG_MATERIAL_HEADER, node->key_span, "a keyword such as `material` must start this line");
	else if (!node->has_block && !rift_str_is(node->key, "set") && (!node->next || node->next->value_count))
		report_remark(script, node);
}

static void check_top_level(const Script *script, const RiftNode *node)
{
	static const char *const kinds[][2] = {{"material", "material"}, {"system", "particle"}, {"sound", "sound"}};
	const char *kind = NULL;
	for (size_t i = 0; !kind && i < RIFT_COUNT(kinds); i++)
		if (rift_str_is(node->key, kinds[i][0]) || report_slip(script, node, kinds[i][0]))
			kind = kinds[i][1];
	if (kind)
		check_header(script, node, kind);
	else if (rift_str_is(node->key, "import"))
		check_import(script, node);
	else if (!script->doc->has_errors)
		check_other_top_line(script, node);
	/* `abstract material NAME` is only a parent for others. */
	RiftTokens tokens = rift_str_is(node->key, "abstract") ? header_tokens(script, node) : (RiftTokens){0};
	if (tokens.count > 1 && rift_str_is(tokens.items->text, "material"))
		rift_summary_define(&script->turn->file->summary, rift_kind_named(script->turn->check, "material"),
		                    tokens.items[1].text, tokens.items[1].span);
	check_body(script, node);
}

void rift_check_ogre_script(RiftFileCheck *turn)
{
	RiftStr content;
	if (!rift_check_read(turn, &content))
		return;
	Script script = {turn, rift_doc_read(turn->scratch, turn->file->name, content, turn->task)};
	turn->file->is_unread = script.doc->is_unread;
	RIFT_EACH_CHILD (node, &script.doc->root)
	{
		check_stray_key(&script, node);
		check_top_level(&script, node);
	}
}
