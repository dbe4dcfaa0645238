/* One playing of a scenario, as its parts share it. */
#ifndef RIFT_SCENARIO_STAGE_H
#define RIFT_SCENARIO_STAGE_H

#include "base/buffer.h"
#include "items/rules/actors.h"
#include "scenario/range.h"
#include "scenario/scenario.h"

/* A block of the scenario, with what the schema says of it. */
typedef struct Entry
{
	const RiftNode *node;
	const RiftBlock *block;
} Entry;

typedef struct Actor
{
	RiftStr name;
	RiftItemId item;
	/* When it was last looked at. */
	const char *state;
} Actor;

/* An event, or with `note` a step or a change of state. */
typedef struct Moment
{
	int64_t tick;
	RiftStr note;
	bool is_state;
	RiftEvent event;
} Moment;

typedef struct Stage
{
	const RiftScenario *scenario;
	const RiftMods *mods;
	RiftTask *task;
	RiftArena *arena;
	RiftRange range;
	int64_t tick_microseconds, tick;
	RIFT_ARRAY(Actor) actors;
	/* The first with each name. */
	RiftTable actor_indices;
	/* None unless the scenario has a mission. */
	RiftItemId mission, player;
	RIFT_ARRAY(Moment) timeline;
	bool has_failed;
} Stage;

#define EACH_ENTRY(entry, parent, key) \
	for (Entry(entry) = {rift_child((parent).node, key), rift_block_field((parent).block, rift_str(key))->block}; \
	     (entry).node; (entry).node = rift_next_named((entry).node))

/* entry.c: a field's values, or else its defaults. The single ones are zero where there are neither. */
RiftValues rift_entry_values(Stage *stage, Entry entry, const char *key);
RiftValue rift_entry_value(Stage *stage, Entry entry, const char *key);
/* Both end in a NUL. The first is NULL for a field that is left out. */
const char *rift_entry_text(Stage *stage, Entry entry, const char *key);
const char *rift_full_id(Stage *stage, RiftStr id);
RiftXyz rift_entry_xyz(Stage *stage, Entry entry, const char *key);
/* The tick of a time, rounded up. */
int64_t rift_entry_tick(Stage *stage, Entry entry, const char *key);
/* The first of the keys that it has, or NULL. */
const char *rift_entry_first_given(Entry entry, const char *const *keys, size_t count);

typedef struct Pair
{
	const RiftNode *node;
	const char *name;
	double number;
} Pair;

typedef RIFT_ARRAY(Pair) Pairs;

/* The entries of a map of numbers. */
Pairs rift_entry_pairs(Stage *stage, Entry entry, const char *key);
/* Fails the scenario, pointing at a field of the entry or else at the entry itself. */
RiftDiagnostic *rift_stage_fail(Stage *stage, RiftDiagCode code, const RiftNode *node, const char *key,
                                const char *format, ...) RIFT_PRINTF(5, 6);

/* actors.c */
/* Fails the scenario with the runtime's own words, unless the call went well. */
bool rift_stage_went_well(Stage *stage, bool is_done, const RiftNode *node, const char *key);
void rift_actor_add(Stage *stage, RiftStr name, RiftItemId item);
void rift_stage_set_up(Stage *stage, Entry scenario);
/* The one that a field names, or with no such field the first. NULL after reporting. */
const Actor *rift_actor_find(Stage *stage, Entry entry, const char *key);

/* steps.c */
void rift_step_take(Stage *stage, Entry step);

/* mission.c: without a mission the first two do nothing. The player is added once the targets are there. */
void rift_stage_start_mission(Stage *stage, Entry scenario);
void rift_stage_add_player(Stage *stage, Entry scenario);
void rift_step_for_mission(Stage *stage, Entry step);
/* Whether the expectation says anything of the mission. */
bool rift_expect_of_mission(Stage *stage, Entry expectation);
const char *rift_block_status_name(size_t status);
const char *rift_mission_result_name(size_t result);

/* timeline.c */
void rift_timeline_note(Stage *stage, RiftStr actor, const char *verb, RiftStr what);
/* Plays a tick and writes down what happens. */
void rift_timeline_tick(Stage *stage, Entry scenario);
RiftStr rift_timeline_text(Stage *stage, RiftArena *arena);
RiftStr rift_actor_name(const Stage *stage, RiftItemId item);
const char *rift_happening_name(RiftEventKind kind);

/* expect.c and content.c */
void rift_expect(Stage *stage, Entry expectation);
void rift_expect_content(Stage *stage, Entry scenario);

#endif
