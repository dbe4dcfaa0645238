#ifndef RIFT_BASE_CODES_BUNDLE_H
#define RIFT_BASE_CODES_BUNDLE_H

#define RIFT_BUNDLE_CODES(X) \
	X(BAD_BUNDLE, "bad-bundle", ERROR, "A bundle is damaged, is too new, or is no bundle", \
	  "Download or build it again. One in a newer format needs a newer riftmod.") \
	X(CANNOT_MOUNT, "cannot-mount", ERROR, "The bundles in a folder do not load together", \
	  "The message names the mod. Install what it needs in a version that it allows, or take it out of the folder.") \
	X(NOT_IN_BUNDLE, "not-in-bundle", ERROR, "No bundle defines this id", \
	  "Give the id in full, as `riftmod inspect` lists it. Abstract definitions are not in a bundle.") \
	X(SEASON_NEVER_ON, "season-never-on", ERROR, "A season ends before it starts", \
	  "Swap or mend the dates. Only dates with no year come round again, so only they can cross New Year.")

#endif
