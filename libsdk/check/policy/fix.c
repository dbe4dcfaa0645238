#include "base/buffer.h"
#include "check/policy/findings.h"

/* False when the file was saved again since it was checked. */
static bool still_reads_as_reported(const RiftPlace *place, RiftStr text)
{
	size_t start = place->span.offset - place->excerpt_offset;
	return rift_str_equal(rift_str_slice(text, start, start + place->excerpt.size), place->excerpt);
}

static int compare_fixes(const void *first, const void *second)
{
	const RiftFix *a = first, *b = second;
	int order = RIFT_COMPARE(a->span.offset, b->span.offset);
	order = order ? order : RIFT_COMPARE(a->span.length, b->span.length);
	return order ? order : rift_str_compare(a->replacement, b->replacement);
}

RiftStr rift_apply_fixes(RiftFindings findings, RiftStr text, RiftArena *arena, size_t *fixed)
{
	RIFT_ARRAY(RiftFix) fixes = {0};
	for (size_t i = 0; i < findings.count; i++)
	{
		const RiftDiagnostic *finding = findings.items[i];
		if (finding && finding->fix.exists && still_reads_as_reported(&finding->place, text))
			RIFT_PUSH(arena, &fixes, finding->fix);
	}
	rift_sort(fixes.items, fixes.count, sizeof *fixes.items, compare_fixes);

	RiftBuffer mended = {.arena = arena};
	size_t copied = 0;
	*fixed = 0;
	for (size_t i = 0; i < fixes.count; i++)
	{
		RiftSpan span = fixes.items[i].span;
		if (*fixed && span.offset <= copied)
			continue;
		rift_append_str(&mended, rift_str_slice(text, copied, span.offset));
		rift_append_str(&mended, fixes.items[i].replacement);
		copied = rift_span_end(span);
		++*fixed;
	}
	rift_append_str(&mended, rift_str_slice(text, copied, text.size));
	return rift_buffer_text(&mended);
}
