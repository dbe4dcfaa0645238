/* What the installed game says about one of its own weapons. Without the packs, nothing is found. */
#ifndef RIFT_GAMES_RIFTBREAKER_STOCK_H
#define RIFT_GAMES_RIFTBREAKER_STOCK_H

#include "doc/edit.h"
#include "games/riftbreaker/definitions.h"
#include "games/riftbreaker/packs.h"

typedef struct RiftStock
{
	RiftPacks *packs;
	RiftVfs *files;
	RiftTask *task;
	/* The blueprint tables and research trees. */
	RIFT_ARRAY(const RiftVfsFile *) scripts;
	RiftDocCache cache;
} RiftStock;

/* `packs` may be NULL. */
RiftStock rift_stock_open(RiftPacks *packs, RiftTask *task);
/* Ends the life of all that it gave. */
void rift_stock_close(RiftStock *stock);

/* These three give a copy to change, or NULL. */
RiftEdit *rift_stock_blueprint(RiftStock *stock, RiftStr name);
/* The component that gives a blueprint this field, which may be one of its bases'. */
RiftEdit *rift_stock_component(RiftStock *stock, RiftStr blueprint, const char *field);
/* A blueprint's entry in a table such as `weapon_stats`. */
RiftEdit *rift_stock_entry(RiftStock *stock, const char *table, RiftStr blueprint);
/* The research tree with a name such as `research_tree`, or NULL. */
const RiftDoc *rift_stock_research(RiftStock *stock, RiftStr tree);

#endif
