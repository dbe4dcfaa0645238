#include "runtime/world/mission.h"

static RiftVec3 vector_field(RiftData block, const char *field)
{
	double parts[4] = {0};
	rift_data_vector(rift_data_get(block, field), parts);
	return from_xyz((RiftXyz){parts[0], parts[1], parts[2]});
}

static const char *name_text(RiftData block)
{
	return rift_data_text(rift_data_get(block, "name"), "");
}

static bool read_places(RiftWorld *world, const Kind *kind, Plot *plot)
{
	RiftData points = rift_data_get(kind->data, "Point");
	plot->places.count = rift_data_count(points);
	if (plot->places.count > RIFT_MISSION_MAX_POINTS)
		return RIFT_FAIL(&world->error, RIFT_ERROR_OVER_LIMIT, "%s has more than %d points", text_of(world, kind->id),
		                 RIFT_MISSION_MAX_POINTS);
	plot->places.items = rift_play_keep(world, plot->places.count, sizeof(Place));
	for (size_t i = 0; plot->places.items && i < plot->places.count; i++)
	{
		RiftData point = rift_data_at(points, i);
		Place *place = &plot->places.items[i];
		RiftVec3 way = rift_vec3_normalize(vector_field(point, "facing"));
		place->position = vector_field(point, "position");
		place->facing = rift_vec3_length(way) > 0 ? way : (RiftVec3){0, 0, -1};
		place->radius = clamp(rift_data_number(rift_data_get(point, "radius"), 0), 0, ENDLESS);
		if (!name_of(world, name_text(point), &place->name))
			return false;
	}
	return plot->places.items != NULL;
}

static bool index_names(RiftWorld *world, const Machine *machine, Plot *plot)
{
	plot->named.count = world->names.count + 1;
	plot->named.items = rift_play_keep(world, plot->named.count, sizeof(Named));
	if (!plot->named.items)
		return false;
	for (size_t i = plot->places.count; i-- > 0;)
	{
		Place *place = &plot->places.items[i];
		Named *named = &plot->named.items[place->name];
		place->twin = named->place;
		named->place = place;
		named->place_count++;
	}
	for (uint16_t block = 1; block < machine->counts.state_count; block++)
		plot->named.items[machine->states[block].name].block = block;
	return true;
}

static void find_written(const RiftWorld *world, RiftData list, Plot *plot)
{
	for (size_t i = 0, count = rift_data_count(list); i < count && i < RIFT_MACHINE_MAX_ROWS; i++)
	{
		RiftData written = rift_data_at(list, i);
		uint16_t block = named_in(plot, rift_names_find(&world->names, name_text(written))).block;
		if (block)
			plot->written[block] = written;
	}
}

bool rift_plot_read(RiftWorld *world, Kind *kind)
{
	Plot *plot = rift_play_keep(world, 1, sizeof *plot);
	if (!plot || !read_places(world, kind, plot) || !index_names(world, &kind->machine, plot))
		return false;
	plot->written = rift_play_keep(world, kind->machine.counts.state_count, sizeof(RiftData));
	if (!plot->written)
		return false;
	find_written(world, rift_data_get(kind->data, "Objective"), plot);
	find_written(world, rift_data_get(kind->data, "Wait"), plot);
	find_written(world, rift_data_get(kind->data, "End"), plot);
	kind->plot = plot;
	return true;
}

const Place *rift_nearest_place(const RiftWorld *world, Thing *mission, RiftName name)
{
	RiftVec3 player = user_of(world, mission)->position;
	const Place *nearest = NULL;
	double least = INFINITY;
	for (const Place *place = named_in(mission->kind->plot, name).place; place; place = place->twin)
	{
		double distance = rift_vec3_distance(player, place->position);
		nearest = distance < least ? place : nearest;
		least = distance < least ? distance : least;
	}
	return nearest;
}
