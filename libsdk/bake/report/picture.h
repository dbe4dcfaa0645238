/* Pictures of a baked layer, drawn with rays, so that no graphics driver is needed and every machine draws the same. */
#ifndef RIFT_BAKE_REPORT_PICTURE_H
#define RIFT_BAKE_REPORT_PICTURE_H

#include "bake/colours.h"
#include "bake/rays.h"

/* It has no perspective. */
typedef struct RiftPictureCamera
{
	/* Each ray starts in the plane through `centre`, and runs along `forward`. */
	RiftVec3 centre, forward;
	/* From one pixel to the next. */
	RiftVec3 right, down;
	size_t width, height;
} RiftPictureCamera;

typedef struct RiftPicture
{
	size_t width, height;
	uint8_t (*pixels)[3];
} RiftPicture;

/* Shows all of `subject`, from outside `world`. Looking straight down, X runs to the right and Z down the picture. */
RiftPictureCamera rift_picture_frame(RiftBounds subject, RiftBounds world, RiftVec3 forward, size_t width,
                                     size_t height);

/* Lit by the sky and a sun that casts shadows. */
RiftPicture rift_picture_draw(const RiftLayerRays *layer, const RiftColours *colours, const RiftPictureCamera *camera,
                              RiftArena *arena, size_t jobs);

RiftStr rift_picture_jpeg(const RiftPicture *picture, RiftArena *arena);

#endif
