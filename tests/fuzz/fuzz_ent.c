/* Up to three brace files, split at form feeds. Each is read and formatted, and then they are merged. */
#include "doc/combine.h"
#include "doc/combine_lines.h"
#include "doc/format.h"
#include "support/spans.h"

static RiftDoc *read_and_format(RiftTask *task, RiftStr text, RiftSyntax syntax)
{
	RiftDoc *doc = read_and_check_spans(task, syntax, text);
	RiftStr formatted = rift_doc_format(doc);
	RiftDoc *again = read_and_check_spans(task, syntax, formatted);
	if (!doc->has_errors && !again->encoding && !rift_str_equal(rift_doc_format(again), formatted))
		abort();
	return doc;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	RiftTask task = {.jobs = 1};
	RiftStr rest = {(const char *)data, size}, texts[3];
	RiftDoc *docs[3];
	size_t count = 0;
	for (; count < 3 && rift_str_split(&rest, '\f', &texts[count]); count++)
		docs[count] = read_and_format(&task, texts[count], size % 8 ? RIFT_SYNTAX_ENT : RIFT_SYNTAX_OGRE);
	if (count == 3)
		rift_combine_lines(&task.arena, texts, count, false);
	if (count == 3 && !rift_task_failed(&task))
		rift_combine_trees(&task.arena, (RiftVersions){docs, count, (const char *[]){"name", NULL}},
		                   &(RiftDifferences){0});
	rift_task_free(&task);
	return 0;
}
