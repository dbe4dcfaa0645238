/* Finding the installed game by the lists that Steam keeps. */
#ifndef RIFT_GAMES_RIFTBREAKER_STEAM_LIBRARY_H
#define RIFT_GAMES_RIFTBREAKER_STEAM_LIBRARY_H

#include "base/str.h"

#define RIFT_RIFTBREAKER_STEAM_APP "780310"

typedef enum RiftSteamFinding
{
	RIFT_STEAM_ABSENT,
	/* Steam lists it, as it does a drive that is unplugged. */
	RIFT_STEAM_LIBRARY_GONE,
	RIFT_STEAM_LIBRARY_WITHOUT_GAME,
	/* The library lists the game, but its folder has no packs, as before a download ends. */
	RIFT_STEAM_GAME_WITHOUT_PACKS,
	RIFT_STEAM_GAME
} RiftSteamFinding;

typedef struct RiftSteamPlace
{
	const char *folder;
	RiftSteamFinding finding;
} RiftSteamPlace;

typedef struct RiftSteamSearch
{
	/* Every place, in the order in which it was tried. */
	RIFT_ARRAY(RiftSteamPlace) places;
	/* The `packs` folder of the first install. NULL if there is none. */
	const char *packs;
} RiftSteamSearch;

/* Looks in every Steam of this system, or only in the one that RIFTMOD_STEAM_DIR names. Damaged lists are no fault. */
RiftSteamSearch rift_search_steam(RiftArena *arena);

#endif
