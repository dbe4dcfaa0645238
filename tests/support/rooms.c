#include "support/rooms.h"

#include "support/unit.h"

Site new_site(RiftTask *task)
{
	return (Site){.map = {.task = task, .voxel_size = RIFT_DEFAULT_VOXEL_SIZE}};
}

RiftVec3 on_site(const Site *site, RiftVec3 point)
{
	double c = cos(site->turn), s = sin(site->turn);
	return rift_vec3_add(site->origin, (RiftVec3){c * point.x + s * point.z, point.y, c * point.z - s * point.x});
}

static void add_collider(Site *site, int mesh, RiftBounds box)
{
	RiftVec3 centre = on_site(site, rift_bounds_centre(box)), size = rift_bounds_size(box);
	add_node(&site->map,
	         "'name':'Collider','mesh':%d,'translation':[%.17g,%.17g,%.17g],'scale':[%.17g,%.17g,%.17g],"
	         "'rotation':[0,%.17g,0,%.17g]",
	         mesh, centre.x, centre.y, centre.z, size.x, size.y, size.z, sin(site->turn / 2), cos(site->turn / 2));
}

void add_solid(Site *site, RiftVec3 min, RiftVec3 max)
{
	add_collider(site, 0, (RiftBounds){min, max});
}

void add_sheet(Site *site, RiftVec3 min, RiftVec3 max, bool faces_up)
{
	RiftVec3 across = {min.x == max.x, min.y == max.y, min.z == max.z};
	RiftBounds box = {faces_up ? rift_vec3_sub(min, across) : min, faces_up ? max : rift_vec3_add(max, across)};
	add_collider(site, TEST_FACE_MESH + 2 * (int)(across.y + 2 * across.z) + faces_up, box);
}

void add_ground(Site *site, double reach)
{
	add_sheet(site, (RiftVec3){-reach, 0, -reach}, (RiftVec3){reach, 0, reach}, true);
}

void add_room(Site *site, RiftVec3 min, RiftVec3 max, double thickness, double door_width)
{
	RiftBounds outer = rift_bounds_grow((RiftBounds){min, max}, thickness);
	RiftVec3 low = outer.min, high = outer.max;
	add_solid(site, low, (RiftVec3){high.x, min.y, high.z});
	add_solid(site, (RiftVec3){low.x, max.y, low.z}, high);
	add_solid(site, low, (RiftVec3){high.x, high.y, min.z});
	add_solid(site, (RiftVec3){low.x, low.y, max.z}, high);
	add_solid(site, low, (RiftVec3){min.x, high.y, high.z});
	double middle = (min.z + max.z) / 2, gap = door_width > 0 ? door_width / 2 : -0.1;
	add_solid(site, (RiftVec3){max.x, low.y, low.z}, (RiftVec3){high.x, high.y, middle - gap});
	add_solid(site, (RiftVec3){max.x, low.y, middle + gap}, high);
	add_solid(site, (RiftVec3){max.x, min.y + 2, low.z}, high);
}

void open_site(Site *site)
{
	site->acoustics = rift_acoustics_create(open_test_map(&site->map), NULL);
	assert_non_null(site->acoustics);
}

void close_site(Site *site)
{
	rift_acoustics_destroy(site->acoustics);
	close_test_map(&site->map);
}

RiftReverb reverb_at(const Site *site, RiftVec3 point)
{
	point = on_site(site, point);
	return rift_acoustics_reverb(site->acoustics, (double[]){point.x, point.y, point.z});
}

RiftOcclusion occlusion_between(const Site *site, RiftVec3 source, RiftVec3 listener)
{
	RiftVec3 a = on_site(site, source), b = on_site(site, listener);
	return rift_acoustics_occlusion(site->acoustics, &(RiftSoundPath){{a.x, a.y, a.z}, {b.x, b.y, b.z}, false});
}
