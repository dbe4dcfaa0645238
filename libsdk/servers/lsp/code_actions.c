/* Quick fixes: the mends of `riftmod check --fix`, and each "did you mean". */
#include "base/suggest.h"
#include "check/policy/findings.h"
#include "servers/lsp/names.h"

#define QUESTION RIFT_STR("did you mean `")

/* Whether the client wants this kind, or one that it belongs to. */
static bool is_wanted(const RiftLspRequest *request, const char *kind)
{
	RIFT_LSP_EACH (wanted, request->params, "context.only")
		if (rift_str_starts_with(rift_str(kind), rift_str(cJSON_GetStringValue(wanted))))
			return true;
	return !rift_lsp_first_entry(request->params, "context.only");
}

/* It is left open where its array of edits belongs. `finding` may be NULL. */
static void begin_action(RiftLspRequest *request, const char *kind, RiftStr title, const RiftDiagnostic *finding)
{
	RiftBuffer *out = &request->out;
	rift_lsp_separate(out);
	rift_append_json_after(out, "{\"title\":", title);
	rift_append_format(out, ",\"kind\":\"%s\"", kind);
	if (finding)
	{
		rift_append(out, ",\"isPreferred\":true,\"diagnostics\":[");
		rift_lsp_write_diagnostic(out, &request->file.text, finding);
		rift_append_char(out, ']');
	}
	rift_append_json_after(out, ",\"edit\":{\"changes\":{", request->file.uri);
	rift_append_char(out, ':');
}

static RiftStr title_of(RiftLspRequest *request, RiftFix fix)
{
	RiftStr old = rift_str_trim(rift_span_text(request->file.text.text, fix.span)),
	        replacement = rift_str_trim(fix.replacement);
	if (old.size && replacement.size)
		return rift_format(request->arena, "Change `%.*s` to `%.*s`", RIFT_STR_ARG(old), RIFT_STR_ARG(replacement));
	if (!old.size && !replacement.size)
		return RIFT_STR("Mend the blanks here");
	return rift_format(request->arena, "%s `%.*s`", old.size ? "Remove" : "Add",
	                   RIFT_STR_ARG(old.size ? old : replacement));
}

static void write_fix(RiftLspRequest *request, const RiftDiagnostic *finding, RiftFix fix)
{
	begin_action(request, "quickfix", title_of(request, fix), finding);
	rift_append_char(&request->out, '[');
	rift_lsp_write_edit(&request->out, &request->file.text, fix.span, fix.replacement);
	rift_append(&request->out, "]}}}");
}

/* Empty if the help makes none. */
static RiftStr suggestion_of(const RiftDiagnostic *finding)
{
	size_t at = rift_str_find(finding->help, QUESTION);
	RiftStr rest = rift_str_slice(finding->help, at == SIZE_MAX ? at : at + QUESTION.size, SIZE_MAX);
	return rift_str_slice(rest, 0, rift_str_find(rest, RIFT_STR("`?")));
}

/* Of the words that the message quotes, the one that stands at its place and is most like the suggestion gives way. */
static RiftFix suggested_fix(const RiftLspRequest *request, const RiftDiagnostic *finding)
{
	const RiftCheck *check = request->file.mod->snapshot->check;
	RiftStr text = request->file.text.text, meant = suggestion_of(finding);
	RiftFix fix = {0};
	size_t least = SIZE_MAX;
	for (RiftStr rest = finding->message, word;
	     meant.size && rift_str_split(&rest, '`', &word) && rift_str_split(&rest, '`', &word);)
	{
		RiftSpan span;
		bool is_in_full = rift_find_word(text, finding->place.span, word, &span);
		size_t distance = rift_edit_distance(word, meant, word.size);
		if (distance < least &&
		    (is_in_full || (check && rift_lsp_find_name(check, text, finding->place.span, word, &span))))
		{
			least = distance;
			fix = (RiftFix){true, span, is_in_full ? meant : rift_lsp_short_name(check, meant)};
		}
	}
	return fix;
}

/* Anywhere on its lines will do. */
static bool lies_in_range(RiftLspText *text, RiftSpan span, RiftSpan range)
{
	return rift_lsp_position(text, span.offset).line <= rift_lsp_position(text, rift_span_end(range)).line &&
	       rift_lsp_position(text, rift_span_end(span)).line >= rift_lsp_position(text, range.offset).line;
}

static void write_fix_all(RiftLspRequest *request, RiftDiagnostics findings)
{
	size_t count;
	RiftStr mended = rift_apply_fixes((RiftFindings){findings.items, findings.count}, request->file.text.text,
	                                  request->arena, &count);
	if (!count)
		return;
	begin_action(request, "source.fixAll", RIFT_STR("Make every certain mend in this file"), NULL);
	rift_lsp_write_changes(&request->out, &request->file.text, mended);
	rift_append(&request->out, "}}}");
}

void rift_lsp_code_actions(RiftLspRequest *request)
{
	RiftLspText *text = &request->file.text;
	RiftSpan range;
	if (!request->server->client.takes_code_actions || !request->file.document ||
	    !rift_lsp_read_range(text, request->params, "range", &range))
		return;
	RiftDiagnostics findings = rift_lsp_findings(request->file.document);
	rift_append_char(&request->out, '[');
	for (size_t i = 0; i < findings.count && is_wanted(request, "quickfix"); i++)
	{
		const RiftDiagnostic *finding = findings.items[i];
		if (!lies_in_range(text, rift_lsp_place_span(text, &finding->place), range))
			continue;
		RiftFix fix = finding->fix.exists ? finding->fix : suggested_fix(request, finding);
		if (fix.exists)
			write_fix(request, finding, fix);
	}
	if (is_wanted(request, "source.fixAll"))
		write_fix_all(request, findings);
	rift_append_char(&request->out, ']');
}
