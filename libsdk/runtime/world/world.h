/* What a world is made of, and what its parts call on each other. */
#ifndef RIFT_RUNTIME_WORLD_WORLD_H
#define RIFT_RUNTIME_WORLD_WORLD_H

#include "runtime/world/kind.h"
#include "runtime/world/names.h"
#include "runtime/world/numbers.h"

#include <string.h>

#define NEVER INT64_MAX
#define NO_ITEM ((RiftItemId){0, 0})
#define MAX_PASSED 12
#define MAX_KICK 100

typedef int64_t Tick;

/* Both are brought up to date when read, so that an item need not wake to cool or to settle. */
typedef struct HeatMeter
{
	double level, drain;
	Tick at;
} HeatMeter;

typedef struct RecoilMeter
{
	double offset, speed;
	Tick at;
} RecoilMeter;

typedef struct Playback
{
	const Animation *animation;
	/* The microseconds of the clip that have been played, and how many pass in one of the world's. */
	double phase, pace;
	uint32_t next_cue;
} Playback;

/* A live item. What every turn reads comes first. */
typedef struct Thing
{
	/* NULL in a free place. */
	const Kind *kind;
	RiftItemId id;
	/* One allocation holds these, the slots, and the stats unless they are the kind's. */
	Tick *deadlines;
	double *variables, *stats;
	/* When its state began, and when a batch last did its `during`. */
	Tick entered, batched_at;
	uint16_t state;
	/* A bit for each RiftNotice that it has yet to get. */
	uint8_t notices;
	bool has_started, is_leaving, is_flying, is_stuck, is_animating;
	/* It is flying back to its thrower. */
	bool is_returning;
	/* What it is attached to is always there. Any other id may be stale. */
	RiftItemId host, holder;
	/* These two may be above their maximum, so that taking an attachment off and on again loses nothing. */
	double ammo, health;
	/* The weight of its steps in the tick whose low bits are `worked_at`. */
	uint32_t work, worked_at;
	HeatMeter heat;
	RiftVec3 position, aim;

	double reserve, spread_factor, team;
	/* The first moves on with every draw. The second decides its rolled stats, and never changes. */
	uint64_t random, luck;
	RiftItemId *slots;
	/* The last two are after modifiers. */
	RiftName sort, damage_type, blast_type;
	RecoilMeter recoil;
	Playback playback;
	/* Since it was last told of damage, and within the tick `hurt_at`. */
	double damage_untold, damage_in_tick;
	Tick hurt_at;
	/* What the explosion being worked out has in store for it, and the next that it reaches. */
	double blast_damage;
	struct Thing *next_blasted;

	/* What it last touched, reached, aimed at or hit, and where. */
	RiftItemId other;
	bool has_touch;
	RiftVec3 touch, normal;
	RiftItemId thrower, carrier;
	RiftVec3 velocity, offset_on_carrier;
	uint32_t carried_count;
	/* Of a mission: how far it has got, for each state. */
	struct Block *blocks;
} Thing;

/* Who deals damage. It outlasts the item, as a shot outlasts the gun. */
typedef struct Attacker
{
	const Kind *kind;
	RiftItemId item, user;
	RiftName damage_type, blast_type;
	double team, blast_radius, blast_damage, friend_distance;
} Attacker;

typedef struct Projectile
{
	Attacker attacker;
	RiftVec3 position, previous, velocity;
	double damage, range, gravity;
	/* The latest targets that it went through. */
	RiftItemId passed[MAX_PASSED];
	uint32_t passed_count;
} Projectile;

/* An event on its way to an item, or with `is_damage` that much damage of the type `name`. */
typedef struct Input
{
	RiftItemId item;
	RiftName name;
	bool is_damage;
	double value;
} Input;

typedef enum Role
{
	ROLE_FREE,
	ROLE_PLAIN,
	ROLE_MORTAL
} Role;

/* A mortal's entry in the crowd's tree. */
typedef struct Spot
{
	RiftVec3 position;
	double team;
	size_t place;
} Spot;

typedef struct Branch
{
	RiftVec3 low, high;
	/* Of all in it that have one: 0 if none has, and NaN if they differ. */
	double team;
} Branch;

/* It lasts for a tick at most. What may move meanwhile is kept out of the tree, at the end of the spots. */
typedef struct Crowd
{
	bool is_in_tick, is_sorted;
	size_t scan_count, still_count, first_moving;
} Crowd;

typedef struct Kept Kept;

/* All that restoring a world replaces. */
typedef struct Play
{
	const RiftMods *mods;
	/* The tick being played, or last played. The first is 1. */
	Tick now;
	uint64_t random;
	/* By the name of their id. */
	const Kind **kinds;
	size_t kind_count;
	Kept *kept;

	/* One allocation. The rest are apart from the things, since they are what gets scanned. */
	Thing *things;
	Spot *spots;
	Branch *branches;
	Tick *wakes;
	unsigned char *roles;
	size_t thing_count, thing_capacity;
	/* No place before it is free. */
	size_t first_free;

	Input *inputs;
	size_t input_count, input_capacity;
	Projectile *projectiles;
	size_t projectile_count;
} Play;

/* A tick's events go straight to the game's array while it has room, and then wait. */
typedef struct Outbox
{
	RiftEvent *next, *end;
	RiftEvent *waiting;
	size_t first_waiting, waiting_count, lost_count;
	RiftEvent lost;
} Outbox;

#define LANES 32
#define MAX_BATCHED_VARIABLES 32

/* The items in one state that wait to take their turns together. It is empty between ticks. */
typedef struct Batch
{
	size_t count;
	Tick listed_at;
	struct Batch *next;
	Thing *things[LANES];
} Batch;

typedef struct Lanes
{
	double variables[MAX_BATCHED_VARIABLES][LANES], temporaries[RIFT_MACHINE_TEMPORARIES][LANES];
} Lanes;

struct RiftWorld
{
	Play play;
	Outbox outbox;
	RiftWorldDef def;
	Tick tick_microseconds;
	double dt;
	double temporaries[RIFT_MACHINE_TEMPORARIES + 1];
	Names names;
	RiftName notice_names[RIFT_NOTICE_COUNT];
	RiftError error;
	/* Whether it is worth looking for any. Play is the same with them and without. */
	bool has_batches;
	Lanes lanes;
	Crowd crowd;
};

/* One item's behaviour at work. */
typedef struct Turn
{
	RiftWorld *world;
	Thing *thing;
	const Machine *machine;
	double *spaces[RIFT_SPACE_COUNT];
	/* The number that came with the event. */
	double value;
	/* The thing's, or those of the mission's block that is being played. */
	Tick *deadlines;
	/* The first and last of a mission's blocks that wait to be looked at. */
	uint16_t first_queued, last_queued;
} Turn;

static inline bool same_item(RiftItemId a, RiftItemId b)
{
	return a.index == b.index && a.generation == b.generation;
}

/* NULL for none, or a stale id. */
static inline Thing *thing_of(const RiftWorld *world, RiftItemId id)
{
	if (!id.generation || id.index >= world->play.thing_count)
		return NULL;
	Thing *thing = &world->play.things[id.index];
	return thing->kind && thing->id.generation == id.generation ? thing : NULL;
}

/* The first such place from `at` on, or else the number of places. */
static inline size_t next_in_role(const Play *play, Role role, size_t at)
{
	const unsigned char *found =
	    at < play->thing_count ? memchr(play->roles + at, (int)role, play->thing_count - at) : NULL;
	return found ? (size_t)(found - play->roles) : play->thing_count;
}

static inline Thing *root_of(const RiftWorld *world, Thing *thing)
{
	while (thing->host.generation)
		thing = &world->play.things[thing->host.index];
	return thing;
}

/* Whose place, team and meters a thing has: its holder's, or else those of the top of its assembly. */
static inline Thing *user_of(const RiftWorld *world, Thing *thing)
{
	Thing *root = root_of(world, thing), *holder = thing_of(world, root->holder);
	return holder ? root_of(world, holder) : root;
}

/* Its turn comes in this tick if that has not passed, and else in the next. */
static inline void wake(RiftWorld *world, const Thing *thing)
{
	world->play.wakes[thing->id.index] = 0;
}

static inline void notify(RiftWorld *world, Thing *thing, RiftNotice notice)
{
	thing->notices |= (uint8_t)(1u << notice);
	wake(world, thing);
}

static inline double health_of(const Thing *thing)
{
	return thing->kind->has_health ? clamp(thing->health, 0, thing->stats[STAT_MAX_HEALTH]) : 0;
}

static inline bool is_destroyed(const Thing *thing)
{
	return thing->kind->has_health && health_of(thing) == 0;
}

static inline double ammo_of(const Thing *thing)
{
	return thing->kind->has_magazine ? clamp(thing->ammo, 0, thing->stats[STAT_MAGAZINE_SIZE]) : 1;
}

/* NULL if it has none of that name. */
static inline double *variable_of(const Thing *thing, RiftName name)
{
	const Machine *machine = &thing->kind->machine;
	for (size_t i = 0; name && i < machine->counts.variable_count; i++)
		if (machine->names[machine->variables[i].name] == name)
			return &thing->variables[i];
	return NULL;
}

static inline bool is_enemy(double team, const Thing *user)
{
	return user->team != 0 && user->team != team;
}

static inline bool is_friend(double team, const Thing *user)
{
	return user->team != 0 && user->team == team;
}

static inline const char *text_of(const RiftWorld *world, RiftName name)
{
	return rift_names_text(&world->names, name);
}

static inline bool name_of(RiftWorld *world, const char *text, RiftName *name)
{
	return rift_names_add(&world->names, text ? text : "", name, &world->def.allocator, &world->error);
}

/* memory.c: all but the last give NULL or false after setting the world's error. */
bool rift_play_open(RiftWorld *world, const RiftMods *mods);
/* Zeroed memory that lasts as long as the play. */
void *rift_play_keep(RiftWorld *world, size_t count, size_t size);
/* Makes `count` places for things. Growing moves them. */
bool rift_play_make_places(RiftWorld *world, size_t count);
bool rift_play_reserve_inputs(RiftWorld *world, size_t count);
void rift_play_close(RiftWorld *world, Play *play);

/* thing.c */
/* Sets the world's error for a stale id. */
Thing *rift_thing_require(RiftWorld *world, RiftItemId id);
/* In the first free place, or in the one given. It has no attachments and is not yet filled. */
Thing *rift_thing_create(RiftWorld *world, const Kind *kind, const uint32_t *place);
/* Gives it the rounds, health and variables that it starts with. */
void rift_thing_fill(RiftWorld *world, Thing *thing);
/* Leaves it where its bearer is: neither attached, held, stuck nor flying. */
void rift_thing_let_go(RiftWorld *world, Thing *thing);

/* assembly.c */
typedef struct Assembly
{
	Thing *parts[RIFT_MAX_PARTS];
	size_t count;
} Assembly;

/* The thing and all that is attached below it, hosts first and in the order of the slots. */
void rift_assembly_list(const RiftWorld *world, Thing *thing, Assembly *assembly);
/* Where its attachment is kept. NULL if there is no such slot. */
RiftItemId *rift_slot_find(const Thing *host, RiftName name);
/* Checks and links, without working the stats out anew. */
bool rift_assembly_join(RiftWorld *world, Thing *host, size_t slot, Thing *part);
void rift_assembly_leave(RiftWorld *world, Thing *part);

/* stats.c */
void rift_stats_refresh(RiftWorld *world, Thing *thing);
bool rift_stat_read(const RiftWorld *world, Thing *thing, const char *name, double *number);
double rift_resistance(const RiftWorld *world, Thing *thing, RiftName type);

/* transforms.c: where a named point is in the world, or else the thing itself. */
RiftVec3 rift_point_position(const RiftWorld *world, Thing *thing, RiftName point);

/* outbox.c: an event with its kind, item, place and name filled in. */
RiftEvent *rift_emit(RiftWorld *world, RiftEventKind kind, Thing *thing, RiftName name);
void rift_outbox_open(RiftWorld *world, RiftEvent *events, size_t capacity);
size_t rift_outbox_close(RiftWorld *world, const RiftEvent *events);

static inline Turn begin_turn(RiftWorld *world, Thing *thing)
{
	const Machine *machine = &thing->kind->machine;
	return (Turn){world,
	              thing,
	              machine,
	              {machine->constants, thing->stats + STAT_COUNT, thing->variables, world->temporaries},
	              .deadlines = thing->deadlines};
}

/* code.c */
void rift_code_run(Turn *turn, RiftMachineCode code);
/* Within its bounds. Compiled code keeps to them by itself. */
void rift_variable_set(Turn *turn, size_t index, double number);

static inline double operand_of(const Turn *turn, uint16_t operand)
{
	return turn->spaces[RIFT_OPERAND_SPACE(operand)][RIFT_OPERAND_INDEX(operand)];
}

static inline double evaluate(Turn *turn, RiftMachineCode code)
{
	if (code.count)
		rift_code_run(turn, code);
	return operand_of(turn, code.result);
}

/* states.c */
void rift_take_turn(RiftWorld *world, Thing *thing);
void rift_deliver(RiftWorld *world, Thing *thing, RiftName event, double value);
/* Sets the deadlines of a state's transitions as if it had begun at `start`. */
void rift_arm_timers(Turn *turn, const State *state, Tick start);
void rift_state_enter(Turn *turn, uint16_t index);
/* Takes and gives a state's first transition that is ready, past `after` if that is given. `event` is 0 for none. */
const Transition *rift_state_try(Turn *turn, uint16_t index, const Transition *after, RiftName event);
/* Counts `weight` towards the `most` that a thing may do in a tick. False, and it is told of, once that is spent. */
bool rift_may_work(const Turn *turn, uint32_t weight, uint32_t most);

/* batch.c */
/* False after setting the world's error. */
bool rift_batches_prepare(RiftWorld *world, const Kind *kind);
void rift_batches_play(RiftWorld *world);

/* crowd.c */
typedef struct Search
{
	RiftVec3 centre;
	/* `visit` may lower it. */
	double reach;
	/* Of `team`. */
	bool wants_enemies;
	double team;
	void (*visit)(struct Search *search, Thing *thing);
} Search;

/* Visits all that is wanted, can be hurt and stands by itself, in no set order. It may visit others like them too. */
void rift_crowd_search(RiftWorld *world, Search *search);

/* senses.c */
double rift_sense(const Turn *turn, RiftSense sense);
void rift_sense_set(const Turn *turn, RiftSense sense, double number);

/* actions.c */
void rift_act(const Turn *turn, const RiftMachineOp *op);

/* meters.c */
double rift_heat_level(const RiftWorld *world, const Thing *user);
void rift_heat_set(const RiftWorld *world, Thing *user, const Thing *source, double level);
double rift_recoil_offset(const RiftWorld *world, Thing *user);
void rift_recoil_kick(const RiftWorld *world, Thing *user, double kick);

/* animation.c */
void rift_animation_start(RiftWorld *world, Thing *thing, RiftName name, double seconds);
void rift_animation_stop(RiftWorld *world, Thing *thing);
const Animation *rift_animation_find(const Kind *kind, RiftName name);
/* Plays a tick of it, and gives the names of the first cues reached. */
size_t rift_animation_advance(RiftWorld *world, Thing *thing, RiftName *cues, size_t capacity);

/* damage.c */
Attacker rift_attacker(const RiftWorld *world, Thing *thing);
/* `damage` is what is left after resistance. */
void rift_damage(RiftWorld *world, RiftItemId source, Thing *target, double damage, RiftName type, RiftVec3 position);
void rift_health_set(RiftWorld *world, Thing *thing, double health, RiftItemId by);
/* `carrier` counts as being at the centre. */
void rift_explode(RiftWorld *world, const Attacker *attacker, RiftVec3 centre, RiftItemId carrier);

/* shots.c */
void rift_fire(RiftWorld *world, Thing *thing, double power, double speed_factor);
void rift_reload(Thing *thing, double rounds);
void rift_projectiles_advance(RiftWorld *world);

/* flight.c */
void rift_throw(RiftWorld *world, Thing *thing, double power);
void rift_bounce(Thing *thing, double factor);
void rift_return(RiftWorld *world, Thing *thing, double power);
void rift_stick(RiftWorld *world, Thing *thing);
void rift_drop(RiftWorld *world, Thing *thing);
void rift_reach(RiftWorld *world, Thing *thing, double length);
void rift_aim(RiftWorld *world, Thing *thing);
void rift_flight_advance(RiftWorld *world, Thing *thing);

#endif
