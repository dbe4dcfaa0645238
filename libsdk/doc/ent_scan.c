#include "doc/ent_scan.h"

enum
{
	BLANK = 1,
	ENDS_BARE = 2,
	ENDS_QUOTED = 4,
	ENDS_NODE = 8,
	/* Where a key would start, this may start something else. */
	UNUSUAL = 16
};

/* The text is followed by zeros, so every loop below stops at its end with no test of its own. */
static const uint8_t classes[256] = {
    ['\0'] = ENDS_BARE | ENDS_QUOTED | ENDS_NODE | UNUSUAL,
    ['\t'] = BLANK | ENDS_BARE,
    ['\n'] = ENDS_BARE | ENDS_QUOTED | ENDS_NODE,
    ['\r'] = BLANK | ENDS_BARE,
    [' '] = BLANK | ENDS_BARE,
    ['"'] = ENDS_BARE | ENDS_QUOTED,
    ['{'] = ENDS_BARE | ENDS_NODE,
    ['}'] = ENDS_BARE | ENDS_NODE,
    ['/'] = ENDS_BARE | UNUSUAL,
    ['#'] = UNUSUAL,
    ['<'] = UNUSUAL,
    ['='] = UNUSUAL,
    ['>'] = UNUSUAL,
    ['|'] = UNUSUAL,
    [0xC2] = UNUSUAL,
};

static inline bool is(char c, unsigned kind)
{
	return classes[(uint8_t)c] & kind;
}

static inline const char *skip_blanks(const char *at)
{
	while (is(*at, BLANK))
		at++;
	return at;
}

static inline const char *skip_to(const char *at, unsigned kind)
{
	while (!is(*at, kind))
		at++;
	return at;
}

static inline bool ends_node(const char *at)
{
	return is(*at, ENDS_NODE) || (at[0] == '/' && (at[1] == '/' || (at[1] == '*' && is(at[-1], BLANK))));
}

/* Gives the token's end, or NULL if its quotes are wrong. */
static inline const char *scan_token(const char *at, RiftStr *text)
{
	if (*at == '"')
	{
		const char *close = skip_to(at + 1, ENDS_QUOTED);
		*text = rift_str_between(at + 1, close);
		return *close == '"' ? close + 1 : NULL;
	}
	const char *end = skip_to(at, ENDS_BARE);
	while (end[0] == '/' && end[1] != '/')
		end = skip_to(end + 1, ENDS_BARE);
	*text = rift_str_between(at, end);
	return rift_curly_quote_size(at) ? NULL : end;
}

RiftValueType rift_ent_take_type(const char **at)
{
	static const char *const prefixes[] = {
	    [RIFT_TYPED_STRING] = "string:", [RIFT_TYPED_INT] = "int:", [RIFT_TYPED_FLOAT] = "float:"};
	for (size_t type = RIFT_TYPED_STRING; type < RIFT_COUNT(prefixes); type++)
	{
		size_t size = strlen(prefixes[type]);
		if (strncmp(*at, prefixes[type], size) == 0)
		{
			*at += size + strspn(*at + size, ":");
			*at = skip_blanks(*at);
			return (RiftValueType)type;
		}
	}
	return RIFT_UNTYPED;
}

static RiftStr join_tokens(RiftArena *arena, const char *at, const char *end)
{
	char *joined = rift_alloc_raw(arena, 2, (size_t)(end - at));
	size_t size = 0;
	for (RiftStr text; at && at < end; size += text.size + 1)
	{
		at = scan_token(skip_blanks(at), &text);
		memcpy(joined + size, text.data, text.size);
		joined[size + text.size] = ' ';
	}
	return (RiftStr){joined, size - 1};
}

/* The tokens after the first, which is in `node` and ends at `end`. */
static const char *scan_more_tokens(RiftEntScanner *scanner, const char *first, const char *end, RiftNode *node)
{
	bool is_joined_in_place = *first != '"';
	unsigned count = 1;
	for (const char *at = skip_blanks(end); !ends_node(at); at = skip_blanks(end), count++)
	{
		is_joined_in_place &= at == end + 1 && *end == ' ' && *at != '"';
		end = scan_token(at, &(RiftStr){0});
		if (!end)
			return NULL;
	}
	node->value_count = (uint8_t)RIFT_MIN(count, RIFT_MAX_VALUE_COUNT);
	node->value =
	    is_joined_in_place ? rift_str_between(first, end) : join_tokens(scanner->doc->source.arena, first, end);
	return end;
}

static inline const char *scan_value(RiftEntScanner *scanner, const char *first, RiftNode *node)
{
	const char *end = scan_token(first, &node->value);
	if (!end || ends_node(skip_blanks(end)))
		return end;
	const char *quote = first;
	RiftValueType type = rift_ent_take_type(&quote);
	if (!type || *quote != '"')
		return scan_more_tokens(scanner, first, end, node);
	node->type = type & 3;
	end = scan_token(quote, &node->value);
	return !end || ends_node(skip_blanks(end)) ? end : scan_more_tokens(scanner, quote, end, node);
}

static inline bool scan_node(RiftEntScanner *scanner, RiftNode *node)
{
	const RiftSource *source = &scanner->doc->source;
	*node = (RiftNode){.arm = scanner->arm};
	const char *end = scan_token(scanner->item, &node->key);
	if (!end)
		return false;
	node->key_span = node->value_span = rift_span_between(source, scanner->item, end);
	const char *value = skip_blanks(end);
	if (!ends_node(value))
	{
		node->value_count = 1;
		end = scan_value(scanner, value, node);
		if (!end)
			return false;
		node->value_span = rift_span_between(source, value, end);
	}
	node->end = (uint32_t)(end - source->text.data);
	scanner->at = end;
	return true;
}

static void take_comment(RiftEntScanner *scanner, const char *end)
{
	RiftDoc *doc = scanner->doc;
	scanner->at = end;
	if (scanner->task)
		RIFT_PUSH(doc->source.arena, &doc->comments,
		          rift_span_between(&doc->source, scanner->item, end[-1] == '\r' ? end - 1 : end));
}

static bool take_block_comment(RiftEntScanner *scanner)
{
	const char *body = scanner->item + 2;
	size_t size =
	    scanner->lacks_comment_end ? SIZE_MAX : rift_str_find(rift_str_between(body, scanner->end), RIFT_STR("*/"));
	scanner->lacks_comment_end = size == SIZE_MAX;
	if (scanner->lacks_comment_end)
		return false;
	if (scanner->task && scanner->doc->syntax != RIFT_SYNTAX_OGRE)
	{
		RiftSpan span = rift_span_between(&scanner->doc->source, scanner->item, body);
		rift_help(scanner->task,
		          rift_doc_fault(scanner->doc, scanner->task, RIFT_DIAG_BLOCK_COMMENT, span,
		                         "`/* */` is no comment in this kind of file"),
		          "start each line with `//`");
	}
	take_comment(scanner, body + size + 2);
	return true;
}

/* Text copied from a web page is often indented with these. */
static bool take_no_break_space(RiftEntScanner *scanner)
{
	if (scanner->item[1] != '\xA0')
		return false;
	scanner->at = scanner->item + 2;
	if (scanner->task && !scanner->has_no_break_space)
	{
		RiftSpan span = rift_span_between(&scanner->doc->source, scanner->item, scanner->at);
		rift_help(scanner->task,
		          rift_doc_fault(scanner->doc, scanner->task, RIFT_DIAG_NO_BREAK_SPACE, span,
		                         "this looks like a space, but is a no-break space"),
		          "replace every one in the file with a space or a tab");
	}
	scanner->has_no_break_space = true;
	return true;
}

/* Takes what is no node, although it stands where one could. */
static bool take_unusual(RiftEntScanner *scanner)
{
	const char *at = scanner->item;
	if (at[0] == '\0')
		scanner->at = at + 1;
	else if (at[0] == '/' && at[1] == '/')
		take_comment(scanner, rift_ent_line_end(scanner, at));
	else if (at[0] == '/')
		return at[1] == '*' && take_block_comment(scanner);
	else if (at[0] == '\xC2')
		return take_no_break_space(scanner);
	else if (at[0] == '#')
		return at == scanner->line_text && rift_ent_take_directive(scanner);
	else
		return at == scanner->line_text && rift_ent_take_merge_marker(scanner);
	return true;
}

RiftEntScanner rift_ent_scanner(RiftDoc *doc, RiftTask *task)
{
	const char *text = doc->source.text.data;
	return (RiftEntScanner){.doc = doc,
	                        .task = task,
	                        .at = text,
	                        .end = text + doc->source.text.size,
	                        .line = text,
	                        .line_text = skip_blanks(text)};
}

RiftEntItem rift_ent_scan(RiftEntScanner *scanner, RiftNode *node)
{
	for (;;)
	{
		const char *at = skip_blanks(scanner->at);
		while (*at == '\n')
		{
			scanner->line = at + 1;
			scanner->line_text = at = skip_blanks(at + 1);
		}
		scanner->item = at;
		if (*at == '{' || *at == '}')
		{
			scanner->at = at + 1;
			return *at == '{' ? RIFT_ENT_OPEN : RIFT_ENT_CLOSE;
		}
		if (at >= scanner->end)
		{
			rift_ent_end_directives(scanner);
			return RIFT_ENT_END;
		}
		if (is(*at, UNUSUAL) && take_unusual(scanner))
			continue;
		if (!scan_node(scanner, node))
			rift_ent_mend_quotes(scanner, node);
		return RIFT_ENT_NODE;
	}
}

void rift_ent_split(RiftArena *arena, const RiftDoc *doc, RiftSpan value, RiftTokens *tokens)
{
	const char *at = doc->source.text.data + value.offset, *end = at + value.length;
	while (at < end)
	{
		RiftStr text;
		const char *next = scan_token(at, &text);
		/* In Ogre's scripts the colon before a parent needs no spaces. */
		const char *colon = doc->syntax == RIFT_SYNTAX_OGRE && *at != '"' ? memchr(at, ':', text.size) : NULL;
		if (colon)
			text = rift_str_between(at, colon + (colon == at));
		if (colon || !next)
			next = text.data + text.size;
		RIFT_PUSH(arena, tokens, (RiftToken){text, rift_span_between(&doc->source, at, next)});
		at = skip_blanks(next);
	}
}
