#ifndef RIFT_BASE_CODES_ITEMS_H
#define RIFT_BASE_CODES_ITEMS_H

#define RIFT_ITEM_CODES(X) \
	X(BAD_ID, "bad-id", ERROR, "An id is missing, or has characters that an id cannot have", \
	  "A project's id is small letters, digits, `_` and `-`. An item's is `name` or `project:name`, with no spaces " \
	  "or brackets.") \
	X(FOREIGN_ID, "foreign-id", WARNING, "An id belongs to a mod that the project does not depend on", \
	  "Leave out the part before the colon to make the item your own. To replace or patch another mod's item, list " \
	  "that mod under `dependencies`, so that it is loaded first.") \
	X(BAD_VERSION, "bad-version", ERROR, "A version or a range of versions cannot be read", \
	  "A version is up to three numbers, each at most 65535, such as `1.4.0`. A range is `*`, `^1.2`, `~1.2`, " \
	  "`=1.2.3`, or bounds such as `>=1.2 <3`.") \
	X(BAD_DEPENDENCY, "bad-dependency", ERROR, "A mod that the project depends on cannot be used", \
	  "To extend its items, its project must lie beside yours or in the folder that RIFTMOD_MODS names, have a " \
	  "version in the range, be for the same game, have no errors and not depend on yours.") \
	X(BAD_MAP, "bad-map", ERROR, "A map has no scene, or shares its name with another", \
	  "Each entry of `maps` in riftmod.json needs a `scene`. Its name is the scene's unless `name` gives another.") \
	X(BAD_PATH, "bad-path", ERROR, "A path to a field picks nothing that can be changed", \
	  "A path is field names joined by dots, with an entry of a list in brackets: `Projectile.damage`, " \
	  "`Slot[scope].accepts`, `tag[rare]`.") \
	X(NOTHING_THERE, "nothing-there", WARNING, "A removal or a tier names a value that the item does not have", \
	  "Check the spelling, and with `riftmod show` what the item inherits.") \
	X(ABSTRACT_USED, "abstract-used", ERROR, "An abstract item is used as if it were in the game", \
	  "An abstract item is only a base, and is not built. Name an item that extends it.") \
	X(BAD_PATCH, "bad-patch", ERROR, "A patch cannot be applied to its target", \
	  "A patch changes an item that is in the game. To change its behaviour, the target's project must be at hand.") \
	X(BAD_TABLE, "bad-table", ERROR, "A spreadsheet of texts or numbers is not laid out as expected", \
	  "The first column names the text or the item, once each. Every other heading is a language such as `de`, or a " \
	  "field such as `Projectile.damage`. A column whose heading starts with `#` is passed over.") \
	X(STALE_TEXT, "stale-text", WARNING, "A translated text is nearly, but not exactly, one that an item has", \
	  "The first column must repeat the item's text letter for letter. Mend the row after you reword an item.") \
	X(BAD_ASSET, "bad-asset", ERROR, "A picture, model or sound cannot be read", \
	  "Export it again: pictures as PNG, JPEG, TGA or BMP, models as glTF, GLB or OBJ, sounds as WAV or Ogg Vorbis. " \
	  "Renaming a file does not convert it.") \
	X(BAD_BOUNDS, "bad-bounds", ERROR, "Values that depend on each other do not agree", \
	  "A minimum may not be above its maximum, and a value must keep to its bounds and its step.") \
	X(WRONG_KIND, "wrong-kind", ERROR, "An item is named where another kind is needed", \
	  "The message names the component that the item must have.") \
	X(NO_SUPPLY, "no-supply", WARNING, "A recipe needs something that a player cannot get", \
	  "Let a loot table drop it, a recipe make it or a behaviour spawn it. If the game itself hands it out, give it " \
	  "`found true`.") \
	X(FREE_MATTER, "free-matter", ERROR, "Recipes can be repeated to make more out of nothing", \
	  "Going round the loop gives back all that it took, and more. Lower what a step makes, or give one an " \
	  "ingredient from outside the loop.") \
	X(NEVER_DROPS, "never-drops", WARNING, "An entry of a loot table can never drop", \
	  "Give it a weight and an amount above zero, and conditions that can hold together with those of the tables " \
	  "that it leads to.") \
	X(LOOT_CYCLE, "loot-cycle", ERROR, "A loot table contains itself", \
	  "Rolling it might never end. Remove one of the entries that the message names.") \
	X(NO_SOCKET, "no-socket", WARNING, "No construction piece has a socket for this one", \
	  "Check the spelling of `fits` against the `type` of the sockets, or give the piece `grounded true`.") \
	X(PRESET_OVERRIDES, "preset-overrides", WARNING, "A match sets a rule that its preset overrides", \
	  "The match plays with the preset's value. Choose the preset `custom`, or remove the value.")

#endif
