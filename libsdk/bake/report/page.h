/* The bake's report: one HTML page that runs no script and fetches nothing. */
#ifndef RIFT_BAKE_REPORT_PAGE_H
#define RIFT_BAKE_REPORT_PAGE_H

#include "bake/report/review.h"

RiftStr rift_report_page(const RiftReview *review, const RiftReviewOptions *options, const RiftBakeRays *rays,
                         RiftArena *arena, size_t jobs);

#endif
