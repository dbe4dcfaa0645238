/* What a weapon does, measured by playing it. */
#ifndef RIFT_SCENARIO_FIGURES_H
#define RIFT_SCENARIO_FIGURES_H

#include "riftmod/runtime.h"

#define RIFT_FIGURES_DISTANCE 5
#define RIFT_FIGURES_HEALTH 100
#define RIFT_FIGURES_SECONDS 60

/* Against a ball a metre across with no resistance, RIFT_FIGURES_DISTANCE metres ahead, with endless spare rounds. */
typedef struct RiftWeaponFigures
{
	/* Over RIFT_FIGURES_SECONDS, reloads and cooling included. */
	double damage_per_second, shots_per_second;
	/* Until RIFT_FIGURES_HEALTH is gone. Negative if it never is. */
	double seconds_to_kill;
} RiftWeaponFigures;

/* Each is the best of tapping the trigger and of holding it for various times. False if the item hurts nothing. */
bool rift_weapon_figures(const RiftMods *mods, const char *id, RiftWeaponFigures *figures);

#endif
