/*
 * LuaJIT's grammar. Lua 5.4 cannot stand in for it: each takes a dozen things that the other refuses. After a fault
 * every token is the end of the file, so all loops and calls below simply run out.
 */
#include "script/luajit_scopes.h"

enum
{
	MAX_LEVELS = 200,
	HIDDEN_LOOP_LOCALS = 3,
	UNARY_PRIORITY = 8,
	SHOWN_SIZE = 40
};

/* Where the indentation says that the block which `opener` starts should have ended. */
typedef struct Suspect
{
	RiftStr opener, place;
} Suspect;

typedef struct Parser
{
	RiftLuaLexer lexer;
	RiftLuaScopes scopes;
	RiftLuaToken previous, token, ahead;
	bool has_ahead;
	int level;
	Suspect unclosed;
	/* The first `end` of the present top-level statement that is indented further than its block. */
	RiftStr early_end;
} Parser;

typedef enum Expression
{
	VALUE,
	VARIABLE,
	CALL
} Expression;

static void parse_expression(Parser *parser, int priority);
static void parse_statements(Parser *parser, const RiftLuaToken *opener);

static void advance(Parser *parser)
{
	parser->previous = parser->token;
	parser->token = parser->has_ahead ? parser->ahead : rift_lua_next_token(&parser->lexer);
	parser->has_ahead = false;
}

static RiftLuaToken peek(Parser *parser)
{
	if (!parser->has_ahead)
		parser->ahead = rift_lua_next_token(&parser->lexer);
	parser->has_ahead = true;
	return parser->ahead;
}

static inline bool is(const Parser *parser, const char *symbol)
{
	return !parser->lexer.file->has_errors && rift_str_is(parser->token.text, symbol);
}

static bool is_kind(const Parser *parser, RiftLuaTokenKind kind)
{
	return (parser->lexer.file->has_errors ? RIFT_LUA_EOF : parser->token.kind) == kind;
}

static inline bool take(Parser *parser, const char *symbol)
{
	bool is_there = is(parser, symbol);
	if (is_there)
		advance(parser);
	return is_there;
}

/* For what other languages and other Luas have. The fault is at its first or its second character. */
static const char *foreign_syntax_help(const Parser *parser)
{
	static const char bits[] = "LuaJIT has no bit operators: use `bit.band`, `bit.bor`, `bit.lshift` and so on";
	static const char update[] = "write it out, as in `x = x + 1`";
	static const char *const helps[][2] = {
	    {"//", "a comment starts with `--`, and LuaJIT has no `//`: write `math.floor(a / b)`"},
	    {"/*", "a comment starts with `--`"},
	    {"<const>", "LuaJIT has no attributes: remove `<const>`"},
	    {"<close>", "LuaJIT has no attributes: remove `<close>`"},
	    {"!=", "write `~=`"},
	    {"!", "write `not`"},
	    {"&&", "write `and`"},
	    {"||", "write `or`"},
	    {"+=", update},
	    {"-=", update},
	    {"++", update},
	    {"<<", bits},
	    {">>", bits},
	    {"&", bits},
	    {"|", bits},
	    {"~", bits},
	    {";", "LuaJIT takes a `;` only straight after a statement"},
	    {"\xE2\x80", "type plain quotes in place of typographic ones"}};
	const char *at = parser->token.text.data, *before = parser->previous.text.size == 1 ? at - 1 : at;
	for (size_t i = 0; i < RIFT_COUNT(helps) && !is(parser, "~="); i++)
	{
		size_t size = strlen(helps[i][0]);
		if (strncmp(at, helps[i][0], size) == 0 || (size == 2 && strncmp(before, helps[i][0], size) == 0))
			return helps[i][1];
	}
	return NULL;
}

static void fail_wanting(Parser *parser, const char *wanted, const char *help)
{
	RiftStr found = parser->token.text;
	const char *foreign = foreign_syntax_help(parser);
	if (found.size)
		rift_lua_fail(&parser->lexer, found, foreign ? foreign : help, "%s must stand here, not `%.*s`", wanted,
		              (int)RIFT_MIN(RIFT_MIN(found.size, SHOWN_SIZE), strcspn(found.data, "\r\n")), found.data);
	else
		rift_lua_fail(&parser->lexer, parser->previous.text, help, "the file ends where %s must follow", wanted);
}

static void expect(Parser *parser, const char *symbol)
{
	if (!take(parser, symbol) && !parser->lexer.file->has_errors)
		fail_wanting(parser, rift_format(parser->lexer.file->source.arena, "`%s`", symbol).data,
		             is(parser, "=") ? "compare with `==`" : NULL);
}

static RiftStr expect_name(Parser *parser)
{
	RiftStr name = parser->token.text;
	if (is_kind(parser, RIFT_LUA_NAME))
		advance(parser);
	else
		fail_wanting(parser, "a name", NULL);
	return name;
}

static unsigned line_of(Parser *parser, RiftStr part)
{
	return rift_source_place(&parser->lexer.file->source, rift_lua_span(parser->lexer.file, part)).line;
}

/* A bracket or comma that is missing at a line's end is noticed on the next line, but mended on its own. */
static void expect_bracket(Parser *parser, const char *bracket, const RiftLuaToken *opener)
{
	if (take(parser, bracket) || parser->lexer.file->has_errors)
		return;
	RiftStr wanted = rift_format(parser->lexer.file->source.arena, "a comma or the `%s` for line %u", bracket,
	                             line_of(parser, opener->text));
	if (parser->token.starts_line && !foreign_syntax_help(parser))
		rift_lua_fail(&parser->lexer, parser->previous.text, NULL, "%s must follow this", wanted.data);
	else
		fail_wanting(parser, wanted.data, NULL);
}

static void enter_level(Parser *parser)
{
	if (++parser->level >= MAX_LEVELS)
		rift_lua_fail(&parser->lexer, parser->token.text, NULL, "this is nested more than %d deep", MAX_LEVELS);
}

static bool is_block_end(const Parser *parser)
{
	return is_kind(parser, RIFT_LUA_EOF) || is(parser, "end") || is(parser, "else") || is(parser, "elseif") ||
	       is(parser, "until");
}

static void suspect(Parser *parser, const RiftLuaToken *opener)
{
	if (!parser->unclosed.place.data)
		parser->unclosed = (Suspect){opener->text, parser->token.text};
}

/* Starts on a block that expect_end closes. */
static Suspect set_suspect_aside(Parser *parser)
{
	Suspect earlier = parser->unclosed;
	parser->unclosed = (Suspect){0};
	return earlier;
}

/* An `end` in line with its opener clears all suspicion within the block. */
static void expect_end(Parser *parser, const RiftLuaToken *opener, Suspect earlier)
{
	RiftLuaToken closer = parser->token;
	bool is_there = is(parser, "end"), is_outside = closer.starts_line && closer.indent < opener->indent;
	if (!is_there || is_outside)
		suspect(parser, opener);
	if (is_there && closer.starts_line && closer.indent > opener->indent && !parser->early_end.data)
		parser->early_end = closer.text;
	if (!is_there && !is_block_end(parser))
		fail_wanting(parser, "`end`", "nothing may follow `return` or `break` in its block");
	else if (!is_there && !parser->lexer.file->has_errors)
		rift_lua_fail(&parser->lexer, parser->unclosed.place.size ? parser->unclosed.place : parser->previous.text,
		              parser->unclosed.place.size ? "by the indentation, `end` belongs before this"
		                                          : "add `end` after this",
		              "the `%.*s` on line %u has no `end`", RIFT_STR_ARG(parser->unclosed.opener),
		              line_of(parser, parser->unclosed.opener));
	advance(parser);
	if (earlier.place.data || !is_outside)
		parser->unclosed = earlier;
}

static void parse_block(Parser *parser, const RiftLuaToken *opener, bool is_loop)
{
	RiftLuaScope scope;
	rift_lua_enter(&parser->scopes, &scope, NULL, is_loop);
	parse_statements(parser, opener);
	rift_lua_leave(&parser->scopes);
}

static void parse_block_to_end(Parser *parser, const RiftLuaToken *opener, bool is_loop)
{
	Suspect earlier = set_suspect_aside(parser);
	parse_block(parser, opener, is_loop);
	expect_end(parser, opener, earlier);
}

static void parse_function_body(Parser *parser, const RiftLuaToken *opener, bool has_self)
{
	RiftLuaScope scope;
	RiftLuaFunction function;
	rift_lua_enter(&parser->scopes, &scope, &function, false);
	if (has_self)
		rift_lua_declare(&parser->scopes, RIFT_STR("self"));
	expect(parser, "(");
	for (bool has_more = !is(parser, ")"); has_more; has_more = !function.takes_varargs && take(parser, ","))
	{
		function.takes_varargs = take(parser, "...");
		if (!function.takes_varargs)
			rift_lua_declare(&parser->scopes, expect_name(parser));
	}
	expect_bracket(parser, ")", opener);
	Suspect earlier = set_suspect_aside(parser);
	parse_statements(parser, opener);
	expect_end(parser, opener, earlier);
	rift_lua_leave(&parser->scopes);
}

static void parse_expressions(Parser *parser)
{
	do
		parse_expression(parser, 0);
	while (take(parser, ","));
}

static void parse_table(Parser *parser)
{
	RiftLuaToken opener = parser->token;
	advance(parser);
	for (bool has_more = true; has_more && !is(parser, "}"); has_more = take(parser, ",") || take(parser, ";"))
	{
		if (take(parser, "["))
		{
			parse_expression(parser, 0);
			expect(parser, "]");
			expect(parser, "=");
		}
		else if (is_kind(parser, RIFT_LUA_NAME) && rift_str_is(peek(parser).text, "="))
		{
			advance(parser);
			advance(parser);
		}
		parse_expression(parser, 0);
	}
	expect_bracket(parser, "}", &opener);
}

static void note_required(Parser *parser)
{
	RiftLuaFile *file = parser->lexer.file;
	RiftStr literal = parser->token.text;
	size_t quote = literal.data[0] == '[' ? 2 + strspn(literal.data + 1, "=") : 1;
	RiftToken path = {rift_str_slice(literal, quote, literal.size - quote), rift_lua_span(file, literal)};
	RIFT_PUSH(file->source.arena, &file->required, path);
}

static bool is_arguments(const Parser *parser)
{
	return is(parser, "(") || is(parser, "{") || is_kind(parser, RIFT_LUA_STRING);
}

static void parse_arguments(Parser *parser, bool is_require)
{
	RiftLuaToken opener = parser->token;
	if (is(parser, "{"))
		parse_table(parser);
	else if (is_kind(parser, RIFT_LUA_STRING))
	{
		if (is_require)
			note_required(parser);
		advance(parser);
	}
	else
	{
		if (opener.starts_line && is(parser, "("))
			rift_lua_fail(&parser->lexer, opener.text, "move it up, or end the line above with `;`",
			              "LuaJIT cannot tell whether this `(` goes on with the line above");
		expect(parser, "(");
		if (is_require && is_kind(parser, RIFT_LUA_STRING) && rift_str_is(peek(parser).text, ")"))
			note_required(parser);
		if (!is(parser, ")"))
			parse_expressions(parser);
		expect_bracket(parser, ")", &opener);
	}
}

static Expression parse_suffixes(Parser *parser, Expression kind, bool is_require)
{
	for (;; is_require = false)
	{
		bool is_method = take(parser, ":");
		if (is_method)
			expect_name(parser);
		if (is_method || is_arguments(parser))
		{
			parse_arguments(parser, is_require && !is_method);
			kind = CALL;
			continue;
		}
		if (take(parser, "."))
			expect_name(parser);
		else if (take(parser, "["))
		{
			parse_expression(parser, 0);
			expect(parser, "]");
		}
		else
			return kind;
		kind = VARIABLE;
	}
}

static Expression parse_primary(Parser *parser, const char *wanted)
{
	RiftLuaToken first = parser->token;
	if (is_kind(parser, RIFT_LUA_NAME))
	{
		bool is_local = rift_lua_use(&parser->scopes, expect_name(parser));
		return parse_suffixes(parser, VARIABLE, !is_local && rift_str_is(first.text, "require"));
	}
	if (take(parser, "("))
	{
		parse_expression(parser, 0);
		expect_bracket(parser, ")", &first);
	}
	else
		fail_wanting(parser, wanted, NULL);
	return parse_suffixes(parser, VALUE, false);
}

static void parse_operand(Parser *parser)
{
	RiftLuaToken first = parser->token;
	if (is(parser, "...") && !parser->scopes.function->takes_varargs)
		rift_lua_fail(&parser->lexer, first.text, NULL, "this function has no `...` among its parameters");
	if (take(parser, "not") || take(parser, "-") || take(parser, "#"))
		parse_expression(parser, UNARY_PRIORITY);
	else if (is_kind(parser, RIFT_LUA_NUMBER) || is_kind(parser, RIFT_LUA_STRING) || is(parser, "nil") ||
	         is(parser, "true") || is(parser, "false") || is(parser, "..."))
		advance(parser);
	else if (is(parser, "{"))
		parse_table(parser);
	else if (take(parser, "function"))
		parse_function_body(parser, &first, false);
	else
		parse_primary(parser, "a value");
}

/* No tree is built, but the priorities decide how deep a long expression nests. 0 for no operator. */
static int operator_priority(const Parser *parser)
{
	static const struct
	{
		char text[4];
		int priority;
	} operators[] = {{"or", 1}, {"and", 2}, {"==", 3}, {"~=", 3}, {"<", 3}, {">", 3}, {"<=", 3}, {">=", 3},
	                 {"..", 5}, {"+", 6},   {"-", 6},  {"*", 7},  {"/", 7}, {"%", 7}, {"^", 10}};
	for (size_t i = 0; is_kind(parser, RIFT_LUA_SYMBOL) && i < RIFT_COUNT(operators); i++)
		if (operators[i].text[0] == parser->token.text.data[0] && is(parser, operators[i].text))
			return operators[i].priority;
	return 0;
}

static void parse_expression(Parser *parser, int priority)
{
	enter_level(parser);
	parse_operand(parser);
	for (int next; (next = operator_priority(parser)) > priority;)
	{
		bool binds_rightwards = is(parser, "..") || is(parser, "^");
		advance(parser);
		parse_expression(parser, next - binds_rightwards);
	}
	parser->level--;
}

static void parse_if(Parser *parser, const RiftLuaToken *opener)
{
	Suspect earlier = set_suspect_aside(parser);
	do
	{
		parse_expression(parser, 0);
		expect(parser, "then");
		parse_block(parser, opener, false);
	} while (take(parser, "elseif"));
	if (take(parser, "else"))
		parse_block(parser, opener, false);
	expect_end(parser, opener, earlier);
}

/* New locals are not in scope in the expressions that give them their values. */
static RiftStrList parse_names(Parser *parser)
{
	RiftStrList names = {0};
	do
	{
		RiftStr name = expect_name(parser);
		RIFT_PUSH(parser->lexer.file->source.arena, &names, name);
	} while (take(parser, ","));
	return names;
}

static void declare_all(Parser *parser, RiftStrList names)
{
	for (size_t i = 0; i < names.count; i++)
		rift_lua_declare(&parser->scopes, names.items[i]);
}

static void parse_for(Parser *parser, const RiftLuaToken *opener)
{
	RiftStrList names = parse_names(parser);
	if (names.count == 1 && take(parser, "="))
	{
		parse_expression(parser, 0);
		expect(parser, ",");
		parse_expression(parser, 0);
		if (take(parser, ","))
			parse_expression(parser, 0);
	}
	else
	{
		expect(parser, "in");
		parse_expressions(parser);
	}
	expect(parser, "do");
	RiftLuaScope scope;
	rift_lua_enter(&parser->scopes, &scope, NULL, true);
	for (size_t i = 0; i < HIDDEN_LOOP_LOCALS; i++)
		rift_lua_declare(&parser->scopes, (RiftStr){opener->text.data, 0});
	declare_all(parser, names);
	parse_block_to_end(parser, opener, false);
	rift_lua_leave(&parser->scopes);
}

static void parse_while(Parser *parser, const RiftLuaToken *opener)
{
	parse_expression(parser, 0);
	expect(parser, "do");
	parse_block_to_end(parser, opener, true);
}

static void parse_do(Parser *parser, const RiftLuaToken *opener)
{
	parse_block_to_end(parser, opener, false);
}

static void parse_repeat(Parser *parser, const RiftLuaToken *opener)
{
	RiftLuaScope scope;
	rift_lua_enter(&parser->scopes, &scope, NULL, true);
	parse_statements(parser, opener);
	expect(parser, "until");
	parse_expression(parser, 0);
	rift_lua_leave(&parser->scopes);
}

static void parse_function(Parser *parser, const RiftLuaToken *opener)
{
	rift_lua_use(&parser->scopes, expect_name(parser));
	while (take(parser, "."))
		expect_name(parser);
	bool has_self = take(parser, ":");
	if (has_self)
		expect_name(parser);
	parse_function_body(parser, opener, has_self);
}

static void parse_local(Parser *parser, const RiftLuaToken *opener)
{
	RiftLuaToken keyword = {.text = parser->token.text, .indent = opener->indent};
	if (take(parser, "function"))
	{
		rift_lua_declare(&parser->scopes, expect_name(parser));
		parse_function_body(parser, &keyword, false);
		return;
	}
	RiftStrList names = parse_names(parser);
	if (take(parser, "="))
		parse_expressions(parser);
	declare_all(parser, names);
}

static void parse_labels(Parser *parser, const RiftLuaToken *opener)
{
	(void)opener;
	RiftStr name = expect_name(parser);
	expect(parser, "::");
	enter_level(parser);
	if (take(parser, "::"))
		parse_labels(parser, NULL);
	parser->level--;
	rift_lua_label(&parser->scopes, name, is_block_end(parser) && !is(parser, "until"));
}

static void parse_call_or_assignment(Parser *parser)
{
	RiftStr first = parser->token.text;
	Expression kind = parse_primary(parser, "a statement");
	if (kind == CALL)
		return;
	while (kind == VARIABLE && take(parser, ","))
		kind = parse_primary(parser, "a name");
	if (kind != VARIABLE)
		rift_lua_fail(&parser->lexer, first, NULL, "this is neither a call nor an assignment to a variable");
	else if (parser->token.starts_line && !is(parser, "="))
		rift_lua_fail(&parser->lexer, parser->previous.text,
		              rift_str_is(first, "continue") ? "write `goto continue`, and `::continue::` at the loop's end"
		                                             : NULL,
		              "`=` or a call's `( )` must follow this");
	expect(parser, "=");
	parse_expressions(parser);
}

/* False after `return` and `break`, which end their block. */
static bool parse_statement(Parser *parser)
{
	static const struct
	{
		const char *keyword;
		void (*parse)(Parser *parser, const RiftLuaToken *opener);
	} statements[] = {{"local", parse_local}, {"if", parse_if}, {"function", parse_function}, {"for", parse_for},
	                  {"while", parse_while}, {"do", parse_do}, {"repeat", parse_repeat},     {"::", parse_labels}};
	RiftLuaToken first = parser->token;
	for (size_t i = 0; first.kind == RIFT_LUA_SYMBOL && i < RIFT_COUNT(statements); i++)
		if (take(parser, statements[i].keyword))
		{
			statements[i].parse(parser, &first);
			return true;
		}
	bool is_last = is(parser, "break") || is(parser, "return");
	if (take(parser, "break"))
		rift_lua_break(&parser->scopes, first.text);
	else if (take(parser, "return"))
	{
		if (!is_block_end(parser) && !is(parser, ";"))
			parse_expressions(parser);
	}
	else if (is(parser, "goto") && peek(parser).kind == RIFT_LUA_NAME && !rift_str_is(peek(parser).text, "goto"))
	{
		advance(parser);
		rift_lua_goto(&parser->scopes, expect_name(parser));
	}
	else
		parse_call_or_assignment(parser);
	return !is_last;
}

/* `opener` is NULL for the file itself. */
static void parse_statements(Parser *parser, const RiftLuaToken *opener)
{
	enter_level(parser);
	bool is_indented = opener && parser->token.indent > opener->indent;
	for (bool may_go_on = true; may_go_on && !is_block_end(parser); take(parser, ";"))
	{
		if (!opener && parser->token.indent == 0)
			parser->early_end = (RiftStr){0};
		if (is_indented && parser->token.starts_line && parser->token.indent <= opener->indent)
			suspect(parser, opener);
		may_go_on = parse_statement(parser);
	}
	parser->level--;
}

static void parse_file(Parser *parser)
{
	RiftLuaScope scope;
	RiftLuaFunction function;
	rift_lua_enter(&parser->scopes, &scope, &function, false);
	function.takes_varargs = true;
	advance(parser);
	parse_statements(parser, NULL);
	if (is(parser, "end"))
		rift_lua_fail(&parser->lexer, parser->early_end.data ? parser->early_end : parser->token.text, "remove it",
		              "this `end` is one too many");
	else if (!is_kind(parser, RIFT_LUA_EOF))
		fail_wanting(parser, "the end of the file",
		             is_block_end(parser) ? "look for an `end` too many above" : "nothing may follow `return`");
	rift_lua_leave(&parser->scopes);
}

RiftLuaFile *rift_luajit_check(RiftArena *arena, RiftStr name, RiftStr content, RiftTask *task)
{
	RiftLuaFile *file = RIFT_NEW(arena, RiftLuaFile, 1);
	bool is_compiled = rift_str_starts_with(content, RIFT_STR("\x1BLJ"));
	RiftEncoding encoding;
	file->has_errors =
	    !rift_source_open(&file->source, &encoding, arena, name, is_compiled ? RIFT_STR("") : content, task);
	RiftStr text = file->source.text;
	Parser parser = {.lexer = {file, task, text.data, text.data + text.size, 0}, .token = {.text = {text.data, 0}}};
	parser.scopes.lexer = &parser.lexer;
	if ((encoding & RIFT_MARK_BITS) >= RIFT_UTF16_LITTLE)
		rift_lua_fail(&parser.lexer, parser.token.text, "save it as UTF-8", "LuaJIT cannot read UTF-16");
	if (text.data[0] == '#')
		parser.lexer.at += strcspn(text.data, "\r\n");
	parse_file(&parser);
	return file;
}
