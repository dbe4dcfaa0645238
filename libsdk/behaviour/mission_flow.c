/* What can be told from a mission's graph. Any guard is taken to come out either way. */
#include "base/buffer.h"
#include "behaviour/plot.h"

#define ENDLESS_ARRIVALS 1000000

typedef enum Visit
{
	UNVISITED,
	ON_THE_WAY,
	VISITED
} Visit;

typedef struct Walk
{
	Compiler *compiler;
	const Block *blocks;
	size_t count;
	/* For each block. */
	bool *is_reached, *can_end, *can_win;
	unsigned char *visits;
	size_t *numbers;
} Walk;

static void start_over(Walk *walk)
{
	memset(walk->visits, UNVISITED, walk->count);
}

static RiftStr name_of(const Walk *walk, size_t index)
{
	return rift_state_name(walk->compiler, index).text;
}

static void mark_reached(Walk *walk, size_t index)
{
	if (walk->is_reached[index])
		return;
	walk->is_reached[index] = true;
	EACH_EXIT (exit, &walk->blocks[index])
		EACH_LINK (link, exit)
			mark_reached(walk, link->to);
}

static void mark_sources(const Walk *walk, size_t index, bool *marks)
{
	if (marks[index])
		return;
	marks[index] = true;
	for (size_t i = 0; i < walk->blocks[index].sources.count; i++)
		mark_sources(walk, walk->blocks[index].sources.items[i], marks);
}

static void mark_ways_to_end(Walk *walk)
{
	for (size_t i = 0; i < walk->count; i++)
	{
		if (walk->blocks[i].kind != BLOCK_END)
			continue;
		mark_sources(walk, i, walk->can_end);
		if (is_won(&walk->blocks[i]))
			mark_sources(walk, i, walk->can_win);
	}
}

static void check_reach(const Walk *walk)
{
	for (size_t i = 1; i < walk->count; i++)
		if (!walk->is_reached[i])
			rift_compiler_report(walk->compiler, RIFT_DIAG_BLOCK_UNUSED, rift_state_name(walk->compiler, i),
			                     "the mission never gets to `%.*s`", RIFT_STR_ARG(name_of(walk, i)));
	if (walk->can_end[0])
		return;
	const RiftMerged *mission = walk->blocks[0].node, *start = rift_merged_child(mission, "start");
	bool has_end = rift_merged_child(mission, "End") != NULL;
	RiftDiagnostic *diagnostic =
	    rift_compiler_report(walk->compiler, RIFT_DIAG_MISSION_ENDLESS,
	                         (Phrase){start && has_end ? start : mission, {0}}, "the mission can never end, since %s",
	                         has_end ? "no chain of links leads from here to an End" : "it has no End block");
	rift_help(walk->compiler->task, diagnostic, "name an End in the `next` of the last thing to do");
}

/* ---- Loops. `numbers` holds the block that the walk went on to. */

static void report_loop(const Walk *walk, const Link *back, size_t last)
{
	RiftBuffer names = {.arena = walk->compiler->arena};
	for (size_t at = back->to; at != last; at = walk->numbers[at])
		rift_append_format(&names, "%.*s -> ", RIFT_STR_ARG(name_of(walk, at)));
	RiftDiagnostic *diagnostic = rift_compiler_report(
	    walk->compiler, RIFT_DIAG_MISSION_LOOP, whole_value(back->node), "this loop waits for nothing: %s%.*s -> %.*s",
	    rift_buffer_text(&names).data, RIFT_STR_ARG(name_of(walk, last)), RIFT_STR_ARG(name_of(walk, back->to)));
	rift_help(walk->compiler->task, diagnostic, "put a Wait into it, or use a Wait with `until` in place of a Check");
}

static void find_loops(Walk *walk, size_t index)
{
	if (walk->visits[index] != UNVISITED || walk->blocks[index].waits)
		return;
	walk->visits[index] = ON_THE_WAY;
	EACH_EXIT (exit, &walk->blocks[index])
		EACH_LINK (link, exit)
		{
			walk->numbers[index] = link->to;
			if (walk->visits[link->to] == ON_THE_WAY)
				report_loop(walk, link, index);
			find_loops(walk, link->to);
		}
	walk->visits[index] = VISITED;
}

/* ---- Joins. `numbers` holds how often a block can lead to the join. */

static size_t most_arrivals(Walk *walk, size_t index, size_t join);

static size_t arrivals_by(Walk *walk, const Exit *exit, size_t join)
{
	size_t sum = 0;
	EACH_LINK (link, exit)
		sum += link->to == join ? 1 : most_arrivals(walk, link->to, join);
	return RIFT_MIN(sum, ENDLESS_ARRIVALS);
}

/* A block finishes in one way, but a loop or a rule may send any number. */
static size_t most_arrivals(Walk *walk, size_t index, size_t join)
{
	if (walk->visits[index] != UNVISITED)
		return walk->visits[index] == VISITED ? walk->numbers[index] : ENDLESS_ARRIVALS;
	size_t most = 0;
	walk->visits[index] = ON_THE_WAY;
	EACH_EXIT (exit, &walk->blocks[index])
	{
		size_t count = arrivals_by(walk, exit, join);
		most = RIFT_MAX(most, count && exit->node != walk->blocks[index].node ? ENDLESS_ARRIVALS : count);
	}
	walk->visits[index] = VISITED;
	return walk->numbers[index] = most;
}

static void check_join(Walk *walk, size_t join)
{
	bool *leads_here = RIFT_NEW(walk->compiler->arena, bool, walk->count);
	mark_sources(walk, join, leads_here);
	for (size_t i = 0; i < walk->count; i++)
	{
		walk->visits[i] = leads_here[i] ? UNVISITED : VISITED;
		walk->numbers[i] = 0;
	}
	size_t wanted = rift_join_count(&walk->blocks[join]), most = most_arrivals(walk, 0, join);
	if (most < wanted)
		rift_help(walk->compiler->task,
		          rift_compiler_report(walk->compiler, RIFT_DIAG_MISSION_STUCK, rift_state_name(walk->compiler, join),
		                               "`%.*s` waits for %zu branches, but at most %zu can get to it",
		                               RIFT_STR_ARG(name_of(walk, join)), wanted, most),
		          "of a block's ways to finish only one is taken, so give it `count \"%zu\"`", most);
}

/* ---- Dead ends on the one branch that can win */

/* An objective that cannot fail, or whose failing loses, leaves nothing hanging. */
static bool is_taken(const Block *block, const Exit *exit)
{
	bool loses = !exit->links.count && !is_optional(block);
	return exit == block->exits.items || block->kind != BLOCK_OBJECTIVE || (can_fail(block) && !loses);
}

static void report_stuck(const Walk *walk, size_t index, const Exit *exit)
{
	if (exit->links.count)
		rift_compiler_report(walk->compiler, RIFT_DIAG_MISSION_STUCK, whole_value(exit->links.items[0].node),
		                     "no End can be reached from here");
	else
		rift_compiler_report(walk->compiler, RIFT_DIAG_MISSION_STUCK, rift_state_name(walk->compiler, index),
		                     "`%.*s` has no `%s`, so the mission can stop here without ending",
		                     RIFT_STR_ARG(name_of(walk, index)), exit->field);
}

static void follow_sole_branch(Walk *walk, size_t index, const Exit *exit)
{
	size_t ending_count = 0, winning_count = 0, next = 0;
	EACH_LINK (link, exit)
	{
		ending_count += walk->can_end[link->to];
		winning_count += walk->can_win[link->to];
		next = walk->can_win[link->to] ? link->to : next;
	}
	if (ending_count == 0)
		report_stuck(walk, index, exit);
	if (winning_count != 1 || walk->visits[next] != UNVISITED)
		return;
	walk->visits[next] = VISITED;
	EACH_EXIT (onward, &walk->blocks[next])
		if (is_taken(&walk->blocks[next], onward))
			follow_sole_branch(walk, next, onward);
}

static bool can_win_by_rule(const Walk *walk)
{
	for (size_t i = 1; i < walk->blocks[0].exits.count; i++)
		EACH_LINK (link, &walk->blocks[0].exits.items[i])
			if (walk->can_win[link->to])
				return true;
	return false;
}

void rift_check_plot(Compiler *compiler)
{
	RiftArena *arena = compiler->arena;
	size_t count = compiler->plot->blocks.count;
	Walk walk = {compiler,
	             compiler->plot->blocks.items,
	             count,
	             RIFT_NEW(arena, bool, count),
	             RIFT_NEW(arena, bool, count),
	             RIFT_NEW(arena, bool, count),
	             RIFT_NEW(arena, unsigned char, count),
	             RIFT_NEW(arena, size_t, count)};
	mark_reached(&walk, 0);
	mark_ways_to_end(&walk);
	check_reach(&walk);
	for (size_t i = 1; i < count; i++)
		find_loops(&walk, i);
	for (size_t i = 1; i < count; i++)
		if (walk.blocks[i].kind == BLOCK_JOIN && walk.is_reached[i])
			check_join(&walk, i);
	start_over(&walk);
	if (walk.can_win[0] && !can_win_by_rule(&walk))
		follow_sole_branch(&walk, 0, walk.blocks[0].exits.items);
}
