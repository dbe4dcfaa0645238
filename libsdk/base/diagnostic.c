#include "base/diagnostic.h"

#define AS_RULE(name, code, severity, summary, advice) {code, RIFT_##severity, summary, advice},
static const RiftRule rules[] = {RIFT_DIAGNOSTICS(AS_RULE)};

const RiftRule *rift_rule(RiftDiagCode code)
{
	return &rules[code];
}

RiftDiagCode rift_rule_find(RiftStr code)
{
	size_t index = 0;
	while (index < RIFT_DIAG_COUNT && !rift_str_is(code, rules[index].code))
		index++;
	return (RiftDiagCode)index;
}

const char *rift_severity_name(RiftSeverity severity)
{
	return severity == RIFT_ERROR ? "error" : severity == RIFT_WARNING ? "warning" : "note";
}

RiftStr rift_diagnostic_code(const RiftDiagnostic *diagnostic)
{
	return diagnostic->custom_code.size ? diagnostic->custom_code : rift_str(rules[diagnostic->code].code);
}

bool rift_is_read_failure(const RiftDiagnostic *diagnostic)
{
	return diagnostic->code == RIFT_DIAG_CANNOT_READ || diagnostic->code == RIFT_DIAG_BAD_ARCHIVE;
}

static int compare_diagnostics(const void *first, const void *second)
{
	const RiftDiagnostic *a = *(RiftDiagnostic *const *)first, *b = *(RiftDiagnostic *const *)second;
	int order = rift_str_compare(a->place.file, b->place.file);
	order = order ? order : RIFT_COMPARE(a->place.line, b->place.line);
	order = order ? order : RIFT_COMPARE(a->place.column, b->place.column);
	order = order ? order : RIFT_COMPARE(b->severity, a->severity);
	order = order ? order : rift_str_compare(rift_diagnostic_code(a), rift_diagnostic_code(b));
	order = order ? order : rift_str_compare(a->message, b->message);
	return order ? order : rift_str_compare(a->help, b->help);
}

void rift_diagnostics_sort(RiftDiagnostics *diagnostics)
{
	RiftDiagnostic **items = diagnostics->items;
	rift_sort(items, diagnostics->count, sizeof(RiftDiagnostic *), compare_diagnostics);
	size_t kept = 0;
	for (size_t i = 0; i < diagnostics->count; i++)
		if (kept == 0 || compare_diagnostics(&items[kept - 1], &items[i]) != 0)
			items[kept++] = items[i];
	diagnostics->count = kept;
}
