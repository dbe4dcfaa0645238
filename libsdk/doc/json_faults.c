#include "doc/json_faults.h"

#include "base/path.h"

typedef struct Cause
{
	const char *start;
	size_t size;
	const char *message, *help;
	/* What certainly belongs in place of those bytes, or NULL. */
	const char *replacement;
	/* To read on, this many bytes from `start` are taken for `stand_in` and spaces. With 0, the rest is in doubt. */
	size_t blanked;
	char stand_in;
} Cause;

/* What the sound text before the fault leaves open. */
typedef struct Context
{
	/* The last character that is no space, and the innermost open bracket. NULL where there is none. */
	const char *last, *bracket;
	bool is_after_key;
} Context;

static Context context_of(const char *text, const char *fault)
{
	const char *brackets[RIFT_MAX_DEPTH + 2] = {NULL};
	size_t depth = 0;
	Context context = {0};
	for (const char *at = text; at < fault; at++)
	{
		if ((uint8_t)*at <= ' ')
			continue;
		context.is_after_key = *at == '"' && depth && *brackets[depth] == '{' && *context.last != ':';
		if (*at == '"')
			for (at++; at < fault && *at != '"';)
				at += 1 + (*at == '\\');
		else if ((*at == '{' || *at == '[') && depth <= RIFT_MAX_DEPTH)
			brackets[++depth] = at;
		else if ((*at == '}' || *at == ']') && depth)
			depth--;
		context.last = at;
	}
	context.bracket = brackets[depth];
	return context;
}

bool rift_json_is_windows_path(RiftStr decoded)
{
	RiftStr extension = rift_path_extension(decoded);
	bool names_file = extension.size >= 4 && extension.size <= 5 &&
	                  strspn(extension.data + 1, "abcdefghijklmnopqrstuvwxyz") == extension.size - 1;
	return names_file && !strchr(decoded.data, ' ') && strpbrk(decoded.data, "\b\f\n\r\t");
}

static Cause string_fault(const char *start)
{
	const char *at = start + 1, *backslash = NULL;
	bool has_character_code = false;
	for (; *at && *at != '"' && *at != '\n'; at += 1 + (*at == '\\'))
	{
		if (*at != '\\')
			continue;
		bool is_code = at[1] == 'u' && strspn(at + 2, "0123456789abcdefABCDEF") >= 4;
		backslash = backslash ? backslash : at;
		has_character_code |= is_code;
		if (!is_code && (!at[1] || !strchr("\"\\/bfnrt", at[1])))
		{
			backslash = at;
			break;
		}
	}
	if (*at == '"' && has_character_code)
		return (Cause){start, (size_t)(at + 1 - start), "this string has a `\\u` escape that is no character",
		               "type the character itself", .blanked = 0};
	if (backslash && (*at == '"' || *at == '\\'))
		return (Cause){backslash,
		               1,
		               "a backslash starts an escape in JSON",
		               "write `/` in a path, or `\\\\`",
		               .blanked = strcspn(backslash, "\"\r\n"),
		               .stand_in = ' '};
	return (Cause){start, strcspn(start, "\r\n"), "this string is not closed on its line",
	               "end it with `\"`, and write `\\n` for a line break", .blanked = 0};
}

static size_t word_size(const char *at)
{
	return RIFT_MAX(strcspn(at, " \t\r\n,:]}"), 1);
}

static size_t comment_size(const char *at)
{
	const char *end = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
	return end ? (size_t)(end + 2 - at) : strcspn(at, "\r\n");
}

/* The fault follows a whole key or value. */
static Cause punctuation_fault(const char *at, Context context)
{
	if (!context.bracket)
		return (Cause){at, 1, "there is more text after the file's object has ended",
		               "look for a `}` too many above, or put several objects in `[ ]`", .blanked = 0};
	if (context.is_after_key)
		return (Cause){at, 1, "a `:` must follow the key", "write `\"key\": value`", .blanked = 0};
	if (*at == '}' || *at == ']')
		return (Cause){at, 1, *at == '}' ? "a list is still open here" : "an object is still open here",
		               *at == '}' ? "close it with `]`" : "close it with `}`", .blanked = 0};
	if (at == context.last + 1 && *at != '"')
		return (Cause){at, word_size(at), "this runs on from the value before it",
		               "put the whole text in quotes, and write a quote within it as `\\\"`", .blanked = 0};
	bool is_new_line = memchr(context.last, '\n', (size_t)(at - context.last));
	return (Cause){
	    context.last + 1,      0,  "a comma is missing after this value", "add `,`", is_new_line ? "," : NULL,
	    at > context.last + 1, ','};
}

static Cause find_cause(const char *at, const char *end, Context context)
{
	char last = *(context.last ? context.last : "");
	bool is_ended = at == end;
	if (is_ended && !context.bracket)
		return (Cause){at, 0, "the file is empty", "write `{}` at least", .blanked = 0};
	if (is_ended)
		return (Cause){context.bracket, 1, "this is never closed", *context.bracket == '{' ? "add `}`" : "add `]`",
		               .blanked = 0};
	if (*at == '#' || (at[0] == '/' && (at[1] == '/' || at[1] == '*')))
		return (Cause){at,
		               strcspn(at, "\r\n"),
		               "JSON has no comments",
		               "remove it, or write `\"$comment\": \"...\"`",
		               .blanked = comment_size(at),
		               .stand_in = ' '};
	if (rift_curly_quote_size(at))
		return (Cause){at, 3, "this quote is a typographic one", "type a plain `\"` at each end", .blanked = 0};
	if (*at == '`')
		return (Cause){at,
		               strcspn(at, "\r\n"),
		               "this is Markdown, not JSON",
		               "remove the lines with backticks",
		               .blanked = strcspn(at, "\r\n"),
		               .stand_in = ' '};
	if (*at == '\'')
		return (Cause){at, 1, "JSON has no single quotes", "type `\"` at each end", .blanked = 0};
	if (last == ',' && (*at == '}' || *at == ']' || *at == ','))
		return (Cause){context.last, 1, "no entry follows this comma", "remove it", "", 1, ' '};
	if (last && !strchr("{[,:", last))
		return punctuation_fault(at, context);
	if (*at == '"')
		return string_fault(at);
	bool wants_key = last != ':' && context.bracket && *context.bracket == '{';
	if (wants_key && last == ',' && at == context.last + 1 && rift_is_digit(*at))
		return (Cause){context.last, 1, "a number in JSON has no decimal comma", "write a point", .blanked = 0};
	if (wants_key && (*at == '{' || *at == '['))
		return (Cause){at, 1, "this has no key", "give it one, or close the object above with `}`", .blanked = 0};
	if (wants_key)
		return (Cause){at, word_size(at), "a key in quotes must stand here", "write `\"key\": value`", .blanked = 0};
	return (Cause){at,
	               word_size(at),
	               "a value must stand here",
	               "put text in quotes; `true`, `false`, `null` and numbers such as `0.5` need none",
	               .blanked = strcspn(at, ",]}\r\n"),
	               .stand_in = '0'};
}

bool rift_report_json_fault(RiftDoc *doc, char *mended, size_t offset, RiftTask *task)
{
	Cause cause = find_cause(mended + offset, mended + doc->source.text.size, context_of(mended, mended + offset));
	RiftSpan span = {(uint32_t)(cause.start - mended), (uint32_t)cause.size};
	RiftDiagnostic *fault = rift_doc_fault(doc, task, RIFT_DIAG_JSON_SYNTAX, span, "%s", cause.message);
	rift_help(task, fault, "%s", cause.help);
	if (cause.replacement)
		rift_offer_fix(task, fault, span, rift_str(cause.replacement));
	for (size_t i = 0; i < cause.blanked; i++)
		mended[span.offset + i] = (char)(i ? ' ' : cause.stand_in);
	return cause.blanked > 0;
}
