/* A command: its table of options, from which parsing and help are both made, and the function that runs it. */
#ifndef RIFT_CLI_COMMAND_H
#define RIFT_CLI_COMMAND_H

#include "base/buffer.h"
#include "base/task.h"

typedef enum Format
{
	FORMAT_TEXT,
	FORMAT_JSON,
	FORMAT_SARIF
} Format;

/* Which of the common options a command takes. */
enum
{
	TAKES_JOBS = 1,
	TAKES_JSON = 2,
	TAKES_SARIF = 4
};

#define ANY_NUMBER SIZE_MAX

typedef struct Option
{
	/* With its dashes, such as `--cell` or `-o`. */
	const char *name;
	/* NULL for a switch. A list such as `auto|authored` is enforced. */
	const char *value;
	const char *help;
} Option;

typedef struct Invocation Invocation;

typedef struct Command
{
	/* One word, or two as in `schema learn`. */
	const char *name;
	/* As the usage line shows them, such as `SCENE -o OUT.glb`. */
	const char *operands;
	const char *summary;
	/* More for `--help`, with its own line breaks. May be NULL. */
	const char *details;
	size_t min_operands, max_operands;
	unsigned takes;
	/* Ends with a zeroed one. May be NULL. */
	const Option *options;
	void (*run)(Invocation *call);
} Command;

/* By name. */
extern const Command *const commands[];
extern const size_t command_count;
/* NULL if there is none. */
const Command *find_command(RiftStr name);

/*
 * A command reports through `task` and writes its result to `out`. When it returns, the diagnostics are printed and
 * then the result. The exit code follows from the diagnostics.
 */
struct Invocation
{
	const Command *command;
	const char **operands;
	size_t operand_count;
	const char **option_values;
	Format format;
	RiftTask *task;
	/* Lines of text, or with FORMAT_JSON the members of the one object, each begun with json_member. */
	RiftBuffer out;
	/* Set for a failure that has no error to show for it, such as a denied warning. */
	bool has_failed;
	bool is_misused;
};

/* The current folder when not given. */
const char *path_operand(const Invocation *call, size_t index);
/* NULL when not given. A switch that is given has the value "". */
const char *option_text(const Invocation *call, const char *name);
bool option_given(const Invocation *call, const char *name);
bool option_is(const Invocation *call, const char *name, const char *value);
/* Leaves `number` alone when not given. False, after a usage error, for anything but a number from `low` to `high`. */
bool option_number(Invocation *call, const char *name, double low, double high, double *number);
bool option_whole_number(Invocation *call, const char *name, size_t low, size_t high, size_t *number);
/* The same for `--shard I/N`, as a share counted from 0. */
bool option_shard(Invocation *call, uint32_t *shard, uint32_t *shard_count);

/* Says what is wrong with the command line. The exit code will be 2. */
void usage_error(Invocation *call, const char *format, ...) RIFT_PRINTF(2, 3);

/* Writes `"name":` to `out`, after a comma if needed. */
void json_member(Invocation *call, const char *name);
/* Whole members. An empty text is `null`. */
void json_count(Invocation *call, const char *name, uint64_t count);
void json_text(Invocation *call, const char *name, RiftStr text);
void json_texts(Invocation *call, const char *name, RiftStrList texts);
/* Prints the diagnostics and result so far and forgets them, for a command that goes on running. */
void print_results(Invocation *call);

#endif
