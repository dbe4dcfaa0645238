#include "pipeline/test.h"
#include "../command.h"

static void write_text(RiftBuffer *out, const RiftScenarioResults *results)
{
	size_t passed = 0;
	for (size_t i = 0; i < results->count; i++)
	{
		const RiftScenarioResult *result = &results->items[i];
		rift_append_format(out, "%-8s%.*s:%u  %.*s\n%.*s", result->has_passed ? "ok" : "FAILED",
		                   RIFT_STR_ARG(result->place.file), result->place.line, RIFT_STR_ARG(result->name),
		                   RIFT_STR_ARG(result->timeline));
		passed += result->has_passed;
	}
	if (results->count)
		rift_append_format(out, "%zu passed, %zu failed.\n", passed, results->count - passed);
	else
		rift_append(out, "The project builds, but has no Scenario to play.\n");
}

static void write_json(Invocation *call, const RiftScenarioResults *results)
{
	RiftBuffer *out = &call->out;
	json_member(call, "scenarios");
	rift_append_char(out, '[');
	for (size_t i = 0; i < results->count; i++)
	{
		const RiftScenarioResult *result = &results->items[i];
		rift_append_json_after(out, i ? ",{\"name\":" : "{\"name\":", result->name);
		rift_append_json_after(out, ",\"file\":", result->place.file);
		rift_append_format(out, ",\"line\":%u,\"passed\":%s,\"timeline\":", result->place.line,
		                   result->has_passed ? "true" : "false");
		rift_append_json_string(out, result->timeline);
		rift_append_char(out, '}');
	}
	rift_append_char(out, ']');
}

static void run(Invocation *call)
{
	const char *only = option_text(call, "--only");
	RiftScenarioResults results = {0};
	if (!rift_test(path_operand(call, 0), rift_str(only), &results, call->task))
		return;
	if (only && results.count == 0)
		usage_error(call, "no scenario has `%s` in its name or its file's", only);
	else if (call->format == FORMAT_JSON)
		write_json(call, &results);
	else
		write_text(&call->out, &results);
}

static const Option options[] = {
    {"--only", "WORDS", "Play only the scenarios that have these words in their name or their file's"},
    {0},
};

const Command test_command = {
    .name = "test",
    .operands = "[DIR]",
    .summary = "Play the project's scenarios",
    .details = "Builds the project's items and plays them on the runtime that a game links. A scenario that fails\n"
               "prints its timeline.",
    .max_operands = 1,
    .takes = TAKES_JOBS | TAKES_JSON,
    .options = options,
    .run = run,
};
