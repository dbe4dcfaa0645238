/* Small maps for tests: scenes of cubes, baked, bundled and opened. */
#ifndef RIFT_TESTS_MAPS_H
#define RIFT_TESTS_MAPS_H

#include "bake/acoustics/acoustics.h"
#include "base/buffer.h"
#include "riftmod/runtime.h"

#define TEST_MAP "test:cubes"
/* Each is a cube of 1 m about the origin. The even ones are textured, and the odd ones have colours and tangents too.
 */
#define TEST_MESH_COUNT 16
/* Six more meshes are one face of that cube each, facing -x, +x, -y, +y, -z and +z. */
#define TEST_FACE_MESH TEST_MESH_COUNT

typedef struct TestMap
{
	RiftTask *task;
	/* Set these before build_test_map. Zero is the default. */
	RiftBakeOptions options;
	bool is_instanced;
	/* Bakes its sound too, unless this is zero. */
	double voxel_size;
	const char *mod;
	/* Members for the top of the glTF file, each with a comma after it. */
	const char *more_json;

	RiftBuffer nodes, roots;
	size_t node_count;
	RiftScene scene;
	RiftBake bake;
	RiftBakedSound sound;
	RiftMods *mods;
	RiftMap *map;
} TestMap;

/* The members of a glTF node. A child is added before the parent that lists it. Both give the node's index. */
size_t add_child(TestMap *test, const char *format, ...) RIFT_PRINTF(2, 3);
size_t add_node(TestMap *test, const char *format, ...) RIFT_PRINTF(2, 3);
/* Of mesh 0. */
void add_box(TestMap *test, const char *name, RiftVec3 centre, RiftVec3 size);

/* Writes the scene, bakes it with authored LODs, and gives the bundle's path. */
const char *build_test_map(TestMap *test, const char *file_name);
/* The same, and opens the map. */
RiftMap *open_test_map(TestMap *test);
void close_test_map(TestMap *test);

#endif
