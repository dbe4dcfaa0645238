#ifndef RIFT_WORKSHOP_NAMES_H
#define RIFT_WORKSHOP_NAMES_H

#include "workshop/parcel.h"

/* Reports each file and folder whose name Windows or a site cannot take. */
void rift_check_shipped_names(RiftParcels parcels, RiftTask *task);

#endif
