/* What goes into an upload, and what stays with its author. */
#ifndef RIFT_WORKSHOP_CONTENTS_H
#define RIFT_WORKSHOP_CONTENTS_H

#include "project/project.h"
#include "workshop/parcel.h"

typedef struct RiftContents
{
	/* What players get. */
	RiftParcels shipped;
	/* The author's files that those are, or were built from. */
	RiftParcels sources;
	/* A folder ends in `/`. */
	RiftStrList left_out;
	/* Pictures, models and sounds that nothing names. */
	RiftStrList unused;
} RiftContents;

/* The files of a Riftbreaker mod that the game loads, as the project's `include` and `exclude` amend that. */
RiftParcels rift_files_for_players(const RiftProject *project, RiftVfs *tree, RiftTask *task);

/* Both report names that cannot be shipped and paths of the author's machine. `project` needs only its folder. */
RiftContents rift_contents_of_mod(const RiftProject *project, RiftVfs *tree, RiftTask *task);
RiftContents rift_contents_of_bundle(const RiftProject *project, RiftVfs *tree, const char *bundle,
                                     RiftStrList used_files, RiftTask *task);

#endif
