/* What follows from an item's definition: its drop chances and its raw cost. */
#ifndef RIFT_ITEMS_FIGURES_H
#define RIFT_ITEMS_FIGURES_H

#include "items/catalogue.h"

typedef struct RiftDerivedFigure
{
	/* Such as `Raw cost` and `arsenal:wood`. The figures of a group follow each other. */
	RiftStr group, name;
	double value;
	/* May be empty. With `%` the value is from 0 to 100. */
	RiftStr unit;
} RiftDerivedFigure;

typedef RIFT_ARRAY(RiftDerivedFigure) RiftDerivedFigures;

/* Where loot is rolled. Zeroed is no biome, at level 0. */
typedef struct RiftLootPlace
{
	RiftStr biome;
	double level;
} RiftLootPlace;

/* For a catalogue with no errors. The figures live in the task's arena. */
void rift_add_content_figures(RiftDerivedFigures *figures, const RiftCatalogue *catalogue, const RiftEntry *entry,
                              RiftLootPlace place, RiftTask *task);

#endif
