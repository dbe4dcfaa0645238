#ifndef RIFT_BASE_CODES_WORKSHOP_H
#define RIFT_BASE_CODES_WORKSHOP_H

#define RIFT_WORKSHOP_CODES(X) \
	X(UNSAFE_NAME, "unsafe-name", ERROR, "A name cannot be used on Windows or on the site", \
	  "Rename the file or folder, and what refers to it, or leave it out with `workshop.exclude`.") \
	X(LONG_PATH, "long-path", WARNING, "A path may be too long for Windows once the mod is installed", \
	  "A whole path holds 259 characters, the game's folder included. Shorten it to 160.") \
	X(PRIVATE_PATH, "private-path", ERROR, "A file that would be shipped holds a path of the author's machine", \
	  "It tells every player the author's user name, and leads nowhere on their machines. Make the path relative " \
	  "to the mod, or remove it.") \
	X(CANNOT_PACK, "cannot-pack", ERROR, "An upload lacks something, or is past one of the site's limits", \
	  "The message says what the site needs. The `workshop` object in riftmod.json holds the settings.") \
	X(LEFT_OUT, "left-out", WARNING, "A file that the mod names is not shipped", \
	  "Convert it to a format that the game is known to load, or list it under `workshop.include` or " \
	  "`workshop.exclude` in riftmod.json.") \
	X(UPLOAD_REFUSED, "upload-refused", WARNING, "The site refused the last upload", \
	  "The file that the warning names has the site's whole answer. Mend what it says, and upload again.") \
	X(PAGE_CHANGED, "page-changed", WARNING, "A text or picture was changed to suit the site", \
	  "The upload works as it is. To choose the result yourself, edit what the message names.")

#endif
