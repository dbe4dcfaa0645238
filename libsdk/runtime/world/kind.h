/* A definition, read once into the form in which all its live items use it. */
#ifndef RIFT_RUNTIME_WORLD_KIND_H
#define RIFT_RUNTIME_WORLD_KIND_H

#include "geom/matrix.h"
#include "runtime/world/machine.h"

/* The stats that the runtime itself reads: X(NAME, "name", without its component, lowest, highest, is whole). */
#define RIFT_STATS(X) \
	X(MAGAZINE_SIZE, "Magazine.size", 1, 0, ENDLESS, true) \
	X(PER_SHOT, "Magazine.per_shot", 1, 0, ENDLESS, false) \
	X(RESERVE, "Magazine.reserve", ENDLESS, 0, ENDLESS, true) \
	X(HEAT, "Heat.per_shot", 0, 0, ENDLESS, false) \
	X(HEAT_DRAIN, "Heat.drain", 0.8, 0, ENDLESS, false) \
	X(HEAT_LIMIT, "Heat.limit", 3, 0, ENDLESS, false) \
	X(KICK, "Recoil.kick", 0, 0, MAX_KICK, false) \
	X(DAMAGE, "Projectile.damage", 0, 0, ENDLESS, false) \
	X(PELLETS, "Projectile.pellets", 1, 1, 256, true) \
	X(SPREAD, "Projectile.spread", 0, 0, 180, false) \
	X(SPEED, "Projectile.speed", 10, 0.01, 1e6, false) \
	X(GRAVITY, "Projectile.gravity", 9.8, -1000, 1000, false) \
	X(RANGE, "Projectile.range", 1000, 0, 1e5, false) \
	X(BLAST_RADIUS, "Explosion.radius", 0, 0, ENDLESS, false) \
	X(BLAST_DAMAGE, "Explosion.damage", 0, 0, ENDLESS, false) \
	X(FRIEND_DISTANCE, "Explosion.friend_distance", 1, 0, ENDLESS, false) \
	X(MAX_HEALTH, "Health.max", 0, 0, ENDLESS, false) \
	X(STAGGER, "Health.stagger", 0, 0, ENDLESS, false)

#define RIFT_AS_STAT(name, text, otherwise, low, high, is_whole) STAT_##name,
typedef enum Stat
{
	RIFT_STATS(RIFT_AS_STAT) STAT_COUNT
} Stat;
#undef RIFT_AS_STAT

typedef enum Distribution
{
	DISTRIBUTION_STOP,
	DISTRIBUTION_DISSIPATION,
	DISTRIBUTION_PIERCE
} Distribution;

#define LIST_OF(Type) \
	struct \
	{ \
		Type *items; \
		size_t count; \
	}

typedef LIST_OF(RiftName) NameList;

typedef struct Point
{
	RiftName name;
	RiftMatrix transform;
} Point;

typedef struct Slot
{
	RiftName name, point, starts_with;
	NameList accepts;
} Slot;

typedef struct Modifier
{
	RiftName stat, word;
	bool sets;
	double set, add, percent, multiply;
} Modifier;

/* Each live item's stat is multiplied by a factor of its own between these. */
typedef struct Roll
{
	RiftName stat;
	double min, max;
} Roll;

typedef struct Cue
{
	RiftName name, point;
	double microseconds;
} Cue;

typedef struct Animation
{
	RiftName name;
	bool loops;
	double microseconds;
	/* Sorted by time. */
	LIST_OF(Cue) cues;
} Animation;

typedef struct Factor
{
	RiftName type;
	double factor;
} Factor;

typedef struct Ring
{
	double radius, damage;
} Ring;

typedef struct Kind
{
	Machine machine;
	bool has_magazine, has_projectile, has_health;
	bool projectiles_explode, blast_fades;
	Distribution distribution;
	RiftName id, model, sort, damage_type, blast_type;
	RiftData data;
	/* Before modifiers: the runtime's own, and then the machine's. */
	double *stats;
	RiftName *stat_names;
	size_t stat_count;
	double default_factor;
	NameList tags;
	LIST_OF(Point) points;
	LIST_OF(Slot) slots;
	LIST_OF(Modifier) modifiers;
	LIST_OF(Roll) rolls;
	LIST_OF(Animation) animations;
	LIST_OF(Factor) factors;
	LIST_OF(Ring) rings;
	/* NULL unless it is a mission. */
	const struct Plot *plot;
} Kind;

/* The empty id gives the kind of the game's own bodies. NULL after setting the world's error. */
const Kind *rift_kind_find(RiftWorld *world, const char *id);
/* A number by a name such as `Projectile.damage`, or that of a Stat. False if the definition has none. */
bool rift_kind_number(const Kind *kind, const char *name, double *number);
/* Within the bounds of one of the runtime's stats, if the name is that of one. */
double rift_stat_bound(const Kind *kind, RiftName name, double number);

#endif
