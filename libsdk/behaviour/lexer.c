#include "behaviour/parser.h"
#include "schema/wording.h"

#define SECOND 1e6

static bool is_letter(char c)
{
	return rift_is_letter(c) || c == '_' || (unsigned char)c >= 0x80;
}

/* A NUL past the end. */
static char peek(const Parser *parser, const char *at)
{
	RiftStr text = parser->node->value;
	if (at >= text.data + text.size)
		return '\0';
	return *at;
}

/* In bytes. Text that is copied from a web page may have no-break spaces. */
static size_t space_at(const Parser *parser, const char *at)
{
	char c = peek(parser, at);
	if (c == '\xC2')
		return peek(parser, at + 1) == '\xA0' ? 2 : 0;
	return rift_is_space(c);
}

static const char *skip_spaces(const Parser *parser, const char *at)
{
	while (space_at(parser, at))
		at += space_at(parser, at);
	return at;
}

static const char *skip_word(const Parser *parser, const char *at)
{
	while ((is_letter(peek(parser, at)) || rift_is_digit(peek(parser, at)) || peek(parser, at) == '.') &&
	       !space_at(parser, at))
		at++;
	return at;
}

void rift_parser_give_up(Parser *parser)
{
	parser->has_failed = true;
	parser->kind = TOKEN_END;
}

void rift_parser_fail(Parser *parser, RiftStr text, const char *format, ...)
{
	if (parser->has_failed)
		return;
	va_list arguments;
	va_start(arguments, format);
	RiftStr message = rift_format_list(parser->compiler->arena, format, arguments);
	va_end(arguments);
	rift_compiler_report(parser->compiler, RIFT_DIAG_BEHAVIOUR_SYNTAX, phrase_in(parser, text), "%s", message.data);
	rift_parser_give_up(parser);
}

void rift_parser_expected(Parser *parser, const char *what)
{
	if (parser->kind == TOKEN_END)
		rift_parser_fail(parser, parser->token, "%s is missing here", what);
	else
		rift_parser_fail(parser, parser->token, "%s belongs here, not `%.*s`", what, RIFT_STR_ARG(parser->token));
}

static const char *read_unit(Parser *parser, const char *digits_end)
{
	const char *start = skip_spaces(parser, digits_end);
	const char *end = peek(parser, start) == '%' ? start + 1 : skip_word(parser, start);
	RiftStr name = rift_str_between(start, end);
	double unit = rift_str_is(name, "%") ? SECOND / 100 : name.size ? rift_unit_microseconds(name) : 0;
	if (unit != 0)
	{
		/* One exact factor or divisor, so that `250ms` and `0.25` are the same number. */
		parser->number = unit < SECOND ? parser->number / (SECOND / unit) : parser->number * (unit / SECOND);
		return end;
	}
	if (start == digits_end && name.size)
		rift_parser_fail(parser, name, "`%.*s` is no unit: a number may end in s, ms, min, h or %%",
		                 RIFT_STR_ARG(name));
	return digits_end;
}

static const char *read_number(Parser *parser, const char *start)
{
	const char *end = start;
	while (rift_is_digit(peek(parser, end)) || peek(parser, end) == '.')
		end++;
	/* Between the brackets of `min(1,5)` the comma can only part two numbers. */
	if (peek(parser, end) == ',' && rift_is_digit(peek(parser, end + 1)) && parser->call_depth == 0)
		rift_parser_fail(parser, rift_str_between(start, skip_word(parser, end + 1)),
		                 "write a decimal point, or put a space after the comma if these are two numbers");
	if (!rift_parse_number(rift_str_between(start, end), &parser->number))
		rift_parser_fail(parser, rift_str_between(start, end), "`%.*s` is not a number",
		                 RIFT_STR_ARG(rift_str_between(start, end)));
	return read_unit(parser, end);
}

static const char *skip_sign(const Parser *parser, const char *at)
{
	char next = peek(parser, at + 1);
	bool is_pair = (next == '=' && strchr("<>=!+-*/", *at)) || (next == *at && (next == '&' || next == '|')) ||
	               (*at == '=' && (next == '<' || next == '>')) || (*at == '<' && next == '>');
	return at + (is_pair ? 2 : 1);
}

static void read_token(Parser *parser, const char *after)
{
	const char *start = skip_spaces(parser, after), *end = start;
	char first = peek(parser, start);
	parser->previous_end = after;
	if (start == parser->node->value.data + parser->node->value.size || parser->has_failed)
		parser->kind = TOKEN_END;
	else if (rift_is_digit(first) || (first == '.' && rift_is_digit(peek(parser, start + 1))))
	{
		parser->kind = TOKEN_NUMBER;
		end = read_number(parser, start);
	}
	else
	{
		parser->kind = is_letter(first) ? TOKEN_WORD : TOKEN_SIGN;
		end = is_letter(first) ? skip_word(parser, start) : skip_sign(parser, start);
	}
	parser->token = rift_str_between(start, end);
}

Parser rift_parser_start(Compiler *compiler, const RiftMerged *node)
{
	Parser parser = {.compiler = compiler, .node = node};
	if (node->value.data)
		read_token(&parser, node->value.data);
	return parser;
}

void rift_parser_advance(Parser *parser)
{
	if (parser->kind != TOKEN_END)
		read_token(parser, parser->token.data + parser->token.size);
}

bool rift_parser_accept(Parser *parser, const char *text)
{
	if (parser->kind == TOKEN_END || !rift_str_equal_nocase(parser->token, rift_str(text)))
		return false;
	rift_parser_advance(parser);
	return true;
}

RiftStr rift_parser_take_name(Parser *parser, const char *what)
{
	if (parser->kind != TOKEN_WORD)
	{
		rift_parser_expected(parser, what);
		return (RiftStr){0};
	}
	const char *end = parser->token.data;
	while (!space_at(parser, end) && !strchr(",);", peek(parser, end)))
		end++;
	RiftStr name = rift_str_between(parser->token.data, end);
	read_token(parser, end);
	return name;
}
