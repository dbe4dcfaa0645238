#include "frame.h"

#include "support.h"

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
