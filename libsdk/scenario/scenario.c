#include "scenario/stage.h"

#define DEFAULT_TICK_MS 33
#define AT_THE_END INT64_MAX

/* A step or an expectation, with its times in ticks. */
typedef struct Planned
{
	Entry entry;
	int64_t next, every, until;
} Planned;

typedef RIFT_ARRAY(Planned) Plan;

static Plan plan_steps(Stage *stage, Entry scenario, int64_t *end)
{
	Plan steps = {0};
	EACH_ENTRY (entry, scenario, "Step")
	{
		bool has_end = rift_child(entry.node, "until") != NULL;
		Planned step = {entry, rift_entry_tick(stage, entry, "at"), rift_entry_tick(stage, entry, "every"),
		                has_end ? rift_entry_value(stage, entry, "until").integer / stage->tick_microseconds
		                        : AT_THE_END};
		/* A mission's first blocks begin in tick 0, and count only what happens after that. */
		step.next += step.next == 0 && (rift_child(entry.node, "kill") || rift_child(entry.node, "dig"));
		*end = RIFT_MAX(*end, RIFT_MAX(step.next, has_end ? step.until : 0) + 1000000 / stage->tick_microseconds);
		RIFT_PUSH(stage->arena, &steps, step);
	}
	return steps;
}

static Plan plan_expectations(Stage *stage, Entry scenario, int64_t *end)
{
	Plan expectations = {0};
	EACH_ENTRY (entry, scenario, "Expect")
	{
		bool is_timed = rift_child(entry.node, "at") != NULL;
		Planned expectation = {.entry = entry, .next = is_timed ? rift_entry_tick(stage, entry, "at") : AT_THE_END};
		*end = RIFT_MAX(*end, is_timed ? expectation.next : 0);
		RIFT_PUSH(stage->arena, &expectations, expectation);
	}
	return expectations;
}

static void take_steps(Stage *stage, const Plan *steps)
{
	for (size_t i = 0; i < steps->count && !stage->has_failed; i++)
	{
		Planned *step = &steps->items[i];
		if (step->next != stage->tick)
			continue;
		rift_step_take(stage, step->entry);
		if (step->next + step->every <= step->until)
			step->next += step->every;
	}
}

static void expect_due(Stage *stage, const Plan *expectations, int64_t tick)
{
	for (size_t i = 0; i < expectations->count; i++)
		if (expectations->items[i].next == tick)
			rift_expect(stage, expectations->items[i].entry);
}

static void show_watcher(const Stage *stage)
{
	if (stage->scenario->watch && !stage->has_failed)
		stage->scenario->watch(stage->scenario->watch_context, stage);
}

/* It stops with the tick of the first failure, so that the timeline ends where the fault is. */
static void play_ticks(Stage *stage, Entry scenario)
{
	int64_t end = 0;
	Plan steps = plan_steps(stage, scenario, &end);
	if (rift_child(scenario.node, "length"))
		end = rift_entry_tick(stage, scenario, "length");
	Plan expectations = plan_expectations(stage, scenario, &end);
	show_watcher(stage);
	for (stage->tick = 0; stage->tick <= end && !stage->has_failed; stage->tick++)
	{
		take_steps(stage, &steps);
		if (stage->has_failed)
			return;
		rift_timeline_tick(stage, scenario);
		show_watcher(stage);
		expect_due(stage, &expectations, stage->tick);
		if (stage->tick == end)
			expect_due(stage, &expectations, AT_THE_END);
	}
}

static RiftStr play_once(Stage *stage, Entry scenario, int64_t tick_microseconds)
{
	RiftWorldDef def = {.seed = (uint64_t)rift_entry_value(stage, scenario, "seed").integer,
	                    .tick_ms = (uint32_t)((tick_microseconds + 500) / 1000),
	                    .cooldown_speed = rift_entry_value(stage, scenario, "cooldown_speed").number};
	RiftError error;
	stage->tick_microseconds = (int64_t)def.tick_ms * 1000;
	stage->actors.count = stage->timeline.count = 0;
	stage->actor_indices = (RiftTable){0};
	if (!rift_range_open(&stage->range, stage->mods, def, &error))
		rift_out_of_memory();
	rift_stage_set_up(stage, scenario);
	play_ticks(stage, scenario);
	RiftStr timeline = stage->has_failed ? rift_timeline_text(stage, stage->arena) : (RiftStr){0};
	rift_world_destroy(stage->range.world);
	return timeline.size ? rift_format(&stage->task->arena, "    With ticks of %u ms:\n%s", def.tick_ms, timeline.data)
	                     : (RiftStr){0};
}

static bool expects_something(const RiftNode *scenario)
{
	RIFT_EACH_CHILD (node, scenario)
		if (rift_str_starts_with(node->key, RIFT_STR("Expect")))
			return true;
	return false;
}

RiftScenarioResult rift_scenario_play(const RiftScenario *scenario, const RiftMods *mods, RiftTask *task)
{
	RiftArena arena = {0};
	Stage stage = {.scenario = scenario, .mods = mods, .task = task, .arena = &arena};
	Entry entry = {scenario->node, scenario->block};
	RiftScenarioResult result = {.name = rift_child_value(entry.node, "name"),
	                             .place = rift_key_place(scenario->doc, entry.node)};
	if (!scenario->watch && !expects_something(entry.node))
		rift_stage_fail(&stage, RIFT_DIAG_BAD_SCENARIO, entry.node, NULL,
		                "the scenario expects nothing, so it could never fail");
	rift_expect_content(&stage, entry);
	RiftValues ticks = rift_entry_values(&stage, entry, "tick");
	for (size_t i = 0; i < RIFT_MAX(ticks.count, 1) && !stage.has_failed; i++)
		result.timeline = play_once(&stage, entry, ticks.count ? ticks.items[i].integer : DEFAULT_TICK_MS * 1000);
	result.has_passed = !stage.has_failed;
	rift_arena_free(&arena);
	return result;
}
