/* Times the runtime's calls for sound on a bundle's first map, and prints microseconds for bench_acoustics.py. */
#include "riftmod/acoustics.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define QUERIES 2000

/* A single call is short enough for another program to double its time on the clock. */
static double cpu_seconds(void)
{
	return (double)clock() / CLOCKS_PER_SEC;
}

static double fraction(uint64_t *seed)
{
	*seed = *seed * 6364136223846793005u + 1442695040888963407u;
	return (double)(*seed >> 11) * 0x1p-53;
}

/* A listener near the bottom of some cell, and a source from 5 to 40 m away. */
static RiftSoundPath pick_path(const RiftMap *map, uint64_t *seed)
{
	RiftMapCell cell;
	rift_map_cell(map, (uint32_t)(fraction(seed) * rift_map_info(map)->cell_count), &cell);
	double x = cell.origin[0] + 30 * fraction(seed) - 15, z = cell.origin[2] + 30 * fraction(seed) - 15;
	double y = cell.origin[1] + cell.min[1] + 1.7, angle = 6.283 * fraction(seed), distance = 5 + 35 * fraction(seed);
	return (RiftSoundPath){{x + distance * cos(angle), y, z + distance * sin(angle)}, {x, y, z}, false};
}

static int compare_times(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void time_queries(const RiftMap *map, RiftAcoustics *acoustics)
{
	static double blocked[QUERIES];
	double reverb = 0;
	uint64_t seed = 1;
	size_t count = 0;
	for (size_t i = 0; i < QUERIES; i++)
	{
		RiftSoundPath path = pick_path(map, &seed);
		double start = cpu_seconds();
		rift_acoustics_reverb(acoustics, path.listener);
		double middle = cpu_seconds();
		if (rift_acoustics_occlusion(acoustics, &path).obstruction > 0)
			blocked[count++] = cpu_seconds() - middle;
		reverb += middle - start;
	}
	qsort(blocked, count, sizeof *blocked, compare_times);
	printf("%g %g %g\n", reverb * 1e6 / QUERIES, blocked[count / 2] * 1e6, blocked[count * 99 / 100] * 1e6);
}

int main(int count, char **arguments)
{
	RiftError error = {RIFT_OK, "usage: sound_calls BUNDLE"};
	RiftMods *mods = count == 2 ? rift_mods_open(arguments[1], NULL, &error) : NULL;
	RiftMap *map = mods ? rift_map_open(mods, rift_map_name(mods, 0, NULL), &error) : NULL;
	double start = cpu_seconds();
	RiftAcoustics *acoustics = map ? rift_acoustics_create(map, &error) : NULL;
	if (!acoustics)
	{
		fprintf(stderr, "%s\n", error.message);
		return 1;
	}
	printf("%g ", (cpu_seconds() - start) * 1e6);
	time_queries(map, acoustics);
	rift_acoustics_destroy(acoustics);
	rift_map_close(map);
	rift_mods_close(mods);
	return 0;
}
