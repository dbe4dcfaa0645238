/* One playing of a scenario, as its parts share it. */
#ifndef RIFT_SCENARIO_STAGE_H
#define RIFT_SCENARIO_STAGE_H

#include "base/buffer.h"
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
void rift_stage_set_up(Stage *stage, Entry scenario);
/* The one that a field names, or with no such field the first. NULL after reporting. */
const Actor *rift_actor_find(Stage *stage, Entry entry, const char *key);
void rift_step_take(Stage *stage, Entry step);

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
