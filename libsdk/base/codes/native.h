#ifndef RIFT_BASE_CODES_NATIVE_H
#define RIFT_BASE_CODES_NATIVE_H

#define RIFT_NATIVE_CODES(X) \
	X(TARGET_GONE, "target-gone", ERROR, "What a patch or a weapon starts from is not in the game", \
	  "Mend its spelling. After a game update, look at the game's file to see what it has become.") \
	X(NEEDS_PACKS, "needs-packs", ERROR, "The build needs files of the installed game", \
	  "Name the game's `packs` folder with `--packs`, RIFTMOD_PACKS or the settings file.") \
	X(TEXT_CHANGED, "text-changed", WARNING, "The game cannot show a text as it was written", \
	  "The Riftbreaker's tables have ten languages, and no way to write a `;` or a line break. Reword the text.")

#endif
