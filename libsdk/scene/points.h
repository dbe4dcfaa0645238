/*
 * A scene's named points. docs/missions.md tells authors how to make one. It is a node that
 *
 *   has the extra `point`                        "point": "exit"         exit
 *   or is an empty named `Point_` and more       Point_Exit.001          exit
 *   or is an empty named `Spawn`, or `Spawn_`    Spawn, Spawn_2          spawn, spawn_2
 *
 * It faces along the node's -Z, which is +Y in Blender, and its radius is the extra `radius`.
 */
#ifndef RIFT_SCENE_POINTS_H
#define RIFT_SCENE_POINTS_H

#include "behaviour/named_point.h"
#include "scene/scene.h"

/* Whether the node is one. The name is in `arena`. With a task, it warns of extras that cannot be used. */
bool rift_scene_node_point(const RiftScene *scene, uint32_t node, RiftArena *arena, RiftNamedPoint *point,
                           RiftTask *task);
/* All of them, in the order of the nodes. */
RiftNamedPoints rift_scene_points(const RiftScene *scene, RiftArena *arena, RiftTask *task);

#endif
