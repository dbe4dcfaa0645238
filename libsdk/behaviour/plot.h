/* What the stages of compiling a mission share. A block's number is that of its state, and 0 is the mission itself. */
#ifndef RIFT_BEHAVIOUR_PLOT_H
#define RIFT_BEHAVIOUR_PLOT_H

#include "behaviour/mission.h"
#include "behaviour/parser.h"

/* The last ones, which are kept for the sums that a block adds to what its author wrote. */
#define SPARE_TEMPORARIES 3

typedef enum BlockKind
{
	BLOCK_MISSION,
	BLOCK_OBJECTIVE,
	BLOCK_WAIT,
	BLOCK_SPAWN,
	BLOCK_CHECK,
	BLOCK_JOIN,
	BLOCK_ACTION,
	BLOCK_END,
	BLOCK_KIND_COUNT
} BlockKind;

typedef struct Link
{
	size_t to;
	/* Which of that block's sources it comes from. */
	size_t source;
	const RiftMerged *node;
} Link;

/* One way in which a block can finish, or a rule. All its links are followed at once. */
typedef struct Exit
{
	/* The block or rule, and its field that holds the links. */
	const RiftMerged *node;
	const char *field;
	RIFT_ARRAY(Link) links;
} Exit;

typedef struct Block
{
	BlockKind kind;
	const RiftMerged *node;
	/* The first is the way to finish well. The mission's are `start` and then its rules. */
	RIFT_ARRAY(Exit) exits;
	/* The blocks that link here, each once, but the mission for its `start` and for each rule. */
	RIFT_ARRAY(size_t) sources;
	const RiftMerged *last_source;
	/* It takes time, or may. */
	bool waits;
} Block;

typedef struct Plot
{
	const RiftMissionOptions *options;
	RiftMissionGraph *graph;
	RIFT_ARRAY(Block) blocks;
	/* The mission's own, and then those of the map that have other names. */
	RiftNamedPoints points;
	RiftTable point_indices;
} Plot;

#define EACH_EXIT(exit, block) \
	for (const Exit *(exit) = (block)->exits.items; \
	     (block)->exits.count && (exit) < (block)->exits.items + (block)->exits.count; (exit)++)
#define EACH_LINK(link, exit) \
	for (const Link *(link) = (exit)->links.items; \
	     (exit)->links.count && (link) < (exit)->links.items + (exit)->links.count; (link)++)

/* NULL for a field that is left out or empty. */
static inline const RiftMerged *given(const RiftMerged *block, const char *key)
{
	const RiftMerged *node = rift_merged_child(block, key);
	return node && whole_value(node).text.size ? node : NULL;
}

static inline bool is_optional(const Block *objective)
{
	return rift_str_is(rift_merged_value(objective->node, "optional"), "1");
}

static inline bool can_fail(const Block *objective)
{
	return given(objective->node, "limit") || given(objective->node, "fails_when");
}

static inline bool is_won(const Block *end)
{
	return !rift_str_is(rift_merged_value(end->node, "result"), "lost");
}

/* mission_links.c */
/* False if there are too many. */
bool rift_list_blocks(Compiler *compiler);
/* 0 after reporting. */
size_t rift_block_find(Compiler *compiler, Phrase name);
void rift_link_blocks(Compiler *compiler);
/* How many links must arrive at a Join. */
size_t rift_join_count(const Block *join);
void rift_describe_blocks(Compiler *compiler);

/* mission_points.c */
void rift_list_points(Compiler *compiler);
/* The row of its name. */
uint16_t rift_use_point(Compiler *compiler, Phrase written, RiftPointRole role);
/* Once all uses are known. */
void rift_keep_used_points(Compiler *compiler);

/* mission_values.c */
/* The variable `name`, or `name(of)`, which is added if it is new. */
uint16_t rift_counter_variable(Compiler *compiler, const char *name, RiftStr of);
/* Whether the word names one of the functions that only missions have. If not, they are offered. */
bool rift_is_mission_function(RiftStr name, RiftSuggestion *suggestion);
Value rift_parse_mission_argument(Parser *parser, RiftStr function);

/* mission_fields.c: once the blocks are compiled. */
void rift_check_blocks(Compiler *compiler);

/* mission_flow.c */
void rift_check_plot(Compiler *compiler);

#endif
