#include "games/riftbreaker/content.h"

#include "base/path.h"
#include "doc/doc.h"

bool rift_is_content_folder(RiftStr name)
{
	return rift_str_is_among_nocase(name, "biomes campaigns entities graph_nodes gui logic lua materials meshes "
	                                      "missions particles scripts sound sounds");
}

static bool has_game_extension(RiftStr path)
{
	if (rift_path_has_extension_among(path, ".lua .mesh .skeleton .terrain .nxs .dds .ogg .wav"))
		return true;
	RiftSyntax syntax = rift_syntax_of(path);
	return (syntax == RIFT_SYNTAX_ENT || syntax == RIFT_SYNTAX_OGRE) && !rift_path_has_extension(path, ".editor");
}

bool rift_game_loads(RiftStr path)
{
	RiftStr rest = path, top, name = rift_path_name(path);
	if (!rift_str_split(&rest, '/', &top) || rift_str_starts_with(name, RIFT_STR(".")))
		return false;
	if (rift_path_has_extension(path, ".png"))
		return top.size == path.size ? rift_str_ends_with_nocase(name, RIFT_STR("}.png")) : rift_is_content_folder(top);
	if (rift_path_has_extension(path, ".csv"))
		return rift_str_ends_with_nocase(name, RIFT_STR("localizations.csv")) ||
		       rift_str_ends_with_nocase(name, RIFT_STR("localization.csv")) ||
		       rift_str_equal_nocase(top, RIFT_STR("gui"));
	if (rift_path_has_extension(path, ".xml"))
		return rift_str_equal_nocase(top, RIFT_STR("graph_nodes"));
	return has_game_extension(path);
}
