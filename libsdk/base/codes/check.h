#ifndef RIFT_BASE_CODES_CHECK_H
#define RIFT_BASE_CODES_CHECK_H

#define RIFT_CHECK_CODES(X) \
	X(BAD_SCHEMA, "bad-schema", ERROR, "A game's schemas cannot be used", \
	  "The message names the declaration. docs/schemas.md describes the language.") \
	X(UNKNOWN_FIELD, "unknown-field", ERROR, "A block has no such field", \
	  "Correct the spelling or remove the line. Where the game knows more than its schema, as The Riftbreaker " \
	  "does, this is a warning for a name that is close to a known one.") \
	X(UNKNOWN_COMPONENT, "unknown-component", ERROR, "The game has no such component", \
	  "Correct the spelling or remove the block. Where the game knows more than its schema, this is a warning for " \
	  "a name that is close to a known one.") \
	X(UNLISTED_NAME, "unlisted-name", NOTE, "A field or component is not in an incomplete schema", \
	  "It may well be right, but what it holds was not checked. With `--packs`, riftmod knows every name that the " \
	  "installed game uses.") \
	X(MISPLACED, "misplaced", ERROR, "A field or block belongs somewhere else", \
	  "Move it into the block that the message names. Often it was pasted one brace too early or too late.") \
	X(STRAY_TEXT, "stray-text", ERROR, "Words stand where no field or value can", \
	  "Remove them, or start a remark with `//`. Each field needs a line of its own.") \
	X(WRONG_VALUE, "wrong-value", ERROR, "A value is not of its field's type", \
	  "The message says what the field takes.") \
	X(UNKNOWN_VALUE, "unknown-value", ERROR, "A word is not one of those that the field takes", \
	  "Use one of the words listed. Where the list is only a sample, this is a warning for a near miss.") \
	X(OUT_OF_RANGE, "out-of-range", ERROR, "A number is below its field's minimum or above its maximum", \
	  "The message gives the range. Both ends are allowed.") \
	X(DUPLICATE_FIELD, "duplicate-field", ERROR, "A field that holds one value is given twice", \
	  "Only one of the two can count. Remove the other.") \
	X(MISSING_FIELD, "missing-field", ERROR, "A required field is not given", \
	  "Give it here or in a base. A definition that is only a base for others can be marked abstract.") \
	X(DUPLICATE_ID, "duplicate-id", ERROR, "A name is defined twice", \
	  "Rename or remove one of the two. To replace a file of The Riftbreaker, give the copy the same path.") \
	X(DANGLING_REFERENCE, "dangling-reference", ERROR, "A name is used but defined nowhere", \
	  "Correct the spelling, or add the definition.") \
	X(BLANK_REFERENCE, "blank-reference", WARNING, "A name is blank where the game looks one up", \
	  "Give a real name. `\"\"` means none, but a weapon's `ammo_blueprint` cannot do without one.") \
	X(MISSING_FILE, "missing-file", ERROR, "A file that is named does not exist", \
	  "Paths start at the top of the mod. Letter case does not matter.") \
	X(INHERITANCE_CYCLE, "inheritance-cycle", ERROR, "A definition inherits from itself", \
	  "Break the ring that the message lists by giving one of its members another base.") \
	X(UNCHECKED_NAMES, "unchecked-names", NOTE, "Some names could not be looked up", \
	  "They may belong to the game or to another mod. For The Riftbreaker, give `--packs` the game's `packs` " \
	  "folder.") \
	X(NOTHING_CHECKED, "nothing-checked", WARNING, "No file is of a kind that the game reads", \
	  "Check the path, and `--game` if the files are for another game.") \
	X(MATERIAL_HEADER, "material-header", WARNING, "The first line of a material, particle or sound is malformed", \
	  "It reads `material NAME` or `material NAME : PARENT`. A name has no spaces unless it is quoted.") \
	X(LOCALIZATION_COLUMNS, "localization-columns", WARNING, "A localization row has the wrong number of columns", \
	  "Its texts stand under the wrong languages. Every row needs as many `;` as the header, and a text cannot " \
	  "hold one, even in quotes.") \
	X(LOCALIZATION_ROW, "localization-row", WARNING, "A localization table lacks its header, or a row its key", \
	  "The first row is `;ENGLISH;POLISH;...`. Every other starts with its key, with no space around it.") \
	X(MANIFEST_NAME, "manifest-name", WARNING, "A manifest is not named after a GUID", \
	  "Uploads fail without one. Name it like `{03A1B2C4-0000-4000-8000-123456789ABC}.manifest`, with a GUID of " \
	  "your own, and give the preview picture the same name.") \
	X(PREVIEW_PICTURE, "preview-picture", WARNING, "The preview is not a 16:9 PNG", \
	  "Steam has refused other shapes. Save it as a PNG of 512 by 288.") \
	X(BROKEN_LINK, "broken-link", ERROR, "A logic graph links to a node that it does not have", \
	  "Correct the id, or remove the link if the node was deleted.") \
	X(ENTITY_COUNT, "entity-count", WARNING, "A scene's `entity_count` is not the number of its entities", \
	  "The level editor keeps the two equal. Set it to the number in the message.") \
	X(BIOME_LEFT_OUT, "biome-left-out", WARNING, "A building is not allowed in the mod's own biome", \
	  "Players cannot build it there. Copy the file into the mod under the same path, and add the biome to " \
	  "`condition_value`.") \
	X(STALE_OVERRIDE, "stale-override", WARNING, "A copy of a game file lacks what the game now defines in it", \
	  "The copy replaces the whole file, so those names no longer exist. Copy them over from the game's file.")

#endif
