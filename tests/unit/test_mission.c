#include "support/mod_folder.h"

#include "base/buffer.h"
#include "base/file.h"
#include "riftmod/mission.h"

#include <math.h>

typedef struct Session
{
	ModFolder folder;
	RiftMods *mods;
	RiftWorld *world;
	RiftItemId player, mission;
} Session;

static RiftMods *build(Session *session, const char *fields)
{
	build_mod(&session->folder, "t", "",
	          rift_format(&session->folder.task->arena,
	                      "{'Item': {'id': 'rat', 'Health': {'max': 5}}, 'Mission': {'id': 'm', 'Point': ["
	                      "{'name': 'spawn', 'position': [1, 2, 3], 'facing': [2, 0, 0]},"
	                      "{'name': 'door', 'position': [0, 0, 20]}, {'name': 'door', 'position': [0, 0, -9]}], %s}}",
	                      fields)
	              .data);
	return mount_folder(&session->folder);
}

static Session begin(RiftTask *task, const char *fields)
{
	Session session = {.folder = mod_folder(task, "mods")};
	session.mods = build(&session, fields);
	session.world = rift_world_create(session.mods, NULL, NULL);
	session.player = rift_body_spawn(session.world, &(RiftBodyDef){.health = 100});
	session.mission = rift_mission_start(session.world, "t:m", session.player);
	assert_true(session.mission.generation);
	return session;
}

static void end(Session *session)
{
	rift_world_destroy(session->world);
	rift_mods_close(session->mods);
}

static void edit(Session *session, const char *fields)
{
	RiftMods *mods = build(session, fields);
	assert_true(rift_world_reload(session->world, mods));
	rift_mods_close(session->mods);
	session->mods = mods;
}

static void play(Session *session, int ticks)
{
	RiftEvent events[256];
	while (ticks-- > 0)
		rift_world_tick(session->world, events, RIFT_COUNT(events));
}

static RiftMissionInfo info_of(const Session *session)
{
	RiftMissionInfo info;
	assert_true(rift_mission_info(session->world, session->mission, &info));
	return info;
}

static RiftObjective first_objective(const Session *session)
{
	RiftObjective objective;
	assert_true(rift_mission_objectives(session->world, session->mission, &objective, 1));
	return objective;
}

static void a_wait_of_30_s_ends_after_910_ticks(void **state)
{
	Session session = begin(*state, "'start': 'a', 'Wait': {'name': 'a', 'text': 'Hold', 'time': '30s', 'next': 'z'},"
	                                "'End': {'name': 'z', 'text': 'Held', 'next_mission': 'm'}");
	play(&session, 1);
	assert_true(first_objective(&session).is_wait && fabs(first_objective(&session).seconds_left - 30.03) < 1e-9);
	play(&session, 909);
	assert_int_equal(info_of(&session).result, RIFT_MISSION_RUNNING);
	assert_string_equal(info_of(&session).next_mission, "");
	play(&session, 1);
	assert_int_equal(info_of(&session).result, RIFT_MISSION_WON);
	assert_string_equal(info_of(&session).ending_text, "Held");
	assert_string_equal(info_of(&session).next_mission, "t:m");
	assert_int_equal(rift_mission_objectives(session.world, session.mission, NULL, 0), 0);
	end(&session);
}

static void objectives_come_oldest_first_with_the_nearest_marker(void **state)
{
	Session session =
	    begin(*state, "'start': ['old', 'w'], 'Wait': {'name': 'w', 'time': 1, 'next': 'young'},"
	                  "'Objective': [{'name': 'young', 'kill': 3, 'optional': true},"
	                  "{'name': 'old', 'text': 'Go', 'reach': 'door', 'next': 'z'}], 'End': {'name': 'z'}");
	RiftMissionPoint start = info_of(&session).start;
	assert_true(start.position.y == 2 && start.facing.x == 1 && start.radius == 2);
	play(&session, 40);
	rift_mission_count_kill(session.world, session.mission, NULL);
	play(&session, 1);
	RiftObjective shown[3];
	assert_int_equal(rift_mission_objectives(session.world, session.mission, shown, 3), 2);
	assert_string_equal(shown[0].text, "Go");
	assert_true(shown[0].marker.position.z == -9 && shown[0].seconds_left < 0 && shown[0].goal == 0);
	assert_true(shown[1].is_optional && shown[1].count == 1 && shown[1].goal == 3 && !*shown[1].marker.name);
	rift_item_place(session.world, session.player, (RiftXyz){0, 1.7, 18.1}, (RiftXyz){0});
	assert_true(first_objective(&session).marker.position.z == 20);
	play(&session, 1);
	assert_int_equal(rift_mission_block(session.world, session.mission, "young"), RIFT_BLOCK_STOPPED);
	end(&session);
}

static void a_spawn_tells_where(void **state)
{
	Session session = begin(*state, "'start': 'a', 'End': {'name': 'z'},"
	                                "'Spawn': {'name': 'a', 'item': 'rat', 'count': 2, 'at': 'spawn', 'next': 'z'}");
	RiftEvent events[16];
	assert_int_equal(rift_world_tick(session.world, events, RIFT_COUNT(events)), 6);
	assert_int_equal(events[1].kind, RIFT_EVENT_SPAWN);
	assert_string_equal(events[1].name, "t:rat");
	assert_true(events[1].value == 2 && events[1].position.z == 3 && events[1].direction.x == 1 &&
	            events[1].more[0] == 2);
	assert_true(events[5].kind == RIFT_EVENT_MISSION_END && events[5].value == RIFT_MISSION_WON);
	end(&session);
}

static void only_a_mission_is_taken_for_one(void **state)
{
	Session session = begin(*state, "'start': 'z', 'End': {'name': 'z'}");
	RiftData found = {0};
	assert_false(rift_mission_start(session.world, "t:rat", session.player).generation);
	assert_string_equal(rift_world_error(session.world)->message, "t:rat is no mission");
	assert_false(rift_mission_info(session.world, session.player, &(RiftMissionInfo){0}));
	assert_false(rift_mission_count_dug(session.world, session.player, 1));
	assert_false(rift_mission_next(session.mods, "t:elsewhere", &(RiftData){0}, NULL));
	assert_true(rift_mission_next(session.mods, NULL, &found, NULL));
	assert_false(rift_mission_next(session.mods, NULL, &found, NULL));
	end(&session);
}

static void an_edit_shows_at_once_and_keeps_the_progress(void **state)
{
	Session session = begin(*state, "'start': 'a', 'End': {'name': 'z'},"
	                                "'Objective': {'name': 'a', 'dig': 5, 'limit': '10s', 'next': 'z'}");
	play(&session, 100);
	rift_mission_count_dug(session.world, session.mission, 2);
	edit(&session, "'start': 'new', 'End': {'name': 'z'}, 'Objective': [{'name': 'new', 'kill': 1, 'next': 'a'},"
	               "{'name': 'a', 'text': 'Dig', 'dig': 3, 'limit': '10s', 'next': 'z'}]");
	play(&session, 1);
	RiftObjective objective = first_objective(&session);
	assert_string_equal(objective.text, "Dig");
	assert_true(objective.count == 2 && objective.goal == 3 && fabs(objective.seconds_left - 204 * 0.033) < 1e-9);

	edit(&session, "'start': 'a', 'End': {'name': 'z'}, 'Objective': {'name': 'a', 'time': '5s', 'next': 'z'}");
	assert_true(fabs(first_objective(&session).seconds_left - 52 * 0.033) < 1e-9);

	edit(&session, "'start': 'b', 'End': {'name': 'z'}, 'Objective': {'name': 'b', 'until': 'dug == 2', 'next': 'z'}");
	play(&session, 1);
	assert_int_equal(info_of(&session).result, RIFT_MISSION_WON);
	end(&session);
}

static void a_mission_that_is_gone_is_left_out(void **state)
{
	Session session =
	    begin(*state, "'start': 'a', 'End': {'name': 'z'}, 'Wait': {'name': 'a', 'time': 9, 'next': 'z'}");
	RiftItemId later = rift_body_spawn(session.world, &(RiftBodyDef){.health = 7});
	double health;
	play(&session, 3);
	edit(&session, "'abstract': true");
	assert_null(rift_item_id(session.world, session.mission));
	assert_true(rift_item_get(session.world, later, "health", &health) && health == 7);
	end(&session);
}

#define TASK_COUNT 12

/* Tasks that link to each other at random, loops included. */
static const char *random_mission(RiftArena *arena, uint64_t *seed)
{
	static const char *const waits[] = {"'time': 'random(0.05, 0.4)'",
	                                    "'kill': 'random(1, 3)'",
	                                    "'on': 'use'",
	                                    "'clear': 'rat'",
	                                    "'until': 'chance(20%)', 'do': 'spawn rat 3 at door'",
	                                    "'dig': 2, 'limit': 0.2, 'failed': 'j'",
	                                    "'until': 'done(b0)', 'stop': 'b1'"};
	RiftBuffer out = {.arena = arena};
	rift_append(&out, "'start': ['b0', 'b1', 'w'], 'Wait': {'name': 'w', 'time': 4, 'next': 'z'}, 'End': {'name': 'z'},"
	                  "'Spawn': {'name': 's', 'item': 'rat', 'at': 'door'}, 'Rule': {'every': 1, 'next': 's'},"
	                  "'Join': {'name': 'j', 'count': 2, 'next': 'b2'}, 'Objective': [");
	for (int i = 0; i < TASK_COUNT; i++)
	{
		const char *wait = waits[next_random(seed) % RIFT_COUNT(waits)];
		rift_append_format(&out, "%s{'name': 'b%d', %s, 'next': ['b%d', 'b%d']}", i ? "," : "", i, wait,
		                   (i + 1) % TASK_COUNT, (int)(next_random(seed) % TASK_COUNT));
	}
	rift_append_char(&out, ']');
	return rift_buffer_text(&out).data;
}

static RiftStr saved(Session *session)
{
	size_t size = rift_world_save(session->world, NULL, 0);
	char *bytes = rift_alloc(&session->folder.task->arena, size, 1);
	return (RiftStr){bytes, rift_world_save(session->world, bytes, size)};
}

static RiftStr transcript(RiftTask *task, const char *fields, bool restores)
{
	Session session = begin(task, fields);
	RiftBuffer out = {.arena = &task->arena};
	for (uint64_t tick = 0, seed = 5; tick < 130; tick++)
	{
		RiftEvent events[256];
		for (size_t i = 0, count = rift_world_tick(session.world, events, RIFT_COUNT(events)); i < count; i++)
			rift_append_format(&out, "%d %d %s %g\n", (int)tick, events[i].kind, events[i].name, events[i].value);
		uint64_t deed = next_random(&seed) % 6;
		if (deed == 0)
			rift_item_send(session.world, session.mission, "use");
		if (deed > 3)
			rift_mission_count_kill(session.world, session.mission, "t:rat");
		rift_mission_count_dug(session.world, session.mission, deed == 1);
		RiftStr bytes = saved(&session);
		assert_true(!restores || rift_world_restore(session.world, bytes.data, bytes.size));
	}
	assert_int_equal(info_of(&session).result, RIFT_MISSION_WON);
	end(&session);
	return rift_buffer_text(&out);
}

static void restoring_at_every_tick_changes_nothing(void **state)
{
	RiftTask *task = *state;
	for (uint64_t round = 0, seed = 1; round < 12; round++)
	{
		const char *fields = random_mission(&task->arena, &seed);
		assert_string_equal(transcript(task, fields, true).data, transcript(task, fields, false).data);
	}
}

static void a_damaged_save_is_refused_or_plays(void **state)
{
	RiftTask *task = *state;
	Session session = begin(task, random_mission(&task->arena, &(uint64_t){3}));
	play(&session, 30);
	RiftStr whole = saved(&session);
	char *bytes = rift_alloc_copy(&task->arena, whole.data, whole.size, 1);
	for (size_t at = 0; at < whole.size; at++)
	{
		assert_false(rift_world_restore(session.world, bytes, at));
		bytes[at] = (char)(bytes[at] ^ 0x55);
		rift_world_restore(session.world, bytes, whole.size);
		play(&session, 2);
		rift_mission_objectives(session.world, session.mission, &(RiftObjective){0}, 1);
		bytes[at] = whole.data[at];
	}
	end(&session);
}

/* Both files were written by the first version that had missions, and are never made again. */
static void a_frozen_mission_and_its_save_still_play(void **state)
{
	RiftTask *task = *state;
	Session session = {.mods = rift_mods_open("tests/frozen/mission.rift", NULL, NULL), .mission = {1, 1}};
	RiftStr bytes;
	session.world = rift_world_create(session.mods, NULL, NULL);
	assert_int_equal(rift_file_load(&task->arena, "tests/frozen/mission.save", 4096, &bytes), 0);
	assert_true(rift_world_restore(session.world, bytes.data, bytes.size));
	assert_true(first_objective(&session).count == 1 && first_objective(&session).goal == 2);
	rift_mission_count_kill(session.world, session.mission, "errand:rat");
	rift_item_place(session.world, (RiftItemId){0, 1}, (RiftXyz){4, 0, 0}, (RiftXyz){0});
	play(&session, 1);
	assert_string_equal(info_of(&session).ending, "home");
	end(&session);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
	    TASK_TEST(a_wait_of_30_s_ends_after_910_ticks),
	    TASK_TEST(objectives_come_oldest_first_with_the_nearest_marker),
	    TASK_TEST(a_spawn_tells_where),
	    TASK_TEST(only_a_mission_is_taken_for_one),
	    TASK_TEST(an_edit_shows_at_once_and_keeps_the_progress),
	    TASK_TEST(a_mission_that_is_gone_is_left_out),
	    TASK_TEST(restoring_at_every_tick_changes_nothing),
	    TASK_TEST(a_damaged_save_is_refused_or_plays),
	    TASK_TEST(a_frozen_mission_and_its_save_still_play),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
