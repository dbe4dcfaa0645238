#include "project/template.h"

#include "base/buffer.h"
#include "base/builtin.h"
#include "base/output.h"
#include "base/path.h"
#include "base/process.h"
#include "doc/doc.h"
#include "project/gitignore.h"

#define TEMPLATES "templates/"
/* What every project gets, unless it has a file of that name. */
#define COMMON "common"
/* In a template: the files and folders that it takes from the example, each on a line. */
#define BORROWED "borrowed.txt"
#define EXAMPLE "examples/arsenal/"

typedef RIFT_ARRAY(RiftBuiltinFile) Files;

static RiftDoc *read_project_file(const RiftBuiltinFile *file, RiftTask *task)
{
	return rift_doc_read(&task->arena, file->path, file->content, task);
}

RiftTemplates rift_templates(RiftTask *task)
{
	RiftTemplates templates = {0};
	for (const RiftBuiltinFile *file = rift_builtin_files; file < rift_builtin_files + rift_builtin_file_count; file++)
	{
		RiftStr folder = rift_path_folder(file->path);
		if (rift_str_is(rift_path_folder(folder), "templates") &&
		    rift_str_is(rift_path_name(file->path), RIFT_PROJECT_FILE))
			RIFT_PUSH(&task->arena, &templates,
			          (RiftTemplate){rift_path_name(folder),
			                         rift_child_value(&read_project_file(file, task)->root, "description")});
	}
	return templates;
}

static void borrow(RiftArena *arena, Files *files, RiftStr list)
{
	for (RiftStr line; rift_str_split(&list, '\n', &line);)
		for (size_t i = 0; line.size && i < rift_builtin_file_count; i++)
		{
			RiftBuiltinFile file = rift_builtin_files[i];
			file.path = rift_str_slice(file.path, strlen(EXAMPLE), SIZE_MAX);
			if (rift_str_starts_with(rift_builtin_files[i].path, RIFT_STR(EXAMPLE)) &&
			    rift_str_starts_with(file.path, line))
				RIFT_PUSH(arena, files, file);
		}
}

static Files template_files(RiftArena *arena, RiftStr name)
{
	Files files = {0};
	RiftStr prefix = rift_format(arena, TEMPLATES "%.*s/", RIFT_STR_ARG(name));
	for (size_t i = 0; i < rift_builtin_file_count; i++)
	{
		RiftBuiltinFile file = rift_builtin_files[i];
		if (!rift_str_starts_with(file.path, prefix))
			continue;
		file.path = rift_str_slice(file.path, prefix.size, SIZE_MAX);
		if (rift_str_is(file.path, BORROWED))
			borrow(arena, &files, file.content);
		else
			RIFT_PUSH(arena, &files, file);
	}
	return files;
}

/* A template's description is for the list of templates. In a project it would end up on the mod's page. */
static RiftStr with_names(const RiftBuiltinFile *file, RiftStr name, RiftStr guid, RiftTask *task)
{
	RiftBuffer out = {.arena = &task->arena};
	size_t copied = 0;
	RIFT_EACH_CHILD (node, &read_project_file(file, task)->root)
	{
		RiftStr value = RIFT_STR("");
		if (rift_str_is(node->key, "id"))
			value = rift_plain_id(out.arena, name);
		else if (rift_str_is(node->key, "name"))
			value = name;
		else if (rift_str_is(node->key, "guid"))
			value = guid;
		else if (!rift_str_is(node->key, "description"))
			continue;
		rift_append_str(&out, rift_str_slice(file->content, copied, node->value_span.offset));
		rift_append_json_string(&out, value);
		copied = rift_span_end(node->value_span);
	}
	rift_append_str(&out, rift_str_slice(file->content, copied, SIZE_MAX));
	return rift_buffer_text(&out);
}

/* By the folder's list, so that a broken link counts, and so does a name in other letter case. NULL if it is free. */
static const RiftFileInfo *occupant(RiftArena *arena, RiftStr path)
{
	RiftFolderEntries entries = {0};
	rift_folder_list(arena, rift_str_copy(arena, rift_path_folder(path)).data, &entries);
	for (size_t i = 0; i < entries.count; i++)
		if (rift_str_equal_nocase(entries.items[i].name, rift_path_name(path)))
			return &entries.items[i].info;
	return NULL;
}

static void add_common_files(RiftArena *arena, Files *files, RiftStr folder)
{
	Files common = template_files(arena, RIFT_STR(COMMON));
	for (size_t i = 0; i < common.count; i++)
		if (!occupant(arena, rift_path_join(arena, folder, common.items[i].path)))
			RIFT_PUSH(arena, files, common.items[i]);
}

/* Git follows no link to this file, so neither does this. */
static void extend_gitignore(RiftStr folder, RiftTask *task)
{
	RiftStr path = rift_path_join(&task->arena, folder, RIFT_STR(RIFT_GITIGNORE)), content;
	const RiftFileInfo *own = occupant(&task->arena, path);
	if (!own || own->kind != RIFT_FILE_REGULAR ||
	    rift_file_load(&task->arena, path.data, RIFT_MAX_TEXT_SIZE, &content) != 0)
		return;
	content = rift_gitignore_extended(&task->arena, content, rift_builtin_text(TEMPLATES COMMON "/" RIFT_GITIGNORE));
	if (content.size)
		rift_file_write(path.data, content, task);
}

static bool holds(RiftArena *arena, RiftStr path, RiftStr content)
{
	RiftStr found;
	return rift_file_load(arena, path.data, content.size, &found) == 0 && rift_str_equal(found, content);
}

/* riftmod.json goes last, so a run that is cut short leaves no project, and the next writes only what is missing. */
static Files files_to_write(RiftArena *arena, Files all, RiftStr folder)
{
	Files files = {0};
	for (size_t i = 0; i < all.count; i++)
		if (!rift_str_is(all.items[i].path, RIFT_PROJECT_FILE) &&
		    !holds(arena, rift_path_join(arena, folder, all.items[i].path), all.items[i].content))
			RIFT_PUSH(arena, &files, all.items[i]);
	for (size_t i = 0; i < all.count; i++)
		if (rift_str_is(all.items[i].path, RIFT_PROJECT_FILE))
			RIFT_PUSH(arena, &files, all.items[i]);
	return files;
}

static bool has_room(const Files *files, RiftStr folder, RiftTask *task)
{
	for (size_t i = 0; i < files->count; i++)
	{
		RiftStr path = rift_path_join(&task->arena, folder, files->items[i].path);
		if (!occupant(&task->arena, path))
			continue;
		RiftDiagnostic *diagnostic = rift_report(task, RIFT_DIAG_CANNOT_WRITE, (RiftPlace){.file = path},
		                                         "this file is there already, so nothing was written");
		rift_help(task, diagnostic, "name a new folder");
		return false;
	}
	return true;
}

/* The outer project would take the files of an inner one for its own. */
static bool lies_in_no_project(RiftStr folder, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	RiftStr known = folder;
	while (known.size && !rift_real_path(arena, known.data) && rift_path_folder(known).size < known.size)
		known = rift_str_copy(arena, rift_path_folder(known));
	const char *outer = rift_project_find(arena, known.size ? known.data : ".");
	if (outer)
		rift_help(task,
		          rift_report(task, RIFT_DIAG_CANNOT_WRITE, (RiftPlace){.file = folder},
		                      "this lies inside the project in %s, so nothing was written", outer),
		          "start it beside that one, and copy over any files that you want to have there");
	return !outer;
}

static bool add_to_project(const RiftBuiltinFile *file, const char *folder, RiftTemplateAddition *add,
                           RiftStrList *written, RiftTask *task)
{
	RiftProject project;
	rift_project_parse(file->path, file->content, &project, task);
	project.folder = rift_str(folder);
	return add(&project, written, task);
}

bool rift_template_write(RiftStr name, const char *folder, RiftStr guid, RiftTemplateAddition *add,
                         RiftStrList *written, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	Files files = template_files(arena, name);
	add_common_files(arena, &files, rift_str(folder));
	files = files_to_write(arena, files, rift_str(folder));
	if (!has_room(&files, rift_str(folder), task) || !lies_in_no_project(rift_str(folder), task))
		return false;
	int error = rift_make_folders(folder);
	if (error)
		rift_report_unwritable(task, folder, error);
	rift_hold_interrupts(true);
	extend_gitignore(rift_str(folder), task);
	RiftStr title = rift_path_name(rift_str(rift_real_path(arena, folder)));
	for (size_t i = 0; i < files.count && !rift_task_failed(task); i++)
	{
		const RiftBuiltinFile *file = &files.items[i];
		bool is_project_file = rift_str_is(file->path, RIFT_PROJECT_FILE);
		RiftStr content = is_project_file ? with_names(file, title, guid, task) : file->content;
		if ((!is_project_file || add_to_project(file, folder, add, written, task)) &&
		    rift_file_write(rift_path_join(arena, rift_str(folder), file->path).data, content, task))
			RIFT_PUSH(arena, written, file->path);
	}
	while (rift_task_failed(task) && written->count)
		rift_os_remove(rift_path_join(arena, rift_str(folder), written->items[--written->count]).data);
	rift_hold_interrupts(false);
	return !rift_task_failed(task);
}
