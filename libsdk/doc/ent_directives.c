/* Lines that are about the file and not part of its tree: `#ifdef`, and the markers of a merge. */
#include "doc/ent_scan.h"

static RiftSpan take_line(RiftEntScanner *scanner)
{
	const char *end = scanner->item;
	while (*end && *end != '\n' && *end != '\r' && !(end[0] == '/' && end[1] == '/'))
		end++;
	while (rift_ent_is_blank(end[-1]))
		end--;
	scanner->at = end;
	return rift_span_between(&scanner->doc->source, scanner->item, end);
}

static bool starts_with_word(const char *at, const char *word)
{
	size_t size = strlen(word);
	return strncmp(at, word, size) == 0 && strchr(" \t\r\n/", at[size]);
}

static void report_unpaired(RiftEntScanner *scanner, RiftSpan span, const char *message)
{
	if (scanner->task)
		rift_doc_fault(scanner->doc, scanner->task, RIFT_DIAG_UNPAIRED_IFDEF, span, "%s", message);
}

static void enter_arm(RiftEntScanner *scanner, RiftArm arm)
{
	RiftDoc *doc = scanner->doc;
	if (scanner->arm_count == UINT16_MAX)
	{
		if (scanner->task && !doc->is_unread)
			rift_doc_fault(doc, scanner->task, RIFT_DIAG_OVER_LIMIT, arm.span,
			               "the file has more than %d `#ifdef` and `#else` lines", UINT16_MAX);
		doc->is_unread = true;
		return;
	}
	scanner->arm = ++scanner->arm_count;
	if (doc->arms.count == 0)
		RIFT_PUSH(doc->source.arena, &doc->arms, (RiftArm){0});
	if (doc->arms.count == scanner->arm)
		RIFT_PUSH(doc->source.arena, &doc->arms, arm);
}

static void take_else(RiftEntScanner *scanner, RiftSpan span)
{
	RiftArm open = scanner->arm ? scanner->doc->arms.items[scanner->arm] : (RiftArm){0};
	if (scanner->arm && open.first == scanner->arm)
		enter_arm(scanner, (RiftArm){span, open.outer, open.first});
	else if (scanner->arm)
		report_unpaired(scanner, span, "this is a second `#else` for one `#ifdef`");
	else
	{
		report_unpaired(scanner, span, "this `#else` has no `#ifdef`");
		enter_arm(scanner, (RiftArm){.span = span});
	}
}

bool rift_ent_take_directive(RiftEntScanner *scanner)
{
	const char *at = scanner->item;
	if (starts_with_word(at, "#ifdef") || starts_with_word(at, "#ifndef"))
		enter_arm(scanner, (RiftArm){take_line(scanner), scanner->arm, (uint16_t)(scanner->arm_count + 1)});
	else if (starts_with_word(at, "#else"))
		take_else(scanner, take_line(scanner));
	else if (starts_with_word(at, "#endif"))
	{
		RiftSpan span = take_line(scanner);
		if (scanner->arm)
			scanner->arm = scanner->doc->arms.items[scanner->arm].outer;
		else
			report_unpaired(scanner, span, "this `#endif` has no `#ifdef`");
	}
	else
		return false;
	return true;
}

void rift_ent_end_directives(RiftEntScanner *scanner)
{
	const RiftArm *arms = scanner->doc->arms.items;
	for (; scanner->arm; scanner->arm = arms[scanner->arm].outer)
		if (arms[scanner->arm].first)
			report_unpaired(scanner, arms[arms[scanner->arm].first].span, "this `#ifdef` has no `#endif`");
}

static bool is_merge_marker(const char *at)
{
	enum
	{
		MARKER_SIZE = 7
	};
	return strspn(at, (char[]){*at, '\0'}) == MARKER_SIZE && strchr(" \t\r\n", at[MARKER_SIZE]);
}

/* The end of the `>>>>>>>` line that finishes the merge, or NULL if another marker or nothing comes first. */
static const char *find_merge_end(const RiftEntScanner *scanner)
{
	for (const char *at = scanner->at; at < scanner->end; at = rift_ent_line_end(scanner, at + 1))
		if ((at[1] == '>' || at[1] == '<') && is_merge_marker(at + 1))
			return at[1] == '>' ? rift_ent_line_end(scanner, at + 1) : NULL;
	return NULL;
}

/* The first side of a merge is read and the second passed over, so that nothing seems to be given twice. */
bool rift_ent_take_merge_marker(RiftEntScanner *scanner)
{
	if (!is_merge_marker(scanner->item))
		return false;
	RiftSpan span = take_line(scanner);
	scanner->at = rift_ent_line_end(scanner, scanner->at);
	bool starts = *scanner->item == '<';
	if (scanner->task && (starts || !scanner->is_in_merge))
		rift_help(scanner->task,
		          rift_doc_fault(scanner->doc, scanner->task, RIFT_DIAG_MERGE_MARKER, span,
		                         "a merge was left unfinished here"),
		          "keep one side, and delete the other with the marker lines");
	const char *end = scanner->is_in_merge && !starts && *scanner->item != '>' ? find_merge_end(scanner) : NULL;
	scanner->at = end ? end : scanner->at;
	scanner->is_in_merge = starts;
	return true;
}
