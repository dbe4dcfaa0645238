#include "behaviour/compiler.h"

/* The whole value, if it is not written just as it reads, as with an escape in JSON or XML. */
RiftPlace rift_phrase_place(Phrase phrase)
{
	const RiftMerged *node = phrase.node;
	RiftSpan span = node->value_span;
	if (!phrase.text.data)
		return rift_merged_key_place(node);
	size_t quotes = span.length - node->value.size;
	if (phrase.text.size == node->value.size || (quotes != 0 && quotes != 2))
		return rift_merged_value_place(node);
	span.offset += (uint32_t)(quotes / 2 + (size_t)(phrase.text.data - node->value.data));
	span.length = (uint32_t)phrase.text.size;
	return rift_origin_place(node->origin, span);
}

RiftDiagnostic *rift_compiler_report(Compiler *compiler, RiftDiagCode code, Phrase phrase, const char *format, ...)
{
	*(rift_rule(code)->severity == RIFT_ERROR ? &compiler->has_errors : &compiler->has_warnings) = true;
	va_list arguments;
	va_start(arguments, format);
	RiftDiagnostic *diagnostic = rift_report_list(compiler->task, code, rift_phrase_place(phrase), format, arguments);
	va_end(arguments);
	return diagnostic;
}

void rift_report_no_such(Compiler *compiler, const char *what, Phrase name, RiftStr meant, const char *advice)
{
	RiftDiagnostic *diagnostic = rift_compiler_report(compiler, RIFT_DIAG_BEHAVIOUR_NAME, name, "there is no %s `%.*s`",
	                                                  what, RIFT_STR_ARG(name.text));
	if (!rift_suggest(compiler->task, diagnostic, meant) && advice)
		rift_help(compiler->task, diagnostic, "%s", advice);
}

Phrase rift_name_phrase(const RiftMerged *block)
{
	const RiftMerged *name = rift_merged_child(block, "name");
	return name ? whole_value(name) : (Phrase){block, {0}};
}

Phrase rift_state_name(const Compiler *compiler, size_t state)
{
	return rift_name_phrase(compiler->state_nodes.items[state]);
}

RiftStr rift_nearest_state(Compiler *compiler, RiftStr wrong)
{
	RiftStrList names = {0};
	for (size_t i = 1; !compiler->near_states.count && i < compiler->state_nodes.count; i++)
		RIFT_PUSH(compiler->arena, &names, rift_state_name(compiler, i).text);
	if (names.count)
		compiler->near_states = rift_near_names(compiler->arena, &names);
	return rift_near_find(&compiler->near_states, wrong);
}
