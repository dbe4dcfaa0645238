/* What the files that turn Wavefront OBJ and MTL into glTF share. */
#ifndef RIFT_SCENE_OBJ_H
#define RIFT_SCENE_OBJ_H

#include "scene/reader.h"

/* Both formats are lines of a keyword and its words. */
typedef struct RiftObjText
{
	RiftSceneFile file;
	RiftSource source;
	size_t next_line;
	/* The line at hand: its keyword, and what has not been taken of the rest. */
	RiftStr keyword, rest;
} RiftObjText;

/* Indices from 0, or RIFT_NO_INDEX. */
typedef struct RiftObjCorner
{
	uint32_t position, uv, normal;
} RiftObjCorner;

/* In a corner's normal: it is one of those made for a smoothing group. */
#define RIFT_OBJ_SMOOTHED 0x80000000u

/* The corners that will be one primitive. */
typedef struct RiftObjRun
{
	uint32_t material, mode;
	bool has_uvs, has_normals;
	RIFT_ARRAY(RiftObjCorner) corners;
} RiftObjRun;

typedef struct RiftObj
{
	RiftSceneReader *reader;
	RiftArena scratch;
	bool has_failed;

	RIFT_ARRAY(RiftVec3) positions, colours, uvs, normals, smoothed_normals;
	/* For each position, the last vertex that was made of it. It counts only if that is so in the primitive at hand. */
	RIFT_ARRAY(uint32_t) last_vertices;
	/* From a name to the material's index, and whether each has a texture. */
	RiftTable material_indices;
	RIFT_ARRAY(bool) is_textured;
	/* By real path: each image's index, and the MTL files that have been read. */
	RiftTable image_indices, libraries;

	/* The glTF so far. Each list's elements are led by commas. */
	RiftBuffer lists[RIFT_GLTF_KINDS], binary;
	uint32_t counts[RIFT_GLTF_KINDS];
	bool uses_texture_transform;
} RiftObj;

/* obj_text.c */
bool rift_obj_open(RiftObj *obj, const RiftSceneFile *file, RiftObjText *text);
bool rift_obj_next_line(RiftObjText *text);
/* Empty at the end of the line. */
RiftStr rift_obj_next_word(RiftObjText *text);
/* Takes words for as long as they are numbers, with a decimal point or comma, and gives how many. */
size_t rift_obj_numbers(RiftObjText *text, double *numbers, size_t capacity);
/* Of the line at hand. */
RiftPlace rift_obj_place(RiftObjText *text);
void rift_obj_fault(RiftObj *obj, RiftObjText *text, const char *fault);

/* obj_gltf.c */
RiftBuffer *rift_obj_add(RiftObj *obj, RiftGltfKind kind);
uint32_t rift_obj_add_view(RiftObj *obj, const void *bytes, size_t size);
/* Gives the index of a node with a mesh of these runs, whose corners it overwrites. */
uint32_t rift_obj_add_object(RiftObj *obj, RiftStr name, const RiftObjRun *runs, size_t count);
RiftGltf *rift_obj_finish(RiftObj *obj, const RiftSceneFile *file);

/* obj_material.c: for the `mtllib` line at hand. */
void rift_obj_read_libraries(RiftObj *obj, RiftObjText *text);

#endif
