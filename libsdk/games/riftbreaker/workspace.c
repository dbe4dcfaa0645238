#include "games/riftbreaker/workspace.h"

#include "base/base64.h"
#include "base/path.h"
#include "base/utf8.h"
#include "doc/write.h"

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
		if (!rift_path_folder(files.items[i].path).size &&
		    rift_str_ends_with_nocase(files.items[i].path, RIFT_STR(".manifest")))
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
	RiftStr file_name = rift_path_name(name);
	*workspace = (RiftWorkspace){.guid = rift_str_copy(arena, rift_path_stem(file_name)),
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

static RiftNode *tags_node(RiftArena *arena, RiftStrList tags)
{
	RiftNode *node = rift_node_new(arena, RIFT_STR("tags"), (RiftStr){0});
	RiftBlockBuilder block = tags.count ? rift_block_builder(node) : (RiftBlockBuilder){0};
	for (size_t i = 0; i < tags.count; i++)
		rift_block_add(&block, rift_node_new(arena, RIFT_STR("String"), tags.items[i]));
	return node;
}

RiftStr rift_workspace_text(const RiftWorkspace *workspace, RiftArena *arena)
{
	static const char *const lists[] = {"localizations", "dependencies", "modified_game_files"};
	RiftNode *root = rift_node_new(arena, RIFT_STR(ROOT_KEY), (RiftStr){0});
	RiftBlockBuilder block = rift_block_builder(root);
	for (size_t i = 0; i < RIFT_COUNT(keys); i++)
	{
		RiftStr value = *(const RiftStr *)((const char *)workspace + keys[i].offset);
		rift_block_add(&block, rift_node_new(arena, rift_str(keys[i].name), written_value(arena, value, keys[i].form)));
	}
	rift_block_add(&block, tags_node(arena, workspace->tags));
	const RiftNode *old = workspace->doc ? rift_child(&workspace->doc->root, ROOT_KEY) : NULL;
	RIFT_EACH_CHILD (node, old)
		if (!rift_child_str(root, node->key))
			rift_block_add(&block, rift_node_copy(arena, node))->next = NULL;
	for (size_t i = 0; i < RIFT_COUNT(lists); i++)
		if (!rift_child(root, lists[i]))
			rift_block_add(&block, rift_node_new(arena, rift_str(lists[i]), (RiftStr){0}));
	RiftBuffer out = {.arena = arena};
	rift_append_node(&out, root, 0);
	return rift_buffer_text(&out);
}

RiftStr rift_workspace_with(const RiftWorkspace *workspace, const char *key, RiftStr value, RiftArena *arena)
{
	RiftStr text = workspace->doc->source.text;
	const RiftNode *root = rift_child(&workspace->doc->root, ROOT_KEY), *old = rift_child(root, key);
	size_t start = old ? old->key_span.offset : root->end - 1;
	size_t end = old ? old->value_span.offset + old->value_span.length : start;
	RiftBuffer out = {.arena = arena};
	rift_append_str(&out, rift_str_slice(text, 0, start));
	rift_append(&out, old ? "" : "\t");
	rift_append_node_line(&out, rift_node_new(arena, rift_str(key), value));
	rift_append(&out, old ? "" : rift_line_end_of(text));
	rift_append_str(&out, rift_str_slice(text, end, text.size));
	return rift_text_encode(arena, rift_buffer_text(&out), workspace->doc->encoding);
}
