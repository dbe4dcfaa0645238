#include "runtime/world/world.h"

#define RECOIL_PULL 8.0
#define RECOIL_RETURN_RATE 9.0
#define RECOIL_SLOWEST_RETURN 0.1
#define RECOIL_STRAIGHT_UP 1.5707963267948966

double rift_heat_level(const RiftWorld *world, const Thing *user)
{
	const HeatMeter *heat = &user->heat;
	double seconds = (double)(world->play.now - heat->at) * world->dt;
	return clamp(heat->level - heat->drain * world->def.cooldown_speed * seconds, 0, ENDLESS);
}

void rift_heat_set(const RiftWorld *world, Thing *user, const Thing *source, double level)
{
	user->heat =
	    (HeatMeter){clamp(level, 0, source->stats[STAT_HEAT_LIMIT]), source->stats[STAT_HEAT_DRAIN], world->play.now};
}

static void step_recoil(RecoilMeter *recoil, double dt)
{
	double fastest_fall = clamp(RECOIL_RETURN_RATE * recoil->offset, RECOIL_SLOWEST_RETURN, ENDLESS);
	recoil->speed = clamp(recoil->speed - RECOIL_PULL * dt, -fastest_fall, ENDLESS);
	recoil->offset = clamp(recoil->offset + recoil->speed * dt, 0, RECOIL_STRAIGHT_UP);
}

double rift_recoil_offset(const RiftWorld *world, Thing *user)
{
	RecoilMeter *recoil = &user->recoil;
	for (; recoil->at < world->play.now && (recoil->offset > 0 || recoil->speed > 0); recoil->at++)
		step_recoil(recoil, world->dt);
	recoil->at = world->play.now;
	return recoil->offset;
}

void rift_recoil_kick(const RiftWorld *world, Thing *user, double kick)
{
	if (kick <= 0)
		return;
	rift_recoil_offset(world, user);
	user->recoil.speed = clamp(kick, user->recoil.speed, MAX_KICK);
}
