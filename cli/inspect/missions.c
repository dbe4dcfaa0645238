#include "missions.h"

#include "behaviour/mission.h"
#include "format/machine.h"
#include "runtime/data.h"

static const char *links_text(Invocation *call, RiftData block)
{
	static const char *const fields[] = {"start", "next", "failed", "if_true", "if_false"};
	RiftBuffer out = {.arena = &call->task->arena};
	for (size_t field = 0; field < RIFT_COUNT(fields); field++)
	{
		RiftData links = rift_data_get(block, fields[field]);
		if (rift_data_count(links))
			rift_append_format(&out, "%s%s:", out.size ? ", " : "", fields[field]);
		for (size_t i = 0; i < rift_data_count(links); i++)
			rift_append_format(&out, " %s", rift_data_text(rift_data_at(links, i), ""));
	}
	return rift_buffer_text(&out).data;
}

static size_t list_blocks(Listing *listing, const char *id, RiftData mission)
{
	size_t count = 0;
	for (size_t field = 0; field < rift_data_count(mission); field++)
	{
		RiftData blocks = rift_data_at(mission, field);
		for (size_t i = 0; rift_is_mission_block(rift_str(rift_data_name(blocks))) && i < rift_data_count(blocks);
		     i++, count++)
		{
			list_text(listing, id);
			list_text(listing, rift_data_text_of(rift_data_at(blocks, i), "name"));
			list_text(listing, rift_data_name(blocks));
			list_text(listing, links_text(listing->call, rift_data_at(blocks, i)));
		}
	}
	return count;
}

static void list_points(Listing *listing, const char *id, RiftData points)
{
	for (size_t i = 0; i < rift_data_count(points); i++)
	{
		RiftData point = rift_data_at(points, i);
		double position[4] = {0};
		rift_data_vector(rift_data_get(point, "position"), position);
		list_text(listing, id);
		list_text(listing, rift_data_text_of(point, "name"));
		for (size_t axis = 0; axis < 3; axis++)
			list_real(listing, position[axis]);
		list_real(listing, rift_data_number(rift_data_get(point, "radius"), 0));
	}
}

MissionListings mission_listings(Invocation *call)
{
	return (MissionListings){{call, "missions", .columns = "id map blocks points links"},
	                         {call, "mission_blocks", .columns = "mission name kind links"},
	                         {call, "mission_points", .columns = "mission name x y z radius"}};
}

void list_mission(MissionListings *listings, const char *id, RiftData definition)
{
	if (strcmp(rift_data_name(definition), RIFT_MISSION_KIND) != 0)
		return;
	RiftData points = rift_data_get(definition, "Point");
	list_text(&listings->missions, id);
	list_text(&listings->missions, rift_data_text_of(definition, "map"));
	list_number(&listings->missions, list_blocks(&listings->blocks, id, definition));
	list_number(&listings->missions, rift_data_count(points));
	list_text(&listings->missions, links_text(listings->missions.call, definition));
	list_points(&listings->points, id, points);
}

void write_mission_listings(const MissionListings *listings)
{
	write_listing(&listings->missions);
	write_listing(&listings->blocks);
	write_listing(&listings->points);
}
