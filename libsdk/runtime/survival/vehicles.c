#include "riftmod/runtime.h"

#include <math.h>

#define GRAVITY 9.81
#define AIR_DENSITY 1.225
#define ROLLING_RESISTANCE 0.015
#define SPEED_OF_ACCELERATION 10.0
#define HIGHEST_SPEED 4096.0
#define HALVINGS 48
#define WATTS 1000.0
#define SECONDS_IN_AN_HOUR 3600.0

/* Modifiers can take a stat below the least that the schema allows. */
static double stat(RiftWorld *world, RiftItemId vehicle, const char *name, double least)
{
	double value = least;
	rift_item_get(world, vehicle, name, &value);
	return fmax(value, least);
}

static double driven_share(RiftData wheels)
{
	size_t driven = 0, count = rift_data_count(wheels);
	for (size_t i = 0; i < count; i++)
		driven += rift_data_boolean(rift_data_get(rift_data_at(wheels, i), "driven"), true);
	return count ? (double)driven / (double)count : 0;
}

static double resistance(double mass, double drag, double speed)
{
	return ROLLING_RESISTANCE * mass * GRAVITY + AIR_DENSITY / 2 * drag * speed * speed;
}

/* By halving, which gives the same digits on every machine. */
static double top_speed(double mass, double drag, double watts)
{
	double speed = 0, step = HIGHEST_SPEED;
	for (int i = 0; i < HALVINGS; i++)
	{
		step /= 2;
		if (resistance(mass, drag, speed + step) * (speed + step) <= watts)
			speed += step;
	}
	return speed;
}

bool rift_vehicle_stats(const RiftMods *mods, RiftWorld *world, RiftItemId vehicle, RiftVehicleStats *stats)
{
	const char *id = rift_item_id(world, vehicle);
	RiftData data = id ? rift_data_get(rift_definition_find(mods, id, NULL), "Vehicle") : (RiftData){0};
	if (rift_data_type(data) != RIFT_DATA_BLOCK)
		return false;
	double mass = stat(world, vehicle, "Vehicle.mass", 1), power = stat(world, vehicle, "Vehicle.power", 0);
	double grip = stat(world, vehicle, "Vehicle.grip", 0), drag = stat(world, vehicle, "Vehicle.drag", 0.01);
	double traction = grip * mass * GRAVITY * driven_share(rift_data_get(data, "Wheel"));
	double thrust = fmin(power * WATTS / SPEED_OF_ACCELERATION, traction);
	*stats = (RiftVehicleStats){.mass = mass, .power = power};
	if (thrust == 0)
		return true;
	double hours = stat(world, vehicle, "Vehicle.fuel", 0) / (stat(world, vehicle, "Vehicle.fuel_use", 0.001) * power);
	stats->top_speed = top_speed(mass, drag, power * WATTS);
	stats->acceleration = fmax(thrust - resistance(mass, drag, SPEED_OF_ACCELERATION), 0) / mass;
	stats->braking_distance = stats->top_speed * stats->top_speed / (2 * grip * GRAVITY);
	stats->range = stats->top_speed * hours * SECONDS_IN_AN_HOUR;
	return true;
}
