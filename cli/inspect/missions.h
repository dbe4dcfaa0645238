/* The missions among a bundle's definitions, with their blocks and points. */
#ifndef RIFT_CLI_INSPECT_MISSIONS_H
#define RIFT_CLI_INSPECT_MISSIONS_H

#include "listing.h"
#include "riftmod/runtime.h"

typedef struct MissionListings
{
	Listing missions, blocks, points;
} MissionListings;

MissionListings mission_listings(Invocation *call);
/* Any other definition is passed over. */
void list_mission(MissionListings *listings, const char *id, RiftData definition);
void write_mission_listings(const MissionListings *listings);

#endif
