/* Gathering a game's schema files, and those of the game that it extends. */
#include "base/builtin.h"
#include "base/path.h"
#include "schema/draft.h"
#include "schema/validate.h"

#define BUILTIN_FOLDER "schemas/"

static bool is_schema_file(RiftStr path)
{
	return rift_path_has_extension_among(path, ".ent .json .xml");
}

static bool is_schema_of(const RiftBuiltinFile *file, RiftStr game)
{
	RiftStr rest = rift_str_slice(file->path, strlen(BUILTIN_FOLDER), SIZE_MAX), folder;
	return rift_str_starts_with(file->path, RIFT_STR(BUILTIN_FOLDER)) && rift_str_split(&rest, '/', &folder) &&
	       rift_str_equal(folder, game) && is_schema_file(rest);
}

bool rift_is_builtin_game(RiftStr name)
{
	for (size_t i = 0; i < rift_builtin_file_count; i++)
		if (is_schema_of(&rift_builtin_files[i], name))
			return true;
	return false;
}

static void add_doc(RiftDocList *docs, RiftStr name, RiftStr content, RiftTask *task)
{
	RiftDoc *doc = rift_doc_read(&task->arena, name, content, task);
	rift_unfold_settings(&task->arena, doc, &doc->root);
	RIFT_PUSH(&task->arena, docs, doc);
}

static RiftDocList builtin_docs(RiftStr game, RiftTask *task)
{
	RiftDocList docs = {0};
	for (size_t i = 0; i < rift_builtin_file_count; i++)
		if (is_schema_of(&rift_builtin_files[i], game))
			add_doc(&docs, rift_builtin_files[i].path, rift_builtin_files[i].content, task);
	return docs;
}

static const RiftSchema *build_on_base(const RiftDocList *own, RiftTask *task)
{
	RiftDocList docs = {0};
	for (size_t i = 0; i < own->count && !docs.count; i++)
	{
		const RiftNode *base = rift_child(rift_child(&own->items[i]->root, "game"), "extends");
		if (!base)
			continue;
		docs = builtin_docs(base->value, task);
		if (!docs.count)
		{
			rift_report(task, RIFT_DIAG_BAD_SCHEMA, rift_value_place(own->items[i], base),
			            "there is no built-in game `%.*s` to extend", RIFT_STR_ARG(base->value));
			return NULL;
		}
	}
	for (size_t i = 0; i < own->count; i++)
		RIFT_PUSH(&task->arena, &docs, own->items[i]);
	return rift_schema_from_docs(&docs, task);
}

const RiftSchema *rift_schema_load_tree(RiftVfs *tree, RiftStr shown_folder, RiftTask *task)
{
	size_t errors_before = task->error_count;
	RiftDocList docs = {0};
	RiftVfsFiles files = rift_vfs_files(tree);
	for (const RiftVfsFile *file = files.items; file && file < files.items + files.count; file++)
	{
		RiftStr content;
		if (is_schema_file(file->path) && rift_vfs_read(tree, file, RIFT_MAX_TEXT_SIZE, &task->arena, &content, task))
			add_doc(&docs, rift_path_join(&task->arena, shown_folder, file->path), content, task);
	}
	const RiftSchema *language = rift_schema_builtin(RIFT_SCHEMA_OF_SCHEMAS, task);
	for (size_t i = 0; i < docs.count; i++)
		rift_validate(language, rift_schema_block(language, RIFT_STR("Schema")), docs.items[i], NULL, &task->arena,
		              task);
	if (!docs.count)
		rift_report(task, RIFT_DIAG_BAD_SCHEMA, (RiftPlace){.file = shown_folder},
		            "there is no .ent, .json or .xml file of schemas here");
	return task->error_count > errors_before ? NULL : build_on_base(&docs, task);
}

const RiftSchema *rift_schema_load_with(RiftStr game, RiftStr more, RiftTask *task)
{
	RiftDocList docs = builtin_docs(game, task);
	if (more.size)
		add_doc(&docs, RIFT_STR("learned.ent"), more, task);
	return rift_schema_from_docs(&docs, task);
}

const RiftSchema *rift_schema_load(const char *game, RiftTask *task)
{
	if (rift_is_builtin_game(rift_str(game)))
		return rift_schema_load_with(rift_str(game), RIFT_STR(""), task);
	if (!rift_is_folder(game) && !rift_is_file(game))
	{
		RiftDiagnostic *missing = rift_report(task, RIFT_DIAG_CANNOT_READ, (RiftPlace){.file = rift_str(game)},
		                                      "`%s` is neither a built-in game nor a folder of schemas", game);
		rift_help(task, missing, "the built-in games are `sandbox` and `riftbreaker`");
		return NULL;
	}
	RiftVfs *tree = rift_vfs_open(game, task);
	if (!tree)
		return NULL;
	RiftStr folder = rift_is_folder(game) ? rift_str(game) : rift_path_folder(rift_str(game));
	const RiftSchema *schema = rift_schema_load_tree(tree, folder, task);
	rift_vfs_close(tree);
	return schema;
}

const RiftSchema *rift_schema_parse(RiftStr file_name, RiftStr text, RiftTask *task)
{
	RiftDoc *doc = rift_doc_read_as(&task->arena, RIFT_SYNTAX_ENT, file_name, text, task);
	rift_unfold_settings(&task->arena, doc, &doc->root);
	return doc->has_errors ? NULL : build_on_base(&(RiftDocList){.items = &doc, .count = 1}, task);
}

const RiftSchema *rift_schema_builtin(const char *path, RiftTask *task)
{
	return rift_schema_parse(rift_str(path), rift_builtin_text(path), task);
}
