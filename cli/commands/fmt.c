#include "../command.h"
#include "pipeline/format.h"

static void write_json(Invocation *call, const RiftFormatResult *result)
{
	json_count(call, "files", result->file_count);
	json_texts(call, "changed", result->changed);
}

static void write_text(Invocation *call, const RiftFormatResult *result, bool writes)
{
	for (size_t i = 0; i < result->changed.count; i++)
		rift_append_format(&call->out, "%.*s\n", RIFT_STR_ARG(result->changed.items[i]));
	rift_append_format(&call->out, "%s %zu of %zu file%s.\n", writes ? "Formatted" : "Would format",
	                   result->changed.count, result->file_count, rift_plural(result->file_count));
}

static void run(Invocation *call)
{
	bool writes = !option_given(call, "--check");
	RiftFormatResult result = {0};
	for (size_t i = 0; i < RIFT_MAX(call->operand_count, 1); i++)
		rift_format_files(path_operand(call, i), writes, &result, call->task);
	call->has_failed = !writes && result.changed.count;
	if (call->format == FORMAT_JSON)
		write_json(call, &result);
	else
		write_text(call, &result, writes);
}

const Command fmt_command = {
    .name = "fmt",
    .operands = "[PATH...]",
    .summary = "Lay out .ent and other brace files in the standard way",
    .details = "Only blanks and line breaks change. A file with a syntax error is reported and left alone.",
    .max_operands = ANY_NUMBER,
    .takes = TAKES_JOBS | TAKES_JSON,
    .options = (const Option[]){{"--check", NULL, "Write nothing, and exit with 1 if a file would change"}, {0}},
    .run = run,
};
