/* The sight-line audit: places where the low layer shows a player whom the high layer hides. */
#ifndef RIFT_BAKE_AUDIT_AUDIT_H
#define RIFT_BAKE_AUDIT_AUDIT_H

#include "bake/rays.h"

/* The worst that was found behind one object. */
typedef struct RiftExposure
{
	/* Into the bake's objects: the high one that hides the player. */
	uint32_t object;
	/* How much of the player the low layer shows. */
	uint32_t percent;
	bool is_crouching;
	/* The player's feet and the observer's eye. */
	RiftVec3 player, observer;
} RiftExposure;

typedef struct RiftAudit
{
	uint64_t line_count;
	/* The most exposed first. */
	RIFT_ARRAY(RiftExposure) exposures;
} RiftAudit;

RiftAudit rift_audit(const RiftBakeRays *rays, RiftArena *arena, size_t jobs);

/* Warns once for each mesh whose copies give a player away. */
void rift_audit_warn(const RiftAudit *audit, const RiftBake *bake, RiftTask *task);

/* Completes "it ...": why the low layer lets sight through this object. */
const char *rift_exposure_cause(const RiftObject *object);

#endif
