/* Missing and spare braces, reported where a person would type the mend. */
#include "doc/ent_braces.h"

/* Of a key in a message. */
#define SHOWN_SIZE 80

typedef struct Reporter
{
	RiftDoc *doc;
	RiftTask *task;
	RiftStr text;
	const char *line_end;
	bool is_certain;
} Reporter;

/* These two look no further than a line that a person could have typed, so that many mends in one line stay cheap. */
enum
{
	LONGEST_LINE = 4096
};

static uint32_t line_start(RiftStr text, uint32_t offset)
{
	uint32_t at = offset;
	while (at && offset - at < LONGEST_LINE && text.data[at - 1] != '\n')
		at--;
	return at;
}

static uint32_t line_stop(RiftStr text, uint32_t offset)
{
	uint32_t at = offset;
	while (at < text.size && at - offset < LONGEST_LINE && text.data[at] != '\n' && text.data[at] != '\r')
		at++;
	return at;
}

static uint32_t next_line(RiftStr text, uint32_t offset)
{
	uint32_t at = line_stop(text, offset);
	at += text.data[at] == '\r';
	return at + (text.data[at] == '\n');
}

static RiftStr leading_blanks(RiftStr text, uint32_t offset)
{
	const char *line = text.data + line_start(text, offset);
	return (RiftStr){line, strspn(line, " \t")};
}

static RiftStr shown_key(const Reporter *reporter, RiftSpan key)
{
	return rift_str_slice(reporter->text, key.offset, key.offset + RIFT_MIN(key.length, SHOWN_SIZE));
}

/* Offers a brace on a line of its own after the line at `offset`, indented like the key. */
static void offer_brace(const Reporter *reporter, RiftDiagnostic *fault, const RiftMend *mend, uint32_t offset,
                        char brace)
{
	RiftStr line = rift_format(reporter->doc->source.arena, "%s%.*s%c", reporter->line_end,
	                           RIFT_STR_ARG(leading_blanks(reporter->text, mend->key.offset)), brace);
	RiftSpan end = {line_stop(reporter->text, offset), 0};
	if (reporter->is_certain && mend->key.length && end.offset <= mend->offset)
		rift_offer_fix(reporter->task, fault, end, line);
}

/* A place on the block's last line. Comments that are indented within the block belong to it. */
static uint32_t last_line_of_block(RiftStr text, const RiftMend *mend)
{
	int indent = rift_ent_indent(leading_blanks(text, mend->key.offset).data);
	uint32_t last = mend->previous_end;
	for (uint32_t line = next_line(text, last); line < mend->offset; line = next_line(text, line))
	{
		const char *first = text.data + line + strspn(text.data + line, " \t");
		if (first[0] == '/' && rift_ent_indent(text.data + line) > indent)
			last = line;
		else if (*first != '\r' && *first != '\n')
			break;
	}
	return last;
}

static void report_unclosed(const Reporter *reporter, const RiftMend *mend)
{
	RiftStr text = reporter->text;
	uint32_t last = last_line_of_block(text, mend), below = next_line(text, last);
	RiftSpan span = {below < text.size ? below : line_stop(text, last), 0};
	RiftDiagnostic *fault =
	    mend->key.length
	        ? rift_doc_fault(reporter->doc, reporter->task, RIFT_DIAG_UNCLOSED_BLOCK, span,
	                         "the block `%.*s` from line %u is not closed",
	                         RIFT_STR_ARG(shown_key(reporter, mend->key)),
	                         (unsigned)rift_source_place(&reporter->doc->source, mend->key).line)
	        : rift_doc_fault(reporter->doc, reporter->task, RIFT_DIAG_UNCLOSED_BLOCK, span, "a block is not closed");
	rift_help(reporter->task, fault, "by the indentation, a line with `}` belongs here");
	offer_brace(reporter, fault, mend, last, '}');
}

static void report_unopened(const Reporter *reporter, const RiftMend *mend)
{
	if (!mend->key.length)
	{
		rift_help(reporter->task,
		          rift_doc_fault(reporter->doc, reporter->task, RIFT_DIAG_UNOPENED_BLOCK, (RiftSpan){mend->offset, 0},
		                         "a block starts here with neither a key nor a `{`"),
		          "by the indentation, both belong above this line");
		return;
	}
	RiftDiagnostic *fault = rift_doc_fault(reporter->doc, reporter->task, RIFT_DIAG_UNOPENED_BLOCK, mend->key,
	                                       "the block `%.*s` has no `{`", RIFT_STR_ARG(shown_key(reporter, mend->key)));
	rift_help(reporter->task, fault, "add a line with `{` below this one");
	offer_brace(reporter, fault, mend, mend->previous_end, '{');
}

static void report_spare(const Reporter *reporter, const RiftMend *mend)
{
	RiftStr text = reporter->text;
	RiftSpan brace = {mend->offset, 1};
	RiftDiagnostic *fault =
	    rift_doc_fault(reporter->doc, reporter->task, RIFT_DIAG_SPARE_BRACE, brace, "%s",
	                   text.data[brace.offset] == '{' ? "this `{` is one too many" : "this `}` is one too many");
	rift_help(reporter->task, fault, "remove it");
	uint32_t start = line_start(text, brace.offset), end = next_line(text, brace.offset);
	bool is_alone = rift_str_trim(rift_str_slice(text, start, end)).size == 1;
	if (reporter->is_certain)
		rift_offer_fix(reporter->task, fault, is_alone ? (RiftSpan){start, end - start} : brace,
		               is_alone ? RIFT_STR("") : RIFT_STR(" "));
}

static void report_keyless(const Reporter *reporter, const RiftMend *mend)
{
	RiftDiagnostic *fault = rift_doc_fault(reporter->doc, reporter->task, RIFT_DIAG_BLOCK_WITHOUT_KEY,
	                                       (RiftSpan){mend->offset, 1}, "this block has no key");
	rift_help(reporter->task, fault, "write what it is on the line above");
}

void rift_ent_report_mends(RiftDoc *doc, RiftMends mends, RiftTask *task)
{
	static void (*const report[])(const Reporter *, const RiftMend *) = {[RIFT_ADD_CLOSE] = report_unclosed,
	                                                                     [RIFT_ADD_OPEN] = report_unopened,
	                                                                     [RIFT_ADD_KEY] = report_keyless,
	                                                                     [RIFT_DROP_BRACE] = report_spare};
	RiftStr text = doc->source.text;
	Reporter reporter = {doc, task, text, rift_line_end_of(text), mends.are_certain};
	for (size_t i = 0; i < mends.count; i++)
		report[mends.items[i].kind](&reporter, &mends.items[i]);
}
