/* A zip whose bytes depend only on the names and contents of its files. */
#ifndef RIFT_WORKSHOP_ZIP_H
#define RIFT_WORKSHOP_ZIP_H

#include "workshop/parcel.h"

/* There must be at least one file, and no two with one name. False after reporting. */
bool rift_zip_write(const char *path, RiftParcels parcels, RiftTask *task);

#endif
