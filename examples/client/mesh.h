/* Meshes on the GPU. */
#ifndef CLIENT_MESH_H
#define CLIENT_MESH_H

#include "materials.h"

/* The shaders' inputs. */
typedef enum MeshInput
{
	INPUT_POSITION,
	INPUT_NORMAL,
	INPUT_UV,
	INPUT_COLOUR
} MeshInput;

/* Zeroed is none. */
typedef struct Mesh
{
	GLuint vertex_array, buffers[2];
	uint32_t index_count;
	const Material *material;
} Mesh;

Mesh mesh_upload(const RiftMapMesh *source, const Materials *materials);
/* A cylinder along Z, 1 long and 1 across, about the origin. */
Mesh mesh_cylinder(void);
void mesh_free(Mesh *mesh);

#endif
