/* One item and its attachments as saved bytes. */
#ifndef RIFT_RUNTIME_WORLD_RECORD_H
#define RIFT_RUNTIME_WORLD_RECORD_H

#include "runtime/world/stream.h"

/* `in_world` is for a record within a whole world's, which has its id and its ties to other items. */
void rift_record_write(Stream *stream, Thing *thing, bool in_world);
/* None if the stream fails, or with the world's error if the item's definition is gone. */
RiftItemId rift_record_read(Stream *stream, bool in_world);

/* mission_record.c: a thing that is no longer a mission has its blocks read and dropped. */
void rift_stream_blocks(Stream *stream, Thing *thing);

#endif
