/* What the test range tells of an item beside its timeline: its stats, its slots and the events that it waits for. */
#ifndef RIFT_SERVERS_EDITOR_TRIAL_SHEET_H
#define RIFT_SERVERS_EDITOR_TRIAL_SHEET_H

#include "base/buffer.h"
#include "riftmod/runtime.h"

typedef struct RiftTrialSheet
{
	RiftArena *arena;
	RiftItemId item;
	RIFT_ARRAY(struct RiftTrialStat) stats;
	/* The item and its attachments when they were last looked at. */
	RIFT_ARRAY(RiftItemId) parts;
	RIFT_ARRAY(struct RiftTrialSlot) slots;
	RiftStrList inputs;
} RiftTrialSheet;

/* The stats that the item has now are its bare ones. */
void rift_trial_sheet_start(RiftTrialSheet *sheet, RiftWorld *world, RiftItemId item, RiftArena *arena);
/* An item that has left the world stays as it last was. */
void rift_trial_sheet_update(RiftTrialSheet *sheet, RiftWorld *world);
/* The members `stats`, `slots`, `inputs` and `uses` of servers/editor/trial.h. */
void rift_trial_sheet_write(const RiftTrialSheet *sheet, const RiftMods *mods, RiftBuffer *out);

#endif
