/* Finding what has health near a place. A tick that asks often sorts it all into a k-d tree first. */
#include "runtime/world/world.h"

/* Making the tree costs about as much as this many looks at everything. */
#define SCANS_BEFORE_TREE 16
#define SEVERAL_TEAMS NAN

static void offer(const RiftWorld *world, Search *search, size_t place)
{
	Thing *thing = &world->play.things[place];
	if (thing->kind && !is_destroyed(thing) && user_of(world, thing) == thing)
		search->visit(search, thing);
}

static double coordinate(const Spot *spot, int axis)
{
	return axis == 0 ? spot->position.x : axis == 1 ? spot->position.y : spot->position.z;
}

/* Leaves none before the middle that is further along the axis, and none after it that is less far. */
static void part_at_middle(Spot *spots, size_t count, int axis)
{
	ptrdiff_t low = 0, high = (ptrdiff_t)count - 1, middle = (ptrdiff_t)count / 2;
	while (low < high)
	{
		double pivot = coordinate(&spots[middle], axis);
		ptrdiff_t left = low, right = high;
		while (left <= right)
		{
			while (coordinate(&spots[left], axis) < pivot)
				left++;
			while (coordinate(&spots[right], axis) > pivot)
				right--;
			if (left > right)
				break;
			Spot moved = spots[left];
			spots[left++] = spots[right];
			spots[right--] = moved;
		}
		low = right < middle ? left : low;
		high = left > middle ? right : high;
	}
}

static RiftVec3 clamp_point(RiftVec3 point, RiftVec3 low, RiftVec3 high)
{
	return (RiftVec3){clamp(point.x, low.x, high.x), clamp(point.y, low.y, high.y), clamp(point.z, low.z, high.z)};
}

/* The middle of a run of spots is its root, and the branch at that place describes the whole run. */
static void make_tree(Spot *spots, Branch *branches, size_t count)
{
	if (count == 0)
		return;
	Branch branch = {spots->position, spots->position, 0};
	for (const Spot *spot = spots; spot < spots + count; spot++)
	{
		branch.low = rift_vec3_min(branch.low, spot->position);
		branch.high = rift_vec3_max(branch.high, spot->position);
		if (spot->team != 0 && spot->team != branch.team)
			branch.team = branch.team == 0 ? spot->team : SEVERAL_TEAMS;
	}
	RiftVec3 size = rift_vec3_sub(branch.high, branch.low);
	part_at_middle(spots, count, size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2);
	size_t middle = count / 2;
	branches[middle] = branch;
	make_tree(spots, branches, middle);
	make_tree(spots + middle + 1, branches + middle + 1, count - middle - 1);
}

static void sort_crowd(RiftWorld *world)
{
	const Play *play = &world->play;
	Crowd *crowd = &world->crowd;
	crowd->still_count = 0;
	crowd->first_moving = play->thing_count;
	for (size_t at = 0; (at = next_in_role(play, ROLE_MORTAL, at)) < play->thing_count; at++)
	{
		const Thing *thing = &play->things[at];
		bool may_move = thing->kind->machine.moves_item || thing->is_flying || thing->is_stuck || thing->is_returning;
		play->spots[may_move ? --crowd->first_moving : crowd->still_count++] = (Spot){thing->position, thing->team, at};
	}
	make_tree(play->spots, play->branches, crowd->still_count);
	crowd->is_sorted = true;
}

/* The least that anything wanted in a run of spots can be away. */
static double distance_to(const Play *play, const Search *search, size_t first, size_t count)
{
	const Branch *branch = &play->branches[first + count / 2];
	if (count == 0 || (search->wants_enemies && (branch->team == 0 || branch->team == search->team)))
		return INFINITY;
	return rift_vec3_distance(search->centre, clamp_point(search->centre, branch->low, branch->high));
}

static void search_tree(const RiftWorld *world, Search *search, size_t first, size_t count)
{
	const size_t middle = first + count / 2;
	const size_t firsts[] = {first, middle + 1}, counts[] = {count / 2, count - count / 2 - 1};
	const double distances[] = {distance_to(&world->play, search, firsts[0], counts[0]),
	                            distance_to(&world->play, search, firsts[1], counts[1])};
	size_t near = distances[1] < distances[0], far = !near;
	if (distances[near] <= search->reach)
		search_tree(world, search, firsts[near], counts[near]);
	if (rift_vec3_distance(search->centre, world->play.spots[middle].position) <= search->reach)
		offer(world, search, world->play.spots[middle].place);
	if (distances[far] <= search->reach)
		search_tree(world, search, firsts[far], counts[far]);
}

void rift_crowd_search(RiftWorld *world, Search *search)
{
	const Play *play = &world->play;
	Crowd *crowd = &world->crowd;
	if (crowd->is_in_tick && !crowd->is_sorted && ++crowd->scan_count > SCANS_BEFORE_TREE)
		sort_crowd(world);
	if (!crowd->is_sorted)
	{
		for (size_t at = 0; (at = next_in_role(play, ROLE_MORTAL, at)) < play->thing_count; at++)
			offer(world, search, at);
		return;
	}
	if (crowd->still_count)
		search_tree(world, search, 0, crowd->still_count);
	for (size_t i = crowd->first_moving; i < play->thing_count; i++)
		offer(world, search, play->spots[i].place);
}
