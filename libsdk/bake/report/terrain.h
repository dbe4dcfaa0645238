/* A map's tiles and rock in the bake's summary and report. Each adds nothing for a scene that has neither. */
#ifndef RIFT_BAKE_REPORT_TERRAIN_H
#define RIFT_BAKE_REPORT_TERRAIN_H

#include "bake/report/panel.h"

void rift_terrain_text(const RiftScene *scene, RiftBuffer *out);
/* Members of a JSON object, each after a comma. */
void rift_terrain_json(const RiftScene *scene, RiftBuffer *out);
void rift_append_terrain(RiftPage *page);

#endif
