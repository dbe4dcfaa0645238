/* Vectors and matrices. They are doubles, and become floats only once they are relative to the camera. */
#ifndef CLIENT_LINEAR_H
#define CLIENT_LINEAR_H

#include <riftmod/runtime.h>

#include <math.h>

#define DEGREES (3.14159265358979323846 / 180)

typedef RiftXyz Vec3;

#define UP ((Vec3){0, 1, 0})
/* For the runtime's calls that take three doubles. */
#define XYZ(v) \
	{ \
		(v).x, (v).y, (v).z \
	}

/* Column-major. */
typedef struct Mat4
{
	double m[16];
} Mat4;

static inline Vec3 vec3_from(const double xyz[3])
{
	return (Vec3){xyz[0], xyz[1], xyz[2]};
}

static inline Vec3 vec3_scale(Vec3 v, double factor)
{
	return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* `from + direction * distance`. */
static inline Vec3 vec3_step(Vec3 from, Vec3 direction, double distance)
{
	return (Vec3){from.x + direction.x * distance, from.y + direction.y * distance, from.z + direction.z * distance};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b)
{
	return vec3_step(a, b, -1);
}

static inline double vec3_dot(Vec3 a, Vec3 b)
{
	return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b)
{
	return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double vec3_length(Vec3 v)
{
	return sqrt(vec3_dot(v, v));
}

static inline Vec3 vec3_normalize(Vec3 v)
{
	return vec3_length(v) > 0 ? vec3_scale(v, 1 / vec3_length(v)) : v;
}

static inline Vec3 mat4_column(const Mat4 *matrix, size_t column)
{
	return vec3_from(matrix->m + 4 * column);
}

Mat4 mat4_translation(Vec3 offset);
/* Scales by `size`, turns +Z to `forward` with +Y upward, and moves to `position`. */
Mat4 mat4_pose(Vec3 position, Vec3 forward, Vec3 size);
/* For an eye at the origin. */
Mat4 mat4_view(Vec3 forward);
Mat4 mat4_perspective(double y_fov, double aspect, double z_near, double z_far);
/* First `inner`, then `outer`. */
Mat4 mat4_multiply(Mat4 outer, Mat4 inner);
bool mat4_is_mirror(const Mat4 *matrix);
/* Whether any of a sphere may be inside what this projection shows. */
bool mat4_sees(const Mat4 *projection, Vec3 centre, double radius);
void mat4_store(const Mat4 *matrix, float floats[16]);

#endif
