/*
 * lookups ITEM_COUNT MOD_COUNT PATH: times opening and looking up, in bundles or in an SQLite database (.db).
 * Prints the microseconds to open and look up once, the nanoseconds for each later look-up, and a sum of what was read.
 */
#include "base/os.h"
#include "riftmod/runtime.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPENINGS 101
#define LOOKUPS 200000
#define ROUNDS 5
#define ID_SIZE 24

typedef struct Store
{
	void *(*open)(const char *path);
	/* Finds an item and reads a text, a number, and a number of a component. */
	double (*look_up)(void *store, const char *id);
	void (*close)(void *store);
} Store;

static void require(bool holds, const char *message)
{
	if (holds)
		return;
	fprintf(stderr, "%s\n", message);
	exit(1);
}

static void *open_mods(const char *path)
{
	RiftError error;
	RiftMods *mods = rift_mods_open(path, NULL, &error);
	require(mods, error.message);
	return mods;
}

static double look_up_in_mods(void *mods, const char *id)
{
	RiftData item = rift_definition_find(mods, id, NULL);
	return rift_data_text(rift_data_get(item, "name"), "")[0] + rift_data_number(rift_data_get(item, "weight"), 0) +
	       rift_data_number(rift_data_get(rift_data_get(item, "Projectile"), "damage"), 0);
}

static void close_mods(void *mods)
{
	rift_mods_close(mods);
}

/* Immutable, mapped, with no mutex, and in one transaction throughout. */
static void *open_database(const char *path)
{
	char uri[4096];
	snprintf(uri, sizeof uri, "file:%s?immutable=1", path);
	sqlite3 *database = NULL;
	sqlite3_stmt *statement = NULL;
	sqlite3_open_v2(uri, &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL);
	sqlite3_exec(database, "PRAGMA mmap_size=1000000000; BEGIN", NULL, NULL, NULL);
	sqlite3_prepare_v3(database, "SELECT name, weight, damage FROM items WHERE id = ?", -1, SQLITE_PREPARE_PERSISTENT,
	                   &statement, NULL);
	require(statement, sqlite3_errmsg(database));
	return statement;
}

static double look_up_in_database(void *statement, const char *id)
{
	sqlite3_bind_text(statement, 1, id, -1, SQLITE_STATIC);
	require(sqlite3_step(statement) == SQLITE_ROW, id);
	double sum = sqlite3_column_text(statement, 0)[0] + sqlite3_column_double(statement, 1) +
	             sqlite3_column_double(statement, 2);
	sqlite3_reset(statement);
	return sum;
}

static void close_database(void *statement)
{
	sqlite3 *database = sqlite3_db_handle(statement);
	sqlite3_finalize(statement);
	sqlite3_close(database);
}

static int compare_times(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times, size_t count)
{
	qsort(times, count, sizeof *times, compare_times);
	return times[count / 2];
}

static double time_opening(const Store *store, const char *path, const char *ids, double *sum)
{
	double times[OPENINGS];
	for (size_t i = 0; i < OPENINGS; i++)
	{
		double start = rift_os_seconds();
		void *opened = store->open(path);
		*sum += store->look_up(opened, ids + i * ID_SIZE);
		times[i] = rift_os_seconds() - start;
		store->close(opened);
	}
	return median(times, OPENINGS);
}

static double time_lookup(const Store *store, const char *path, const char *ids, double *sum)
{
	double times[ROUNDS];
	void *opened = store->open(path);
	for (size_t round = 0; round < ROUNDS; round++)
	{
		double start = rift_os_seconds();
		for (size_t i = 0; i < LOOKUPS; i++)
			*sum += store->look_up(opened, ids + i * ID_SIZE);
		times[round] = (rift_os_seconds() - start) / LOOKUPS;
	}
	store->close(opened);
	return median(times, ROUNDS);
}

int main(int argc, char **argv)
{
	require(argc == 4, "usage: lookups ITEM_COUNT MOD_COUNT PATH");
	unsigned long item_count = strtoul(argv[1], NULL, 10), mod_count = strtoul(argv[2], NULL, 10);
	static char ids[LOOKUPS * ID_SIZE];
	uint64_t seed = 1;
	for (size_t i = 0; i < LOOKUPS; i++)
	{
		seed = seed * 6364136223846793005u + 1442695040888963407u;
		unsigned long item = (unsigned long)(seed >> 33) % item_count;
		snprintf(ids + i * ID_SIZE, ID_SIZE, "mod%03u:item_%u", (unsigned)(item % mod_count) % 1000, (unsigned)item);
	}
	Store store = strstr(argv[3], ".db") ? (Store){open_database, look_up_in_database, close_database}
	                                     : (Store){open_mods, look_up_in_mods, close_mods};
	double sum = 0, opening = time_opening(&store, argv[3], ids, &sum),
	       lookup = time_lookup(&store, argv[3], ids, &sum);
	printf("%f %f %.17g\n", opening * 1e6, lookup * 1e9, sum);
	return 0;
}
