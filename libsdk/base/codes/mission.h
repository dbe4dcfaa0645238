#ifndef RIFT_BASE_CODES_MISSION_H
#define RIFT_BASE_CODES_MISSION_H

#define RIFT_MISSION_CODES(X) \
	X(BAD_MISSION, "bad-mission", ERROR, \
	  "A block of a mission says too little, or two things that exclude each other", \
	  "The message tells what to add or take out. Each block needs a name that no other block of the mission has.") \
	X(MISSION_LINK, "mission-link", ERROR, "A mission links to a block that it does not have", \
	  "Mend the spelling, or add a block with that `name`.") \
	X(BLOCK_UNUSED, "block-unused", WARNING, "A block of a mission is never reached", \
	  "Name it in the mission's `start` or in another block's `next`, or remove it.") \
	X(MISSION_LOOP, "mission-loop", ERROR, "Blocks of a mission lead round to each other with nothing to wait for", \
	  "Put a `Wait` or an `Objective` into the loop.") \
	X(MISSION_ENDLESS, "mission-endless", ERROR, "A mission can never end", \
	  "Add an `End` block, and a chain of links that leads to it from the mission's `start`.") \
	X(MISSION_STUCK, "mission-stuck", WARNING, "One way through a mission stops short of any end", \
	  "A player who goes this way can neither win nor lose. Link the block to what should follow it.") \
	X(UNKNOWN_MAP, "unknown-map", ERROR, "A mission names a map that is not there", \
	  "A map is named after its file in `maps`, or as riftmod.json lists it. Another mod's is written `mod:map`.") \
	X(UNKNOWN_POINT, "unknown-point", ERROR, "A mission names a point that its map does not have", \
	  "Add an empty named `Point_NAME` to the scene, or a `Point` block to the mission.") \
	X(BAD_POINT, "bad-point", WARNING, "A named point of a scene has a property that cannot be used", \
	  "`point` is the point's name, as text, and `radius` is a number of metres above 0.")

#endif
