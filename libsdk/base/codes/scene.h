#ifndef RIFT_BASE_CODES_SCENE_H
#define RIFT_BASE_CODES_SCENE_H

#define RIFT_SCENE_CODES(X) \
	X(BAD_SCENE, "bad-scene", ERROR, "A scene or model is damaged, or breaks its format's rules", \
	  "The message names the element at fault. Export the file again, or copy it again if it was cut short.") \
	X(UNSUPPORTED_SCENE, "unsupported-scene", ERROR, "A scene is in a form that riftmod cannot read right", \
	  "Export it as glTF 2.0 without Draco compression. The help names the setting.") \
	X(MISSING_SCENE_FILE, "missing-scene-file", ERROR, "A buffer, texture or model that a scene names is not there", \
	  "Copy the file to the place that the scene names, or export as .glb, which holds everything in one file.") \
	X(BAD_PLACEMENT, "bad-placement", ERROR, "A placement file has a wrong or unknown entry", \
	  "Each `Place` takes `model`, and perhaps `name`, `position`, `rotation`, `scale`, `tag`, `kind`, `lod` and " \
	  "`collider`.") \
	X(UNKNOWN_TAG, "unknown-tag", WARNING, "A node's tag is nearly, but not quite, one of the bake's", \
	  "The tags are DetailObject, DetailLOD, Collider and NoBake, in any letter case.") \
	X(NO_TAGS, "no-tags", NOTE, "A scene has no tags, so every static mesh is merged", \
	  "If you did tag it in Blender, export with Include > Custom Properties, and for tags in collection names with " \
	  "Data > Scene Graph > Full Collection Hierarchy. The riftmod add-on exports both.") \
	X(NOT_BAKED, "not-baked", WARNING, "Something in a scene is left out of the bake", \
	  "The message says what. Tag a node NoBake to keep all that it has.") \
	X(UNREAD_EXTENSION, "unread-extension", NOTE, "A glTF extension is handed on without being understood", \
	  "The bake renumbers nodes, meshes and materials, so check any that the extension refers to by number.") \
	X(RESERVED_NAME, "reserved-name", WARNING, "A node has the name of the bake's lookup table", \
	  "A baked file has exactly one node named DetailGrid, so yours is renamed. Give it another name.")

#endif
