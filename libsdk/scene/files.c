/* Finding the files that a scene names, inside its root and nowhere else. */
#include "base/base64.h"
#include "base/file.h"
#include "base/path.h"
#include "base/percent.h"
#include "base/utf8.h"
#include "scene/reader.h"
#include "vfs/vfs.h"

#include <errno.h>

static RiftStr below_root(const RiftSceneReader *reader, RiftStr path)
{
	RiftStr rest = rift_str_slice(path, reader->root.size, path.size);
	return rift_str_starts_with(rest, RIFT_STR("/")) ? rift_str_slice(rest, 1, rest.size) : rest;
}

static bool map_if_large(RiftScene *scene, RiftStr path, RiftStr *content)
{
	enum
	{
		LARGE = 1 << 20
	};
	RiftFile file;
	if (rift_os_open(path.data, &file) != 0)
		return false;
	const void *bytes;
	bool is_mapped = file.size >= LARGE && file.size <= RIFT_MAX_SCENE_FILE && rift_os_map(&file, &bytes) == 0;
	if (is_mapped)
	{
		*content = (RiftStr){bytes, (size_t)file.size};
		RIFT_PUSH(&scene->arena, &scene->mappings, *content);
	}
	rift_os_close(&file);
	return is_mapped;
}

static bool read_content(RiftSceneReader *reader, RiftStr real_path, RiftStr name, RiftStr *content)
{
	RiftScene *scene = reader->scene;
	bool is_text = rift_is_placement_file(name) || rift_path_has_extension(name, ".csv");
	const RiftVfsFile *text =
	    reader->texts && is_text ? rift_vfs_find(reader->texts, below_root(reader, real_path)) : NULL;
	if (text)
		return rift_vfs_read(reader->texts, text, RIFT_MAX_SCENE_FILE, &scene->arena, content, reader->task);
	if (reader->maps_large_files && map_if_large(scene, real_path, content))
		return true;
	int error = rift_file_load(&scene->arena, real_path.data, RIFT_MAX_SCENE_FILE, content);
	if (error == EFBIG)
		rift_report_too_large(reader->task, name, RIFT_MAX_SCENE_FILE);
	else if (error)
		rift_report_unreadable(reader->task, name, error);
	return !error;
}

static bool load(RiftSceneReader *reader, RiftStr real_path, RiftStr name, RiftSceneFile *file)
{
	RiftScene *scene = reader->scene;
	size_t index = rift_table_get(&reader->file_indices, real_path);
	if (index == RIFT_NONE)
	{
		RiftStr content;
		if (!read_content(reader, real_path, name, &content))
			return false;
		index = scene->files.count;
		RIFT_PUSH(&scene->arena, &scene->files, rift_str_copy(&scene->arena, real_path));
		RIFT_PUSH(&reader->scratch, &reader->contents, content);
		rift_table_add(&reader->scratch, &reader->file_indices, scene->files.items[index], index);
	}
	*file = (RiftSceneFile){name, scene->files.items[index], reader->contents.items[index]};
	return true;
}

static const char *real_path_or_report(RiftSceneReader *reader, const char *path)
{
	RiftFileInfo info;
	const char *real = rift_real_path(&reader->scratch, path);
	int error = real ? 0 : rift_os_info(path, &info);
	if (!real)
		rift_report_unreadable(reader->task, rift_str(path), error ? error : ENOENT);
	return real;
}

bool rift_scene_open_first(RiftSceneReader *reader, const char *path, const RiftSceneOptions *options,
                           RiftSceneFile *file)
{
	RiftStr folder = rift_str_copy(&reader->scratch, rift_path_folder(rift_str(path)));
	const char *root_name = options->root ? options->root : folder.data;
	const char *real = real_path_or_report(reader, path);
	const char *root = real ? real_path_or_report(reader, *root_name ? root_name : ".") : NULL;
	if (!root)
		return false;
	/* A scene that the user named through a link has its files beside its real self. */
	bool is_within = rift_real_path_within(root, real);
	if (!is_within && !options->root)
		root = root_name = rift_str_copy(&reader->scratch, rift_path_folder(rift_str(real))).data;
	reader->root = rift_str(root);
	reader->root_name = rift_str(options->names_from_root ? "" : root_name);
	RiftStr name = options->names_from_root && is_within ? below_root(reader, rift_str(real)) : rift_str(path);
	if (!is_within && options->names_from_root)
	{
		rift_report(reader->task, RIFT_DIAG_OUTSIDE_FOLDER, (RiftPlace){.file = name}, "`%s` leads out of the project",
		            path);
		return false;
	}
	/* A GLB names no text file, and only text needs the padding that a mapping lacks. */
	reader->maps_large_files = options->maps_large_files && rift_path_has_extension(name, ".glb");
	return load(reader, rift_str(real), rift_str_copy(&reader->scene->arena, name), file);
}

/* Windows, where scenes are made, ignores letter case. Gives `name` itself if the folder has nothing like it. */
static RiftStr spelling_on_disk(RiftArena *arena, RiftStr folder, RiftStr name)
{
	RiftFileInfo info;
	RiftFolderEntries entries = {0};
	if (rift_os_info(rift_path_join(arena, folder, name).data, &info) == 0 ||
	    rift_folder_list(arena, folder.data, &entries) != 0)
		return name;
	RiftStr wanted = rift_utf8_lower(arena, name);
	for (size_t i = 0; i < entries.count; i++)
		if (rift_str_equal(rift_utf8_lower(arena, entries.items[i].name), wanted))
			return entries.items[i].name;
	return name;
}

/* Empty if there is none. It is kept, since each asks the disk about every folder above it, and tiles share models. */
static RiftStr real_step(RiftSceneReader *reader, RiftStr folder, RiftStr name)
{
	RiftArena *arena = &reader->scratch;
	size_t index =
	    rift_table_add(arena, &reader->step_indices, rift_path_join(arena, folder, name), reader->steps.count);
	if (index == reader->steps.count)
	{
		RiftStr path = rift_path_join(arena, folder, spelling_on_disk(arena, folder, name));
		RIFT_PUSH(arena, &reader->steps, rift_str(rift_real_path(arena, path.data)));
	}
	return reader->steps.items[index];
}

typedef enum Finding
{
	FOUND,
	MISSING,
	OUTSIDE
} Finding;

/* A path that climbs out is refused by its text, before the disk is asked anything about it. */
static Finding resolve(RiftSceneReader *reader, RiftStr from, RiftStr relative, const char **real)
{
	RiftArena *arena = &reader->scratch;
	RiftStr folder = rift_path_folder(below_root(reader, from)), normal;
	if (!rift_real_path_within(reader->root.data, from.data) || rift_path_is_absolute(relative) ||
	    rift_str_has(relative, ":") || !rift_path_normalize(arena, rift_path_join(arena, folder, relative), &normal))
		return OUTSIDE;
	RiftStr path = reader->root;
	for (RiftStr part; rift_str_split(&normal, '/', &part);)
	{
		path = real_step(reader, path, part);
		if (!path.size)
			return MISSING;
		if (!rift_real_path_within(reader->root.data, path.data))
			return OUTSIDE;
	}
	*real = path.data;
	return rift_is_file(path.data) ? FOUND : MISSING;
}

const char *rift_scene_find(RiftSceneReader *reader, RiftStr from, RiftStr relative)
{
	const char *real;
	return resolve(reader, from, relative, &real) == FOUND ? real : NULL;
}

/* An item's paths start at the project's folder, so authors start a model's there too. */
static void report_missing(RiftSceneReader *reader, RiftStr from, RiftStr relative, RiftPlace place)
{
	RiftStr climbed = rift_format(&reader->scratch, "../%.*s", RIFT_STR_ARG(relative));
	RiftDiagnostic *missing = rift_report(reader->task, RIFT_DIAG_MISSING_SCENE_FILE, place, "there is no file `%.*s`",
	                                      RIFT_STR_ARG(relative));
	if (rift_scene_find(reader, from, climbed))
		rift_help(reader->task, missing, "did you mean `%s`? The path starts at this file's folder", climbed.data);
	else
		rift_help(reader->task, missing, "the path starts at this file's folder, so copy it there");
}

bool rift_scene_open(RiftSceneReader *reader, RiftStr from, RiftStr relative, RiftPlace place, RiftSceneFile *file)
{
	RiftTask *task = reader->task;
	const char *real;
	Finding finding = resolve(reader, from, relative, &real);
	if (finding == FOUND)
	{
		RiftStr name = rift_path_join(&reader->scene->arena, reader->root_name, below_root(reader, rift_str(real)));
		return load(reader, rift_str(real), name, file);
	}
	if (finding == MISSING)
		report_missing(reader, from, relative, place);
	else
		rift_help(task,
		          rift_report(task, RIFT_DIAG_OUTSIDE_FOLDER, place,
		                      "`%.*s` lies outside the folder that the scene may read", RIFT_STR_ARG(relative)),
		          "copy the file in and name it by a relative path, or give `riftmod bake` a wider folder with --root");
	return false;
}

/* RFC 2397: the data is percent-encoded, and under that in base64 if the header says so. */
static bool read_data_uri(RiftSceneReader *reader, RiftGltfItem *item, RiftStr uri, RiftStr *content)
{
	RiftArena *arena = &reader->scene->arena;
	RiftStr header;
	rift_str_split(&uri, ',', &header);
	bool is_base64 = rift_str_ends_with_nocase(header, RIFT_STR(";base64"));
	if (!is_base64 || rift_str_has(uri, "%"))
	{
		RiftBuffer decoded = rift_percent_decode(arena, uri);
		uri = *content = rift_buffer_text(&decoded);
	}
	if (is_base64 && !rift_base64_decode(arena, uri, content))
		rift_item_fault(item, "its data URI is not base64");
	return !item->has_failed;
}

bool rift_scene_read_uri(RiftSceneReader *reader, RiftGltfItem *item, RiftStr uri, RiftStr *content)
{
	if (rift_str_equal_nocase(rift_str_slice(uri, 0, strlen("data:")), RIFT_STR("data:")))
		return read_data_uri(reader, item, uri, content);
	RiftBuffer decoded = rift_percent_decode(&reader->scratch, uri);
	RiftStr from = item->gltf->path, relative = rift_buffer_text(&decoded);
	/* No name holds a NUL, and some exporters write a name with a `%` in it as it is. */
	if (strlen(relative.data) != relative.size ||
	    (relative.size != uri.size && !rift_scene_find(reader, from, relative) && rift_scene_find(reader, from, uri)))
		relative = uri;
	RiftSceneFile file;
	item->has_failed |=
	    !rift_scene_open(reader, from, relative, rift_gltf_place(item->gltf, item->kind, item->index), &file);
	if (!item->has_failed)
		*content = file.content;
	return !item->has_failed;
}
