/* Setting a scenario's items and targets up, and doing its steps to them. */
#include "base/suggest.h"
#include "scenario/stage.h"

#define TARGET_TEAM 2

bool rift_stage_went_well(Stage *stage, bool is_done, const RiftNode *node, const char *key)
{
	if (!is_done)
		rift_stage_fail(stage, RIFT_DIAG_BAD_SCENARIO, node, key, "%s", rift_world_error(stage->range.world)->message);
	return is_done;
}

const Actor *rift_actor_find(Stage *stage, Entry entry, const char *key)
{
	RiftSuggestion suggestion = {.wanted = rift_child_value(entry.node, key)};
	size_t index = suggestion.wanted.size ? rift_table_get(&stage->actor_indices, suggestion.wanted) : 0;
	if (index < stage->actors.count)
		return &stage->actors.items[index];
	for (size_t i = 0; i < stage->actors.count; i++)
		rift_suggestion_offer(&suggestion, stage->actors.items[i].name);
	RiftDiagnostic *diagnostic = rift_stage_fail(
	    stage, RIFT_DIAG_BAD_SCENARIO, entry.node, key, "the scenario has no Spawn or Target%s%.*s%s",
	    suggestion.wanted.size ? " named `" : "", RIFT_STR_ARG(suggestion.wanted), suggestion.wanted.size ? "`" : "");
	if (suggestion.best.size)
		rift_help(stage->task, diagnostic, "did you mean `%.*s`?", RIFT_STR_ARG(suggestion.best));
	return NULL;
}

void rift_actor_add(Stage *stage, RiftStr name, RiftItemId item)
{
	rift_table_add(stage->arena, &stage->actor_indices, name, stage->actors.count);
	RIFT_PUSH(stage->arena, &stage->actors, (Actor){name, item, rift_item_state(stage->range.world, item)});
}

static void place_actor(Stage *stage, Entry entry, RiftItemId item, RiftStr unnamed, double team)
{
	RiftWorld *world = stage->range.world;
	RiftStr name = rift_child_value(entry.node, "name");
	if (name.size && rift_table_get(&stage->actor_indices, name) != RIFT_NONE)
		rift_stage_fail(stage, RIFT_DIAG_BAD_SCENARIO, entry.node, "name", "two are named `%.*s`", RIFT_STR_ARG(name));
	rift_actor_add(stage, name.size ? name : unnamed, item);
	rift_item_place(world, item, rift_entry_xyz(stage, entry, "position"), rift_entry_xyz(stage, entry, "aim"));
	rift_item_set(world, item, "team",
	              rift_child(entry.node, "team") ? (double)rift_entry_value(stage, entry, "team").integer : team);
	double health;
	if (rift_item_get(world, item, "Health.max", &health))
		RIFT_PUSH(stage->arena, &stage->range.balls, (RiftBall){item, rift_entry_value(stage, entry, "radius").number});
}

static RiftVec3 vector_field(Stage *stage, Entry entry, const char *key)
{
	RiftXyz v = rift_entry_xyz(stage, entry, key);
	return (RiftVec3){v.x, v.y, v.z};
}

void rift_stage_set_up(Stage *stage, Entry scenario)
{
	RiftWorld *world = stage->range.world;
	EACH_ENTRY (spawn, scenario, "Spawn")
	{
		RiftItemId item = rift_item_spawn(world, rift_entry_text(stage, spawn, "item"));
		if (rift_stage_went_well(stage, item.generation != 0, spawn.node, "item"))
			place_actor(stage, spawn, item, rift_child_value(spawn.node, "item"), 0);
	}
	rift_stage_start_mission(stage, scenario);
	EACH_ENTRY (target, scenario, "Target")
	{
		RiftBodyDef def = {rift_entry_value(stage, target, "health").number,
		                   rift_entry_value(stage, target, "stagger").number, rift_entry_text(stage, target, "kind")};
		place_actor(stage, target, rift_body_spawn(world, &def), RIFT_STR("target"), TARGET_TEAM);
	}
	rift_stage_add_player(stage, scenario);
	EACH_ENTRY (wall, scenario, "Wall")
	{
		RIFT_PUSH(stage->arena, &stage->range.planes,
		          (RiftPlane){vector_field(stage, wall, "position"), vector_field(stage, wall, "facing")});
	}
	size_t index = 0;
	EACH_ENTRY (spawn, scenario, "Spawn")
	{
		const Actor *holder =
		    !stage->has_failed && rift_child(spawn.node, "held_by") ? rift_actor_find(stage, spawn, "held_by") : NULL;
		if (holder)
			rift_stage_went_well(stage, rift_item_hold(world, stage->actors.items[index].item, holder->item),
			                     spawn.node, "held_by");
		index++;
	}
}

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
