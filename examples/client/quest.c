#include "quest.h"

#include <stdio.h>

#define ENEMY_TEAM 2
/* Each creature of a group stands this many degrees further round, which never puts two in line. */
#define GOLDEN_ANGLE 137.5

bool quest_start(Quest *quest, const char *id, RiftItemId player)
{
	while (quest->creature_count)
		rift_item_remove(quest->world, quest->creatures[--quest->creature_count]);
	rift_item_remove(quest->world, quest->mission);
	quest->mission = id ? rift_mission_start(quest->world, id, player) : (RiftItemId){0, 0};
	return !id || quest->mission.generation;
}

/* Spread over the point's disc. */
static void spawn_group(Quest *quest, const RiftEvent *event)
{
	printf("spawned %g of %s at %.0f %.0f %.0f\n", event->value, event->name, event->position.x, event->position.y,
	       event->position.z);
	for (int i = 0; i < event->value && quest->creature_count < MAX_CREATURES; i++)
	{
		double angle = i * GOLDEN_ANGLE * DEGREES, distance = event->more[0] * sqrt(i / event->value);
		Vec3 foot = vec3_step(event->position, (Vec3){cos(angle), 0, sin(angle)}, distance);
		RiftItemId creature = rift_item_spawn(quest->world, event->name);
		if (!rift_item_place(quest->world, creature, vec3_step(foot, UP, CREATURE_RADIUS), event->direction))
			return;
		rift_item_set(quest->world, creature, "team", ENEMY_TEAM);
		quest->creatures[quest->creature_count++] = creature;
	}
}

/* One that removes itself counts too, or the mission would wait for it for ever. */
static void lose_creature(Quest *quest, const RiftEvent *event)
{
	for (size_t i = 0; i < quest->creature_count; i++)
		if (quest->creatures[i].index == event->item.index && quest->creatures[i].generation == event->item.generation)
		{
			printf("killed %s\n", event->name);
			rift_mission_count_kill(quest->world, quest->mission, event->name);
			rift_item_remove(quest->world, event->item);
			quest->creatures[i] = quest->creatures[--quest->creature_count];
		}
}

void quest_take_event(Quest *quest, const RiftEvent *event)
{
	if (event->kind == RIFT_EVENT_SPAWN)
		spawn_group(quest, event);
	else if (event->kind == RIFT_EVENT_DESTROYED || event->kind == RIFT_EVENT_REMOVED)
		lose_creature(quest, event);
	else if (event->kind == RIFT_EVENT_MISSION_END)
		printf("mission %s by %s\n", event->value == RIFT_MISSION_WON ? "won" : "lost", event->name);
}

bool quest_find_creature(const Quest *quest, Vec3 from, Vec3 *position)
{
	double least = HUGE_VAL;
	for (size_t i = 0; i < quest->creature_count; i++)
	{
		Vec3 centre;
		if (!rift_item_pose(quest->world, quest->creatures[i], &centre, NULL) ||
		    vec3_length(vec3_sub(centre, from)) >= least)
			continue;
		least = vec3_length(vec3_sub(centre, from));
		*position = centre;
	}
	return least < HUGE_VAL;
}

size_t quest_objectives(const Quest *quest, RiftObjective objectives[MAX_OBJECTIVES])
{
	size_t count = rift_mission_objectives(quest->world, quest->mission, objectives, MAX_OBJECTIVES);
	return count < MAX_OBJECTIVES ? count : MAX_OBJECTIVES;
}

bool quest_find_goal(const Quest *quest, Vec3 *position)
{
	RiftObjective objectives[MAX_OBJECTIVES];
	for (size_t i = 0, count = quest_objectives(quest, objectives); i < count; i++)
		if (objectives[i].status == RIFT_BLOCK_RUNNING && *objectives[i].marker.name && !objectives[i].is_optional)
		{
			*position = objectives[i].marker.position;
			return true;
		}
	return false;
}

void quest_describe(const RiftMods *mods, const RiftObjective *objective, char *text, size_t size)
{
	const char *box = objective->status == RIFT_BLOCK_DONE     ? "[x]"
	                  : objective->status == RIFT_BLOCK_FAILED ? "[-]"
	                                                           : "[ ]";
	char count[64] = "", timer[64] = "";
	double seconds = ceil(objective->seconds_left);
	if (objective->goal > 0)
		snprintf(count, sizeof count, "  %g/%g", floor(objective->count), objective->goal);
	if (objective->seconds_left >= 0)
		snprintf(timer, sizeof timer, "  %.0f:%02.0f", floor(seconds / 60), fmod(seconds, 60));
	snprintf(text, size, "%s %s%s%s%s", objective->is_wait ? "..." : box, rift_text_find(mods, objective->text, "en"),
	         objective->is_optional ? " (optional)" : "", count, timer);
}
