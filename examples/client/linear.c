#include "linear.h"

static Mat4 from_columns(Vec3 x, Vec3 y, Vec3 z, Vec3 origin)
{
	return (Mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1}};
}

static Vec3 level_side(Vec3 forward)
{
	Vec3 side = vec3_cross(UP, forward);
	return vec3_length(side) > 0 ? vec3_normalize(side) : (Vec3){1, 0, 0};
}

Mat4 mat4_translation(Vec3 offset)
{
	return from_columns((Vec3){1, 0, 0}, UP, (Vec3){0, 0, 1}, offset);
}

Mat4 mat4_pose(Vec3 position, Vec3 forward, Vec3 size)
{
	Vec3 x = level_side(forward), y = vec3_cross(forward, x);
	return from_columns(vec3_scale(x, size.x), vec3_scale(y, size.y), vec3_scale(forward, size.z), position);
}

Mat4 mat4_view(Vec3 forward)
{
	Vec3 z = vec3_scale(forward, -1), x = level_side(z), y = vec3_cross(z, x);
	return from_columns((Vec3){x.x, y.x, z.x}, (Vec3){x.y, y.y, z.y}, (Vec3){x.z, y.z, z.z}, (Vec3){0, 0, 0});
}

Mat4 mat4_perspective(double y_fov, double aspect, double z_near, double z_far)
{
	double zoom = 1 / tan(y_fov / 2), depth = z_near - z_far;
	return (Mat4){{[0] = zoom / aspect,
	               [5] = zoom,
	               [10] = (z_far + z_near) / depth,
	               [11] = -1,
	               [14] = 2 * z_far * z_near / depth}};
}

Mat4 mat4_multiply(Mat4 outer, Mat4 inner)
{
	Mat4 product = {{0}};
	for (int i = 0; i < 16; i++)
		for (int k = 0; k < 4; k++)
			product.m[i] += outer.m[4 * k + i % 4] * inner.m[i / 4 * 4 + k];
	return product;
}

bool mat4_is_mirror(const Mat4 *matrix)
{
	return vec3_dot(mat4_column(matrix, 0), vec3_cross(mat4_column(matrix, 1), mat4_column(matrix, 2))) < 0;
}

bool mat4_sees(const Mat4 *projection, Vec3 centre, double radius)
{
	const double *m = projection->m;
	for (int plane = 0; plane < 6; plane++)
	{
		int row = plane / 2;
		double sign = plane % 2 ? 1 : -1;
		Vec3 normal = {m[3] + sign * m[row], m[7] + sign * m[4 + row], m[11] + sign * m[8 + row]};
		if (vec3_dot(normal, centre) + m[15] + sign * m[12 + row] < -radius * vec3_length(normal))
			return false;
	}
	return true;
}

void mat4_store(const Mat4 *matrix, float floats[16])
{
	for (int i = 0; i < 16; i++)
		floats[i] = (float)matrix->m[i];
}
