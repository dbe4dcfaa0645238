/* The first byte picks one file of a small mod, and the rest is its content. The mod then goes through a whole job. */
#include "pipeline/check_mod.h"
#include "pipeline/learn.h"
#include "pipeline/test.h"
#include "support/fuzz_files.h"

#define SANDBOX "{\"id\": \"m\", \"game\": \"sandbox\"}"
#define RIFTBREAKER "{\"id\": \"m\", \"game\": \"riftbreaker\"}"
#define GUN \
	"Item\n{\nid \"gun\"\nname \"Gun\"\nProjectile\n{\ndamage \"5\"\nspeed \"90\"\n}\nBehaviour\n{\nState\n{\n" \
	"name \"ready\"\nTransition\n{\non \"trigger\"\ndo \"fire\"\n}\n}\n}\n}\n"

/* Loading The Riftbreaker's schema takes far longer than checking a small mod. */
static void check(const char *folder, RiftTask *task)
{
	static RiftTask lasting = {.jobs = 1};
	static const RiftSchema *schema;
	schema = schema ? schema : rift_schema_load("riftbreaker", &lasting);
	RiftCheckJob job = {.games = &(RiftCheckGames){RIFT_STR("riftbreaker"), schema, .has_sought_packs = true}};
	rift_check_path(&job, folder, RIFT_STR(""), task);
	rift_check_job_end(&job);
}

static void test(const char *folder, RiftTask *task)
{
	rift_test(folder, RIFT_STR(""), &(RiftScenarioResults){0}, task);
}

static void learn(const char *folder, RiftTask *task)
{
	rift_learn_schema(folder, NULL, &(RiftLearned){0}, task);
}

static const struct
{
	const char *file;
	void (*job)(const char *folder, RiftTask *task);
	const char *project, *item;
} kinds[] = {
    {"riftmod.json", check, SANDBOX, GUN},
    {"riftmod-baseline.json", check, SANDBOX, "Item\n{\nid \"gun\"\nwieght 1\n}\n"},
    {"a.ent", test, SANDBOX, GUN},
    {"texts.csv", check, "{\"id\": \"m\", \"game\": \"sandbox\", \"texts\": [\"texts.csv\"]}", GUN},
    {"a.ent", learn, SANDBOX, NULL},
    {"a.ent", check, RIFTBREAKER, NULL},
    {"a.material", check, RIFTBREAKER, NULL},
    {"localization.csv", check, RIFTBREAKER, NULL},
    {"a.logic", check, RIFTBREAKER, NULL},
    {"a.manifest", check, RIFTBREAKER, NULL},
    {"a.lua", check, RIFTBREAKER, NULL},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static bool has_folder[RIFT_COUNT(kinds)];
	RiftTask task = {.jobs = 1};
	RiftStr input = {(const char *)data, size};
	size_t kind = take_choice(&input, RIFT_COUNT(kinds));
	const char *folder = rift_format(&task.arena, "build/fuzz/mod-input/%zu", kind).data;
	if (!has_folder[kind])
		write_input(rift_format(&task.arena, "%s/riftmod.json", folder).data, rift_str(kinds[kind].project), &task);
	if (!has_folder[kind] && kinds[kind].item)
		write_input(rift_format(&task.arena, "%s/gun.ent", folder).data, rift_str(kinds[kind].item), &task);
	has_folder[kind] = true;
	write_input(rift_format(&task.arena, "%s/%s", folder, kinds[kind].file).data, input, &task);
	kinds[kind].job(folder, &task);
	rift_task_free(&task);
	return 0;
}
