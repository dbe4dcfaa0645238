#include "arguments.h"

#include "base/suggest.h"

#include <math.h>
#include <stdio.h>

static size_t own_option_count(const Command *command)
{
	size_t count = 0;
	while (command->options && command->options[count].name)
		count++;
	return count;
}

Options all_options(const Command *command, RiftArena *arena)
{
	Options options = {0};
	for (size_t i = 0; i < own_option_count(command); i++)
		RIFT_PUSH(arena, &options, command->options[i]);
	if (command->takes & (TAKES_JSON | TAKES_SARIF))
		RIFT_PUSH(arena, &options,
		          (Option){"--format", command->takes & TAKES_SARIF ? "text|json|sarif" : "text|json",
		                   "How to print the result (default: text)"});
	if (command->takes & TAKES_JOBS)
		RIFT_PUSH(arena, &options, (Option){"--jobs", "N", "Threads to use (default: one for each processor)"});
	RIFT_PUSH(arena, &options, (Option){"--help", NULL, "Show this help"});
	return options;
}

size_t find_option(Options options, RiftStr name)
{
	size_t index = 0;
	while (index < options.count && !rift_str_is(name, options.items[index].name))
		index++;
	return index;
}

const char *path_operand(const Invocation *call, size_t index)
{
	return index < call->operand_count ? call->operands[index] : ".";
}

const char *option_text(const Invocation *call, const char *name)
{
	Options options = all_options(call->command, &call->task->arena);
	size_t index = find_option(options, rift_str(name));
	return index < options.count ? call->option_values[index] : NULL;
}

bool option_given(const Invocation *call, const char *name)
{
	return option_text(call, name) != NULL;
}

bool option_is(const Invocation *call, const char *name, const char *value)
{
	return rift_str_is(rift_str(option_text(call, name)), value);
}

bool option_number(Invocation *call, const char *name, double low, double high, double *number)
{
	const char *text = option_text(call, name);
	if (!text || (rift_parse_number(rift_str(text), number) && *number >= low && *number <= high))
		return true;
	usage_error(call, "%s takes a number from %.15g to %.15g, not `%s`", name, low, high, text);
	return false;
}

bool option_whole_number(Invocation *call, const char *name, size_t low, size_t high, size_t *number)
{
	double given = (double)*number;
	if (!option_number(call, name, (double)low, (double)high, &given))
		return false;
	if (given != floor(given))
		usage_error(call, "%s takes a whole number", name);
	*number = (size_t)given;
	return !call->is_misused;
}

/* Shares count from 1, as GNU parallel does. Share 0 is share N, so that counting from 0 covers the map too. */
bool option_shard(Invocation *call, uint32_t *shard, uint32_t *shard_count)
{
	RiftStr rest = rift_str(option_text(call, "--shard")), first;
	int64_t share, count;
	if (!rift_str_split(&rest, '/', &first))
		return true;
	if (!rift_parse_integer(first, &share) || !rift_parse_integer(rest, &count) || count < 1 || count > UINT16_MAX ||
	    share < 0 || share > count)
	{
		usage_error(call, "--shard takes I/N, such as 2/8, with I from 1 to N");
		return false;
	}
	*shard = (uint32_t)((share + count - 1) % count);
	*shard_count = (uint32_t)count;
	return true;
}

void usage_error(Invocation *call, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	RiftStr message = rift_format_list(&call->task->arena, format, arguments);
	va_end(arguments);
	const Command *command = call->command;
	RiftBuffer text = {.arena = &call->task->arena};
	rift_append_printable(&text, message);
	fprintf(stderr, "error: %s\n", rift_buffer_text(&text).data);
	if (command)
		fprintf(stderr, "usage: riftmod %s %s\nSee `riftmod %s --help`.\n", command->name, command->operands,
		        command->name);
	else
		fputs("See `riftmod --help`.\n", stderr);
	call->is_misused = true;
}

static void write_help(const Command *command, Options options, RiftBuffer *out)
{
	rift_append_format(out, "%s\n\nusage: riftmod %s %s\n\n", command->summary, command->name, command->operands);
	if (command->details)
		rift_append_format(out, "%.*s\n\n", RIFT_STR_ARG(rift_str_trim(rift_str(command->details))));
	for (size_t i = 0; i < options.count; i++)
	{
		const Option *option = &options.items[i];
		RiftStr form = rift_format(out->arena, "%s %s", option->name, option->value ? option->value : "");
		rift_append_format(out, "  %-26s %s\n", form.data, option->help);
	}
}

bool lists_choices(const char *value)
{
	return strchr(value, '|') && !strpbrk(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

static bool is_allowed(const Option *option, const char *value)
{
	RiftStr choices = rift_str(option->value);
	if (!lists_choices(option->value))
		return true;
	for (RiftStr choice; rift_str_split(&choices, '|', &choice);)
		if (rift_str_is(choice, value))
			return true;
	return false;
}

static void refuse_option(Invocation *call, Options options, RiftStr name)
{
	RiftSuggestion suggestion = {.wanted = name};
	for (size_t i = 0; i < options.count; i++)
		rift_suggestion_offer(&suggestion, rift_str(options.items[i].name));
	if (suggestion.best.size)
		usage_error(call, "there is no option %.*s; did you mean %s?", RIFT_STR_ARG(name), suggestion.best.data);
	else
		usage_error(call, "there is no option %.*s", RIFT_STR_ARG(name));
}

/* Returns how many words the option took. */
static size_t parse_option(Invocation *call, Options options, const char *word, const char *next_word)
{
	const char *equals = strchr(word, '=');
	RiftStr name = equals ? (RiftStr){word, (size_t)(equals - word)} : rift_str(word);
	size_t index = find_option(options, name);
	if (index == options.count)
	{
		refuse_option(call, options, name);
		return 1;
	}
	const Option *option = &options.items[index];
	const char *value = equals ? equals + 1 : option->value ? next_word : "";
	if (!option->value && equals)
		usage_error(call, "%s takes no value", option->name);
	else if (option->value && (!value || !*value))
		usage_error(call, "%s needs a value: %s", option->name, option->value);
	else if (option->value && !is_allowed(option, value))
		usage_error(call, "%s takes %s, not `%s`", option->name, option->value, value);
	call->option_values[index] = value;
	return option->value && !equals ? 2 : 1;
}

static void apply_common_options(Invocation *call)
{
	call->format = option_is(call, "--format", "json")    ? FORMAT_JSON
	               : option_is(call, "--format", "sarif") ? FORMAT_SARIF
	                                                      : FORMAT_TEXT;
	call->task->jobs = RIFT_MIN(rift_processor_count(), RIFT_MAX_JOBS);
	option_whole_number(call, "--jobs", 1, RIFT_MAX_JOBS, &call->task->jobs);
}

bool parse_arguments(Invocation *call, const char **words, size_t count)
{
	const Command *command = call->command;
	RiftArena *arena = &call->task->arena;
	Options options = all_options(command, arena);
	call->option_values = RIFT_NEW(arena, const char *, options.count);
	call->operands = RIFT_NEW(arena, const char *, count + 1);

	bool takes_options = true;
	for (size_t i = 0; i < count && !call->is_misused;)
	{
		const char *word = strcmp(words[i], "-h") == 0 && takes_options ? "--help" : words[i];
		if (takes_options && strcmp(word, "--") == 0)
		{
			takes_options = false;
			i++;
		}
		else if (takes_options && word[0] == '-' && word[1])
			i += parse_option(call, options, word, i + 1 < count ? words[i + 1] : NULL);
		else
			call->operands[call->operand_count++] = words[i++];
	}
	if (call->is_misused)
		return false;
	if (option_given(call, "--help"))
	{
		write_help(command, options, &call->out);
		return false;
	}
	if (call->operand_count < command->min_operands)
		usage_error(call, "`riftmod %s` needs %s", command->name, command->operands);
	else if (call->operand_count > command->max_operands)
		usage_error(call, "`%s` is one argument too many; a path with spaces needs quotes",
		            call->operands[command->max_operands]);
	else
		apply_common_options(call);
	return !call->is_misused;
}
