#include "runtime/world/world.h"

#define SHORTEST_SECONDS 0.01

const Animation *rift_animation_find(const Kind *kind, RiftName name)
{
	for (size_t i = 0; i < kind->animations.count; i++)
		if (kind->animations.items[i].name == name)
			return &kind->animations.items[i];
	return NULL;
}

void rift_animation_start(RiftWorld *world, Thing *thing, RiftName name, double seconds)
{
	const Animation *animation = rift_animation_find(thing->kind, name);
	if (!animation)
		return;
	double microseconds = seconds > 0 ? clamp(seconds, SHORTEST_SECONDS, 1e9) * 1e6 : animation->microseconds;
	thing->playback = (Playback){.animation = animation, .pace = animation->microseconds / microseconds};
	thing->is_animating = true;
	rift_emit(world, RIFT_EVENT_ANIMATION, thing, name)->value = microseconds / 1e6;
}

void rift_animation_stop(RiftWorld *world, Thing *thing)
{
	if (thing->is_animating)
		rift_emit(world, RIFT_EVENT_ANIMATION, thing, 0);
	thing->is_animating = false;
}

static void emit_cue(RiftWorld *world, Thing *thing, const Cue *cue)
{
	RiftEvent *event = rift_emit(world, RIFT_EVENT_CUE, thing, cue->name);
	event->point = text_of(world, cue->point);
	event->position = to_xyz(rift_point_position(world, thing, cue->point));
}

size_t rift_animation_advance(RiftWorld *world, Thing *thing, RiftName *cues, size_t capacity)
{
	Playback *playback = &thing->playback;
	const Animation *animation = playback->animation;
	size_t count = 0;
	playback->phase += (double)world->tick_microseconds * playback->pace;
	while (thing->is_animating)
	{
		const Cue *cue = playback->next_cue < animation->cues.count ? &animation->cues.items[playback->next_cue] : NULL;
		if (playback->phase < (cue ? cue->microseconds : animation->microseconds))
			break;
		if (cue)
		{
			emit_cue(world, thing, cue);
			if (count < capacity)
				cues[count++] = cue->name;
			playback->next_cue++;
			continue;
		}
		playback->phase -= animation->microseconds;
		playback->next_cue = 0;
		thing->is_animating = animation->loops;
	}
	return count;
}
