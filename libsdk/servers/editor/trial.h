/* The editor's test range: an item played on the runtime, and all that it did, as JSON. */
#ifndef RIFT_SERVERS_EDITOR_TRIAL_H
#define RIFT_SERVERS_EDITOR_TRIAL_H

#include "base/buffer.h"
#include "base/task.h"
#include "riftmod/runtime.h"

/*
 * `request` is the inside of a Scenario (docs/scenarios.md) in JSON, which needs no name and no expectation. The item
 * on trial is its first Spawn. Ids without a colon are in `own_namespace`. `mods` is from rift_project_mount.
 *
 *   {"length": "3s", "Spawn": {"item": "rifle", "held_by": "player"},
 *    "Target": [{"name": "player", "team": 1, "position": [0, 0, -1]}, {"name": "target", "position": [0, 0, 10]}],
 *    "Step": [{"attach": "scope", "slot": "optic"}, {"at": "0.1s", "every": "0.5s", "send": "trigger"}]}
 *
 * Appends one object, or nothing and false after reporting:
 *
 *   tick_seconds, ticks  The length of a tick, and how many were played
 *   states  [{name, from, to}]: the item's states in turn, `to` being the first tick of the next
 *   meters  [{name, points: [[tick, value]]}]: its ammo, heat, recoil, health and variables, and then each target's
 *           health as `NAME.health`. A point is given for tick 0 and wherever the value changes.
 *   events  [{tick, kind, who, name, value, target}]: `kind` is `step` for what the request did, with its words in
 *           `name`, or else a scenario's `event`, such as `fire` for a shot and `damage` for a hit
 *   stats   [{name, bare, fitted}]: as the item is made, and at the end with all that was attached
 *   slots   [{name, path, owner, accepts: [tag], holds, fits: [id]}]: at the end, the item's and its attachments'. A
 *           step names one by its `path`. `owner` and `holds` are ids, the second empty for a free slot, and `fits`
 *           lists the items that the slot accepts.
 *   inputs  [name]: the events that the item's behaviour waits for, and so can be sent
 *   uses    [{name, steps: [{send, at, every, until}]}]: ways to use an item with those inputs, the likeliest first
 *   totals  {shots, hits, damage, falls_at}: the last three are of the Target named `target`. `falls_at` is the tick
 *           in which its health ran out, if it did.
 */
bool rift_trial_play(const RiftMods *mods, RiftStr own_namespace, RiftStr request, RiftBuffer *out, RiftTask *task);

#endif
