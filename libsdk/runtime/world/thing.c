#include "runtime/world/mission.h"

Thing *rift_thing_require(RiftWorld *world, RiftItemId id)
{
	Thing *thing = thing_of(world, id);
	if (!thing)
		rift_set_error(&world->error, RIFT_ERROR_NOT_FOUND, "the item is gone");
	return thing;
}

/* Always the lowest, so that a restored world gives out the ids that the saved one would have. */
static size_t first_free_place(Play *play)
{
	return play->first_free = next_in_role(play, ROLE_FREE, play->first_free);
}

static bool give_memory(RiftWorld *world, Thing *thing, const Kind *kind)
{
	size_t own_stats = kind->slots.count || kind->rolls.count || !kind->id ? kind->stat_count : 0;
	size_t block_count = kind->plot ? kind->machine.counts.state_count : 0;
	size_t timer_count = kind->machine.timer_count + block_count * RIFT_BLOCK_TRANSITIONS;
	size_t size = timer_count * sizeof(Tick) + block_count * sizeof(Block) +
	              (kind->machine.counts.variable_count + own_stats) * sizeof(double) +
	              kind->slots.count * sizeof(RiftItemId);
	thing->deadlines = rift_take(&world->def.allocator, size, 1, &world->error);
	if (!thing->deadlines)
		return false;
	thing->blocks = (Block *)(thing->deadlines + timer_count);
	thing->variables = (double *)(thing->blocks + block_count);
	double *rest = thing->variables + kind->machine.counts.variable_count;
	thing->stats = own_stats ? memcpy(rest, kind->stats, own_stats * sizeof(double)) : kind->stats;
	thing->slots = (RiftItemId *)(rest + own_stats);
	return true;
}

Thing *rift_thing_create(RiftWorld *world, const Kind *kind, const uint32_t *place)
{
	Play *play = &world->play;
	size_t index = place ? *place : first_free_place(play);
	if (index >= play->thing_count && !rift_play_make_places(world, index + 1))
		return NULL;
	Thing *thing = &play->things[index];
	if (!give_memory(world, thing, kind))
		return NULL;
	thing->kind = kind;
	thing->sort = kind->sort;
	thing->damage_type = kind->damage_type;
	thing->blast_type = kind->blast_type;
	thing->aim = (RiftVec3){0, 0, 1};
	thing->spread_factor = 1;
	thing->random = draw_bits(&play->random);
	thing->luck = draw_bits(&thing->random);
	play->roles[index] = kind->has_health ? ROLE_MORTAL : ROLE_PLAIN;
	wake(world, thing);
	return thing;
}

void rift_thing_fill(RiftWorld *world, Thing *thing)
{
	const Kind *kind = thing->kind;
	/* Endless, so that it is full if an update gives it a magazine or health. */
	thing->ammo = kind->has_magazine ? thing->stats[STAT_MAGAZINE_SIZE] : ENDLESS;
	thing->health = kind->has_health ? thing->stats[STAT_MAX_HEALTH] : ENDLESS;
	thing->reserve = thing->stats[STAT_RESERVE];
	thing->state = !kind->plot && kind->machine.counts.state_count > 1;
	thing->entered = world->play.now;
	Turn turn = begin_turn(world, thing);
	for (size_t i = 0; i < kind->machine.counts.variable_count; i++)
		thing->variables[i] = tame(evaluate(&turn, kind->machine.variables[i].start));
	for (size_t i = 0; i < kind->machine.counts.variable_count; i++)
		rift_variable_set(&turn, i, thing->variables[i]);
}

static RiftItemId spawn(RiftWorld *world, const char *id, size_t *part_count);

static bool attach_default(RiftWorld *world, RiftItemId host, size_t slot, size_t *part_count)
{
	RiftName name = thing_of(world, host)->kind->slots.items[slot].starts_with;
	if (!name)
		return true;
	RiftItemId part = spawn(world, text_of(world, name), part_count);
	if (part.generation && rift_assembly_join(world, thing_of(world, host), slot, thing_of(world, part)))
		return true;
	rift_item_remove(world, part);
	return false;
}

static RiftItemId spawn(RiftWorld *world, const char *id, size_t *part_count)
{
	if (++*part_count > RIFT_MAX_PARTS)
	{
		rift_set_error(&world->error, RIFT_ERROR_OVER_LIMIT, "with %s, an item starts with more than %d parts", id,
		               RIFT_MAX_PARTS);
		return NO_ITEM;
	}
	const Kind *kind = rift_kind_find(world, id);
	Thing *thing = kind ? rift_thing_create(world, kind, NULL) : NULL;
	if (!thing)
		return NO_ITEM;
	RiftItemId item = thing->id;
	for (size_t slot = 0; slot < kind->slots.count; slot++)
		if (!attach_default(world, item, slot, part_count))
		{
			rift_item_remove(world, item);
			return NO_ITEM;
		}
	thing = &world->play.things[item.index];
	rift_stats_refresh(world, thing);
	rift_thing_fill(world, thing);
	return item;
}

RiftItemId rift_item_spawn(RiftWorld *world, const char *id)
{
	size_t part_count = 0;
	if (id && *id)
		return spawn(world, id, &part_count);
	rift_set_error(&world->error, RIFT_ERROR_BAD_ARGUMENT, "an item needs an id");
	return NO_ITEM;
}

RiftItemId rift_body_spawn(RiftWorld *world, const RiftBodyDef *def)
{
	RiftName sort;
	size_t part_count = 0;
	Thing *body = name_of(world, def->kind, &sort) ? thing_of(world, spawn(world, "", &part_count)) : NULL;
	if (!body)
		return NO_ITEM;
	body->sort = sort;
	body->health = body->stats[STAT_MAX_HEALTH] = clamp(def->health, 0, ENDLESS);
	body->stats[STAT_STAGGER] = clamp(def->stagger, 0, ENDLESS);
	return body->id;
}

void rift_thing_let_go(RiftWorld *world, Thing *thing)
{
	const Thing *user = user_of(world, thing);
	thing->position = user->position;
	thing->aim = user->aim;
	thing->team = user->team;
	rift_assembly_leave(world, thing);
	Thing *carrier = thing_of(world, thing->carrier);
	if (carrier && carrier->carried_count)
		carrier->carried_count--;
	thing->holder = thing->carrier = NO_ITEM;
	thing->is_stuck = thing->is_flying = thing->is_returning = false;
	wake(world, thing);
}

void rift_item_remove(RiftWorld *world, RiftItemId item)
{
	Play *play = &world->play;
	Thing *thing = thing_of(world, item);
	if (!thing)
		return;
	rift_thing_let_go(world, thing);
	Assembly assembly;
	rift_assembly_list(world, thing, &assembly);
	for (size_t i = 0; i < assembly.count; i++)
	{
		RiftItemId id = assembly.parts[i]->id;
		rift_give_back(&world->def.allocator, assembly.parts[i]->deadlines);
		*assembly.parts[i] = (Thing){.id = {id.index, id.generation % UINT32_MAX + 1}};
		play->wakes[id.index] = NEVER;
		play->roles[id.index] = ROLE_FREE;
		play->first_free = id.index < play->first_free ? id.index : play->first_free;
	}
}

const char *rift_item_id(const RiftWorld *world, RiftItemId item)
{
	const Thing *thing = thing_of(world, item);
	return thing ? text_of(world, thing->kind->id) : NULL;
}

const char *rift_item_state(const RiftWorld *world, RiftItemId item)
{
	const Thing *thing = thing_of(world, item);
	return thing ? text_of(world, thing->kind->machine.states[thing->state].name) : NULL;
}

bool rift_item_place(RiftWorld *world, RiftItemId item, RiftXyz position, RiftXyz aim)
{
	Thing *thing = rift_thing_require(world, item);
	if (!thing)
		return false;
	RiftVec3 direction = rift_vec3_normalize(from_xyz(aim));
	thing->position = from_xyz(position);
	thing->aim = rift_vec3_length(direction) > 0 ? direction : thing->aim;
	return true;
}

bool rift_item_pose(const RiftWorld *world, RiftItemId item, RiftXyz *position, RiftXyz *aim)
{
	Thing *thing = thing_of(world, item);
	if (thing && position)
		*position = to_xyz(user_of(world, thing)->position);
	if (thing && aim)
		*aim = to_xyz(user_of(world, thing)->aim);
	return thing != NULL;
}

bool rift_item_hold(RiftWorld *world, RiftItemId item, RiftItemId holder)
{
	Thing *thing = rift_thing_require(world, item);
	if (!thing || (holder.generation && !rift_thing_require(world, holder)))
		return false;
	if (holder.generation && user_of(world, thing_of(world, holder)) == thing)
		return RIFT_FAIL(&world->error, RIFT_ERROR_BAD_ARGUMENT, "an item cannot be held by what it bears");
	rift_thing_let_go(world, thing);
	thing->holder = holder;
	thing->thrower = NO_ITEM;
	return true;
}
