#ifndef RIFT_BASE_CODES_BAKE_H
#define RIFT_BASE_CODES_BAKE_H

#define RIFT_BAKE_CODES(X) \
	X(LOW_LAYER_EXPOSES, "low-layer-exposes", WARNING, "From afar, a player can be seen through an object", \
	  "Make the object's `DetailLOD` at least as large as the object, or remove it so that riftmod derives one. " \
	  "`riftmod bake --report FILE.html` shows each place on the map.") \
	X(OVER_BUDGET, "over-budget", ERROR, "A cell or a view costs more than the project's budget", \
	  "Remove or simplify the objects that the message names, let them share materials, or raise `budgets` in " \
	  "riftmod.json.")

#endif
