#include "runtime/world/world.h"

size_t rift_world_events(RiftWorld *world, RiftEvent *events, size_t capacity)
{
	Outbox *outbox = &world->outbox;
	size_t count = outbox->waiting_count < capacity ? outbox->waiting_count : capacity;
	if (count)
		memcpy(events, outbox->waiting + outbox->first_waiting, count * sizeof *events);
	outbox->first_waiting += count;
	outbox->waiting_count -= count;
	return count;
}

void rift_outbox_open(RiftWorld *world, RiftEvent *events, size_t capacity)
{
	Outbox *outbox = &world->outbox;
	outbox->next = capacity ? events + rift_world_events(world, events, capacity) : events;
	outbox->end = capacity ? events + capacity : events;
}

static void close_gap(Outbox *outbox)
{
	if (outbox->first_waiting)
		memmove(outbox->waiting, outbox->waiting + outbox->first_waiting, outbox->waiting_count * sizeof(RiftEvent));
	outbox->first_waiting = 0;
}

static RiftEvent *next_place(RiftWorld *world)
{
	Outbox *outbox = &world->outbox;
	if (outbox->next != outbox->end)
		return outbox->next++;
	close_gap(outbox);
	if (outbox->waiting_count < world->def.max_waiting_events)
		return &outbox->waiting[outbox->waiting_count++];
	outbox->lost_count++;
	return &outbox->lost;
}

RiftEvent *rift_emit(RiftWorld *world, RiftEventKind kind, Thing *thing, RiftName name)
{
	RiftEvent *event = next_place(world);
	const Thing *user = thing ? user_of(world, thing) : NULL;
	event->kind = kind;
	event->item = thing ? thing->id : NO_ITEM;
	event->other = NO_ITEM;
	event->name = text_of(world, name);
	event->point = "";
	event->value = event->more[0] = event->more[1] = event->more[2] = 0;
	event->position = user ? to_xyz(user->position) : (RiftXyz){0};
	event->direction = user ? to_xyz(user->aim) : (RiftXyz){0};
	return event;
}

/* The waiting events have one more place than the game asked for, which is kept for this news. */
size_t rift_outbox_close(RiftWorld *world, const RiftEvent *events)
{
	Outbox *outbox = &world->outbox;
	if (outbox->lost_count && outbox->waiting_count <= world->def.max_waiting_events)
	{
		close_gap(outbox);
		outbox->waiting[outbox->waiting_count++] =
		    (RiftEvent){.kind = RIFT_EVENT_OVERFLOW, .name = "", .point = "", .value = (double)outbox->lost_count};
		outbox->lost_count = 0;
	}
	size_t count = outbox->next == events ? 0 : (size_t)(outbox->next - events);
	outbox->next = outbox->end = NULL;
	return count;
}
