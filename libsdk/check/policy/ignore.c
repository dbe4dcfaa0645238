#include "check/policy/findings.h"

#define MARK "riftmod-ignore"

enum
{
	WHOLE_FILE = 0
};

/* What is ignored, as keys made by ignore_key. An empty code stands for every code. */
typedef struct Ignores
{
	RiftTable keys;
	RiftArena *arena;
} Ignores;

static RiftStr ignore_key(RiftArena *arena, uint32_t line, RiftStr code)
{
	return rift_format(arena, "%u %.*s", line, RIFT_STR_ARG(code));
}

static bool is_code_character(char c)
{
	return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
}

/* The codes end at anything that cannot be one, such as the `:` before a reason or the `-->` of XML. */
static void add_codes(Ignores *ignores, uint32_t line, RiftStr text)
{
	bool names_any = false;
	for (size_t at = 0;;)
	{
		while (at < text.size && (text.data[at] == ' ' || text.data[at] == '\t' || text.data[at] == ','))
			at++;
		size_t start = at;
		while (at < text.size && is_code_character(text.data[at]) && text.data[start] != '-')
			at++;
		if (at > start || !names_any)
			rift_table_add(ignores->arena, &ignores->keys,
			               ignore_key(ignores->arena, line, rift_str_slice(text, start, at)), 0);
		if (at == start)
			return;
		names_any = true;
	}
}

static void read_comment(Ignores *ignores, RiftSource *source, size_t offset)
{
	RiftPlace place = rift_source_place(source, (RiftSpan){(uint32_t)offset, 0});
	RiftStr before = rift_str_trim(rift_str_slice(place.excerpt, 0, place.excerpt_offset));
	if (!rift_str_ends_with(before, RIFT_STR("//")) && !rift_str_ends_with(before, RIFT_STR("--")))
		return;
	RiftStr after = rift_str_slice(source->text, offset + strlen(MARK), source->text.size);
	bool stands_alone = before.size == 2 || rift_str_is(before, "<!--");
	if (rift_str_starts_with(after, RIFT_STR("-file")))
		add_codes(ignores, WHOLE_FILE, rift_str_slice(after, strlen("-file"), after.size));
	else if (after.size == 0 || !is_code_character(after.data[0]))
		add_codes(ignores, place.line + stands_alone, after);
}

static bool is_ignored(const Ignores *ignores, const RiftDiagnostic *finding)
{
	const uint32_t lines[] = {finding->place.line, WHOLE_FILE};
	const RiftStr codes[] = {rift_diagnostic_code(finding), RIFT_STR("")};
	for (size_t i = 0; i < RIFT_COUNT(lines) * RIFT_COUNT(codes); i++)
		if (rift_table_has(&ignores->keys, ignore_key(ignores->arena, lines[i / 2], codes[i % 2])))
			return true;
	return false;
}

size_t rift_drop_ignored(RiftFindings findings, RiftSource *source, const RiftPolicy *policy)
{
	Ignores ignores = {.arena = source->arena};
	RiftStr text = source->text;
	for (size_t at = 0, found; (found = rift_str_find(rift_str_slice(text, at, text.size), RIFT_STR(MARK))) != SIZE_MAX;
	     at += found + 1)
		read_comment(&ignores, source, at + found);

	size_t dropped = 0;
	for (size_t i = 0; i < findings.count && ignores.keys.count; i++)
		if (rift_can_waive(policy, findings.items[i]) && is_ignored(&ignores, findings.items[i]))
		{
			findings.items[i] = NULL;
			dropped++;
		}
	return dropped;
}
