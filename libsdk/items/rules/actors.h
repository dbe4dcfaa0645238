/* The names of the two that a scenario with a mission has without listing them. */
#ifndef RIFT_ITEMS_RULES_ACTORS_H
#define RIFT_ITEMS_RULES_ACTORS_H

#define RIFT_SCENARIO_MISSION "mission"
#define RIFT_SCENARIO_PLAYER "player"

#endif
