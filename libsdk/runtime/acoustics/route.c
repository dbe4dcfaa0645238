/*
 * Theta*: A* on the baked graph, in which a node hangs straight from its forerunner's parent wherever it sees it. The
 * bends of such a way are still at spots, so the first few that arrive are each pulled taut, and the shortest wins.
 */
#include "runtime/acoustics/route.h"

#include "runtime/acoustics/graph.h"
#include "runtime/acoustics/way.h"

#define MOST_ARRIVALS 6
/* In voxels: how much longer than a taut way the same way through spots may be. */
#define GRID_SLACK 2.0

typedef struct Search
{
	const RiftSoundField *field;
	RiftSight *sight;
	RiftFrontier *frontier;
	/* The layer of centres below every collider is closed, or sound would pass under walls where no ground collides. */
	int64_t closed_height;
	double longest;

	/* Of the stretch that is being searched. */
	RiftSearchNode root;
	RiftVec3 goal;
	const RiftSearchNode *current;
} Search;

static RiftVec3 point_of(const Search *search, RiftCoord spot)
{
	return rift_cube_centre(spot, rift_spot_size(&search->field->grid));
}

static void restart(Search *search, RiftVec3 start, RiftVec3 goal)
{
	rift_frontier_clear(search->frontier);
	search->root = (RiftSearchNode){.point = start};
	search->goal = goal;
	search->current = &search->root;
}

static bool is_worth_following(const Search *search, double estimate)
{
	return estimate < search->longest + GRID_SLACK * search->field->grid.voxel_size;
}

/* Makes `parent` the node's, if that is a gain and the line between them is clear, which may be known already. */
static bool try_parent(Search *search, RiftSearchNode *node, const RiftSearchNode *parent, bool is_clear)
{
	double length = parent->length + rift_vec3_distance(parent->point, node->point);
	double estimate = length + rift_vec3_distance(node->point, search->goal);
	if (length >= node->length || !is_worth_following(search, estimate))
		return false;
	if (!is_clear && (node->hidden_from == parent || !rift_sight_is_clear(search->sight, parent->point, node->point)))
	{
		node->hidden_from = parent;
		return false;
	}
	node->parent = parent;
	node->length = length;
	node->estimate = estimate;
	rift_frontier_offer(search->frontier, node);
	return true;
}

static RiftSearchNode *open_node(Search *search, RiftCoord spot)
{
	RiftCoord centre = rift_centre_spot(rift_coord_divide(spot, RIFT_VOXEL_SPOTS));
	if (spot.of[1] <= search->closed_height && rift_coord_compare(spot, centre) == 0)
		return NULL;
	RiftSearchNode *node = rift_frontier_node(search->frontier, spot);
	if (!node || node->is_taken)
		return NULL;
	node->point = point_of(search, spot);
	return node;
}

static void reach_along_way(void *context, RiftCoord spot)
{
	Search *search = context;
	RiftSearchNode *node = open_node(search, spot);
	if (node && !try_parent(search, node, search->current->parent, false) &&
	    !rift_sight_meets_rock(search->sight, search->current->point, node->point))
		try_parent(search, node, search->current, true);
}

static void reach_if_seen(void *context, RiftCoord spot)
{
	Search *search = context;
	RiftSearchNode *node = open_node(search, spot);
	if (node)
		try_parent(search, node, search->current, false);
}

static RiftSearchNode *take_next(Search *search)
{
	RiftSearchNode *node = rift_frontier_take(search->frontier);
	search->current = node;
	return node && search->sight->budget > 0 && is_worth_following(search, node->estimate) ? node : NULL;
}

static bool sees_goal(Search *search, const RiftSearchNode *node)
{
	return rift_sight_is_clear(search->sight, node->point, search->goal);
}

/* Appends the way from a node back to the root. False if it does not fit. */
static bool trace_back(RiftWay *way, const RiftSearchNode *node)
{
	for (; node && way->count < RIFT_WAY_MAX_POINTS; node = node->parent)
		way->points[way->count++] = node->point;
	return !node;
}

/* ---- Out of a nook, from which no spot of the graph can be seen */

static void spend(Search *search, size_t work)
{
	search->sight->budget -= (int64_t)work;
}

static bool enters_graph(Search *search, RiftVec3 start, RiftVec3 goal)
{
	restart(search, start, goal);
	spend(search, rift_graph_around(search->field, start, reach_if_seen, search));
	return search->frontier->waiting > 0;
}

static void note_way(void *has_ways, RiftCoord spot)
{
	(void)spot;
	*(bool *)has_ways = true;
}

/* Feels its way from spot to spot until one is on the graph. The way runs from there back to the start. */
static bool leave_nook(Search *search, RiftVec3 start, RiftVec3 goal, RiftWay *way)
{
	way->count = 0;
	if (enters_graph(search, start, goal))
		return trace_back(way, &search->root);
	RiftCoord first = rift_coord_floor(rift_cube_place(start, rift_spot_size(&search->field->grid)));
	for (size_t corner = 0; corner < 8; corner++)
		reach_if_seen(search, rift_coord_add(first, rift_coord_in_cube(corner, 2)));
	for (const RiftSearchNode *node; (node = take_next(search));)
	{
		bool has_ways = false;
		spend(search, rift_graph_neighbours(search->field, node->spot, note_way, &has_ways));
		if (has_ways || sees_goal(search, node))
			return trace_back(way, node);
		for (int side = 0; side < RIFT_VOXEL_SIDES; side++)
			reach_if_seen(search, rift_coord_step(node->spot, side, 1));
	}
	return false;
}

/* ---- Across the graph */

typedef struct Arrivals
{
	/* From where the graph is entered back to the start, and the same for the goal. */
	RiftWay head, tail;
	RiftVec3 points[MOST_ARRIVALS];
	size_t count;
} Arrivals;

/* One next to an earlier one would be pulled into the same way. */
static bool is_new_arrival(const Search *search, const Arrivals *arrivals, RiftVec3 point)
{
	for (size_t i = 0; i < arrivals->count; i++)
		if (rift_vec3_distance(arrivals->points[i], point) < 1.1 * search->field->grid.voxel_size)
			return false;
	return true;
}

static void arrive(Search *search, Arrivals *arrivals, const RiftSearchNode *node)
{
	RiftWay way = {0};
	arrivals->points[arrivals->count++] = node->point;
	while (way.count < arrivals->tail.count)
	{
		way.points[way.count] = arrivals->tail.points[arrivals->tail.count - 1 - way.count];
		way.count++;
	}
	if (!trace_back(&way, node) || way.count + arrivals->head.count > RIFT_WAY_MAX_POINTS)
		return;
	for (size_t i = 1; i < arrivals->head.count; i++)
		way.points[way.count++] = arrivals->head.points[i];
	rift_way_tighten(&way, search->sight, search->field->grid.voxel_size / 2);
	search->longest = fmin(search->longest, rift_way_length(&way));
}

static void cross_graph(Search *search, Arrivals *arrivals)
{
	enters_graph(search, arrivals->head.points[0], arrivals->tail.points[0]);
	if (sees_goal(search, &search->root))
	{
		arrive(search, arrivals, &search->root);
		return;
	}
	for (const RiftSearchNode *node; arrivals->count < MOST_ARRIVALS && (node = take_next(search));)
		if (!sees_goal(search, node))
			spend(search, rift_graph_neighbours(search->field, node->spot, reach_along_way, search));
		else if (is_new_arrival(search, arrivals, node->point))
			arrive(search, arrivals, node);
}

static int64_t closed_height(const RiftSoundGrid *grid, RiftVec3 start, RiftVec3 goal)
{
	int64_t lowest_end = (int64_t)floor(fmin(start.y, goal.y) / grid->voxel_size);
	int64_t layer = lowest_end > grid->low[1] ? grid->low[1] : lowest_end - 1;
	return layer * RIFT_VOXEL_SPOTS + RIFT_MIDDLE_SPOT;
}

double rift_route_length(const RiftSoundField *field, RiftSight *sight, RiftFrontier *frontier, RiftVec3 start,
                         RiftVec3 goal, double longest)
{
	Search search = {field, sight, frontier, closed_height(&field->grid, start, goal), .longest = longest};
	Arrivals arrivals = {.count = 0};
	if (leave_nook(&search, start, goal, &arrivals.head) && leave_nook(&search, goal, start, &arrivals.tail))
		cross_graph(&search, &arrivals);
	return search.longest;
}
