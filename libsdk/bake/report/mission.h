/* A mission in the bake's report: its points on a plan of the map, and its graph. */
#ifndef RIFT_BAKE_REPORT_MISSION_H
#define RIFT_BAKE_REPORT_MISSION_H

#include "bake/report/panel.h"
#include "behaviour/mission_graph.h"

RiftPanel rift_mission_panel(const RiftMissionGraph *mission);

/* A <figure> with a box for each block, in rows from the start down. */
void rift_append_mission_chart(RiftBuffer *out, const RiftMissionGraph *mission, RiftArena *arena);

#endif
