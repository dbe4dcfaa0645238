/*
 * The world: live items, played in whole ticks. It needs the types that riftmod/runtime.h declares before it.
 *
 * Lengths are metres, Y is up, and an item faces along +Z. The same content, seed and calls give the same results on
 * every machine. One thread uses a world at a time. rift_world_tick never allocates.
 */
#ifndef RIFTMOD_WORLD_H
#define RIFTMOD_WORLD_H

typedef struct RiftWorld RiftWorld;

/* A live item. Zeroed is none. Every call refuses the id of an item that is gone. */
typedef struct RiftItemId
{
	uint32_t index, generation;
} RiftItemId;

/* A name that the world has looked up once, for calls made very often. Zero is none. */
typedef uint32_t RiftName;

typedef struct RiftXyz
{
	double x, y, z;
} RiftXyz;

/* A piece of a straight line, along which something flies or looks. `direction` has length 1. */
typedef struct RiftSweep
{
	RiftXyz origin, direction;
	double length;
} RiftSweep;

/* Where a sweep enters something. `item` is none for scenery, which stops everything. */
typedef struct RiftContact
{
	double distance;
	RiftXyz normal;
	RiftItemId item;
} RiftContact;

typedef struct RiftContacts RiftContacts;

/*
 * The game's world. Call rift_contacts_add, and nothing else of the runtime's world, for each thing that the sweep
 * enters, in any order. Of the scenery, the nearest is enough.
 */
typedef void RiftCast(void *context, const RiftSweep *sweep, RiftContacts *contacts);
RIFT_API void rift_contacts_add(RiftContacts *contacts, const RiftContact *contact);

/* Zero gives each field its default. */
typedef struct RiftWorldDef
{
	uint64_t seed;
	/* 33, and at most 1,000. */
	uint32_t tick_ms;
	/* 4,096 in flight at once. Past that, a shot's further pellets are not launched. */
	uint32_t max_projectiles;
	/* 4,096 that may wait for rift_world_events. */
	uint32_t max_waiting_events;
	/* 1. Multiplies how fast heat drains. */
	double cooldown_speed;
	/* Without one, nothing is ever hit and everything is in sight. */
	RiftCast *cast;
	void *cast_context;
	/* That of the mods. */
	RiftAllocator allocator;
} RiftWorldDef;

typedef enum RiftEventKind
{
	/* `item` fired `value` projectiles of the damage type `name`, from `position` along `direction`. */
	RIFT_EVENT_FIRE,
	/* `item` dealt `value` damage of the type `name` to `other` at `position`. */
	RIFT_EVENT_DAMAGE,
	/* A projectile of `item` met scenery, or an `other` without health, at `position` with the normal `direction`. */
	RIFT_EVENT_IMPACT,
	/* The damage that `item` took in this tick reached its threshold, at `value`. */
	RIFT_EVENT_STAGGER,
	/* The health of `item` ran out, by the hand of `other`. It stays until it is removed. */
	RIFT_EVENT_DESTROYED,
	/* `item` exploded at `position`, with a radius of `value`. */
	RIFT_EVENT_EXPLOSION,
	/* Play the sound `name` at `point`, or the animation `name` so that it lasts `value` seconds. "" stops that. */
	RIFT_EVENT_SOUND,
	RIFT_EVENT_ANIMATION,
	/* The animation of `item` reached the cue called `name`, which belongs at the point called `point`. */
	RIFT_EVENT_CUE,
	/* Make `value` of the item or loot table whose id is `name`, at `position`. */
	RIFT_EVENT_SPAWN,
	/* `item` can be heard from `value` metres. */
	RIFT_EVENT_NOISE,
	/* `item` did the game's own action `name`. Its numbers are `value` and then `more`, and its word is `point`. */
	RIFT_EVENT_ACTION,
	/* `item` removed itself, and its id is stale. */
	RIFT_EVENT_REMOVED,
	/* `item` took hundreds of steps or events within one tick, and was stopped in the state `name` until the next tick.
	 */
	RIFT_EVENT_RUNAWAY,
	/* `value` events did not fit in `max_waiting_events`. */
	RIFT_EVENT_OVERFLOW
} RiftEventKind;

/* Names are never NULL, and last as long as the world. */
typedef struct RiftEvent
{
	RiftEventKind kind;
	RiftItemId item, other;
	const char *name, *point;
	double value, more[3];
	RiftXyz position, direction;
} RiftEvent;

/* The mods must outlast the world, or last until rift_world_reload. */
RIFT_API RiftWorld *rift_world_create(const RiftMods *mods, const RiftWorldDef *def, RiftError *error);
RIFT_API void rift_world_destroy(RiftWorld *world);
/* Why the last call that failed to make or change something did so. */
RIFT_API const RiftError *rift_world_error(const RiftWorld *world);

/* Plays one tick, the first being tick 0, and gives its first `capacity` events. */
RIFT_API size_t rift_world_tick(RiftWorld *world, RiftEvent *events, size_t capacity);
/* Events that did not fit. Those not taken come first in the next tick. */
RIFT_API size_t rift_world_events(RiftWorld *world, RiftEvent *events, size_t capacity);
/* The number of ticks played. */
RIFT_API uint64_t rift_world_ticks(const RiftWorld *world);
RIFT_API RiftName rift_world_name(RiftWorld *world, const char *name);
/* The projectiles in flight, for drawing: each from where it was at the last tick to where it is. Returns how many. */
RIFT_API size_t rift_world_projectiles(const RiftWorld *world, RiftSweep *flights, size_t capacity);

/* With the attachments that its slots start with. */
RIFT_API RiftItemId rift_item_spawn(RiftWorld *world, const char *id);

/* A player, creature or target that the game defines itself. */
typedef struct RiftBodyDef
{
	double health;
	/* The damage within one tick that staggers it. Zero is never. */
	double stagger;
	/* What `other.is(...)` tests for. May be NULL. */
	const char *kind;
} RiftBodyDef;

RIFT_API RiftItemId rift_body_spawn(RiftWorld *world, const RiftBodyDef *def);
/* With its attachments. What it held is let go, and what was stuck to it drops. */
RIFT_API void rift_item_remove(RiftWorld *world, RiftItemId item);
/* The id that it was spawned from: "" for a body, NULL for an item that is gone. */
RIFT_API const char *rift_item_id(const RiftWorld *world, RiftItemId item);

/* The item's behaviour, and its attachments', get the event in the next tick. */
RIFT_API bool rift_item_send(RiftWorld *world, RiftItemId item, const char *event);
/* The same by a name already looked up, with the number that the behaviour reads as `value`. */
RIFT_API bool rift_item_signal(RiftWorld *world, RiftItemId item, RiftName event, double value);
/* In the next tick `item` takes damage as from a projectile. `type` may be NULL. */
RIFT_API bool rift_item_hurt(RiftWorld *world, RiftItemId item, double damage, const char *type);

/* An item that is held, attached or stuck takes its place from what bears it. */
RIFT_API bool rift_item_place(RiftWorld *world, RiftItemId item, RiftXyz position, RiftXyz aim);
RIFT_API bool rift_item_pose(const RiftWorld *world, RiftItemId item, RiftXyz *position, RiftXyz *aim);
/* A held item shares its holder's place, team, heat and recoil. With none for `holder`, it is let go. */
RIFT_API bool rift_item_hold(RiftWorld *world, RiftItemId item, RiftItemId holder);

/* The state's name: "" without a behaviour, NULL for an item that is gone. */
RIFT_API const char *rift_item_state(const RiftWorld *world, RiftItemId item);
/*
 * A variable, a built-in value such as `ammo`, `heat`, `recoil`, `health` or `team`, or a stat after its modifiers,
 * such as `Projectile.damage`. True and false are 1 and 0. Stats cannot be set.
 */
RIFT_API bool rift_item_get(RiftWorld *world, RiftItemId item, const char *name, double *value);
RIFT_API bool rift_item_set(RiftWorld *world, RiftItemId item, const char *name, double value);

/* With NULL for `slot`, into the first free slot that accepts it, on `host` or one of its attachments. */
RIFT_API bool rift_item_attach(RiftWorld *world, RiftItemId host, const char *slot, RiftItemId part);
RIFT_API bool rift_item_detach(RiftWorld *world, RiftItemId part);
RIFT_API RiftItemId rift_item_in_slot(const RiftWorld *world, RiftItemId host, const char *slot);

/* Transforms are column-major 4 x 4 matrices into the space of the item asked about. */
typedef struct RiftItemModel
{
	RiftItemId item;
	const char *model;
	float transform[16];
} RiftItemModel;

/* The item's model and then its attachments', in the order of the slots. Returns how many there are. */
RIFT_API size_t rift_item_models(const RiftWorld *world, RiftItemId item, RiftItemModel *models, size_t capacity);
/* A named point. An attachment's takes the place of its host's, as a silencer moves the muzzle. */
RIFT_API bool rift_item_point(const RiftWorld *world, RiftItemId item, const char *point, float transform[16]);

/*
 * Saving returns the size needed, and writes only if that fits in `capacity`. What is saved goes by name, so it can be
 * restored after the mod is updated: new variables take their start, and a state that is gone gives the first state.
 */
/* One item with its attachments, as for an inventory. Zero for an item that is gone. */
RIFT_API size_t rift_item_save(const RiftWorld *world, RiftItemId item, void *bytes, size_t capacity);
RIFT_API RiftItemId rift_item_restore(RiftWorld *world, const void *bytes, size_t size);
/* Everything, with the ids kept. Items whose definition is gone are left out. A failure changes nothing. */
RIFT_API size_t rift_world_save(const RiftWorld *world, void *bytes, size_t capacity);
RIFT_API bool rift_world_restore(RiftWorld *world, const void *bytes, size_t size);
/* Goes on with other content, between ticks, as if saved and restored. After a failure the old content plays on. */
RIFT_API bool rift_world_reload(RiftWorld *world, const RiftMods *mods);

#endif
