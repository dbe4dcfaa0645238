#include "riftmod/mission.h"
#include "scenario/stage.h"

#define MAX_MOMENTS 1000000
#define FIRST_SHOWN 30
#define LAST_SHOWN 50

const char *rift_happening_name(RiftEventKind kind)
{
	static const char *const names[] = {"fire",    "damage",    "impact",   "stagger", "destroyed", "explosion",
	                                    "sound",   "animation", "cue",      "spawn",   "noise",     "action",
	                                    "removed", "runaway",   "overflow", "started", "finished",  "ended"};
	return names[kind];
}

void rift_timeline_note(Stage *stage, RiftStr actor, const char *verb, RiftStr what)
{
	RiftStr note = rift_format(stage->arena, "%.*s %s %.*s", RIFT_STR_ARG(actor), verb, RIFT_STR_ARG(what));
	RIFT_PUSH(stage->arena, &stage->timeline, (Moment){.tick = stage->tick, .note = note});
}

RiftStr rift_actor_name(const Stage *stage, RiftItemId item)
{
	for (size_t i = 0; i < stage->actors.count; i++)
		if (stage->actors.items[i].item.index == item.index &&
		    stage->actors.items[i].item.generation == item.generation)
			return stage->actors.items[i].name;
	const char *id = rift_item_id(stage->range.world, item);
	return rift_str(id ? id : "the game");
}

static void record(Stage *stage, Entry scenario, const RiftEvent *event)
{
	RIFT_PUSH(stage->arena, &stage->timeline, (Moment){.tick = stage->tick, .event = *event});
	if (event->kind == RIFT_EVENT_DESTROYED && event->item.index != stage->player.index)
		rift_mission_count_kill(stage->range.world, stage->mission, event->name);
	if (event->kind == RIFT_EVENT_RUNAWAY && stage->mission.generation && event->item.index == stage->mission.index)
		rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, scenario.node, "name",
		                "the mission does too much in one tick");
	else if (event->kind == RIFT_EVENT_RUNAWAY)
		rift_stage_fail(stage, RIFT_DIAG_SCENARIO_FAILED, scenario.node, "name",
		                "%.*s keeps changing state with no time passing, by way of `%s`",
		                RIFT_STR_ARG(rift_actor_name(stage, event->item)), event->name);
	else if (!stage->has_failed && (event->kind == RIFT_EVENT_OVERFLOW || stage->timeline.count > MAX_MOMENTS))
		rift_stage_fail(stage, RIFT_DIAG_OVER_LIMIT, scenario.node, "name",
		                "the scenario has more events than can be kept");
}

void rift_timeline_tick(Stage *stage, Entry scenario)
{
	RiftWorld *world = stage->range.world;
	RiftEvent events[64];
	for (size_t count = rift_world_tick(world, events, RIFT_COUNT(events)); count;
	     count = rift_world_events(world, events, RIFT_COUNT(events)))
		for (size_t i = 0; i < count; i++)
			record(stage, scenario, &events[i]);
	for (size_t i = 0; i < stage->actors.count; i++)
	{
		Actor *actor = &stage->actors.items[i];
		const char *state = rift_item_state(world, actor->item);
		if (state && state != actor->state)
		{
			rift_timeline_note(stage, actor->name, "is now in the state", rift_str(state));
			stage->timeline.items[stage->timeline.count - 1].is_state = true;
		}
		actor->state = state;
	}
	if (!stage->has_failed && stage->timeline.count > MAX_MOMENTS)
		rift_stage_fail(stage, RIFT_DIAG_OVER_LIMIT, scenario.node, "name",
		                "the scenario has more steps than can be kept");
}

static RiftStr describe(Stage *stage, const RiftEvent *event)
{
	RiftBuffer out = {.arena = stage->arena};
	rift_append_format(&out, "%.*s: %s", RIFT_STR_ARG(rift_actor_name(stage, event->item)),
	                   rift_happening_name(event->kind));
	if (*event->name && event->kind != RIFT_EVENT_DESTROYED)
		rift_append_format(&out, " %s", event->name);
	if (event->kind == RIFT_EVENT_BLOCK_FINISH)
		rift_append_format(&out, ", %s", rift_block_status_name((size_t)event->value));
	else if (event->kind == RIFT_EVENT_MISSION_END)
		rift_append_format(&out, ", %s", rift_mission_result_name((size_t)event->value));
	else if (event->value != 0)
		rift_append_format(&out, " %g", event->value);
	if (event->kind == RIFT_EVENT_SPAWN && *event->point)
		rift_append_format(&out, " at %s", event->point);
	if (event->kind == RIFT_EVENT_DAMAGE)
		rift_append_format(&out, " to %.*s", RIFT_STR_ARG(rift_actor_name(stage, event->other)));
	return rift_buffer_text(&out);
}

RiftStr rift_timeline_text(Stage *stage, RiftArena *arena)
{
	RiftBuffer out = {.arena = arena};
	size_t count = stage->timeline.count;
	for (size_t i = 0; i < count; i++)
	{
		if (i == FIRST_SHOWN && count > FIRST_SHOWN + LAST_SHOWN + 1)
		{
			rift_append_format(&out, "    (%zu more)\n", count - FIRST_SHOWN - LAST_SHOWN);
			i = count - LAST_SHOWN;
		}
		const Moment *moment = &stage->timeline.items[i];
		rift_append_format(&out, "    tick %-5.0f %8.3fs  ", (double)moment->tick,
		                   (double)(moment->tick * stage->tick_microseconds) / 1e6);
		rift_append_printable(&out, moment->note.size ? moment->note : describe(stage, &moment->event));
		rift_append_char(&out, '\n');
	}
	return rift_buffer_text(&out);
}
