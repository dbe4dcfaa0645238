/* Undoing an affine transform. */
#ifndef RIFT_GEOM_INVERSE_H
#define RIFT_GEOM_INVERSE_H

#include "geom/matrix.h"

/* Not finite for a matrix that flattens. */
static inline RiftMatrix rift_matrix_inverse(const RiftMatrix *matrix)
{
	RiftMatrix rows = rift_matrix_for_normals(matrix);
	double factor = 1 / fabs(rift_matrix_determinant(matrix));
	RiftMatrix inverse = {.x = rift_vec3_scale((RiftVec3){rows.x.x, rows.y.x, rows.z.x}, factor),
	                      .y = rift_vec3_scale((RiftVec3){rows.x.y, rows.y.y, rows.z.y}, factor),
	                      .z = rift_vec3_scale((RiftVec3){rows.x.z, rows.y.z, rows.z.z}, factor)};
	inverse.origin = rift_vec3_scale(rift_matrix_direction(&inverse, matrix->origin), -1);
	return inverse;
}

#endif
