/* Setting a scenario's items and targets up, and finding them by name. */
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
	rift_suggest(stage->task, diagnostic, suggestion.best);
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
	if (name.size && rift_table_has(&stage->actor_indices, name))
		rift_stage_fail(stage, RIFT_DIAG_BAD_SCENARIO, entry.node, "name", "two are named `%.*s`", RIFT_STR_ARG(name));
	rift_actor_add(stage, name.size ? name : unnamed, item);
	rift_item_place(world, item, rift_entry_xyz(stage, entry, "position"), rift_entry_xyz(stage, entry, "aim"));
	rift_item_set(world, item, "team",
	              rift_child(entry.node, "team") ? (double)rift_entry_value(stage, entry, "team").integer : team);
	double health;
	if (rift_item_get(world, item, "Health.max", &health))
		RIFT_PUSH(stage->arena, &stage->range.balls, (RiftBall){item, rift_entry_value(stage, entry, "radius").number});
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
		RIFT_PUSH(stage->arena, &stage->range.planes,
		          (RiftPlane){rift_entry_xyz(stage, wall, "position"), rift_entry_xyz(stage, wall, "facing")});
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
