/* The mission that a scenario plays: the player's deeds, and what is expected of its objectives and its end. */
#include "riftmod/mission.h"
#include "base/suggest.h"
#include "behaviour/named_point.h"
#include "scenario/stage.h"

#define PLAYER_TEAM 1
#define PLAYER_HEALTH 100

const char *rift_block_status_name(size_t status)
{
	static const char *const names[] = {"idle", "running", "done", "failed", "stopped"};
	return names[status];
}

const char *rift_mission_result_name(size_t result)
{
	static const char *const names[] = {"running", "won", "lost"};
	return names[result];
}

static RiftItemId find_or_make_player(Stage *stage)
{
	size_t index = rift_table_get(&stage->actor_indices, RIFT_STR(RIFT_SCENARIO_PLAYER));
	if (index != RIFT_NONE)
		return stage->actors.items[index].item;
	RiftItemId player = rift_body_spawn(stage->range.world, &(RiftBodyDef){.health = PLAYER_HEALTH});
	rift_item_set(stage->range.world, player, "team", PLAYER_TEAM);
	rift_actor_add(stage, RIFT_STR(RIFT_SCENARIO_PLAYER), player);
	return player;
}

static bool has_player_position(Entry scenario)
{
	RIFT_EACH_NAMED (target, scenario.node, "Target")
		if (rift_str_is(rift_child_value(target, "name"), RIFT_SCENARIO_PLAYER))
			return rift_child(target, "position") != NULL;
	return false;
}

void rift_stage_start_mission(Stage *stage, Entry scenario)
{
	RiftWorld *world = stage->range.world;
	const char *id = rift_entry_text(stage, scenario, "mission");
	stage->mission = id ? rift_mission_start(world, id, (RiftItemId){0}) : (RiftItemId){0};
	if (id && rift_stage_went_well(stage, stage->mission.generation != 0, scenario.node, "mission"))
		rift_actor_add(stage, RIFT_STR(RIFT_SCENARIO_MISSION), stage->mission);
}

void rift_stage_add_player(Stage *stage, Entry scenario)
{
	RiftWorld *world = stage->range.world;
	RiftMissionInfo info;
	if (!rift_mission_info(world, stage->mission, &info))
		return;
	stage->player = find_or_make_player(stage);
	rift_item_hold(world, stage->mission, stage->player);
	if (!has_player_position(scenario))
		rift_item_place(world, stage->player, info.start.position, info.start.facing);
}

/* Whether the entry has one of the keys, and the scenario a mission for it. */
static bool concerns_mission(Stage *stage, Entry entry, const char *const *keys, size_t count)
{
	const char *key = rift_entry_first_given(entry, keys, count);
	if (key && !stage->mission.generation)
		rift_stage_fail(stage, RIFT_DIAG_BAD_SCENARIO, entry.node, key, "`%s` needs the scenario to have a `mission`",
		                key);
	return key && stage->mission.generation;
}

static void report_unknown_point(Stage *stage, Entry step, RiftStr name)
{
	size_t count = rift_mission_points(stage->range.world, stage->mission, NULL, NULL, 0);
	RiftMissionPoint *points = RIFT_NEW(stage->arena, RiftMissionPoint, count);
	rift_mission_points(stage->range.world, stage->mission, NULL, points, count);
	RiftSuggestion suggestion = {.wanted = name};
	for (size_t i = 0; i < count; i++)
		rift_suggestion_offer(&suggestion, rift_str(points[i].name));
	RiftDiagnostic *diagnostic =
	    rift_stage_fail(stage, RIFT_DIAG_BAD_SCENARIO, step.node, "go", "the mission uses no point `%s`", name.data);
	rift_suggest(stage->task, diagnostic, suggestion.best);
}

static void go(Stage *stage, Entry step)
{
	RiftStr name = rift_point_name(stage->arena, rift_child_value(step.node, "go"));
	RiftMissionPoint point;
	rift_timeline_note(stage, RIFT_STR(RIFT_SCENARIO_PLAYER), "goes to", name);
	if (rift_mission_points(stage->range.world, stage->mission, name.data, &point, 1))
		rift_stage_went_well(stage, rift_item_place(stage->range.world, stage->player, point.position, point.facing),
		                     step.node, "go");
	else
		report_unknown_point(stage, step, name);
}

void rift_step_for_mission(Stage *stage, Entry step)
{
	static const char *const keys[] = {"go", "kill", "dig"};
	if (!concerns_mission(stage, step, keys, RIFT_COUNT(keys)))
		return;
	int64_t kills = rift_entry_value(stage, step, "kill").integer, cells = rift_entry_value(stage, step, "dig").integer;
	const char *victim = rift_entry_text(stage, step, "of");
	if (rift_child(step.node, "go"))
		go(stage, step);
	if (kills)
		rift_timeline_note(stage, RIFT_STR(RIFT_SCENARIO_PLAYER), "kills",
		                   rift_format(stage->arena, "%d%s%s", (int)kills, victim ? " of " : "", victim ? victim : ""));
	for (int64_t i = 0; i < kills; i++)
		rift_mission_count_kill(stage->range.world, stage->mission, victim);
	if (cells)
		rift_timeline_note(stage, RIFT_STR(RIFT_SCENARIO_PLAYER), "digs", rift_format(stage->arena, "%d", (int)cells));
	rift_mission_count_dug(stage->range.world, stage->mission, (uint32_t)cells);
}

/* ---- Expectations */

static void expect_word(Stage *stage, Entry entry, const char *key, const char *subject, const char *found)
{
	RiftValue wanted = rift_entry_value(stage, entry, key);
	bool is_word = rift_block_field(entry.block, rift_str(key))->type == RIFT_TYPE_ENUM;
	const char *text = rift_entry_text(stage, entry, key);
	if (text && !(is_word ? rift_str_equal_nocase(wanted.text, rift_str(found)) : strcmp(text, found) == 0))
		rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, entry.node, rift_child(entry.node, key) ? key : "block",
		                "%s is %s, not %s", subject, *found ? found : "none", text);
}

static void expect_number(Stage *stage, Entry entry, const char *key, double wanted, double found, double within)
{
	if (rift_child(entry.node, key) && fabs(found - wanted) > within)
		rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, entry.node, key, "the %s of `%s` is %.10g, not %.10g", key,
		                rift_entry_text(stage, entry, "block"), found, wanted);
}

/* Zeroed if it is not shown. */
static RiftObjective find_objective(Stage *stage, const char *name)
{
	size_t count = rift_mission_objectives(stage->range.world, stage->mission, NULL, 0);
	RiftObjective *shown = RIFT_NEW(stage->arena, RiftObjective, count);
	rift_mission_objectives(stage->range.world, stage->mission, shown, count);
	for (size_t i = 0; i < count; i++)
		if (strcmp(shown[i].name, name) == 0)
			return shown[i];
	return (RiftObjective){0};
}

static void expect_block(Stage *stage, Entry entry, const char *name)
{
	RiftBlockStatus status = rift_mission_block(stage->range.world, stage->mission, name);
	expect_word(stage, entry, "status", rift_format(stage->arena, "`%s`", name).data, rift_block_status_name(status));
	RiftObjective objective = find_objective(stage, name);
	const char *key = rift_entry_first_given(entry, (const char *[]){"progress", "time_left"}, 2);
	if (key && !objective.name)
	{
		rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, entry.node, key, "`%s` is not shown to the player", name);
		return;
	}
	double within = rift_entry_value(stage, entry, "within").number, tick = (double)stage->tick_microseconds / 1e6;
	expect_number(stage, entry, "progress", rift_entry_value(stage, entry, "progress").number, objective.count, within);
	expect_number(stage, entry, "time_left", (double)rift_entry_value(stage, entry, "time_left").integer / 1e6,
	              objective.seconds_left, within + 2 * tick);
}

bool rift_expect_of_mission(Stage *stage, Entry entry)
{
	static const char *const keys[] = {"status", "progress", "time_left",   "block",
	                                   "result", "next_map", "next_mission"};
	RiftMissionInfo info;
	if (!concerns_mission(stage, entry, keys, RIFT_COUNT(keys)))
		return rift_entry_first_given(entry, keys, RIFT_COUNT(keys)) != NULL;
	const char *block = rift_entry_text(stage, entry, "block"), *of_block = rift_entry_first_given(entry, keys, 3);
	if (!rift_mission_info(stage->range.world, stage->mission, &info))
		return rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, entry.node, NULL, "the mission is gone") != NULL;
	if (block)
		expect_block(stage, entry, block);
	else if (of_block)
		rift_stage_fail(stage, RIFT_DIAG_BAD_SCENARIO, entry.node, of_block, "`%s` needs a `block`", of_block);
	expect_word(stage, entry, "result", "the mission", rift_mission_result_name(info.result));
	expect_word(stage, entry, "next_map", "the next map", info.next_map);
	expect_word(stage, entry, "next_mission", "the next mission", info.next_mission);
	return true;
}
