/* Doing a scenario's steps to its actors. */
#include "scenario/stage.h"

/* Follows a path such as `top/optic` to the attachment that has its last slot, and leaves that slot's name. */
static RiftItemId host_of(Stage *stage, RiftItemId host, const char **slot)
{
	for (const char *slash; *slot && (slash = strchr(*slot, '/')) != NULL; *slot = slash + 1)
	{
		RiftStr name = rift_str_copy(stage->arena, (RiftStr){*slot, (size_t)(slash - *slot)});
		RiftItemId part = rift_item_in_slot(stage->range.world, host, name.data);
		if (!part.generation)
			break;
		host = part;
	}
	return host;
}

static void refit(Stage *stage, Entry step, Actor actor)
{
	RiftWorld *world = stage->range.world;
	RiftValues slots = rift_entry_values(stage, step, "detach"), parts = rift_entry_values(stage, step, "attach");
	for (size_t i = 0; i < slots.count; i++)
	{
		const char *slot = rift_str_copy(stage->arena, slots.items[i].text).data;
		rift_timeline_note(stage, actor.name, "loses its", slots.items[i].text);
		RiftItemId host = host_of(stage, actor.item, &slot);
		if (!rift_item_detach(world, rift_item_in_slot(world, host, slot)))
			rift_stage_fail(stage, RIFT_DIAG_BAD_SCENARIO, step.node, "detach", "there is nothing in a slot `%s`",
			                slot);
	}
	for (size_t i = 0; i < parts.count; i++)
	{
		RiftItemId part = rift_item_spawn(world, rift_full_id(stage, parts.items[i].text));
		rift_timeline_note(stage, actor.name, "is fitted with", parts.items[i].text);
		const char *slot = rift_entry_text(stage, step, "slot");
		RiftItemId host = host_of(stage, actor.item, &slot);
		if (rift_stage_went_well(stage, part.generation && rift_item_attach(world, host, slot, part), step.node,
		                         "attach"))
			rift_actor_add(stage, parts.items[i].text, part);
	}
}

static void move(Stage *stage, Entry step, Actor actor)
{
	const RiftNode *place = rift_child(step.node, "move"), *turn = rift_child(step.node, "aim");
	RiftXyz position = {0}, aim = {0};
	if (!place && !turn)
		return;
	if (rift_str_is(actor.name, RIFT_SCENARIO_MISSION) && stage->mission.generation)
		actor = (Actor){RIFT_STR(RIFT_SCENARIO_PLAYER), stage->player, NULL};
	rift_item_pose(stage->range.world, actor.item, &position, &aim);
	rift_timeline_note(stage, actor.name, place ? "moves to" : "aims along", place ? place->value : turn->value);
	rift_stage_went_well(stage,
	                     rift_item_place(stage->range.world, actor.item,
	                                     place ? rift_entry_xyz(stage, step, "move") : position,
	                                     turn ? rift_entry_xyz(stage, step, "aim") : aim),
	                     step.node, NULL);
}

static void send(Stage *stage, Entry step, Actor actor)
{
	RiftWorld *world = stage->range.world;
	RiftValues events = rift_entry_values(stage, step, "send");
	for (size_t i = 0; i < events.count; i++)
	{
		RiftName event = rift_world_name(world, rift_str_copy(stage->arena, events.items[i].text).data);
		rift_timeline_note(stage, actor.name, "gets", events.items[i].text);
		rift_stage_went_well(stage,
		                     rift_item_signal(world, actor.item, event, rift_entry_value(stage, step, "value").number),
		                     step.node, "send");
	}
}

static void save_and_restore(Stage *stage, Entry step)
{
	size_t size = rift_world_save(stage->range.world, NULL, 0);
	void *bytes = rift_alloc_raw(stage->arena, size, 1);
	rift_world_save(stage->range.world, bytes, size);
	rift_timeline_note(stage, RIFT_STR("the world"), "is saved and", RIFT_STR("restored"));
	rift_stage_went_well(stage, rift_world_restore(stage->range.world, bytes, size), step.node, NULL);
}

void rift_step_take(Stage *stage, Entry step)
{
	RiftWorld *world = stage->range.world;
	const Actor *found = rift_actor_find(stage, step, "who");
	if (!found)
		return;
	Actor actor = *found;
	refit(stage, step, actor);
	Pairs values = rift_entry_pairs(stage, step, "set");
	for (const Pair *pair = values.items; values.count && pair < values.items + values.count; pair++)
	{
		rift_timeline_note(stage, actor.name,
		                   "is set:", rift_format(stage->arena, "%s = %g", pair->name, pair->number));
		rift_stage_went_well(stage, rift_item_set(world, actor.item, pair->name, pair->number), pair->node, NULL);
	}
	move(stage, step, actor);
	rift_step_for_mission(stage, step);
	send(stage, step, actor);
	if (rift_child(step.node, "hurt"))
		rift_stage_went_well(stage,
		                     rift_item_hurt(world, actor.item, rift_entry_value(stage, step, "hurt").number,
		                                    rift_entry_text(stage, step, "damage_type")),
		                     step.node, "hurt");
	if (rift_entry_value(stage, step, "remove").integer)
	{
		rift_timeline_note(stage, actor.name, "is", RIFT_STR("removed"));
		rift_item_remove(world, actor.item);
	}
	if (rift_entry_value(stage, step, "save_and_restore").integer)
		save_and_restore(stage, step);
}
