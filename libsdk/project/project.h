/* A project: a folder with riftmod.json. docs/projects.md describes the file. */
#ifndef RIFT_PROJECT_PROJECT_H
#define RIFT_PROJECT_PROJECT_H

#include "base/table.h"
#include "vfs/vfs.h"

#define RIFT_PROJECT_FILE "riftmod.json"
#define RIFT_PROJECT_SCHEMA "schemas/project.ent"

/* Major, minor and patch, each up to 65,535, as `major << 32 | minor << 16 | patch`, so that versions compare. */
typedef uint64_t RiftModVersion;

/* From `lowest` up to, but not including, `below`. Any version is 0 to UINT64_MAX. */
typedef struct RiftVersionRange
{
	RiftModVersion lowest, below;
} RiftVersionRange;

bool rift_version_parse(RiftStr text, RiftModVersion *version);
bool rift_version_range_parse(RiftStr text, RiftVersionRange *range);

typedef struct RiftProjectDependency
{
	RiftStr id;
	RiftVersionRange range;
	/* As written, for messages. */
	RiftStr range_text;
	RiftPlace place;
} RiftProjectDependency;

/* Zero is no limit. */
typedef struct RiftProjectBudgets
{
	uint64_t cell_triangles, cell_draw_calls;
	uint64_t view_triangles, view_draw_calls;
	/* The cells on each side of the viewer's that show their high layer. Zero is the default. */
	uint64_t view_radius;
} RiftProjectBudgets;

typedef enum RiftProjectColliders
{
	RIFT_PROJECT_COLLIDERS_AUTHORED,
	RIFT_PROJECT_COLLIDERS_BOX,
	RIFT_PROJECT_COLLIDERS_MESH
} RiftProjectColliders;

typedef struct RiftProjectMap
{
	/* Without the project's id: `town`. */
	RiftStr name;
	/* From the top of the project, normalized. */
	RiftStr scene;
	/* Zero is the default. */
	double cell_size;
	bool has_authored_lod;
	RiftProjectColliders colliders;
	bool is_instanced;
	bool is_audited;
	bool has_acoustics;
	/* Zero is the default. */
	double voxel_size;
	/* The project's, with the map's own laid over them. */
	RiftProjectBudgets budgets;
	RiftPlace place;
} RiftProjectMap;

typedef enum RiftRuleLevel
{
	RIFT_LEVEL_OFF,
	RIFT_LEVEL_NOTE,
	RIFT_LEVEL_WARNING,
	RIFT_LEVEL_ERROR
} RiftRuleLevel;

/* The code is not looked up here, since Lua rules add their own. */
typedef struct RiftProjectRule
{
	RiftStr code;
	RiftRuleLevel level;
	RiftPlace place;
} RiftProjectRule;

/* A file that riftmod.json names: from the top of the project, normalized, and not yet looked for. */
typedef struct RiftProjectPath
{
	RiftStr path;
	RiftPlace place;
} RiftProjectPath;

typedef RIFT_ARRAY(RiftProjectPath) RiftProjectPaths;

/* How it is uploaded. What is left out is empty. */
typedef struct RiftProjectWorkshop
{
	/* The game's number on each site, and the mod's. */
	RiftStr steam_app, modio_game, steam_id, modio_id;
	RiftStr visibility;
	RiftProjectPath preview;
	RiftStrList tags;
	RiftProjectPaths included, excluded;
} RiftProjectWorkshop;

/* Every text ends in a NUL. */
typedef struct RiftProject
{
	/* The folder on disk. Empty for a project that was parsed from text. */
	RiftStr folder;
	/* The namespace of its items and maps. Empty only if the game is `riftbreaker`. */
	RiftStr id;
	RiftStr name, description, author;
	/* What The Riftbreaker knows the mod by, as written. May be empty. */
	RiftStr guid;
	RiftStr version_text;
	RiftModVersion version;
	/* A built-in game's name, or a folder of schemas inside the project. */
	RiftProjectPath game;
	/* The language of texts that are written in the items themselves. `en` if left out. */
	RiftStr language;
	RIFT_ARRAY(RiftProjectDependency) dependencies;
	/* Those listed, until rift_project_find_maps has looked for more. */
	RIFT_ARRAY(RiftProjectMap) maps;
	RiftProjectBudgets budgets;
	RIFT_ARRAY(RiftProjectRule) rules;
	RiftProjectPaths lua_rules, generators;
	/* CSV files: localized text, and numbers for items. */
	RiftProjectPaths texts, balance_tables;
	RiftProjectWorkshop workshop;
} RiftProject;

/* The nearest folder at or above a file or folder that holds riftmod.json, as a real path. NULL if there is none. */
const char *rift_project_find(RiftArena *arena, const char *path);

/*
 * Both allocate from the task's arena, report every fault, and return false if one was an error. What could be read
 * is filled in even then, so that a check can go on.
 */
bool rift_project_load(const char *folder, RiftProject *project, RiftTask *task);
/* From the text of a riftmod.json, such as one in a zip, followed by RIFT_READ_PADDING zero bytes. */
bool rift_project_parse(RiftStr file_name, RiftStr text, RiftProject *project, RiftTask *task);

/* Makes a map of each scene that lies directly in `maps/`, if the project lists none. */
void rift_project_find_maps(RiftProject *project, const RiftVfs *files, RiftTask *task);
const RiftProjectDependency *rift_project_dependency(const RiftProject *project, RiftStr id);
bool rift_project_is_for_riftbreaker(const RiftProject *project);

/* The projects in the folders that have been searched, so that each is read once. Start with `{.arena = arena}`. */
typedef struct RiftNeighbours
{
	RiftArena *arena;
	RiftTable searched;
	RIFT_ARRAY(struct RiftNeighbour) projects;
} RiftNeighbours;

/* The folder of its project, in RIFTMOD_MODS or beside this one. NULL if none; one out of range is reported. */
const char *rift_dependency_find(const RiftProject *project, const RiftProjectDependency *dependency,
                                 RiftNeighbours *neighbours, RiftTask *task);

/* Whether a word can be the id of a project or the name of a map. */
bool rift_is_plain_id(RiftStr word);
/* The nearest such word to any name: `Größe 2` gives `grosse_2`. */
RiftStr rift_plain_id(RiftArena *arena, RiftStr name);

#endif
