/* A mesh as one piece of geometry: in metres, welded by position, with its neighbours known. */
#ifndef RIFT_BAKE_LOW_SURFACE_H
#define RIFT_BAKE_LOW_SURFACE_H

#include "bake/colours.h"
#include "bake/low/sets.h"
#include "bake/low/triangle.h"
#include "bake/rays.h"

/* How the copies of a mesh stand in the world. */
typedef struct RiftStance
{
	/* The most metres that any of them gives to a unit along each axis. */
	RiftVec3 scale;
	/* The sky's direction once scaled, or zero if they disagree. */
	RiftVec3 up;
	/* The least metres that any of them gives to a unit of height. */
	double least_rise;
} RiftStance;

/* The most metres that any copy gives to a unit of height. */
static inline double rift_stance_rise(RiftStance stance)
{
	return rift_vec3_dot(stance.scale,
	                     (RiftVec3){stance.up.x * stance.up.x, stance.up.y * stance.up.y, stance.up.z * stance.up.z}) +
	       1e-30;
}

typedef struct RiftFace
{
	RiftVec3 normal;
	double area;
	/* Where it is in the mesh. */
	uint32_t part, triangle;
	/* The vertex of that part which has the attributes of each corner. */
	uint16_t sources[3];
	uint32_t shell;
	bool is_two_sided;
	/* It closes a hole, and is the mesh's face only in its looks. */
	bool is_cap;
} RiftFace;

/* Faces that are joined by their edges. */
typedef struct RiftShell
{
	double area;
	uint32_t first_face, face_count;
	/* How many shells, from the first, are much larger than this one. */
	uint32_t larger_count;
} RiftShell;

/* Corner 3f + k belongs to face f. The edge of the same number runs from it to the face's next corner. */
typedef struct RiftSurface
{
	const RiftMesh *mesh;
	RiftStance stance;
	/* The point of the mesh that is the surface's origin. */
	RiftVec3 centre;
	RiftBounds bounds;
	/* The least height of any vertex, along `stance.up`. */
	double foot;
	/* The highest that the ground is likely to be. A model whose origin is above its foot is often sunk to there. */
	double ground;
	/* The height of the lowest copy, as a share of the surface's. */
	double squat;
	bool is_all_at_eye_level;
	size_t vertex_count, face_count, shell_count;
	RiftVec3 *positions;
	/* The vertex that each of the mesh's became, part after part. */
	uint32_t *welded;
	/* By shell. */
	RiftFace *faces;
	/* The vertex of each corner. */
	uint32_t *corners;
	/* For each edge, the one that runs back along it, or RIFT_NO_INDEX at a border. */
	uint32_t *twins;
	/* The largest first. Each is one part of `rays`. */
	RiftShell *shells;
	const RiftRayMesh *rays;
} RiftSurface;

RiftSurface rift_surface_make(const RiftScene *scene, const RiftMesh *mesh, RiftStance stance, RiftArena *arena);

/* Finds the twins, shells and rays again, after faces have been added. Reorders the faces. */
void rift_surface_connect(RiftSurface *surface, RiftArena *arena);

/*
 * How much sight passes a point. Level sight is 1 at eye level, the height of players on the ground beside it, and less
 * elsewhere. Sight from above matters most at the foot, where it finds holes in the ground.
 */
double rift_surface_traffic(const RiftSurface *surface, RiftVec3 point, bool is_level);

/* Whether its top is at eye level, as a car's is. */
bool rift_surface_is_player_sized(const RiftSurface *surface);
/* Whether it is far wider both ways than it is tall, as a tile is. */
bool rift_surface_is_ground(const RiftSurface *surface);

/* A point of the surface's space, in the mesh's. */
RiftVec3 rift_surface_to_mesh(const RiftSurface *surface, RiftVec3 point);

static inline RiftVec3 rift_corner_position(const RiftSurface *surface, size_t corner)
{
	return surface->positions[surface->corners[corner]];
}

static inline uint32_t rift_hit_face(const RiftSurface *surface, const RiftRayHit *hit)
{
	return surface->shells[hit->part].first_face + hit->triangle;
}

static inline const RiftPart *rift_face_part(const RiftSurface *surface, size_t face)
{
	return &surface->mesh->parts[surface->faces[face].part];
}

static inline size_t rift_corner_source(const RiftSurface *surface, size_t corner)
{
	return surface->faces[corner / 3].sources[corner % 3];
}

#endif
