#include "inspect.h"
#include "listing.h"
#include "runtime/acoustics/shard.h"

/* Where the count passes what a map could ever fill, it stops. */
static uint64_t grid_voxels(const RiftSoundGrid *grid)
{
	double count = 1;
	for (int axis = 0; axis < 3; axis++)
		count *= (double)grid->high[axis] - grid->low[axis] + 1;
	return (uint64_t)fmin(count, 0x1p53);
}

void list_acoustics(Invocation *call, const RiftBundle *bundle, const RiftMapTotals *maps)
{
	Listing listing = {call, "acoustics", .columns = "map voxel_size grid_voxels stored_voxels passages bytes"};
	size_t map_count;
	const RiftSection *map_sections = rift_sections_of(bundle, RIFT_SECTION_MAP, &map_count);
	for (size_t i = 0; i < map_count; i++)
	{
		const RiftSection *section = rift_section_find(bundle, RIFT_SECTION_ACOUSTICS, map_sections[i].entry.key);
		RiftSoundShard shard;
		if (!section || !rift_sound_shard_open(&shard, section, NULL))
			continue;
		list_text(&listing, maps[i].name);
		list_real(&listing, shard.header->grid.voxel_size);
		list_number(&listing, grid_voxels(&shard.header->grid));
		list_number(&listing, shard.voxel_count);
		list_number(&listing, shard.passage_count);
		list_number(&listing, section->entry.size);
	}
	write_listing(&listing);
}
