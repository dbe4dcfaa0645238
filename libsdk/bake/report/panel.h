/* What each part of the bake's report is written with. */
#ifndef RIFT_BAKE_REPORT_PANEL_H
#define RIFT_BAKE_REPORT_PANEL_H

#include "bake/audit/audit.h"
#include "bake/report/picture.h"
#include "bake/report/summary.h"

#define RIFT_PAGE_PICTURE_WIDTH 1120

typedef struct RiftPage
{
	RiftBuffer out;
	const RiftBake *bake;
	const RiftSummary *summary;
	const RiftAudit *audit;
	const RiftBakeRays *rays;
	RiftColours colours;
	RiftArena *arena;
	size_t jobs;
} RiftPage;

/* An <h2> and what follows it. The styles are in page.c. */
typedef struct RiftPanel
{
	void (*append)(RiftPage *page, const void *subject);
	const void *subject;
} RiftPanel;

typedef RIFT_ARRAY(RiftPanel) RiftPanels;

/* Looks straight down on `subject`, which must not be empty, with a margin. */
RiftPictureCamera rift_page_plan(const RiftPage *page, RiftBounds subject);
bool rift_page_is_covered(const RiftPage *page, const RiftPictureCamera *plan, RiftVec3 position);
/* Leaves `<figure><svg>` open for marks, which are placed in pixels. */
void rift_page_open_picture(RiftPage *page, const char *caption, const RiftLayerRays *layer,
                            const RiftPictureCamera *camera);

typedef struct RiftPixel
{
	double x, y;
} RiftPixel;

RiftPixel rift_page_pixel(const RiftPictureCamera *camera, RiftVec3 point);

#endif
