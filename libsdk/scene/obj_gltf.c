/* The glTF that an OBJ model becomes. */
#include "scene/obj.h"

/* Text holds more digits than a float, so an object farther out than this has its own origin. */
#define NEAR_METRES 256
/* How many vertices at one position a corner is compared with. The bake welds any that this leaves apart. */
#define MOST_TRIES 16

RiftBuffer *rift_obj_add(RiftObj *obj, RiftGltfKind kind)
{
	obj->lists[kind].arena = &obj->scratch;
	obj->counts[kind]++;
	rift_append_char(&obj->lists[kind], ',');
	return &obj->lists[kind];
}

uint32_t rift_obj_add_view(RiftObj *obj, const void *bytes, size_t size)
{
	rift_append_format(rift_obj_add(obj, RIFT_GLTF_VIEWS), "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu}",
	                   obj->binary.size, size);
	rift_append_bytes(&obj->binary, bytes, size);
	return obj->counts[RIFT_GLTF_VIEWS] - 1;
}

/* Leaves the accessor's object open. */
static RiftBuffer *add_accessor(RiftObj *obj, const void *values, size_t count, size_t width, unsigned type)
{
	uint32_t view = rift_obj_add_view(obj, values, count * width * sizeof(float));
	RiftBuffer *out = rift_obj_add(obj, RIFT_GLTF_ACCESSORS);
	rift_append_format(out, "{\"bufferView\":%u,\"componentType\":%u,\"count\":%zu,\"type\":\"%s\"", view, type, count,
	                   width == 1   ? "SCALAR"
	                   : width == 2 ? "VEC2"
	                                : "VEC3");
	return out;
}

static RiftVec3 value_of(const RiftObj *obj, RiftObjCorner corner, RiftAttribute attribute, RiftVec3 origin)
{
	if (attribute == RIFT_POSITION)
		return rift_vec3_sub(obj->positions.items[corner.position], origin);
	if (attribute == RIFT_COLOUR)
		return corner.position < obj->colours.count ? obj->colours.items[corner.position] : (RiftVec3){1, 1, 1};
	if (attribute == RIFT_TEXCOORD)
		return corner.uv == RIFT_NO_INDEX ? (RiftVec3){0} : obj->uvs.items[corner.uv];
	RiftVec3 normal = rift_vec3_normalize(corner.normal & RIFT_OBJ_SMOOTHED
	                                          ? obj->smoothed_normals.items[corner.normal & ~RIFT_OBJ_SMOOTHED]
	                                          : obj->normals.items[corner.normal]);
	return rift_vec3_dot(normal, normal) > 0.5 ? normal : (RiftVec3){0, 1, 0};
}

typedef struct Vertices
{
	RiftObjCorner *corners;
	/* For each, the one before it at its position, or RIFT_NO_INDEX. */
	uint32_t *earlier;
	size_t count;
	RiftVec3 origin;
	/* Room for three floats each. */
	float *values;
} Vertices;

static void add_attribute(RiftObj *obj, const Vertices *vertices, RiftAttribute attribute, RiftBuffer *mesh)
{
	size_t width = attribute == RIFT_TEXCOORD ? 2 : 3;
	RiftBounds bounds = RIFT_EMPTY_BOUNDS;
	for (size_t i = 0; i < vertices->count; i++)
	{
		float *value = vertices->values + i * width;
		rift_vec3_store(value, value_of(obj, vertices->corners[i], attribute, vertices->origin));
		bounds = rift_bounds_add(bounds, rift_vec3_load(value));
	}
	rift_append_format(mesh, "%s\"%s\":%u", attribute == RIFT_POSITION ? "" : ",", rift_attribute_name(attribute),
	                   obj->counts[RIFT_GLTF_ACCESSORS]);
	RiftBuffer *out = add_accessor(obj, vertices->values, vertices->count, width, RIFT_GLTF_FLOAT);
	if (attribute == RIFT_POSITION)
		rift_append_format(out, ",\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]", bounds.min.x, bounds.min.y,
		                   bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z);
	rift_append_char(out, '}');
}

static uint32_t find_vertex(RiftObj *obj, Vertices *vertices, RiftObjCorner corner)
{
	uint32_t *last = &obj->last_vertices.items[corner.position];
	if (*last >= vertices->count || vertices->corners[*last].position != corner.position)
		*last = RIFT_NO_INDEX;
	for (uint32_t at = *last, tries = 0; at != RIFT_NO_INDEX && tries < MOST_TRIES; at = vertices->earlier[at], tries++)
		if (vertices->corners[at].uv == corner.uv && vertices->corners[at].normal == corner.normal)
			return at;
	vertices->corners[vertices->count] = corner;
	vertices->earlier[vertices->count] = *last;
	return *last = (uint32_t)vertices->count++;
}

static void add_primitive(RiftObj *obj, const RiftObjRun *run, RiftVec3 origin, RiftBuffer *mesh)
{
	RiftArena scratch = {0};
	size_t count = run->corners.count;
	uint32_t *indices = RIFT_NEW_RAW(&scratch, uint32_t, count);
	/* No vertex is numbered past the corner that it comes from, so they can take the corners' place. */
	Vertices vertices = {run->corners.items, RIFT_NEW_RAW(&scratch, uint32_t, count), .origin = origin};
	while (obj->last_vertices.count < obj->positions.count)
		RIFT_PUSH(&obj->scratch, &obj->last_vertices, RIFT_NO_INDEX);
	for (size_t i = 0; i < count; i++)
		indices[i] = find_vertex(obj, &vertices, run->corners.items[i]);
	vertices.values = RIFT_NEW_RAW(&scratch, float, (3 * vertices.count));

	rift_append(mesh, "{\"attributes\":{");
	add_attribute(obj, &vertices, RIFT_POSITION, mesh);
	if (run->has_normals)
		add_attribute(obj, &vertices, RIFT_NORMAL, mesh);
	if (run->has_uvs || (run->material != RIFT_NO_INDEX && obj->is_textured.items[run->material]))
		add_attribute(obj, &vertices, RIFT_TEXCOORD, mesh);
	if (obj->colours.count)
		add_attribute(obj, &vertices, RIFT_COLOUR, mesh);
	rift_append_format(mesh, "},\"mode\":%u,\"indices\":%u", run->mode, obj->counts[RIFT_GLTF_ACCESSORS]);
	rift_append_char(add_accessor(obj, indices, count, 1, RIFT_GLTF_UINT32), '}');
	if (run->material != RIFT_NO_INDEX)
		rift_append_format(mesh, ",\"material\":%u", run->material);
	rift_append_char(mesh, '}');
	rift_arena_free(&scratch);
}

static double whole_if_far(double coordinate)
{
	return fabs(coordinate) > NEAR_METRES ? floor(coordinate) : 0;
}

uint32_t rift_obj_add_object(RiftObj *obj, RiftStr name, const RiftObjRun *runs, size_t count)
{
	RiftVec3 first = obj->positions.items[runs->corners.items->position];
	RiftVec3 origin = {whole_if_far(first.x), whole_if_far(first.y), whole_if_far(first.z)};
	RiftBuffer *node = rift_obj_add(obj, RIFT_GLTF_NODES);
	rift_append_format(node, "{\"mesh\":%u,\"translation\":[%.0f,%.0f,%.0f],\"name\":", obj->counts[RIFT_GLTF_MESHES],
	                   origin.x, origin.y, origin.z);
	rift_append_json_string(node, name);
	rift_append_char(node, '}');
	RiftBuffer *mesh = rift_obj_add(obj, RIFT_GLTF_MESHES);
	rift_append(mesh, "{\"name\":");
	rift_append_json_string(mesh, name);
	for (size_t i = 0; i < count; i++)
	{
		rift_append(mesh, i ? "," : ",\"primitives\":[");
		add_primitive(obj, &runs[i], origin, mesh);
	}
	rift_append(mesh, "]}");
	return obj->counts[RIFT_GLTF_NODES] - 1;
}

/* It names no scene, so every node without a parent is a root. */
RiftGltf *rift_obj_finish(RiftObj *obj, const RiftSceneFile *file)
{
	RiftBuffer json = {.arena = &obj->reader->scene->arena};
	rift_append_format(rift_obj_add(obj, RIFT_GLTF_BUFFERS), "{\"byteLength\":%zu}", obj->binary.size);
	rift_append(&json, "{\"asset\":{\"version\":\"2.0\"}");
	if (obj->uses_texture_transform)
		rift_append(&json, ",\"extensionsUsed\":[\"KHR_texture_transform\"]");
	for (RiftGltfKind kind = 0; kind < RIFT_GLTF_KINDS; kind++)
		if (obj->counts[kind])
			rift_append_format(&json, ",\"%s\":[%s]", rift_gltf_kind_name(kind),
			                   rift_buffer_text(&obj->lists[kind]).data + 1);
	rift_append_char(&json, '}');
	return rift_gltf_read_parts(obj->reader, file, rift_buffer_text(&json), rift_buffer_text(&obj->binary));
}
