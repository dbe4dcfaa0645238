#include "games/riftbreaker/workspace.h"

#include "base/base64.h"
#include "base/path.h"
#include "base/utf8.h"
#include "doc/edit.h"
#include "doc/splice.h"

#define ROOT_KEY "WorkspaceManifest"

typedef enum Form
{
	PLAIN,
	BASE64,
	/* 0 stands for none. */
	ID
} Form;

typedef struct Key
{
	const char *name;
	size_t offset;
	Form form;
} Key;

static const Key keys[] = {
    {"title", offsetof(RiftWorkspace, title), BASE64},
    {"description", offsetof(RiftWorkspace, description), BASE64},
    {"version", offsetof(RiftWorkspace, version), PLAIN},
    {"author", offsetof(RiftWorkspace, author), PLAIN},
    {"homepage", offsetof(RiftWorkspace, homepage), PLAIN},
    {"game_version", offsetof(RiftWorkspace, game_version), PLAIN},
    {"visibility", offsetof(RiftWorkspace, visibility), PLAIN},
    {"steam_published_file", offsetof(RiftWorkspace, steam_id), ID},
    {"modio_published_file", offsetof(RiftWorkspace, modio_id), ID},
};

const RiftVfsFile *rift_workspace_find(const RiftVfs *tree)
{
	RiftVfsFiles files = rift_vfs_files(tree);
	for (size_t i = 0; i < files.count; i++)
		if (!rift_path_folder(files.items[i].path).size && rift_path_has_extension(files.items[i].path, ".manifest"))
			return &files.items[i];
	return NULL;
}

/* A title that was typed in place of its base64 is taken as it stands. */
static RiftStr read_value(RiftArena *arena, RiftStr written, Form form)
{
	RiftStr decoded;
	if (form == BASE64 && rift_base64_decode(arena, written, &decoded) && rift_utf8_valid_size(decoded) == decoded.size)
		return decoded;
	return rift_str_copy(arena, form == ID && rift_str_is(written, "0") ? RIFT_STR("") : written);
}

bool rift_workspace_read(RiftStr name, RiftStr content, RiftWorkspace *workspace, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	*workspace = (RiftWorkspace){.guid = rift_str_copy(arena, rift_path_stem(name)),
	                             .doc = rift_doc_read_as(arena, RIFT_SYNTAX_ENT, name, content, task)};
	const RiftNode *root = rift_child(&workspace->doc->root, ROOT_KEY);
	if (!root || !root->has_block)
	{
		rift_report(task, RIFT_DIAG_MISSING_FIELD, (RiftPlace){.file = name}, "there is no `" ROOT_KEY "` block");
		return false;
	}
	for (size_t i = 0; i < RIFT_COUNT(keys); i++)
		*(RiftStr *)((char *)workspace + keys[i].offset) =
		    read_value(arena, rift_child_value(root, keys[i].name), keys[i].form);
	RiftTokens tags = rift_child_list(arena, workspace->doc, root, "tags");
	for (size_t i = 0; i < tags.count; i++)
		RIFT_PUSH(arena, &workspace->tags, tags.items[i].text);
	return !workspace->doc->has_errors;
}

static RiftStr written_value(RiftArena *arena, RiftStr value, Form form)
{
	if (!value.size)
		return form == ID ? RIFT_STR("0") : (RiftStr){0};
	if (form != BASE64)
		return value;
	RiftBuffer encoded = {.arena = arena};
	rift_append_base64(&encoded, value);
	return rift_buffer_text(&encoded);
}

RiftStr rift_workspace_text(const RiftWorkspace *workspace, RiftArena *arena)
{
	RiftEdit file = {0}, *root = rift_edit_add(arena, &file, ROOT_KEY);
	for (size_t i = 0; i < RIFT_COUNT(keys); i++)
	{
		RiftStr value =
		    written_value(arena, *(const RiftStr *)((const char *)workspace + keys[i].offset), keys[i].form);
		rift_edit_insert(root, rift_edit_new(arena, rift_str(keys[i].name), value, NULL), NULL);
	}
	RiftEdit *tags = rift_edit_add(arena, root, "tags");
	for (size_t i = 0; i < workspace->tags.count; i++)
		rift_edit_set(arena, rift_edit_add(arena, tags, "String"), workspace->tags.items[i], NULL);
	rift_edit_add(arena, root, "localizations");
	rift_edit_add(arena, root, "dependencies");
	rift_edit_add(arena, root, "modified_game_files");
	return rift_edit_text(arena, &file, NULL, NULL);
}

RiftStr rift_workspace_with(const RiftDoc *manifest, const char *key, RiftStr value, RiftArena *arena)
{
	return rift_splice_put(arena, manifest, rift_child(&manifest->root, ROOT_KEY),
	                       &(RiftNewNode){rift_str(key), value, .is_text = true});
}
