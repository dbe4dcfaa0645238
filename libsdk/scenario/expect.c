#include "scenario/stage.h"

#define MOST_LISTED 24

typedef RIFT_ARRAY(double) Numbers;

static bool read_value(Stage *stage, RiftItemId item, const char *name, double *number)
{
	static const char *const names[] = {"top_speed", "acceleration", "braking_distance", "range", "x", "y",
	                                    "z",         "models"};
	RiftWorld *world = stage->range.world;
	RiftVehicleStats car = {0};
	RiftXyz place;
	if (rift_item_get(world, item, name, number))
		return true;
	if (!rift_item_pose(world, item, &place, NULL))
		return false;
	bool is_vehicle = rift_vehicle_stats(stage->mods, world, item, &car);
	const double numbers[] = {car.top_speed,
	                          car.acceleration,
	                          car.braking_distance,
	                          car.range,
	                          place.x,
	                          place.y,
	                          place.z,
	                          (double)rift_item_models(world, item, NULL, 0)};
	for (size_t i = is_vehicle ? 0 : 4; i < RIFT_COUNT(names); i++)
		if (strcmp(name, names[i]) == 0)
		{
			*number = numbers[i];
			return true;
		}
	return false;
}

/* `side` is 0 for equal, 1 for above and -1 for below. */
static void expect_values(Stage *stage, Entry entry, const Actor *actor, const char *key, int side)
{
	double within = rift_entry_value(stage, entry, "within").number;
	Pairs pairs = rift_entry_pairs(stage, entry, key);
	for (size_t i = 0; i < pairs.count; i++)
	{
		const Pair *pair = &pairs.items[i];
		double found;
		if (!read_value(stage, actor->item, pair->name, &found))
			rift_stage_fail(stage, RIFT_DIAG_BAD_SCENARIO, pair->node, NULL, "%.*s has no value `%s`",
			                RIFT_STR_ARG(actor->name), pair->name);
		else if (side ? (found - pair->number) * side <= 0 : fabs(found - pair->number) > within)
			rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, pair->node, NULL,
			                "the %s of %.*s is %.10g, not %s%s%.10g", pair->name, RIFT_STR_ARG(actor->name), found,
			                side ? key : "", side ? " " : "", pair->number);
	}
}

static void expect_of_actor(Stage *stage, Entry entry)
{
	const Actor *actor = rift_actor_find(stage, entry, "who");
	if (!actor)
		return;
	const char *state = rift_item_state(stage->range.world, actor->item),
	           *wanted = rift_entry_text(stage, entry, "state");
	if (!state != (rift_entry_value(stage, entry, "gone").integer != 0))
		rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, entry.node, "gone", "%.*s is %s", RIFT_STR_ARG(actor->name),
		                state ? "still there" : "gone");
	if (!state)
		return;
	if (wanted && strcmp(state, wanted) != 0)
		rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, entry.node, "state", "%.*s is in the state `%s`, not `%s`",
		                RIFT_STR_ARG(actor->name), state, wanted);
	expect_values(stage, entry, actor, "is", 0);
	expect_values(stage, entry, actor, "above", 1);
	expect_values(stage, entry, actor, "below", -1);
}

static bool is_of(const Actor *actor, RiftItemId item)
{
	return !actor || (actor->item.index == item.index && actor->item.generation == item.generation);
}

static void find_events(Stage *stage, Entry entry, Numbers *values, Numbers *ticks)
{
	const Actor *who = rift_child(entry.node, "who") ? rift_actor_find(stage, entry, "who") : NULL;
	const Actor *target = rift_child(entry.node, "target") ? rift_actor_find(stage, entry, "target") : NULL;
	RiftStr kind = rift_entry_value(stage, entry, "event").text;
	const char *point = rift_entry_text(stage, entry, "point");
	const char *name = rift_entry_text(stage, entry, "name");
	name = name && rift_str_equal_nocase(kind, RIFT_STR("spawn")) ? rift_full_id(stage, rift_str(name)) : name;
	int64_t since = rift_entry_tick(stage, entry, "since");
	for (size_t i = 0; i < stage->timeline.count; i++)
	{
		const Moment *moment = &stage->timeline.items[i];
		const RiftEvent *event = &moment->event;
		if (moment->note.size || moment->tick < since ||
		    !rift_str_equal_nocase(kind, rift_str(rift_happening_name(event->kind))) ||
		    (point && !rift_str_equal_nocase(rift_str(point), rift_str(event->point))) || !is_of(who, event->item) ||
		    !is_of(target, event->other) || (name && strcmp(name, event->name) != 0))
			continue;
		RIFT_PUSH(stage->arena, values, event->value);
		RIFT_PUSH(stage->arena, ticks, (double)moment->tick);
	}
}

static void expect_numbers(Stage *stage, Entry entry, const char *key, const double *found, size_t count)
{
	RiftValues wanted = rift_entry_values(stage, entry, key);
	bool is_whole = rift_block_field(entry.block, rift_str(key))->type == RIFT_TYPE_INTEGER,
	     agrees = wanted.count == count;
	double within = is_whole ? 0 : rift_entry_value(stage, entry, "within").number;
	for (size_t i = 0; agrees && i < count; i++)
		agrees = fabs(found[i] - (is_whole ? (double)wanted.items[i].integer : wanted.items[i].number)) <= within;
	if (agrees || wanted.count == 0)
		return;
	RiftBuffer list = {.arena = stage->arena};
	for (size_t i = 0; i < count && i < MOST_LISTED; i++)
		rift_append_format(&list, "%s%.10g", i ? " " : "", found[i]);
	rift_append(&list, count == 0 ? "nothing" : count > MOST_LISTED ? " ..." : "");
	rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, entry.node, key, "the %s of `%s` came to %s", key,
	                rift_entry_text(stage, entry, "event"), rift_buffer_text(&list).data);
}

/* The first four measure the events, and the rest pick them. */
static const char *const event_keys[] = {"count", "total", "values", "ticks", "name", "point", "target", "since"};
static const char *const actor_keys[] = {"state", "is", "above", "below", "gone"};

static void expect_events(Stage *stage, Entry entry)
{
	Numbers values = {0}, ticks = {0};
	find_events(stage, entry, &values, &ticks);
	double total = 0;
	for (size_t i = 0; i < values.count; i++)
		total += values.items[i];
	expect_numbers(stage, entry, "count", &(double){(double)values.count}, 1);
	expect_numbers(stage, entry, "total", &total, 1);
	expect_numbers(stage, entry, "values", values.items, values.count);
	expect_numbers(stage, entry, "ticks", ticks.items, ticks.count);
	const char *who = rift_entry_text(stage, entry, "who");
	if (values.count == 0 && !rift_entry_first_given(entry, event_keys, 4))
		rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, entry.node, "event", "there has been no such `%s` event%s%s",
		                rift_entry_text(stage, entry, "event"), who ? " for " : "", who ? who : "");
}

void rift_expect(Stage *stage, Entry expectation)
{
	bool has_event = rift_child(expectation.node, "event") != NULL;
	const char *event_key = rift_entry_first_given(expectation, event_keys, RIFT_COUNT(event_keys));
	const char *actor_key = rift_entry_first_given(expectation, actor_keys, RIFT_COUNT(actor_keys));
	bool is_of_mission = rift_expect_of_mission(stage, expectation);
	if (has_event)
		expect_events(stage, expectation);
	else if (event_key)
		rift_stage_fail(stage, RIFT_DIAG_BAD_SCENARIO, expectation.node, event_key, "`%s` needs an `event`", event_key);
	else if (!actor_key && !is_of_mission)
		rift_stage_fail(stage, RIFT_DIAG_BAD_SCENARIO, expectation.node, NULL,
		                "this expects nothing: add `state`, `is` or `event`");
	if (actor_key)
		expect_of_actor(stage, expectation);
}
