/* What the files that read a scene share. A function that gives false or NULL has reported why. */
#ifndef RIFT_SCENE_READER_H
#define RIFT_SCENE_READER_H

#include "base/table.h"
#include "scene/gltf.h"

#define RIFT_MAX_SCENE_NODES (1u << 25)
#define RIFT_MAX_SCENE_FILE ((uint64_t)1 << 32)

typedef struct RiftSceneReader
{
	RiftScene *scene;
	RiftTask *task;
	/* Freed once the scene has been read. */
	RiftArena scratch;
	/* A real path, and how diagnostics spell it. */
	RiftStr root, root_name;
	bool maps_large_files;
	struct RiftVfs *texts;
	/* From a real path to its index in the scene's files, and each file's bytes. */
	RiftTable file_indices;
	RiftStrList contents;
	/* From a real folder joined with a name as it is written, to the index of the real path. */
	RiftTable step_indices;
	RiftStrList steps;
	/* From content to the scene's index. */
	RiftTable materials, textures, samplers, images;
	/* Nodes and instances so far. */
	uint64_t placed;
	/* What placement files share: their schema, and the models by real path. One that could not be read is NULL. */
	const struct RiftSchema *map_schema;
	RiftTable model_indices;
	RIFT_ARRAY(const RiftGltf *) models;
	/* For each of the scene's models, what rock.c knows of it. */
	RIFT_ARRAY(struct RiftBoulder *) boulders;
	RiftTable rock_places;
} RiftSceneReader;

typedef struct RiftSceneFile
{
	/* For diagnostics, and the real path. Both end in a NUL. */
	RiftStr name, path;
	/* Followed by RIFT_READ_PADDING zeros, unless the scene is a GLB and its files are mapped. */
	RiftStr content;
} RiftSceneFile;

/* files.c */

/* The file that the user named, which also settles the root. */
bool rift_scene_open_first(RiftSceneReader *reader, const char *path, const RiftSceneOptions *options,
                           RiftSceneFile *file);
/* A file that the one at the real path `from` names. Each is read once, and none outside the root. */
bool rift_scene_open(RiftSceneReader *reader, RiftStr from, RiftStr relative, RiftPlace place, RiftSceneFile *file);
/* The real path of such a file, or NULL, with nothing reported, if it cannot be opened. */
const char *rift_scene_find(RiftSceneReader *reader, RiftStr from, RiftStr relative);
/* What the item's `uri` holds or names. */
bool rift_scene_read_uri(RiftSceneReader *reader, RiftGltfItem *item, RiftStr uri, RiftStr *content);

/* A model of any format, not yet placed. */
RiftGltf *rift_scene_read_model(RiftSceneReader *reader, const RiftSceneFile *file);
RiftGltf *rift_gltf_read(RiftSceneReader *reader, const RiftSceneFile *file);
/* For a model that was turned into glTF in memory. Both texts must last as long as the scene. */
RiftGltf *rift_gltf_read_parts(RiftSceneReader *reader, const RiftSceneFile *file, RiftStr json, RiftStr binary);
RiftGltf *rift_obj_read(RiftSceneReader *reader, const RiftSceneFile *file);
bool rift_placements_read(RiftSceneReader *reader, const RiftSceneFile *file);

/* `arena` belongs to the calling thread, and lasts as long as the scene. */
typedef void RiftItemReader(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfItem *item, RiftArena *arena);
/* The first goes in order on this thread. The second spreads the items over the task's threads. */
bool rift_gltf_read_each(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfKind kind, RiftItemReader *read);
bool rift_gltf_read_all(RiftSceneReader *reader, RiftGltf *gltf, RiftGltfKind kind, RiftItemReader *read);

/* The stages of reading a glTF file, in their order. */
bool rift_gltf_check_extensions(const RiftGltf *gltf, RiftTask *task);
bool rift_gltf_read_data(RiftSceneReader *reader, RiftGltf *gltf);
bool rift_gltf_read_images(RiftSceneReader *reader, RiftGltf *gltf);
bool rift_gltf_read_materials(RiftSceneReader *reader, RiftGltf *gltf);
bool rift_gltf_read_meshes(RiftSceneReader *reader, RiftGltf *gltf);
bool rift_gltf_read_nodes(RiftSceneReader *reader, RiftGltf *gltf);

/* A node as its file has it. */
struct RiftGltfNode
{
	/* Its matrices are local. */
	RiftSceneNode node;
	/* Its children, and then its MSFT_lod versions. */
	const uint32_t *children;
	uint32_t child_count;
	uint8_t lod_count;
	bool has_transform, has_parent;
};

/* Adds a copy of the model's nodes to the scene, below `holder` unless that is NULL. Its matrix is local. */
bool rift_scene_place(RiftSceneReader *reader, RiftPlacement placement, const RiftSceneNode *holder);

/* The nearest tag to a misspelt one, or nothing. */
RiftStr rift_tag_suggest(RiftStr word);

#endif
