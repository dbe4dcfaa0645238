#include "../command.h"
#include "base/rule_list.h"
#include "base/suggest.h"

static void write_rule(RiftBuffer *out, const RiftRule *rule)
{
	rift_append_format(out, "%s (%s).\n\n%s\n", rule->summary, rift_severity_name(rule->severity), rule->advice);
}

static void write_manual(RiftBuffer *out)
{
	const RiftRule *rules = rift_rules_by_code(out->arena);
	rift_append(out, "# Diagnostics\n\n" RIFT_LEVELS_TEXT
	                 " `riftmod explain CODE` prints one entry, and `riftmod explain` this page.\n");
	for (size_t i = 0; i < RIFT_DIAG_COUNT; i++)
	{
		rift_append_format(out, "\n## %s\n\n", rules[i].code);
		write_rule(out, &rules[i]);
	}
}

static void run(Invocation *call)
{
	if (call->operand_count == 0)
	{
		write_manual(&call->out);
		return;
	}
	RiftSuggestion suggestion = {.wanted = rift_str(call->operands[0])};
	for (size_t i = 0; i < RIFT_DIAG_COUNT; i++)
		rift_suggestion_offer(&suggestion, rift_str(rift_rule((RiftDiagCode)i)->code));
	if (suggestion.best.size && suggestion.distance == 0)
		write_rule(&call->out, rift_rule(rift_rule_find(suggestion.best)));
	else if (suggestion.best.size)
		usage_error(call, "there is no code `%s`; did you mean `%s`?", call->operands[0], suggestion.best.data);
	else
		usage_error(call, "there is no code `%s`", call->operands[0]);
}

const Command explain_command = {
    .name = "explain",
    .operands = "[CODE]",
    .summary = "Say what a diagnostic means and how to mend it",
    .details = "CODE is the word in brackets, as in error[unknown-field]. Without one, every code is explained.",
    .max_operands = 1,
    .run = run,
};
