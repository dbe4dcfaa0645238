#include "runtime/world/record.h"

/* `RSI1` and `RSW1`: an item's and a world's saved state, version 1. */
#define ITEM_SIGNATURE 0x31495352u
#define WORLD_SIGNATURE 0x31575352u

typedef void Write(Stream *stream, Thing *thing);

static void stream_signature(Stream *stream, uint32_t signature)
{
	uint32_t found = signature;
	rift_stream_count(stream, &found);
	if (found != signature)
		rift_stream_refuse(stream);
}

static size_t save(const RiftWorld *world, Write *write, Thing *thing, void *bytes, size_t capacity)
{
	Stream measure = {.world = world};
	write(&measure, thing);
	if (bytes && measure.at <= capacity)
		write(&(Stream){.world = world, .out = bytes}, thing);
	return measure.at;
}

static Stream reader_of(RiftWorld *world, const void *bytes, size_t size)
{
	return (Stream){.world = world, .target = world, .in = bytes, .size = bytes ? size : 0};
}

static void write_item(Stream *stream, Thing *thing)
{
	stream_signature(stream, ITEM_SIGNATURE);
	rift_record_write(stream, thing, false);
}

size_t rift_item_save(const RiftWorld *world, RiftItemId item, void *bytes, size_t capacity)
{
	Thing *thing = thing_of(world, item);
	return thing ? save(world, write_item, thing, bytes, capacity) : 0;
}

RiftItemId rift_item_restore(RiftWorld *world, const void *bytes, size_t size)
{
	Stream stream = reader_of(world, bytes, size);
	stream_signature(&stream, ITEM_SIGNATURE);
	return rift_record_read(&stream, false);
}

/* Of things that each take at least four bytes, so that a damaged count cannot ask for much memory. */
static uint32_t stream_length(Stream *stream, size_t length)
{
	uint32_t count = (uint32_t)length;
	rift_stream_count(stream, &count);
	if (stream->target && count > (stream->size - stream->at) / 4)
		rift_stream_refuse(stream);
	return stream->has_failed ? 0 : count;
}

static void stream_input(Stream *stream, Input *input)
{
	rift_stream_item(stream, &input->item);
	rift_stream_name(stream, &input->name);
	rift_stream_flag(stream, &input->is_damage);
	rift_stream_number(stream, &input->value);
}

static void stream_projectile(Stream *stream, Projectile *projectile, RiftName *id)
{
	Attacker *attacker = &projectile->attacker;
	double *const numbers[] = {
	    &attacker->team,     &attacker->blast_radius, &attacker->blast_damage, &attacker->friend_distance,
	    &projectile->damage, &projectile->range,      &projectile->gravity};
	rift_stream_name(stream, id);
	rift_stream_item(stream, &attacker->item);
	rift_stream_item(stream, &attacker->user);
	rift_stream_name(stream, &attacker->damage_type);
	rift_stream_name(stream, &attacker->blast_type);
	for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
		rift_stream_number(stream, numbers[i]);
	rift_stream_vector(stream, &projectile->position);
	rift_stream_vector(stream, &projectile->previous);
	rift_stream_vector(stream, &projectile->velocity);
	rift_stream_count(stream, &projectile->passed_count);
	for (size_t i = 0; i < projectile->passed_count && i < MAX_PASSED; i++)
		rift_stream_item(stream, &projectile->passed[i]);
}

static void write_things(Stream *stream, const Play *play)
{
	size_t root_count = 0;
	stream_length(stream, play->thing_count);
	for (size_t i = 0; i < play->thing_count; i++)
	{
		rift_stream_count(stream, &play->things[i].id.generation);
		root_count += play->things[i].kind && !play->things[i].host.generation;
	}
	stream_length(stream, root_count);
	for (size_t i = 0; i < play->thing_count; i++)
		if (play->things[i].kind && !play->things[i].host.generation)
			rift_record_write(stream, &play->things[i], true);
}

static void write_world(Stream *stream, Thing *unused)
{
	(void)unused;
	const Play *play = &stream->world->play;
	double now = (double)play->now;
	uint64_t random = play->random;
	stream_signature(stream, WORLD_SIGNATURE);
	rift_stream_number(stream, &now);
	write_things(stream, play);
	rift_stream_bits(stream, &random);
	stream_length(stream, play->input_count);
	for (size_t i = 0; i < play->input_count; i++)
		stream_input(stream, &play->inputs[i]);
	stream_length(stream, play->projectile_count);
	for (size_t i = 0; i < play->projectile_count; i++)
		stream_projectile(stream, &play->projectiles[i], &(RiftName){play->projectiles[i].attacker.kind->id});
}

size_t rift_world_save(const RiftWorld *world, void *bytes, size_t capacity)
{
	return save(world, write_world, NULL, bytes, capacity);
}

static void read_things(Stream *stream, Play *play)
{
	uint32_t count = stream_length(stream, 0);
	stream->has_failed = stream->has_failed || !rift_play_make_places(stream->target, count);
	for (size_t i = 0; i < play->thing_count; i++)
	{
		rift_stream_count(stream, &play->things[i].id.generation);
		if (play->things[i].id.generation == 0)
			rift_stream_refuse(stream);
	}
	for (count = stream_length(stream, 0); count > 0 && !stream->has_failed; count--)
		rift_record_read(stream, true);
}

static void read_inputs(Stream *stream, Play *play)
{
	uint32_t count = stream_length(stream, 0);
	stream->has_failed = stream->has_failed || !rift_play_reserve_inputs(stream->target, count);
	for (; count > 0 && !stream->has_failed; count--)
	{
		Input input = {0};
		stream_input(stream, &input);
		play->inputs[play->input_count++] = input;
	}
}

static void read_projectiles(Stream *stream, Play *play)
{
	RiftWorld *world = stream->target;
	for (uint32_t count = stream_length(stream, 0); count > 0 && !stream->has_failed; count--)
	{
		Projectile projectile = {0};
		RiftName id = 0;
		stream_projectile(stream, &projectile, &id);
		if (stream->has_failed)
			return;
		projectile.attacker.kind = rift_kind_find(world, text_of(world, id));
		if (!projectile.attacker.kind)
			stream->has_failed = world->error.kind != RIFT_ERROR_NOT_FOUND;
		else if (play->projectile_count < world->def.max_projectiles)
			play->projectiles[play->projectile_count++] = projectile;
	}
}

static bool read_world(Stream *stream, Play *play)
{
	double now = 0;
	stream_signature(stream, WORLD_SIGNATURE);
	rift_stream_number(stream, &now);
	play->now = (Tick)clamp(now, 0, ENDLESS);
	read_things(stream, play);
	rift_stream_bits(stream, &play->random);
	read_inputs(stream, play);
	read_projectiles(stream, play);
	return !stream->has_failed;
}

static bool restore(RiftWorld *world, const RiftMods *mods, const void *bytes, size_t size)
{
	Play old = world->play;
	Stream stream = reader_of(world, bytes, size);
	bool is_restored = rift_play_open(world, mods) && read_world(&stream, &world->play);
	rift_play_close(world, is_restored ? &old : &world->play);
	if (!is_restored)
		world->play = old;
	return is_restored;
}

bool rift_world_restore(RiftWorld *world, const void *bytes, size_t size)
{
	return restore(world, world->play.mods, bytes, size);
}

bool rift_world_reload(RiftWorld *world, const RiftMods *mods)
{
	if (!mods)
		return RIFT_FAIL(&world->error, RIFT_ERROR_BAD_ARGUMENT, "a world needs mounted mods");
	size_t size = rift_world_save(world, NULL, 0);
	void *bytes = rift_take_raw(&world->def.allocator, size, 1, &world->error);
	if (!bytes)
		return false;
	write_world(&(Stream){.world = world, .out = bytes}, NULL);
	bool is_restored = restore(world, mods, bytes, size);
	rift_give_back(&world->def.allocator, bytes);
	return is_restored;
}
