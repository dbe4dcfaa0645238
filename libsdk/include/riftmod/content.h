/*
 * Loot, crafting, building, vehicles and matches. It needs the types that riftmod/runtime.h declares before it.
 *
 * Nothing here allocates or keeps state: inventories, buildings and lobbies are the game's. A RiftData argument is a
 * definition from rift_definition_find, and texts that come back last as long as it does.
 */
#ifndef RIFTMOD_CONTENT_H
#define RIFTMOD_CONTENT_H

typedef struct RiftStack
{
	const char *item;
	int64_t count;
} RiftStack;

/* The caller's array, with one stack for each item. A call that fails leaves it as it was. */
typedef struct RiftStacks
{
	RiftStack *stacks;
	size_t count, capacity;
} RiftStacks;

/* ---- Loot */

/* The most tables inside each other, and the most entries that one roll may look at. */
#define RIFT_LOOT_MAX_DEPTH 32
#define RIFT_LOOT_MAX_STEPS 10000000

typedef struct RiftLootChance
{
	/* Any number to start with. Each roll moves it on, the same way on every machine. */
	uint64_t seed;
	/* With NULL, no entry that lists biomes drops. */
	const char *biome;
	int64_t level;
} RiftLootChance;

/* Rolls a definition's Loot into `drops`, which it empties first. After a failure they are empty. */
RIFT_API bool rift_loot_roll(const RiftMods *mods, RiftData table, RiftLootChance *chance, RiftStacks *drops,
                             RiftError *error);

/* ---- Crafting */

typedef enum RiftCraftResult
{
	RIFT_CRAFT_DONE,
	RIFT_CRAFT_NO_RECIPE,
	RIFT_CRAFT_WRONG_STATION,
	RIFT_CRAFT_LACKS_TOOL,
	RIFT_CRAFT_LACKS_INGREDIENT,
	RIFT_CRAFT_NO_ROOM
} RiftCraftResult;

/* What rift_craft would answer. `station` is an id or NULL. `lacking`, if not NULL, gets what is missing first. */
RIFT_API RiftCraftResult rift_craft_check(RiftData definition, const RiftStacks *inventory, const char *station,
                                          RiftStack *lacking);
/* Takes a definition's Recipe's ingredients out of the inventory, drops the stacks that empties, and adds the outputs.
 */
RIFT_API RiftCraftResult rift_craft(RiftData definition, RiftStacks *inventory, const char *station);

/* ---- Building */

typedef enum RiftFitResult
{
	RIFT_FIT_FITS,
	RIFT_FIT_NO_SOCKET,
	RIFT_FIT_TAKEN,
	RIFT_FIT_WRONG_TYPE
} RiftFitResult;

/* A piece that has been built, and the names of its sockets that hold something. */
typedef struct RiftBuiltPiece
{
	RiftData definition;
	const char *const *taken;
	size_t taken_count;
} RiftBuiltPiece;

typedef struct RiftSocket
{
	const char *name;
	/* In the host's space: metres, and degrees about X, then Y, then Z. */
	double position[3], rotation[3];
} RiftSocket;

/* With NULL for `socket`, the first free one that the piece fits. `found`, if not NULL, gets it. */
RIFT_API RiftFitResult rift_piece_fit(const RiftBuiltPiece *host, const char *socket, RiftData piece,
                                      RiftSocket *found);

/* ---- Vehicles */

typedef struct RiftVehicleStats
{
	/* Kilograms and kilowatts, with the parts. */
	double mass, power;
	/* Metres a second, where drag and rolling resistance take all the power. */
	double top_speed;
	/* Metres a second squared at 10 m/s, as power and the driven wheels' grip allow. */
	double acceleration;
	/* Metres to stop from top speed, and to drive at it on a full tank. */
	double braking_distance, range;
} RiftVehicleStats;

/* Of a live item as it is now fitted. False if it is gone or no Vehicle. */
RIFT_API bool rift_vehicle_stats(const RiftMods *mods, RiftWorld *world, RiftItemId vehicle, RiftVehicleStats *stats);

/* ---- Matches */

typedef struct RiftMatchChoice
{
	const char *rule;
	double value;
} RiftMatchChoice;

/* A definition that has a Match, and what its host has chosen. */
typedef struct RiftMatch
{
	RiftData definition;
	/* NULL for the definition's own. */
	const char *preset;
	const RiftMatchChoice *choices;
	size_t choice_count;
} RiftMatch;

typedef struct RiftMatchRule
{
	/* What the match plays with: the preset's, or else the host's or the rule's own, brought within its bounds. */
	double value;
	/* Infinite where the rule has no bound, and 0 where it has no step. */
	double min, max, step;
	/* The preset sets it, so a menu should not offer it. */
	bool is_preset;
} RiftMatchRule;

/* False if the match has no such rule, or no such preset. */
RIFT_API bool rift_match_rule(const RiftMatch *match, const char *name, RiftMatchRule *rule);
/* By the rules `players` and `bots`: whether so many humans have places, and how many bots then play. */
RIFT_API bool rift_match_seat(const RiftMatch *match, uint32_t humans, uint32_t *bots);
/* By the rules `kill_limit` and `minutes`, for each of which 0 is no limit. */
RIFT_API bool rift_match_is_over(const RiftMatch *match, double most_kills, double seconds);
/* The map of a round, counted from 0 and starting over after the last. NULL if it lists none. */
RIFT_API const char *rift_match_map(const RiftMatch *match, uint64_t round);

#endif
