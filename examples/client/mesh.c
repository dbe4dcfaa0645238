#include "mesh.h"

#include "support.h"

#define CYLINDER_SIDES 24

static void bind_input(const RiftMapMesh *source, MeshInput input, uint32_t attribute, GLint width)
{
	if (source->offsets[attribute] == RIFT_MAP_NONE)
		return;
	glEnableVertexAttribArray(input);
	/* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
	const void *offset = (const void *)(uintptr_t)source->offsets[attribute];
	glVertexAttribPointer(input, width, GL_FLOAT, GL_FALSE, (GLsizei)source->stride, offset);
}

Mesh mesh_upload(const RiftMapMesh *source, const Materials *materials)
{
	Mesh mesh = {.index_count = source->index_count, .material = materials_find(materials, source->material)};
	glGenVertexArrays(1, &mesh.vertex_array);
	glGenBuffers(2, mesh.buffers);
	glBindVertexArray(mesh.vertex_array);
	glBindBuffer(GL_ARRAY_BUFFER, mesh.buffers[0]);
	glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)source->vertex_count * source->stride, source->vertices, GL_STATIC_DRAW);
	glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh.buffers[1]);
	glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(source->index_count * sizeof *source->indices), source->indices,
	             GL_STATIC_DRAW);
	bind_input(source, INPUT_POSITION, RIFT_MAP_POSITION, 3);
	bind_input(source, INPUT_NORMAL, RIFT_MAP_NORMAL, 3);
	bind_input(source, INPUT_UV, RIFT_MAP_UV + mesh.material->source.textures[RIFT_MAP_BASE_COLOUR_TEXTURE].uv_set, 2);
	bind_input(source, INPUT_COLOUR, RIFT_MAP_COLOUR, 4);
	return mesh;
}

/* Vertex 2n is on the back rim and 2n + 1 on the front. Each side has a wall, and a slice of each end. */
Mesh mesh_cylinder(void)
{
	float vertices[2 * CYLINDER_SIDES][3];
	uint16_t indices[CYLINDER_SIDES][12];
	for (size_t vertex = 0; vertex < COUNT(vertices); vertex++)
	{
		size_t side = vertex / 2, back = 2 * side, next = (back + 2) % COUNT(vertices);
		double angle = 360 * DEGREES * (double)side / CYLINDER_SIDES;
		vertices[vertex][0] = (float)cos(angle) / 2;
		vertices[vertex][1] = (float)sin(angle) / 2;
		vertices[vertex][2] = vertex % 2 ? 0.5f : -0.5f;
		size_t corners[] = {back, next, next + 1, back, next + 1, back + 1, 0, next, back, 1, back + 1, next + 1};
		for (size_t i = 0; i < COUNT(corners); i++)
			indices[side][i] = (uint16_t)corners[i];
	}
	RiftMapMesh source = {.material = RIFT_MAP_NONE,
	                      .vertices = vertices[0],
	                      .vertex_count = COUNT(vertices),
	                      .stride = sizeof vertices[0],
	                      .indices = indices[0],
	                      .index_count = sizeof indices / sizeof(uint16_t)};
	for (size_t attribute = RIFT_MAP_NORMAL; attribute < RIFT_MAP_ATTRIBUTE_COUNT; attribute++)
		source.offsets[attribute] = RIFT_MAP_NONE;
	return mesh_upload(&source, NULL);
}

void mesh_free(Mesh *mesh)
{
	glDeleteVertexArrays(1, &mesh->vertex_array);
	glDeleteBuffers(2, mesh->buffers);
}
