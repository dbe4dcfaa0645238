#include "diagnostics.h"

#include "base/path.h"
#include "base/percent.h"
#include "base/table.h"
#include "base/utf8.h"
#include "base/version.h"
#include "servers/lsp/uri.h"

void write_diagnostics_json(RiftBuffer *out, const RiftDiagnostics *diagnostics)
{
	rift_append_char(out, '[');
	for (size_t i = 0; i < diagnostics->count; i++)
	{
		const RiftDiagnostic *diagnostic = diagnostics->items[i];
		rift_append_json_after(out, i ? ",\n{\"file\":" : "\n{\"file\":", diagnostic->place.file);
		rift_append_format(out, ",\"line\":%u,\"column\":%u,\"severity\":\"%s\"", RIFT_MAX(diagnostic->place.line, 1),
		                   RIFT_MAX(diagnostic->place.column, 1), rift_severity_name(diagnostic->severity));
		rift_append_json_after(out, ",\"code\":", rift_diagnostic_code(diagnostic));
		rift_append_json_after(out, ",\"message\":", diagnostic->message);
		rift_append_json_after(out, ",\"help\":", diagnostic->help);
		rift_append_char(out, '}');
	}
	rift_append_char(out, ']');
}

/*
 * SARIF reads braces as placeholders and `[a](b)` as a link. Version 2.1.0 has no escape for a bracket outside a link,
 * and viewers show the backslash, so brackets get one only where they could be taken for a link.
 */
static void write_sarif_text(RiftBuffer *out, const char *key, RiftStr text)
{
	bool seems_linked = rift_str_find(text, RIFT_STR("](")) != SIZE_MAX;
	RiftBuffer escaped = {.arena = out->arena};
	for (size_t i = 0; i < text.size; i++)
	{
		char c = text.data[i];
		if (seems_linked && (c == '[' || c == ']' || c == '\\'))
			rift_append_char(&escaped, '\\');
		else if (c == '{' || c == '}')
			rift_append_char(&escaped, c);
		rift_append_char(&escaped, c);
	}
	rift_append_format(out, ",\"%s\":{\"text\":", key);
	rift_append_json_string(out, rift_buffer_text(&escaped));
	rift_append_char(out, '}');
}

/* With several operands, a file's path starts as the user typed it: perhaps with `./`, a drive or backslashes. */
static void write_sarif_uri(RiftBuffer *out, RiftStr typed)
{
	char *slashed = rift_alloc_copy(out->arena, typed.data, typed.size, 1);
	for (size_t i = 0; i < typed.size; i++)
		if (slashed[i] == '\\')
			slashed[i] = '/';
	RiftStr path = {slashed, typed.size}, normal;
	if (rift_path_is_absolute(path))
	{
		rift_append_json_after(out, "\"uri\":", rift_uri_of_path(out->arena, path, false));
		return;
	}
	path = rift_path_normalize(out->arena, path, &normal) ? normal : path;
	rift_append(out, "\"uri\":\"");
	rift_append_uri_path(out, path.size ? path : RIFT_STR("."));
	rift_append(out, "\",\"uriBaseId\":\"%SRCROOT%\"");
}

/* GitHub refuses a whole log if one result has no location, so what concerns no file is placed at the folder. */
static void write_sarif_location(RiftBuffer *out, const RiftPlace *place)
{
	RiftStr marked = rift_str_slice(place->excerpt, place->excerpt_offset, place->excerpt_offset + place->span.length);
	uint32_t column = RIFT_MAX(place->column, 1);
	rift_append(out, ",\"locations\":[{\"physicalLocation\":{\"artifactLocation\":{");
	write_sarif_uri(out, place->file);
	rift_append_format(out, "},\"region\":{\"startLine\":%u,\"startColumn\":%u", RIFT_MAX(place->line, 1), column);
	if (marked.size)
		rift_append_format(out, ",\"endColumn\":%zu", column + rift_utf8_length(marked));
	rift_append(out, "}}}]");
}

static void write_sarif_rules(RiftBuffer *out, const RiftDiagnostics *diagnostics, RiftTable *indices)
{
	for (size_t i = 0; i < diagnostics->count; i++)
	{
		const RiftRule *rule = rift_rule(diagnostics->items[i]->code);
		RiftStr code = rift_diagnostic_code(diagnostics->items[i]);
		size_t index = indices->count;
		if (rift_table_add(out->arena, indices, code, index) != index)
			continue;
		rift_append_json_after(out, index ? ",\n{\"id\":" : "\n{\"id\":", code);
		write_sarif_text(out, "shortDescription", rift_str(rule->summary));
		write_sarif_text(out, "fullDescription", rift_format(out->arena, "%s. %s", rule->summary, rule->advice));
		write_sarif_text(out, "help", rift_str(rule->advice));
		rift_append_format(out, ",\"defaultConfiguration\":{\"level\":\"%s\"}}", rift_severity_name(rule->severity));
	}
}

void write_diagnostics_sarif(RiftBuffer *out, const RiftDiagnostics *diagnostics, bool is_complete)
{
	RiftTable rule_indices = {0};
	rift_append(out, "{\"$schema\":\"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
	                 "sarif-schema-2.1.0.json\",\"version\":\"2.1.0\",\"runs\":[{\"tool\":{\"driver\":{"
	                 "\"name\":\"riftmod\",\"version\":\"" RIFT_VERSION "\",\"rules\":[");
	write_sarif_rules(out, diagnostics, &rule_indices);
	rift_append_format(out, "]}},\"invocations\":[{\"executionSuccessful\":%s}]", is_complete ? "true" : "false");
	rift_append(out, ",\"columnKind\":\"unicodeCodePoints\",\"results\":[");
	for (size_t i = 0; i < diagnostics->count; i++)
	{
		const RiftDiagnostic *diagnostic = diagnostics->items[i];
		RiftStr code = rift_diagnostic_code(diagnostic);
		rift_append_json_after(out, i ? ",\n{\"ruleId\":" : "\n{\"ruleId\":", code);
		rift_append_format(out, ",\"ruleIndex\":%zu,\"level\":\"%s\"", rift_table_get(&rule_indices, code),
		                   rift_severity_name(diagnostic->severity));
		write_sarif_text(out, "message",
		                 rift_format(out->arena, "%s%s%s", diagnostic->message.data, diagnostic->help.size ? ": " : "",
		                             diagnostic->help.data));
		write_sarif_location(out, &diagnostic->place);
		rift_append_char(out, '}');
	}
	rift_append(out, "]}]}\n");
}
