/* `{GUID}.manifest` and `{GUID}.png`, which an upload needs. */
#include "base/image.h"
#include "base/path.h"
#include "games/riftbreaker/checks.h"

#include <stdlib.h>

#define MANIFEST_ENDING ".manifest"

enum
{
	/* Enough of a picture's start to hold its size. */
	PICTURE_HEADER = 64 << 10
};

bool rift_is_guid(RiftStr name, const char *digits)
{
	static const char shape[] = "{........-....-....-....-............}";
	if (name.size != sizeof shape - 1)
		return false;
	for (size_t i = 0; i < name.size; i++)
		if (shape[i] == '.' ? !name.data[i] || !strchr(digits, name.data[i]) : name.data[i] != shape[i])
			return false;
	return true;
}

static RiftPlace top_of(const RiftFileCheck *turn)
{
	return (RiftPlace){.file = turn->file->name, .line = 1, .column = 1};
}

static bool is_base64(RiftStr text)
{
	static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
	for (size_t i = 0; i < text.size; i++)
		if (!memchr(digits, text.data[i], sizeof digits - 1))
			return false;
	return text.size % 4 != 1;
}

static void check_encoded(RiftFileCheck *turn, const char *key)
{
	const RiftNode *node = rift_child(rift_child(&turn->file->doc->root, "WorkspaceManifest"), key);
	if (!node || node->is_damaged || is_base64(node->value))
		return;
	RiftDiagnostic *plain = rift_report(turn->task, RIFT_DIAG_WRONG_VALUE, rift_value_place(turn->file->doc, node),
	                                    "the game expects `%s` in base64", key);
	rift_set_severity(turn->task, plain, RIFT_WARNING);
}

void rift_check_manifest(RiftFileCheck *turn)
{
	RiftStr name = rift_path_name(turn->file->file->path);
	name.size -= strlen(MANIFEST_ENDING);
	const char *fault = !rift_str_trim(name).size                       ? "this manifest has no name"
	                    : rift_is_guid(name, "0")                       ? "this manifest's GUID is blank"
	                    : !rift_is_guid(name, "0123456789ABCDEFabcdef") ? "this manifest's name is not a GUID in braces"
	                    : !rift_is_guid(name, "0123456789ABCDEF")       ? "this manifest's GUID is not in upper case"
	                                                                    : NULL;
	if (fault)
		rift_help(turn->task, rift_report(turn->task, RIFT_DIAG_MANIFEST_NAME, top_of(turn), "%s", fault),
		          "an upload needs a name like {03A1B2C4-5D6E-4F70-8192-A3B4C5D6E7F8}.manifest");
	check_encoded(turn, "title");
	check_encoded(turn, "description");
	const RiftNode *needed = rift_child(rift_child(&turn->file->doc->root, "WorkspaceManifest"), "dependencies");
	turn->file->declares_dependencies = needed && (needed->child || needed->value.size);
}

void rift_check_preview(RiftFileCheck *turn)
{
	RiftStr path = turn->file->file->path, start;
	if (rift_path_folder(path).size)
		return;
	RiftStr manifest = rift_format(turn->scratch, "%.*s" MANIFEST_ENDING, RIFT_STR_ARG(rift_path_stem(path)));
	if (!rift_vfs_find(turn->check->vfs, manifest) ||
	    !rift_vfs_read_start(turn->check->vfs, turn->file->file, PICTURE_HEADER, turn->scratch, &start, turn->task))
		return;
	turn->file->is_checked = true;
	int width, height;
	if (!rift_str_starts_with(start, RIFT_STR("\x89PNG")) || !rift_image_size(start, &width, &height))
		rift_report(turn->task, RIFT_DIAG_PREVIEW_PICTURE, top_of(turn), "the preview is not a PNG picture");
	else if (llabs(9LL * width - 16LL * height) >= 16)
		rift_help(turn->task,
		          rift_report(turn->task, RIFT_DIAG_PREVIEW_PICTURE, top_of(turn),
		                      "the preview is %d by %d, which is not 16:9", width, height),
		          "make it 512 by 288");
}
