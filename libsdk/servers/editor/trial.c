#include "servers/editor/trial.h"

#include "runtime/world/world.h"
#include "scenario/stage.h"
#include "schema/validate.h"
#include "servers/editor/json.h"
#include "servers/editor/trial_sheet.h"

#define REQUEST_NAME "the test range"
#define TARGET_NAME "target"
#define MOST_READINGS 1000000

/* From this tick on a meter has a number, or the item is in a state. */
typedef struct Reading
{
	int64_t tick;
	double number;
	RiftStr state;
} Reading;

typedef RIFT_ARRAY(Reading) Readings;

typedef struct Meter
{
	RiftStr title;
	RiftItemId item;
	const char *value_name;
	Readings readings;
} Meter;

/* The stage and its world are gone when the playing ends, so each tick is written down as it is shown. */
typedef struct Trial
{
	RiftArena *arena;
	/* None until the stage is set up. */
	RiftItemId item;
	RiftTrialSheet sheet;
	int64_t tick_microseconds, tick_count;
	Readings states;
	RIFT_ARRAY(Meter) meters;
	RiftBuffer events;
	size_t moments_seen, reading_count, shots, hits;
	double damage;
} Trial;

static void add_meter(Trial *trial, const char *name)
{
	RiftStr title = rift_str_copy(trial->arena, rift_str(name));
	RIFT_PUSH(trial->arena, &trial->meters, (Meter){title, trial->item, title.data, {0}});
}

static void choose_meters(Trial *trial, const Stage *stage)
{
	RiftWorld *world = stage->range.world;
	const Kind *kind = thing_of(world, trial->item)->kind;
	static const char *const by_component[][2] = {
	    {"Magazine", "ammo"}, {"Heat", "heat"}, {"Recoil", "recoil"}, {"Health", "health"}};
	for (size_t i = 0; i < RIFT_COUNT(by_component); i++)
		if (rift_data_type(rift_data_get(kind->data, by_component[i][0])) != RIFT_DATA_NONE)
			add_meter(trial, by_component[i][1]);
	for (size_t i = 0; i < kind->machine.counts.variable_count; i++)
		add_meter(trial, text_of(world, kind->machine.names[kind->machine.variables[i].name]));
	for (const Actor *actor = stage->actors.items + 1; actor < stage->actors.items + stage->actors.count; actor++)
		if (thing_of(world, actor->item)->kind->has_health)
			RIFT_PUSH(
			    trial->arena, &trial->meters,
			    (Meter){
			        rift_format(trial->arena, "%.*s.health", RIFT_STR_ARG(actor->name)), actor->item, "health", {0}});
}

static void read_meters(Trial *trial, const Stage *stage)
{
	for (size_t i = 0; i < trial->meters.count; i++)
	{
		Meter *meter = &trial->meters.items[i];
		Readings *readings = &meter->readings;
		Reading reading = {.tick = stage->tick};
		if (rift_item_get(stage->range.world, meter->item, meter->value_name, &reading.number) &&
		    (!readings->count || readings->items[readings->count - 1].number != reading.number))
		{
			RIFT_PUSH(trial->arena, readings, reading);
			trial->reading_count++;
		}
	}
}

static void read_state(Trial *trial, const Stage *stage)
{
	RiftStr state = rift_str(rift_item_state(stage->range.world, trial->item));
	if (!trial->states.count || !rift_str_equal(trial->states.items[trial->states.count - 1].state, state))
		RIFT_PUSH(trial->arena, &trial->states,
		          (Reading){.tick = stage->tick, .state = rift_str_copy(trial->arena, state)});
}

static void write_moment(RiftBuffer *out, const Stage *stage, const Moment *moment)
{
	const RiftEvent *event = &moment->event;
	bool is_step = moment->note.size > 0;
	rift_reply_open(out, NULL, '{');
	rift_reply_count(out, "tick", (uint64_t)moment->tick);
	rift_reply_text(out, "kind", rift_str(is_step ? "step" : rift_happening_name(event->kind)));
	rift_reply_text(out, "who", is_step ? RIFT_STR("") : rift_actor_name(stage, event->item));
	rift_reply_text(out, "name", is_step ? moment->note : rift_str(event->name));
	rift_reply_text(out, "target", event->other.generation ? rift_actor_name(stage, event->other) : RIFT_STR(""));
	rift_reply_number(out, "value", event->value);
	rift_append_char(out, '}');
}

static void add_to_totals(Trial *trial, const Stage *stage, const RiftEvent *event)
{
	trial->shots += event->kind == RIFT_EVENT_FIRE;
	if (event->kind != RIFT_EVENT_DAMAGE || !rift_str_is(rift_actor_name(stage, event->other), TARGET_NAME))
		return;
	trial->hits++;
	trial->damage += event->value;
}

static void watch(void *context, const Stage *stage)
{
	Trial *trial = context;
	if (!trial->item.generation)
	{
		trial->item = stage->actors.items[0].item;
		trial->tick_microseconds = stage->tick_microseconds;
		choose_meters(trial, stage);
		rift_trial_sheet_start(&trial->sheet, stage->range.world, trial->item, trial->arena);
		return;
	}
	if (trial->reading_count > MOST_READINGS)
		return;
	trial->tick_count = stage->tick + 1;
	read_meters(trial, stage);
	read_state(trial, stage);
	rift_trial_sheet_update(&trial->sheet, stage->range.world);
	for (; trial->moments_seen < stage->timeline.count; trial->moments_seen++)
	{
		const Moment *moment = &stage->timeline.items[trial->moments_seen];
		if (!moment->is_state)
			write_moment(&trial->events, stage, moment);
		if (!moment->note.size)
			add_to_totals(trial, stage, &moment->event);
	}
}

static void write_states(RiftBuffer *out, const Trial *trial)
{
	rift_reply_open(out, "states", '[');
	for (size_t i = 0; i < trial->states.count; i++)
	{
		const Reading *reading = &trial->states.items[i];
		if (!reading->state.size)
			continue;
		rift_reply_open(out, NULL, '{');
		rift_reply_text(out, "name", reading->state);
		rift_reply_count(out, "from", (uint64_t)reading->tick);
		rift_reply_count(out, "to", (uint64_t)(i + 1 < trial->states.count ? reading[1].tick : trial->tick_count));
		rift_append_char(out, '}');
	}
	rift_append_char(out, ']');
}

static void write_meter(RiftBuffer *out, const Meter *meter)
{
	rift_reply_open(out, NULL, '{');
	rift_reply_text(out, "name", meter->title);
	rift_reply_open(out, "points", '[');
	for (size_t i = 0; i < meter->readings.count; i++)
	{
		rift_reply_open(out, NULL, '[');
		rift_reply_count(out, NULL, (uint64_t)meter->readings.items[i].tick);
		rift_reply_number(out, NULL, meter->readings.items[i].number);
		rift_append_char(out, ']');
	}
	rift_append(out, "]}");
}

static const Reading *find_fall(const Trial *trial)
{
	for (size_t i = 0; i < trial->meters.count; i++)
	{
		const Meter *meter = &trial->meters.items[i];
		for (size_t k = 0; rift_str_is(meter->title, TARGET_NAME ".health") && k < meter->readings.count; k++)
			if (meter->readings.items[k].number <= 0)
				return &meter->readings.items[k];
	}
	return NULL;
}

static void write_totals(RiftBuffer *out, const Trial *trial)
{
	const Reading *fall = find_fall(trial);
	rift_reply_open(out, "totals", '{');
	rift_reply_count(out, "shots", trial->shots);
	rift_reply_count(out, "hits", trial->hits);
	rift_reply_number(out, "damage", trial->damage);
	if (fall)
		rift_reply_count(out, "falls_at", (uint64_t)fall->tick);
	rift_append_char(out, '}');
}

static void write_trial(RiftBuffer *out, Trial *trial, const RiftMods *mods)
{
	rift_reply_open(out, NULL, '{');
	rift_reply_number(out, "tick_seconds", (double)trial->tick_microseconds / 1e6);
	rift_reply_count(out, "ticks", (uint64_t)trial->tick_count);
	write_states(out, trial);
	rift_reply_open(out, "meters", '[');
	for (size_t i = 0; i < trial->meters.count; i++)
		write_meter(out, &trial->meters.items[i]);
	rift_append_format(out, "],\"events\":[%s]", rift_buffer_text(&trial->events).data);
	write_totals(out, trial);
	rift_trial_sheet_write(&trial->sheet, mods, out);
	rift_append_char(out, '}');
}

static bool read_request(RiftScenario *scenario, RiftStr request, RiftTask *task)
{
	size_t errors_before = task->error_count;
	const RiftSchema *schema = rift_schema_load("sandbox", task);
	RiftDoc *doc = rift_doc_read_as(&task->arena, RIFT_SYNTAX_JSON, RIFT_STR(REQUEST_NAME),
	                                rift_padded_copy(&task->arena, request), task);
	RiftBlockBuilder top = rift_block_builder(&doc->root);
	if (!rift_child(&doc->root, "name"))
		rift_block_add(&top, rift_node_new(&task->arena, RIFT_STR("name"), RIFT_STR(REQUEST_NAME)));
	scenario->doc = doc;
	scenario->node = &doc->root;
	scenario->block = rift_schema_block(schema, RIFT_STR("Scenario"));
	rift_validate(schema, scenario->block, doc, NULL, &task->arena, task);
	const RiftNode *tick = rift_child(&doc->root, "tick");
	if (!doc->is_unread &&
	    (!rift_child(&doc->root, "Spawn") || (tick && (tick->value_count > 1 || rift_next_named(tick)))))
		rift_report(task, RIFT_DIAG_BAD_SCENARIO, (RiftPlace){.file = doc->source.name},
		            "it needs a Spawn, and takes one length of tick at most");
	return task->error_count == errors_before;
}

bool rift_trial_play(const RiftMods *mods, RiftStr own_namespace, RiftStr request, RiftBuffer *out, RiftTask *task)
{
	Trial trial = {.arena = &task->arena, .events = {.arena = &task->arena}};
	RiftScenario scenario = {.own_namespace = own_namespace, .watch = watch, .watch_context = &trial};
	if (!read_request(&scenario, request, task) || !rift_scenario_play(&scenario, mods, task).has_passed)
		return false;
	if (trial.reading_count > MOST_READINGS)
	{
		rift_report(task, RIFT_DIAG_OVER_LIMIT, (RiftPlace){.file = RIFT_STR(REQUEST_NAME)},
		            "the meters change more than %d times; play a shorter time", MOST_READINGS);
		return false;
	}
	write_trial(out, &trial, mods);
	return true;
}
