/* A scene's soft rock. The boulders of each block's shell are also among the scene's nodes, marked `is_boulder`. */
#ifndef RIFT_SCENE_ROCK_H
#define RIFT_SCENE_ROCK_H

#include "format/rock.h"
#include "scene/scene.h"

typedef struct RiftSceneBlock
{
	RiftStr name;
	/* But for its `name_at`. */
	RiftRockBlockRecord record;
	RiftRockCellRecord *cells;
	uint32_t solid_count, shell_count;
} RiftSceneBlock;

/* A model that fills cells, by the first boulder that was made of it. */
typedef struct RiftBoulderShape
{
	uint32_t placement;
	/* That boulder's rift_rock_cell_matrix. */
	RiftMatrix cell_matrix;
} RiftBoulderShape;

struct RiftSceneRock
{
	RIFT_ARRAY(RiftSceneBlock) blocks;
	RIFT_ARRAY(RiftBoulderShape) shapes;
	/* Of all blocks. The first counts gaps too. */
	uint64_t cell_count, solid_count, shell_count;
};

#endif
