#ifndef RIFT_BASE_CODES_FILES_H
#define RIFT_BASE_CODES_FILES_H

#define RIFT_FILE_CODES(X) \
	X(CANNOT_READ, "cannot-read", ERROR, "A file or folder cannot be read", \
	  "Check the path and its permissions. riftmod exits with 2.") \
	X(CANNOT_WRITE, "cannot-write", ERROR, "An output cannot be written", \
	  "Check the folder's permissions and the free disk space, and close any program that holds the file. " \
	  "The previous output is left as it was, and riftmod exits with 2.") \
	X(OUT_OF_MEMORY, "out-of-memory", ERROR, "The machine ran out of memory", \
	  "Close other programs, or use fewer `--jobs`. riftmod exits with 2.") \
	X(OVER_LIMIT, "over-limit", ERROR, "The input is past one of riftmod's limits", \
	  "The message names the limit. Split the file, or remove what is too large or too deep.") \
	X(BAD_ARCHIVE, "bad-archive", ERROR, "A zip is damaged or cannot be unpacked", \
	  "Download it again, or zip the folder anew with Deflate and no password.") \
	X(OUTSIDE_FOLDER, "outside-folder", ERROR, "A path or link leads out of the mod", \
	  "A mod can use only what it ships. Copy the file into the mod and name it by a relative path.") \
	X(NAME_CLASH, "name-clash", WARNING, "Two files have the same name on Windows", \
	  "Windows ignores letter case, so players get only one of the two. Rename or remove the other.") \
	X(LEVEL_UNUSED, "level-unused", WARNING, "A level in riftmod.json has no effect", \
	  "Mend the rule's code, which `riftmod explain` lists, or remove the line. An error that leaves no sound result " \
	  "cannot be lowered.") \
	X(STALE_EXPORT, "stale-export", NOTE, "The schemas from which editors complete are out of date", \
	  "The game's schemas or riftmod have changed since `.riftmod` was written. `riftmod build` writes it again, and " \
	  "so does `riftmod schema export`.")

#endif
