#include "project/project.h"

#include "base/path.h"
#include "base/utf8.h"
#include "schema/validate.h"

#define MAX_PROJECT_FILE_SIZE ((uint64_t)16 << 20)

typedef struct Reader
{
	RiftProject *project;
	const RiftSchema *schema;
	RiftDoc *doc;
	RiftArena *arena;
	RiftTask *task;
} Reader;

static RiftStr text_of(Reader *reader, const RiftNode *parent, const char *key, const char *otherwise)
{
	RiftStr value = rift_child_value(parent, key);
	return rift_str_copy(reader->arena, value.size ? value : rift_str(otherwise));
}

/* Zeroed if the field is missing or wrong, which the schema has reported. */
static RiftValue value_of(Reader *reader, const char *block, const RiftNode *parent, const char *key)
{
	const RiftField *field = rift_block_field(rift_schema_block(reader->schema, rift_str(block)), rift_str(key));
	const RiftNode *node = rift_child(parent, key);
	RiftValues values = {0};
	if (node)
		rift_field_read(field, reader->doc, node, reader->arena, &values, NULL);
	return values.count ? values.items[0] : (RiftValue){0};
}

static RiftPlace place_of(Reader *reader, const RiftNode *node)
{
	return node ? rift_value_place(reader->doc, node) : (RiftPlace){.file = reader->doc->source.name};
}

static void require_plain_id(Reader *reader, RiftStr id, RiftPlace place)
{
	if (rift_is_plain_id(id))
		return;
	RiftDiagnostic *diagnostic =
	    rift_report(reader->task, RIFT_DIAG_BAD_ID, place,
	                "`%s` cannot be an id, which is up to 64 small letters, digits, `_` and `-`", id.data);
	rift_help(reader->task, diagnostic, "write `%s`", rift_plain_id(reader->arena, id).data);
}

static bool read_path(Reader *reader, RiftStr text, const RiftNode *node, RiftProjectPath *path)
{
	path->place = place_of(reader, node);
	if (rift_path_normalize(reader->arena, text, &path->path))
		return true;
	rift_report(reader->task, RIFT_DIAG_OUTSIDE_FOLDER, path->place, "`%.*s` is not inside the project",
	            RIFT_STR_ARG(text));
	return false;
}

static RiftProjectPaths read_paths(Reader *reader, const RiftNode *parent, const char *key)
{
	RiftProjectPaths paths = {0};
	RiftProjectPath path;
	RIFT_EACH_NAMED (node, parent, key)
		if (node->value.size && read_path(reader, node->value, node, &path))
			RIFT_PUSH(reader->arena, &paths, path);
	return paths;
}

/* A file with only `rules` in it leaves the folder what it was without one: a mod for The Riftbreaker. */
static void read_game(Reader *reader)
{
	const RiftNode *root = &reader->doc->root;
	bool builds_bundle = rift_child(root, "id") || rift_child(root, "name") || rift_child(root, "maps");
	RiftStr game =
	    text_of(reader, root, "game", builds_bundle || reader->doc->has_errors ? "sandbox" : RIFT_RIFTBREAKER);
	if (!read_path(reader, game, rift_child(root, "game"), &reader->project->game))
		reader->project->game.path = RIFT_STR("sandbox");
}

static void read_names(Reader *reader)
{
	RiftProject *project = reader->project;
	const RiftNode *root = &reader->doc->root;
	project->id = text_of(reader, root, "id", "");
	project->name = text_of(reader, root, "name", project->id.data);
	project->description = text_of(reader, root, "description", "");
	project->guid = text_of(reader, root, "guid", "");
	project->author = text_of(reader, root, "author", "");
	project->language = rift_utf8_lower(reader->arena, text_of(reader, root, "language", "en"));
	if (project->id.size)
		require_plain_id(reader, project->id, place_of(reader, rift_child(root, "id")));
	else if (project->name.size)
		project->id = rift_plain_id(reader->arena, project->name);
	else if (!rift_project_is_for_riftbreaker(project) && !reader->doc->has_errors)
		rift_help(reader->task,
		          rift_report(reader->task, RIFT_DIAG_BAD_ID, place_of(reader, NULL), "the project has no `id`"),
		          "add a line such as `\"id\": \"my_mod\",`");
}

static void read_version(Reader *reader)
{
	RiftProject *project = reader->project;
	project->version_text = text_of(reader, &reader->doc->root, "version", "0.1.0");
	if (!rift_version_parse(project->version_text, &project->version))
		rift_report(reader->task, RIFT_DIAG_BAD_VERSION, place_of(reader, rift_child(&reader->doc->root, "version")),
		            "`%s` is not a version such as `1.4.0`", project->version_text.data);
}

static void read_dependency(Reader *reader, const RiftNode *node)
{
	RiftProjectDependency dependency = {.id = rift_str_copy(reader->arena, node->key),
	                                    .range_text = rift_str_copy(reader->arena, node->value),
	                                    .place = rift_key_place(reader->doc, node)};
	require_plain_id(reader, dependency.id, dependency.place);
	if (!rift_version_range_parse(dependency.range_text, &dependency.range))
		rift_report(reader->task, RIFT_DIAG_BAD_VERSION, place_of(reader, node),
		            "`%s` is not a range that holds a version, such as `^1.2` or `>=1.2 <3`",
		            dependency.range_text.data);
	else if (rift_str_equal(dependency.id, reader->project->id))
		rift_report(reader->task, RIFT_DIAG_BAD_DEPENDENCY, dependency.place, "the project depends on itself");
	else if (!rift_project_dependency(reader->project, dependency.id))
		RIFT_PUSH(reader->arena, &reader->project->dependencies, dependency);
}

static void read_budget(Reader *reader, const RiftNode *budgets, const char *key, uint64_t *budget)
{
	RiftValue value = value_of(reader, "Budgets", budgets, key);
	if (value.integer > 0)
		*budget = (uint64_t)value.integer;
}

static RiftProjectBudgets read_budgets(Reader *reader, const RiftNode *parent, RiftProjectBudgets budgets)
{
	const RiftNode *node = rift_child(parent, "budgets");
	read_budget(reader, node, "cell_triangles", &budgets.cell_triangles);
	read_budget(reader, node, "cell_draw_calls", &budgets.cell_draw_calls);
	read_budget(reader, node, "view_triangles", &budgets.view_triangles);
	read_budget(reader, node, "view_draw_calls", &budgets.view_draw_calls);
	read_budget(reader, node, "view_radius", &budgets.view_radius);
	return budgets;
}

static void add_map(RiftProject *project, RiftProjectMap map, RiftTask *task)
{
	for (size_t i = 0; i < project->maps.count; i++)
		if (rift_str_equal(project->maps.items[i].name, map.name))
		{
			RiftDiagnostic *diagnostic =
			    rift_report(task, RIFT_DIAG_BAD_MAP, map.place, "`%s` and `%s` are both the map `%s`",
			                project->maps.items[i].scene.data, map.scene.data, map.name.data);
			rift_help(task, diagnostic, "in the `maps` of " RIFT_PROJECT_FILE ", list one, or give each a `name`");
			return;
		}
	RIFT_PUSH(&task->arena, &project->maps, map);
}

static void read_map(Reader *reader, const RiftNode *node)
{
	const RiftNode *scene = node->value.size ? node : rift_child(node, "scene");
	RiftProjectPath path;
	if (node->child && !(scene && scene->value.size))
		rift_report(reader->task, RIFT_DIAG_BAD_MAP, place_of(reader, node->child), "this map has no `scene`");
	if (!scene || !scene->value.size || !read_path(reader, scene->value, scene, &path))
		return;
	RiftProjectMap map = {
	    .name = text_of(reader, node, "name", rift_plain_id(reader->arena, rift_path_stem(path.path)).data),
	    .scene = path.path,
	    .cell_size = value_of(reader, "Map", node, "cell").number,
	    .has_authored_lod = value_of(reader, "Map", node, "lod").integer == 1,
	    .colliders = (RiftProjectColliders)value_of(reader, "Map", node, "colliders").integer,
	    .is_instanced = value_of(reader, "Map", node, "instanced").integer,
	    .is_audited = value_of(reader, "Map", node, "audit").integer,
	    .has_acoustics = value_of(reader, "Map", node, "acoustics").integer,
	    .voxel_size = value_of(reader, "Map", node, "voxel").number,
	    .budgets = read_budgets(reader, node, reader->project->budgets),
	    .place = path.place};
	if (rift_child(node, "voxel") && !rift_child(node, "acoustics"))
		rift_report(reader->task, RIFT_DIAG_NO_ACOUSTICS, place_of(reader, rift_child(node, "voxel")),
		            "`voxel` does nothing unless the map has `\"acoustics\": true`");
	require_plain_id(reader, map.name, place_of(reader, rift_child(node, "name")));
	add_map(reader->project, map, reader->task);
}

static void read_rules(Reader *reader, const RiftNode *rules)
{
	static const char *const levels[] = {"off", "note", "warning", "error"};
	RIFT_EACH_CHILD (node, rules)
		for (size_t level = 0; level < RIFT_COUNT(levels); level++)
			if (rift_str_equal_nocase(node->value, rift_str(levels[level])))
				RIFT_PUSH(reader->arena, &reader->project->rules,
				          (RiftProjectRule){rift_str_copy(reader->arena, node->key), (RiftRuleLevel)level,
				                            rift_key_place(reader->doc, node)});
}

static void read_workshop(Reader *reader, const RiftNode *node)
{
	RiftProjectWorkshop *workshop = &reader->project->workshop;
	*workshop = (RiftProjectWorkshop){.steam_app = text_of(reader, node, "steam_app", ""),
	                                  .modio_game = text_of(reader, node, "modio_game", ""),
	                                  .steam_id = text_of(reader, node, "steam_id", ""),
	                                  .modio_id = text_of(reader, node, "modio_id", ""),
	                                  .visibility = text_of(reader, node, "visibility", ""),
	                                  .included = read_paths(reader, node, "include"),
	                                  .excluded = read_paths(reader, node, "exclude")};
	RiftProjectPaths previews = read_paths(reader, node, "preview");
	if (previews.count)
		workshop->preview = previews.items[0];
	RIFT_EACH_NAMED (tag, node, "tags")
		if (tag->value.size)
			RIFT_PUSH(reader->arena, &workshop->tags, rift_str_copy(reader->arena, tag->value));
}

bool rift_project_parse(RiftStr file_name, RiftStr text, RiftProject *project, RiftTask *task)
{
	size_t errors_before = task->error_count;
	*project = (RiftProject){.folder = RIFT_STR("")};
	Reader reader = {project, rift_schema_builtin(RIFT_PROJECT_SCHEMA, task), NULL, &task->arena, task};
	reader.doc = rift_doc_read_as(reader.arena, RIFT_SYNTAX_JSON, file_name, text, task);
	rift_validate(reader.schema, rift_schema_block(reader.schema, RIFT_STR("File")), reader.doc, NULL, reader.arena,
	              task);
	const RiftNode *root = &reader.doc->root;
	read_game(&reader);
	read_names(&reader);
	read_version(&reader);
	project->budgets = read_budgets(&reader, root, project->budgets);
	RIFT_EACH_NAMED (dependencies, root, "dependencies")
		RIFT_EACH_CHILD (node, dependencies)
			read_dependency(&reader, node);
	RIFT_EACH_NAMED (node, root, "maps")
		read_map(&reader, node);
	RIFT_EACH_NAMED (node, root, "rules")
		read_rules(&reader, node);
	project->lua_rules = read_paths(&reader, root, "lua_rules");
	project->generators = read_paths(&reader, root, "generators");
	project->texts = read_paths(&reader, root, "texts");
	project->balance_tables = read_paths(&reader, root, "balance");
	read_workshop(&reader, rift_child(root, "workshop"));
	return task->error_count == errors_before;
}

bool rift_project_load(const char *folder, RiftProject *project, RiftTask *task)
{
	RiftArena *arena = &task->arena;
	const char *path = rift_path_join(arena, rift_str(folder), RIFT_STR(RIFT_PROJECT_FILE)).data;
	const char *real_folder = rift_real_path(arena, folder), *real_path = rift_real_path(arena, path);
	RiftStr text;
	*project = (RiftProject){.game.path = RIFT_STR("sandbox")};
	if (real_folder && real_path && !rift_real_path_within(real_folder, real_path))
	{
		rift_report(task, RIFT_DIAG_OUTSIDE_FOLDER, (RiftPlace){.file = RIFT_STR(RIFT_PROJECT_FILE)},
		            "this link leads out of the mod");
		return false;
	}
	bool is_sound = rift_file_read(arena, path, MAX_PROJECT_FILE_SIZE, &text, task) &&
	                rift_project_parse(RIFT_STR(RIFT_PROJECT_FILE), text, project, task);
	project->folder = rift_str_copy(arena, rift_str(folder));
	return is_sound;
}

const char *rift_project_find(RiftArena *arena, const char *path)
{
	for (RiftStr folder = rift_str(rift_real_path(arena, path)); folder.size;)
	{
		if (rift_is_file(rift_path_join(arena, folder, RIFT_STR(RIFT_PROJECT_FILE)).data))
			return rift_str_copy(arena, folder).data;
		RiftStr parent = rift_path_folder(folder);
		folder.size = parent.size < folder.size ? parent.size : 0;
	}
	return NULL;
}

void rift_project_find_maps(RiftProject *project, const RiftVfs *files, RiftTask *task)
{
	RiftVfsFiles all = project->maps.count ? (RiftVfsFiles){0} : rift_vfs_files(files);
	for (size_t i = 0; i < all.count; i++)
	{
		RiftStr path = all.items[i].path;
		if (!rift_str_equal_nocase(rift_path_folder(path), RIFT_STR("maps")) ||
		    !rift_path_has_extension_among(path, ".glb .gltf .obj .ent .json .xml"))
			continue;
		path = rift_str_copy(&task->arena, path);
		RiftProjectMap map = {.name = rift_plain_id(&task->arena, rift_path_stem(path)),
		                      .scene = path,
		                      .budgets = project->budgets,
		                      .place = {.file = path}};
		add_map(project, map, task);
	}
}

bool rift_project_is_for_riftbreaker(const RiftProject *project)
{
	return rift_str_is(project->game.path, RIFT_RIFTBREAKER);
}

const RiftProjectDependency *rift_project_dependency(const RiftProject *project, RiftStr id)
{
	for (size_t i = 0; i < project->dependencies.count; i++)
		if (rift_str_equal(project->dependencies.items[i].id, id))
			return &project->dependencies.items[i];
	return NULL;
}
