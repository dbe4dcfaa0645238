/* What mods overwrite of each other and of the game. */
#ifndef RIFT_GAMES_RIFTBREAKER_CONFLICTS_H
#define RIFT_GAMES_RIFTBREAKER_CONFLICTS_H

#include "games/riftbreaker/definitions.h"
#include "games/riftbreaker/packs.h"

typedef struct RiftNamedMod
{
	RiftStr name;
	RiftVfs *files;
} RiftNamedMod;

/* A mod, or the game, that has the file or defines the name. */
typedef struct RiftParty
{
	RiftStr name;
	RiftVfs *files;
	const RiftVfsFile *file;
	/* NULL for a file, and for the game. */
	const RiftDefinition *definition;
} RiftParty;

typedef struct RiftPartyValue
{
	RiftStr party;
	/* `{...}` for a block. */
	RiftStr text;
	/* 0 where the party lacks the field. */
	uint32_t line;
} RiftPartyValue;

/* A field that a mod sets and the winner does not have in the same way. */
typedef struct RiftFieldConflict
{
	RiftStr path;
	/* The game's, and those of the mods that changed it. */
	RIFT_ARRAY(RiftPartyValue) values;
	bool is_clash;
} RiftFieldConflict;

typedef enum RiftOverlap
{
	/* One mod has a file of the game's. */
	RIFT_OVERRIDES_GAME,
	/* The winner has all that the others changed. */
	RIFT_NOTHING_LOST,
	RIFT_MERGEABLE,
	RIFT_CLASHING
} RiftOverlap;

typedef struct RiftConflict
{
	/* `file`, or a kind of name such as `blueprint`. */
	RiftStr kind, name;
	/* In load order, so the last one's file wins. Which of two definitions of a name wins is not known. */
	RIFT_ARRAY(RiftParty) parties;
	/* The first party is the game. */
	bool is_in_game;
	RiftOverlap overlap;
	RIFT_ARRAY(RiftFieldConflict) fields;
	/* The bytes of the merged file. `data` is NULL where the winner's own file is as good. */
	RiftStr merged;
} RiftConflict;

typedef RIFT_ARRAY(RiftConflict) RiftConflicts;

/* The mods are in load order, and `packs` may be NULL. Files come first, sorted, and then names. */
RiftConflicts rift_find_conflicts(const RiftNamedMod *mods, size_t count, RiftPacks *packs, RiftTask *task);

/* For conflicts.c. Each fills in what follows the parties. */
void rift_compare_files(RiftConflict *conflict, RiftTask *task);
void rift_compare_definitions(RiftConflict *conflict, RiftDocCache *cache, RiftTask *task);

#endif
