#include "frame.h"

#include "support.h"

#include <stdlib.h>

Draw draw_whole(const Mesh *mesh, Mat4 matrix)
{
	return (Draw){.mesh = mesh, .index_count = mesh->index_count, .matrix = matrix, .radius = HUGE_VAL, .tint = WHITE};
}

void frame_add(Frame *frame, Draw draw)
{
	if (draw.index_count == 0)
		return;
	frame->draws = reserve(frame->draws, &frame->capacity, frame->count + 1, sizeof draw);
	frame->draws[frame->count++] = draw;
}

void frame_add_rod(Frame *frame, const Mesh *cylinder, Rod rod)
{
	Vec3 centre = vec3_step(rod.start, rod.direction, rod.length / 2);
	Draw draw = draw_whole(cylinder, mat4_pose(centre, rod.direction, (Vec3){rod.width, rod.width, rod.length}));
	draw.tint = rod.colour;
	if (rod.length > 0)
		frame_add(frame, draw);
}

static int compare_draws(const void *left, const void *right)
{
	const Draw *a = left, *b = right;
	int order = COMPARE((uintptr_t)a->mesh->material, (uintptr_t)b->mesh->material);
	order = order ? order : COMPARE(a->mesh->vertex_array, b->mesh->vertex_array);
	return order ? order : COMPARE(mat4_is_mirror(&a->matrix), mat4_is_mirror(&b->matrix));
}

void frame_sort(Frame *frame)
{
	if (frame->count > 0)
		qsort(frame->draws, frame->count, sizeof(Draw), compare_draws);
}
