#include "script/luajit_tokens.h"

#include <errno.h>
#include <stdlib.h>

#define EXPONENT_LIMIT (1u << 20)
#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

void rift_lua_fail(RiftLuaLexer *lexer, RiftStr where, const char *help, const char *format, ...)
{
	RiftLuaFile *file = lexer->file;
	if (file->has_errors)
		return;
	file->has_errors = true;
	RiftPlace place = rift_source_place(&file->source, rift_lua_span(file, where));
	va_list arguments;
	va_start(arguments, format);
	RiftDiagnostic *fault = rift_report_list(lexer->task, RIFT_DIAG_LUA_SYNTAX, place, format, arguments);
	va_end(arguments);
	if (help)
		rift_help(lexer->task, fault, "%s", help);
}

static bool is_name_character(char c)
{
	return rift_is_letter(c) || rift_is_digit(c) || c == '_' || (uint8_t)c >= 0x80;
}

static bool is_newline(char c)
{
	return c == '\n' || c == '\r';
}

static bool is_keyword(RiftStr name)
{
	static const char keywords[][9] = {"and", "break",    "do",     "else", "elseif", "end",   "false",
	                                   "for", "function", "if",     "in",   "local",  "nil",   "not",
	                                   "or",  "repeat",   "return", "then", "true",   "until", "while"};
	for (size_t i = 0; name.size < sizeof keywords[0] && i < RIFT_COUNT(keywords); i++)
		if (keywords[i][0] == name.data[0] && !keywords[i][name.size] && memcmp(keywords[i], name.data, name.size) == 0)
			return true;
	return false;
}

static bool starts_long_bracket(const char *at)
{
	return at[0] == '[' && at[1 + strspn(at + 1, "=")] == '[';
}

static const char *skip_long_bracket(RiftLuaLexer *lexer, const char *open, const char *what)
{
	size_t level = strspn(open + 1, "=");
	for (const char *at = open + level + 2; (at = memchr(at, ']', (size_t)(lexer->end - at))); at++)
		if (strspn(at + 1, "=") == level && at[level + 1] == ']')
			return at + level + 2;
	rift_lua_fail(lexer, (RiftStr){open, level + 2}, NULL, "this %s is never closed", what);
	return lexer->end;
}

static bool is_unicode_escape(const char *brace)
{
	size_t digits = *brace == '{' ? strspn(brace + 1, HEX_DIGITS) : 0;
	unsigned long long character = digits ? strtoull(brace + 1, NULL, 16) : 0;
	return digits && brace[digits + 1] == '}' && character <= 0x10FFFF && (character & ~0x7FFULL) != 0xD800;
}

/* Gives what follows the escape's letter, or NULL if it is none. */
static const char *skip_escape(const char *letter)
{
	if (*letter == 'z')
		return letter + 1 + strspn(letter + 1, " \t\r\n\v\f");
	if (is_newline(*letter))
		return letter + 1 + (is_newline(letter[1]) && letter[1] != letter[0]);
	bool is_sound = *letter && strchr("abfnrtv\\\"'", *letter);
	if (*letter == 'x')
		is_sound = strspn(letter + 1, HEX_DIGITS) >= 2;
	else if (*letter == 'u')
		is_sound = is_unicode_escape(letter + 1);
	else if (rift_is_digit(*letter))
		is_sound = !rift_is_digit(letter[1]) || !rift_is_digit(letter[2]) || strncmp(letter, "255", 3) <= 0;
	return is_sound ? letter + 1 : NULL;
}

static const char *skip_string(RiftLuaLexer *lexer, const char *open)
{
	const char *at = open + 1;
	while (at < lexer->end && *at != *open && !is_newline(*at))
	{
		const char *next = *at == '\\' ? skip_escape(at + 1) : at + 1;
		if (!next)
		{
			rift_lua_fail(lexer, (RiftStr){at, 1}, "write `/` in a path, or `\\\\`", "this backslash starts no escape");
			return lexer->end;
		}
		at = next;
	}
	if (*at == *open)
		return at + 1;
	rift_lua_fail(lexer, (RiftStr){open, (size_t)(at - open)}, "add the quote that ends it",
	              "this string is not closed on its line");
	return lexer->end;
}

static bool is_long_integer(const char *digits, int base, RiftStr suffix)
{
	errno = 0;
	(void)strtoull(digits, NULL, base);
	return errno != ERANGE && rift_str_is_among_nocase(suffix, "ll ull llu");
}

/* Beside Lua 5.2's numbers there are `0b101`, and the endings `LL`, `ULL` and `i`. */
static bool is_number(const char *at, const char *end)
{
	char prefix = (char)(at[0] == '0' ? rift_ascii_lower(at[1]) : '\0');
	int base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : 10;
	const char *digit_set = base == 16 ? HEX_DIGITS : base == 2 ? "01" : DIGITS, *digits = at + (base == 10 ? 0 : 2);
	size_t whole = strspn(digits, digit_set), fraction = 0;
	at = digits + whole;
	if (base != 2 && *at == '.')
	{
		fraction = strspn(at + 1, digit_set);
		at += 1 + fraction;
	}
	if (base != 2 && rift_ascii_lower(*at) == (base == 16 ? 'p' : 'e'))
	{
		at += at[1] == '+' || at[1] == '-' ? 2 : 1;
		if (!rift_is_digit(*at) || strtoull(at, NULL, 10) >= EXPONENT_LIMIT)
			return false;
		at += strspn(at, DIGITS);
	}
	RiftStr suffix = {at, (size_t)(end - at)};
	return whole + fraction && (suffix.size == 0 || rift_str_equal_nocase(suffix, RIFT_STR("i")) ||
	                            (at == digits + whole && is_long_integer(digits, base, suffix)));
}

static const char *skip_number(RiftLuaLexer *lexer, const char *start)
{
	char exponent = start[0] == '0' && rift_ascii_lower(start[1]) == 'x' ? 'p' : 'e';
	const char *at = start + 1;
	while (is_name_character(*at) || *at == '.' || ((*at == '+' || *at == '-') && rift_ascii_lower(at[-1]) == exponent))
		at++;
	RiftStr text = {start, (size_t)(at - start)};
	if (!is_number(start, at))
		rift_lua_fail(lexer, text, rift_str_has(text, "..") ? "put a space before `..`" : NULL, "this is no number");
	return at;
}

static size_t symbol_size(const char *at)
{
	if (at[0] == '.' && at[1] == '.')
		return at[2] == '.' ? 3 : 2;
	return (at[1] == '=' && *at && strchr("=~<>", *at)) || (at[0] == ':' && at[1] == ':') ? 2 : 1;
}

static const char *skip_comment(RiftLuaLexer *lexer, const char *start)
{
	const char *end = start + 2;
	if (starts_long_bracket(end))
		end = skip_long_bracket(lexer, end, "comment");
	else
		while (end < lexer->end && !is_newline(*end))
			end++;
	return end;
}

/* Whether a line ended on the way. */
static bool skip_spaces(RiftLuaLexer *lexer)
{
	bool starts_line = lexer->at == lexer->file->source.text.data;
	for (const char *at = lexer->at;; at++)
	{
		while (at[0] == '-' && at[1] == '-')
		{
			const char *start = at;
			at = skip_comment(lexer, at);
			starts_line |= memchr(start, '\n', (size_t)(at - start)) != NULL;
		}
		if (is_newline(*at))
		{
			starts_line = true;
			lexer->indent = 0;
		}
		else if (*at == ' ' || *at == '\t' || *at == '\v' || *at == '\f')
			lexer->indent =
			    RIFT_MIN(INT16_MAX, lexer->indent + starts_line * (*at == '\t' ? 4 - lexer->indent % 4 : 1));
		else
		{
			lexer->at = at;
			return starts_line;
		}
	}
}

static RiftLuaTokenKind skip_token(RiftLuaLexer *lexer)
{
	const char *start = lexer->at;
	if (rift_is_digit(start[start[0] == '.']))
	{
		lexer->at = skip_number(lexer, start);
		return RIFT_LUA_NUMBER;
	}
	if (*start == '"' || *start == '\'' || starts_long_bracket(start))
	{
		lexer->at = *start == '[' ? skip_long_bracket(lexer, start, "string") : skip_string(lexer, start);
		return RIFT_LUA_STRING;
	}
	while (is_name_character(*lexer->at))
		lexer->at++;
	if (lexer->at != start)
		return is_keyword((RiftStr){start, (size_t)(lexer->at - start)}) ? RIFT_LUA_SYMBOL : RIFT_LUA_NAME;
	lexer->at += symbol_size(start);
	return RIFT_LUA_SYMBOL;
}

RiftLuaToken rift_lua_next_token(RiftLuaLexer *lexer)
{
	bool starts_line = skip_spaces(lexer);
	const char *start = lexer->at;
	RiftLuaTokenKind kind = start < lexer->end ? skip_token(lexer) : RIFT_LUA_EOF;
	if (lexer->file->has_errors)
		return (RiftLuaToken){.text = {lexer->at = lexer->end, 0}};
	return (RiftLuaToken){kind, {start, (size_t)(lexer->at - start)}, lexer->indent, starts_line};
}
