/* The editor's test range, on the example items. */
#include "support/unit.h"

#include "pipeline/mount.h"
#include "servers/editor/trial.h"

#include <cjson/cJSON.h>

typedef struct Fixture
{
	RiftTask task;
	RiftMods *mods;
} Fixture;

static int mount(void **state)
{
	Fixture *fixture = *state = test_calloc(1, sizeof *fixture);
	fixture->task.jobs = 1;
	fixture->mods = rift_project_mount("examples/arsenal", &fixture->task);
	return fixture->mods == NULL;
}

static int unmount(void **state)
{
	Fixture *fixture = *state;
	rift_mods_close(fixture->mods);
	rift_task_free(&fixture->task);
	test_free(fixture);
	return 0;
}

/* The request is written with ' for ". NULL if it is refused, which must be with `code`. */
static cJSON *play_or_refuse(void **state, const char *request, RiftDiagCode code)
{
	const Fixture *fixture = *state;
	RiftTask task = {.jobs = 1};
	RiftBuffer text = {.arena = &task.arena}, out = {.arena = &task.arena};
	for (const char *c = request; *c; c++)
		rift_append_char(&text, (char)(*c == '\'' ? '"' : *c));
	bool is_played = rift_trial_play(fixture->mods, RIFT_STR("arsenal"), rift_buffer_text(&text), &out, &task);
	assert_true(is_played ? task.diagnostics.count == 0 : out.size == 0 && find_diagnostic(&task, code));
	cJSON *result = is_played ? cJSON_Parse(rift_buffer_text(&out).data) : NULL;
	assert_int_equal(is_played, result != NULL);
	rift_task_free(&task);
	return result;
}

static cJSON *play(void **state, const char *request)
{
	return play_or_refuse(state, request, RIFT_DIAG_COUNT);
}

static const cJSON *named(const cJSON *result, const char *list, const char *name)
{
	for (const cJSON *entry = cJSON_GetObjectItem(result, list)->child; entry; entry = entry->next)
		if (strcmp(cJSON_GetObjectItem(entry, "name")->valuestring, name) == 0)
			return entry;
	return NULL;
}

static void assert_member(const cJSON *object, const char *member, const char *expected)
{
	char *text = cJSON_PrintUnformatted(member ? cJSON_GetObjectItem(object, member) : object);
	assert_non_null(text);
	for (char *c = text; (c = strchr(c, '"'));)
		*c = '\'';
	assert_string_equal(text, expected);
	cJSON_free(text);
}

static void a_shot_shows_in_the_states_the_meters_and_the_events(void **state)
{
	cJSON *result = play(state, "{'length': '1s', 'tick': '100ms', 'Spawn': {'item': 'piercing_rifle'},"
	                            "'Target': {'name': 'boar', 'position': [0, 0, 10]},"
	                            "'Step': {'at': '0.2s', 'send': 'trigger'}}");
	assert_member(result, "tick_seconds", "0.1");
	assert_member(result, "states",
	              "[{'name':'ready','from':0,'to':2},{'name':'cycling','from':2,'to':8},"
	              "{'name':'ready','from':8,'to':11}]");
	assert_member(named(result, "meters", "ammo"), "points", "[[0,10],[2,9]]");
	assert_member(named(result, "meters", "boar.health"), "points", "[[0,100],[3,88]]");
	assert_member(result, "events",
	              "[{'tick':2,'kind':'step','who':'','name':'piercing_rifle gets trigger','target':'','value':0},"
	              "{'tick':2,'kind':'fire','who':'piercing_rifle','name':'physical','target':'','value':1},"
	              "{'tick':3,'kind':'damage','who':'piercing_rifle','name':'physical','target':'boar','value':12}]");
	assert_member(result, "inputs", "['reload','trigger']");
	cJSON_Delete(result);
}

static void attachments_change_the_stats_and_bring_their_slots(void **state)
{
	cJSON *result = play(state, "{'Spawn': {'item': 'assault_rifle'},"
	                            "'Step': {'detach': 'magazine', 'attach': ['rail', 'scope', 'silencer']}}");
	assert_member(named(result, "stats", "Projectile.damage"), NULL,
	              "{'name':'Projectile.damage','bare':10,'fitted':9}");
	assert_member(named(result, "stats", "zoom"), NULL, "{'name':'zoom','bare':1,'fitted':4}");
	assert_null(named(result, "stats", "Explosion.radius"));
	assert_member(
	    named(result, "slots", "magazine"), NULL,
	    "{'name':'magazine','path':'magazine','owner':'arsenal:assault_rifle','holds':'','accepts':['magazine'],"
	    "'fits':['arsenal:extended_magazine','arsenal:standard_magazine']}");
	assert_member(named(result, "slots", "optic"), "path", "'top/optic'");
	assert_member(named(result, "slots", "optic"), "owner", "'arsenal:rail'");
	assert_member(named(result, "slots", "optic"), "holds", "'arsenal:scope'");
	cJSON_Delete(result);
}

static void every_example_can_be_tried_even_if_it_leaves_the_world(void **state)
{
	Fixture *fixture = *state;
	for (RiftData item = {0}; rift_definition_next(fixture->mods, &item, NULL);)
	{
		RiftStr request = rift_format(&fixture->task.arena,
		                              "{'Spawn': {'item': '%s'}, 'Step': [{'send': ['trigger', 'use']},"
		                              "{'at': 0.1, 'remove': true}]}",
		                              rift_definition_id(item));
		cJSON *result = play(state, request.data);
		assert_member(result, "ticks", "35");
		cJSON_Delete(result);
	}
}

static void a_bad_request_is_refused_with_its_cause(void **state)
{
	assert_null(play_or_refuse(state, "", RIFT_DIAG_JSON_SYNTAX));
	assert_null(play_or_refuse(state,
	                           "{'length': '1h', 'tick': '1ms', 'Spawn': {'item': 'piercing_rifle'},"
	                           "'Step': {'every': '1s', 'send': ['trigger', 'reload']}}",
	                           RIFT_DIAG_OVER_LIMIT));
	assert_null(play_or_refuse(state, "{}", RIFT_DIAG_BAD_SCENARIO));
	assert_null(play_or_refuse(state, "{'Spawn': {'item': 'nothing'}}", RIFT_DIAG_BAD_SCENARIO));
	assert_null(play_or_refuse(state, "{'Spawn': {'item': 'ash'}, 'tick': [0.1, 0.2]}", RIFT_DIAG_BAD_SCENARIO));
	assert_null(play_or_refuse(state, "{'Spawn': {'item': 'ash'}, 'lenght': 1}", RIFT_DIAG_UNKNOWN_FIELD));
	assert_null(play_or_refuse(state, "{'Spawn': {'item': 'ash'}, 'length': 1e6}", RIFT_DIAG_OUT_OF_RANGE));
	assert_null(
	    play_or_refuse(state, "{'Spawn': {'item': 'ash'}, 'Step': {'attach': 'scope'}}", RIFT_DIAG_BAD_SCENARIO));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    cmocka_unit_test(a_shot_shows_in_the_states_the_meters_and_the_events),
	    cmocka_unit_test(attachments_change_the_stats_and_bring_their_slots),
	    cmocka_unit_test(every_example_can_be_tried_even_if_it_leaves_the_world),
	    cmocka_unit_test(a_bad_request_is_refused_with_its_cause),
	};
	return cmocka_run_group_tests(tests, mount, unmount);
}
