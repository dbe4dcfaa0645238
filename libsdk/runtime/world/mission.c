/* The calls of riftmod/mission.h. */
#include "runtime/world/mission.h"

#include "runtime/data.h"

static bool is_kind(RiftData data, const char *kind)
{
	return strcmp(rift_data_name(data), kind) == 0;
}

static Thing *mission_of(const RiftWorld *world, RiftItemId id)
{
	Thing *thing = thing_of(world, id);
	return thing && thing->kind->plot ? thing : NULL;
}

bool rift_mission_next(const RiftMods *mods, const char *map, RiftData *mission, RiftError *error)
{
	while (rift_definition_next(mods, mission, error))
		if (is_kind(*mission, RIFT_MISSION_KIND) && (!map || strcmp(rift_data_text_of(*mission, "map"), map) == 0))
			return true;
	return false;
}

RiftItemId rift_mission_start(RiftWorld *world, const char *id, RiftItemId player)
{
	RiftItemId mission = rift_item_spawn(world, id);
	if (mission_of(world, mission) && rift_item_hold(world, mission, player))
		return mission;
	if (mission.generation && !mission_of(world, mission))
		rift_set_error(&world->error, RIFT_ERROR_BAD_ARGUMENT, "%s is no mission", id);
	rift_item_remove(world, mission);
	return NO_ITEM;
}

static RiftMissionPoint point_of(const RiftWorld *world, const Place *place)
{
	if (!place)
		return (RiftMissionPoint){.name = "", .facing = {0, 0, -1}};
	return (RiftMissionPoint){text_of(world, place->name), to_xyz(place->position), to_xyz(place->facing),
	                          place->radius};
}

static Named named_by_text(const RiftWorld *world, const Thing *mission, const char *name)
{
	return named_in(mission->kind->plot, name ? rift_names_find(&world->names, name) : 0);
}

bool rift_mission_info(const RiftWorld *world, RiftItemId mission, RiftMissionInfo *info)
{
	const Thing *thing = mission_of(world, mission);
	if (!thing)
		return false;
	RiftData data = thing->kind->data;
	RiftName last = has_ended(thing) ? thing->blocks[0].marker : 0;
	RiftData ending = thing->kind->plot->written[named_in(thing->kind->plot, last).block];
	RiftMissionResult result = thing->blocks[0].status == RIFT_BLOCK_DONE ? RIFT_MISSION_WON : RIFT_MISSION_LOST;
	*info = (RiftMissionInfo){
	    .name = rift_data_text_of(data, "name"),
	    .description = rift_data_text_of(data, "description"),
	    .map = rift_data_text_of(data, "map"),
	    .start = point_of(world, named_by_text(world, thing, rift_data_text_of(data, "start_at")).place),
	    .result = has_ended(thing) ? result : RIFT_MISSION_RUNNING,
	    .ending = text_of(world, last),
	    .ending_text = is_kind(ending, "End") ? rift_data_text_of(ending, "text") : "",
	    .next_map = rift_data_text_of(ending, "next_map"),
	    .next_mission = rift_data_text_of(ending, "next_mission")};
	return true;
}

/* The last timer is the limit, where a block has both. */
static double seconds_left(const RiftWorld *world, const Thing *mission, uint16_t index)
{
	const State *state = &mission->kind->machine.states[index];
	double left = -1;
	for (const Transition *transition = state->transitions; transition != state->end; transition++)
		if (transition->after.result != RIFT_MACHINE_NONE && mission->blocks[index].status == RIFT_BLOCK_RUNNING)
			left = clamp((double)(deadlines_of(mission, index)[transition->timer] - world->play.now) * world->dt, 0,
			             ENDLESS);
	return left;
}

static bool is_shown(const Thing *mission, uint16_t index)
{
	RiftBlockStatus status = mission->blocks[index].status;
	RiftData written = mission->kind->plot->written[index];
	if (status == RIFT_BLOCK_IDLE || status == RIFT_BLOCK_STOPPED)
		return false;
	return is_kind(written, "Objective") ||
	       (status == RIFT_BLOCK_RUNNING && is_kind(written, "Wait") && *rift_data_text_of(written, "text"));
}

static RiftObjective objective_of(const RiftWorld *world, const Thing *mission, uint16_t index)
{
	const Block *block = &mission->blocks[index];
	RiftData written = mission->kind->plot->written[index];
	const char *name = text_of(world, mission->kind->machine.states[index].name),
	           *text = rift_data_text_of(written, "text");
	return (RiftObjective){.name = name,
	                       .text = *text ? text : name,
	                       .status = block->status,
	                       .is_wait = is_kind(written, "Wait"),
	                       .is_optional = rift_data_boolean(rift_data_get(written, "optional"), false),
	                       .count = block->status == RIFT_BLOCK_DONE ? block->goal : block->count,
	                       .goal = block->goal,
	                       .seconds = (double)(world->play.now - block->entered) * world->dt,
	                       .seconds_left = seconds_left(world, mission, index)};
}

/* Into a list that would have `count` if it had the room. */
static void insert_by_age(RiftObjective *objectives, size_t count, size_t capacity, RiftObjective objective)
{
	size_t at = count < capacity ? count : capacity;
	for (; at > 0 && objectives[at - 1].seconds < objective.seconds; at--)
		if (at < capacity)
			objectives[at] = objectives[at - 1];
	if (at < capacity)
		objectives[at] = objective;
}

size_t rift_mission_objectives(const RiftWorld *world, RiftItemId mission, RiftObjective *objectives, size_t capacity)
{
	Thing *thing = mission_of(world, mission);
	size_t count = 0;
	for (uint16_t index = 1; thing && index < thing->kind->machine.counts.state_count; index++)
		if (is_shown(thing, index))
			insert_by_age(objectives, count++, capacity, objective_of(world, thing, index));
	/* Only for those that fit, since thousands of places may share a marker's name. */
	for (size_t i = 0; i < count && i < capacity; i++)
	{
		const Block *block = &thing->blocks[named_by_text(world, thing, objectives[i].name).block];
		objectives[i].marker = point_of(world, rift_nearest_place(world, thing, block->marker));
	}
	return count;
}

RiftBlockStatus rift_mission_block(const RiftWorld *world, RiftItemId mission, const char *block)
{
	const Thing *thing = mission_of(world, mission);
	uint16_t index = thing ? named_by_text(world, thing, block).block : 0;
	return index ? thing->blocks[index].status : RIFT_BLOCK_IDLE;
}

size_t rift_mission_points(const RiftWorld *world, RiftItemId mission, const char *name, RiftMissionPoint *points,
                           size_t capacity)
{
	const Thing *thing = mission_of(world, mission);
	RiftName wanted = name ? rift_names_find(&world->names, name) : 0;
	size_t count = 0;
	for (size_t i = 0; thing && i < thing->kind->plot->places.count; i++)
	{
		const Place *place = &thing->kind->plot->places.items[i];
		if ((!name || place->name == wanted) && count++ < capacity)
			points[count - 1] = point_of(world, place);
	}
	return count;
}

bool rift_mission_count_kill(RiftWorld *world, RiftItemId mission, const char *item)
{
	Thing *thing = mission_of(world, mission);
	if (thing)
		rift_counter_add(world, thing, RIFT_KILLS, NULL, 1);
	if (thing && item)
	{
		rift_counter_add(world, thing, RIFT_KILLS, item, 1);
		rift_counter_add(world, thing, RIFT_ALIVE, item, -1);
	}
	return thing != NULL;
}

bool rift_mission_count_dug(RiftWorld *world, RiftItemId mission, uint32_t cells)
{
	Thing *thing = mission_of(world, mission);
	if (thing)
		rift_counter_add(world, thing, RIFT_DUG, NULL, cells);
	return thing != NULL;
}
