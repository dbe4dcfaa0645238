#include "support/maps.h"

#include "base/output.h"
#include "bundle/acoustics.h"
#include "bundle/map.h"
#include "support/unit.h"

static size_t add_formatted(TestMap *test, const char *format, va_list arguments)
{
	test->nodes.arena = test->roots.arena = &test->task->arena;
	RiftStr members = rift_format_list(&test->task->arena, format, arguments);
	rift_append_format(&test->nodes, "%s{%s}", test->node_count ? "," : "", members.data);
	return test->node_count++;
}

size_t add_child(TestMap *test, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	size_t node = add_formatted(test, format, arguments);
	va_end(arguments);
	return node;
}

size_t add_node(TestMap *test, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	size_t node = add_formatted(test, format, arguments);
	va_end(arguments);
	rift_append_format(&test->roots, "%s%zu", test->roots.size ? "," : "", node);
	return node;
}

void add_box(TestMap *test, const char *name, RiftVec3 centre, RiftVec3 size)
{
	add_node(test, "'name':'%s','mesh':0,'translation':[%.17g,%.17g,%.17g],'scale':[%.17g,%.17g,%.17g]", name, centre.x,
	         centre.y, centre.z, size.x, size.y, size.z);
}

typedef struct Cube
{
	float positions[24][3], normals[24][3], uvs[24][2], tangents[24][4], colours[24][4];
	uint16_t indices[6][6];
	unsigned char png[68];
} Cube;

static Cube make_cube(void)
{
	Cube cube = {.png = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\b\0\0\0\0:~\x9bU"
	                    "\0\0\0\nIDATx\x9c\x63\xf8\x0f\0\1\1\1\0\xb1\x38\xf6\x14\0\0\0\0IEND\xae\x42`\x82"};
	for (int vertex = 0; vertex < 24; vertex++)
	{
		int face = vertex / 4, axis = face / 2, corner = vertex % 4;
		float sign = face % 2 ? 1 : -1, u = corner == 1 || corner == 2 ? 1 : -1, v = corner >= 2 ? 1 : -1;
		cube.positions[vertex][axis] = sign / 2;
		cube.positions[vertex][(axis + 1) % 3] = u * sign / 2;
		cube.positions[vertex][(axis + 2) % 3] = v / 2;
		cube.normals[vertex][axis] = sign;
		cube.tangents[vertex][(axis + 1) % 3] = sign;
		cube.tangents[vertex][3] = 1;
		memcpy(cube.uvs[vertex], (float[]){0.3f * u + (float)face, 7.7f * v}, sizeof cube.uvs[0]);
		memcpy(cube.colours[vertex], (float[]){(float)vertex / 23, 0.01f, 0.5f, 1}, sizeof cube.colours[0]);
	}
	for (int i = 0; i < 36; i++)
		cube.indices[i / 6][i % 6] = (uint16_t)(i / 6 * 4 + (int[]){0, 1, 2, 0, 2, 3}[i % 6]);
	return cube;
}

/* Accessors 6 and 7 are an animation's time and place, and the rest are the faces. */
#define FACE(offset) ",{'bufferView':0,'byteOffset':" #offset ",'componentType':5123,'count':6,'type':'SCALAR'}"
static const char cube_json[] =
    "'asset':{'version':'2.0'},'buffers':[{'uri':'cube.bin','byteLength':1676}],"
    "'bufferViews':[{'buffer':0,'byteLength':1608},{'buffer':0,'byteOffset':1608,'byteLength':67}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':24,'type':'VEC3'},"
    "{'bufferView':0,'byteOffset':288,'componentType':5126,'count':24,'type':'VEC3'},"
    "{'bufferView':0,'byteOffset':576,'componentType':5126,'count':24,'type':'VEC2'},"
    "{'bufferView':0,'byteOffset':768,'componentType':5126,'count':24,'type':'VEC4'},"
    "{'bufferView':0,'byteOffset':1152,'componentType':5126,'count':24,'type':'VEC4'},"
    "{'bufferView':0,'byteOffset':1536,'componentType':5123,'count':36,'type':'SCALAR'},"
    "{'bufferView':0,'byteOffset':1152,'componentType':5126,'count':1,'type':'SCALAR','min':[0],'max':[0]},"
    "{'bufferView':0,'componentType':5126,'count':1,'type':'VEC3'}" FACE(1536) FACE(1548) FACE(1560) FACE(1572)
        FACE(1584)
            FACE(1596) "],"
                       "'images':[{'name':'dot','bufferView':1,'mimeType':'image/png'}],"
                       "'samplers':[{'wrapS':33071,'minFilter':9728}],'textures':[{'source':0,'sampler':0}],"
                       "'materials':[{'name':'wall','pbrMetallicRoughness':{'baseColorFactor':[0.5,1,1,1],'"
                       "baseColorTexture':{'index':0,"
                       "'extensions':{'KHR_texture_transform':{'offset':[0.25,0],'scale':[2,3]}}}},'extras':{'sound':'"
                       "stone'}},"
                       "{'name':'glass','alphaMode':'BLEND','doubleSided':true,'normalTexture':{'index':0,'scale':0.5},"
                       "'extensions':{'KHR_materials_unlit':{}}}],";

/* The JSON is written with single quotes, which C needs no escapes for. */
static const char *write_scene(TestMap *test)
{
	Cube cube = make_cube();
	assert_true(
	    rift_file_write(scratch_path(test->task, "cube.bin"), (RiftStr){(char *)&cube, sizeof cube}, test->task));
	RiftBuffer json = {.arena = &test->task->arena};
	rift_append_format(&json, "{%s%s'meshes':[", cube_json, test->more_json ? test->more_json : "");
	for (int mesh = 0; mesh < TEST_MESH_COUNT; mesh++)
		rift_append_format(&json,
		                   "%s{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2%s},'indices':5,"
		                   "'material':%d}]}",
		                   mesh ? "," : "", mesh % 2 ? ",'TANGENT':3,'COLOR_0':4" : "", mesh % 2);
	for (int face = 0; face < 6; face++)
		rift_append_format(&json, ",{'primitives':[{'attributes':{'POSITION':0},'indices':%d}]}", 8 + face);
	rift_append_format(&json, "],'nodes':[%s],'scenes':[{'nodes':[%s]}]}", rift_buffer_text(&test->nodes).data,
	                   rift_buffer_text(&test->roots).data);
	for (size_t i = 0; i < json.size; i++)
		json.data[i] = (char)(json.data[i] == '\'' ? '"' : json.data[i]);
	return write_scratch_file(test->task, "cubes.gltf", rift_buffer_text(&json).data);
}

const char *build_test_map(TestMap *test, const char *file_name)
{
	close_test_map(test);
	test->options.lod = RIFT_LOD_AUTHORED;
	assert_true(rift_scene_read(&test->scene, write_scene(test), &(RiftSceneOptions){0}, test->task));
	assert_true(rift_bake(&test->bake, &test->scene, &test->options, test->task));
	const char *path = scratch_path(test->task, file_name);
	RiftBundleWriter *writer = rift_writer_open(path, test->task);
	assert_true(rift_write_map(writer, RIFT_STR(TEST_MAP), &test->bake, test->is_instanced, test->task));
	if (test->voxel_size > 0)
	{
		assert_true(rift_bake_acoustics(&test->sound, &test->bake, test->voxel_size, test->task));
		rift_write_acoustics(writer, RIFT_STR(TEST_MAP), &test->sound.field, &test->task->arena);
	}
	RiftProject project = {
	    .id = rift_str(test->mod ? test->mod : "test"), .version_text = RIFT_STR("0"), .language = RIFT_STR("en")};
	RiftBundleIdentity identity = {&project, RIFT_STR("sandbox"), test->options.shard, test->options.shard_count};
	uint64_t size;
	assert_true(rift_writer_commit(writer, &identity, &size));
	return path;
}

RiftMap *open_test_map(TestMap *test)
{
	test->mods = rift_mods_open(build_test_map(test, "cubes.rift"), NULL, NULL);
	assert_non_null(test->mods);
	test->map = rift_map_open(test->mods, TEST_MAP, NULL);
	assert_non_null(test->map);
	return test->map;
}

void close_test_map(TestMap *test)
{
	rift_map_close(test->map);
	rift_mods_close(test->mods);
	rift_bake_free(&test->bake);
	rift_scene_free(&test->scene);
	test->map = NULL;
	test->mods = NULL;
}
