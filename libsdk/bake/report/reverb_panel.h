/* The part of the bake's report that shows a map's reverb. */
#ifndef RIFT_BAKE_REPORT_REVERB_PANEL_H
#define RIFT_BAKE_REPORT_REVERB_PANEL_H

#include "bake/acoustics/acoustics.h"
#include "bake/report/panel.h"

/* For a map that has colliders. The sound must last until the report is made. */
RiftPanel rift_reverb_panel(const RiftBakedSound *sound);

#endif
