#include "runtime/content.h"
#include "runtime/world/mission.h"

typedef struct StatRule
{
	const char *name;
	double otherwise, low, high;
	bool is_whole;
} StatRule;

#define AS_RULE(name, text, otherwise, low, high, is_whole) {text, otherwise, low, high, is_whole},
static const StatRule stat_rules[] = {RIFT_STATS(AS_RULE)};

/* After a failure it goes on harmlessly, so that reading a definition is a plain list of its fields. */
typedef struct Reader
{
	RiftWorld *world;
	const char *id;
	bool has_failed;
} Reader;

typedef void ReadEntry(Reader *reader, RiftData data, void *entry);

static RiftName read_name(Reader *reader, const char *text)
{
	RiftName name = 0;
	reader->has_failed = reader->has_failed || !name_of(reader->world, text, &name);
	return name;
}

static RiftName name_field(Reader *reader, RiftData block, const char *field)
{
	return read_name(reader, rift_data_text(rift_data_get(block, field), ""));
}

static double number_field(RiftData block, const char *field, double otherwise)
{
	return tame(rift_data_number(rift_data_get(block, field), otherwise));
}

static bool boolean_field(RiftData block, const char *field)
{
	return rift_data_boolean(rift_data_get(block, field), false);
}

static bool is_there(RiftData data)
{
	return rift_data_type(data) != RIFT_DATA_NONE;
}

static void *read_list(Reader *reader, RiftData list, size_t size, ReadEntry *read, size_t *count)
{
	size_t length = rift_data_type(list) == RIFT_DATA_LIST && !reader->has_failed ? rift_data_count(list) : 0;
	if (length == 0)
		return NULL;
	char *entries = length <= RIFT_MAX_ENTRIES ? rift_play_keep(reader->world, length, size) : NULL;
	if (length > RIFT_MAX_ENTRIES)
		rift_set_error(&reader->world->error, RIFT_ERROR_OVER_LIMIT, "%s has more than %d of %s", reader->id,
		               RIFT_MAX_ENTRIES, rift_data_name(list));
	reader->has_failed = !entries;
	for (; entries && *count < length; ++*count)
		read(reader, rift_data_at(list, *count), entries + *count * size);
	return entries;
}

#define READ_LIST(reader, block, field, list, read) \
	((list)->items = read_list(reader, rift_data_get(block, field), sizeof *(list)->items, read, &(list)->count))

static void read_tag(Reader *reader, RiftData data, void *entry)
{
	*(RiftName *)entry = read_name(reader, rift_data_text(data, ""));
}

static RiftMatrix rotation_of(const double degrees[3])
{
	double cx = cosine(degrees[0]), cy = cosine(degrees[1]), cz = cosine(degrees[2]);
	double sx = sine(degrees[0]), sy = sine(degrees[1]), sz = sine(degrees[2]);
	RiftMatrix x = {.x = {1, 0, 0}, .y = {0, cx, sx}, .z = {0, -sx, cx}};
	RiftMatrix y = {.x = {cy, 0, -sy}, .y = {0, 1, 0}, .z = {sy, 0, cy}};
	RiftMatrix z = {.x = {cz, sz, 0}, .y = {-sz, cz, 0}, .z = {0, 0, 1}};
	RiftMatrix yx = rift_matrix_multiply(&y, &x);
	return rift_matrix_multiply(&z, &yx);
}

static void read_point(Reader *reader, RiftData data, void *entry)
{
	double position[4] = {0}, degrees[4] = {0};
	rift_data_vector(rift_data_get(data, "position"), position);
	rift_data_vector(rift_data_get(data, "rotation"), degrees);
	for (size_t axis = 0; axis < 3; axis++)
		degrees[axis] = clamp(degrees[axis], -360, 360);
	Point *point = entry;
	*point = (Point){name_field(reader, data, "name"), rotation_of(degrees)};
	point->transform.origin = from_xyz((RiftXyz){position[0], position[1], position[2]});
}

static void read_slot(Reader *reader, RiftData data, void *entry)
{
	Slot *slot = entry;
	slot->name = name_field(reader, data, "name");
	slot->point = name_field(reader, data, "point");
	slot->point = slot->point ? slot->point : slot->name;
	slot->starts_with = name_field(reader, data, "default");
	READ_LIST(reader, data, "accepts", &slot->accepts, read_tag);
}

static void read_modifier(Reader *reader, RiftData data, void *entry)
{
	*(Modifier *)entry = (Modifier){name_field(reader, data, "stat"),     name_field(reader, data, "word"),
	                                is_there(rift_data_get(data, "set")), number_field(data, "set", 0),
	                                number_field(data, "add", 0),         number_field(data, "percent", 0),
	                                number_field(data, "multiply", 1)};
}

static void read_roll(Reader *reader, RiftData data, void *entry)
{
	*(Roll *)entry =
	    (Roll){name_field(reader, data, "stat"), number_field(data, "min", 1), number_field(data, "max", 1)};
}

static double microseconds_field(RiftData block, const char *field, double low, double high)
{
	return clamp(floor(number_field(block, field, 0) * 1e6 + 0.5), low, high);
}

static void read_cue(Reader *reader, RiftData data, void *entry)
{
	Cue *cue = entry;
	cue->name = name_field(reader, data, "name");
	cue->point = name_field(reader, data, "point");
	cue->microseconds = microseconds_field(data, "at", 0, ENDLESS);
}

static void read_animation(Reader *reader, RiftData data, void *entry)
{
	Animation *animation = entry;
	animation->name = name_field(reader, data, "name");
	animation->loops = boolean_field(data, "loop");
	animation->microseconds = microseconds_field(data, "length", 1e4, ENDLESS);
	Cue *cues = READ_LIST(reader, data, "Cue", &animation->cues, read_cue);
	for (size_t i = 0; cues && i < animation->cues.count; i++)
	{
		Cue cue = cues[i];
		cue.microseconds = clamp(cue.microseconds, 0, animation->microseconds);
		size_t at = i;
		for (; at > 0 && cues[at - 1].microseconds > cue.microseconds; at--)
			cues[at] = cues[at - 1];
		cues[at] = cue;
	}
}

static void read_factor(Reader *reader, RiftData data, void *entry)
{
	*(Factor *)entry = (Factor){name_field(reader, data, "type"), clamp(number_field(data, "factor", 1), 0, ENDLESS)};
}

static void read_ring(Reader *reader, RiftData data, void *entry)
{
	(void)reader;
	*(Ring *)entry = (Ring){number_field(data, "radius", 0), number_field(data, "damage", 0)};
}

static void read_weapon(Reader *reader, Kind *kind)
{
	RiftData projectile = rift_data_get(kind->data, "Projectile"), explosion = rift_data_get(kind->data, "Explosion");
	const char *distribution = rift_data_text(rift_data_get(projectile, "distribution"), "");
	kind->has_magazine = is_there(rift_data_get(kind->data, "Magazine"));
	kind->has_projectile = is_there(projectile);
	kind->distribution = strcmp(distribution, "dissipation") == 0 ? DISTRIBUTION_DISSIPATION
	                     : strcmp(distribution, "pierce") == 0    ? DISTRIBUTION_PIERCE
	                                                              : DISTRIBUTION_STOP;
	kind->damage_type = name_field(reader, projectile, "damage_type");
	kind->projectiles_explode = boolean_field(projectile, "explodes");
	kind->blast_type = name_field(reader, explosion, "damage_type");
	kind->blast_fades = boolean_field(explosion, "fades");
	READ_LIST(reader, explosion, "Ring", &kind->rings, read_ring);
}

static void read_body(Reader *reader, Kind *kind)
{
	RiftData health = rift_data_get(kind->data, "Health"), resistance = rift_data_get(kind->data, "Resistance");
	kind->has_health = !kind->id || is_there(health);
	kind->sort = name_field(reader, health, "kind");
	kind->default_factor = clamp(number_field(resistance, "default_factor", 1), 0, ENDLESS);
	READ_LIST(reader, resistance, "Factor", &kind->factors, read_factor);
}

static void read_parts(Reader *reader, Kind *kind)
{
	kind->model = name_field(reader, kind->data, "model");
	READ_LIST(reader, rift_data_get(kind->data, "Attachment"), "tags", &kind->tags, read_tag);
	READ_LIST(reader, kind->data, "Point", &kind->points, read_point);
	READ_LIST(reader, kind->data, "Slot", &kind->slots, read_slot);
	READ_LIST(reader, kind->data, "Modifier", &kind->modifiers, read_modifier);
	READ_LIST(reader, kind->data, "Roll", &kind->rolls, read_roll);
	READ_LIST(reader, kind->data, "Animation", &kind->animations, read_animation);
}

static RiftData find_own_stat(RiftData definition, const char *name)
{
	RiftData stats = rift_data_get(definition, "Stat");
	for (size_t i = 0, count = rift_data_count(stats); i < count && i < RIFT_MAX_ENTRIES; i++)
	{
		RiftData stat = rift_data_at(stats, i);
		if (strcmp(rift_data_text(rift_data_get(stat, "name"), ""), name) == 0)
			return rift_data_get(stat, "value");
	}
	return (RiftData){0};
}

static RiftData follow_path(RiftData data, const char *path)
{
	char step[128];
	for (const char *dot; (dot = strchr(path, '.')) != NULL && dot - path < (ptrdiff_t)sizeof step; path = dot + 1)
	{
		memcpy(step, path, (size_t)(dot - path));
		step[dot - path] = '\0';
		data = rift_data_get(data, step);
	}
	return rift_data_get(data, path);
}

bool rift_kind_number(const Kind *kind, const char *name, double *number)
{
	RiftData data = find_own_stat(kind->data, name);
	double found = rift_data_number(is_there(data) ? data : follow_path(kind->data, name), NAN);
	if (!isnan(found))
		*number = tame(found);
	return !isnan(found);
}

double rift_stat_bound(const Kind *kind, RiftName name, double number)
{
	for (size_t i = 0; i < STAT_COUNT; i++)
		if (kind->stat_names[i] == name)
		{
			const StatRule *rule = &stat_rules[i];
			return clamp(rule->is_whole ? floor(number + 1e-9) : number, rule->low, rule->high);
		}
	return tame(number);
}

static double unset_stat(const Kind *kind, RiftName name)
{
	for (size_t i = 0; i < STAT_COUNT; i++)
		if (kind->stat_names[i] == name)
			return stat_rules[i].otherwise;
	return 0;
}

static bool read_stats(Reader *reader, Kind *kind)
{
	kind->stat_count = STAT_COUNT + (size_t)kind->machine.counts.stat_count;
	kind->stats = rift_play_keep(reader->world, kind->stat_count, sizeof(double));
	kind->stat_names = rift_play_keep(reader->world, kind->stat_count, sizeof(RiftName));
	if (!kind->stats || !kind->stat_names)
		return false;
	for (size_t i = 0; i < kind->stat_count; i++)
	{
		RiftName name = kind->stat_names[i] = i < STAT_COUNT ? read_name(reader, stat_rules[i].name)
		                                                     : kind->machine.names[kind->machine.stats[i - STAT_COUNT]];
		double number = unset_stat(kind, name);
		rift_kind_number(kind, text_of(reader->world, name), &number);
		kind->stats[i] = rift_stat_bound(kind, name, number);
	}
	return !reader->has_failed;
}

static const Kind *read_kind(RiftWorld *world, RiftData data, RiftName id)
{
	Reader reader = {.world = world, .id = text_of(world, id)};
	const void *tables = NULL;
	size_t size = 0;
	Kind *kind = rift_play_keep(world, 1, sizeof *kind);
	if (!kind || (id && !rift_definition_machine(data, &tables, &size, &world->error)) ||
	    !rift_machine_load(world, reader.id, tables, size, &kind->machine))
		return NULL;
	kind->id = id;
	kind->data = data;
	if (kind->machine.is_mission)
		return read_stats(&reader, kind) && rift_plot_read(world, kind) ? kind : NULL;
	read_weapon(&reader, kind);
	read_body(&reader, kind);
	read_parts(&reader, kind);
	return read_stats(&reader, kind) && rift_batches_prepare(world, kind) ? kind : NULL;
}

static bool make_room_for_kind(RiftWorld *world, RiftName id)
{
	Play *play = &world->play;
	size_t had = play->kind_count;
	const Kind **kinds = rift_take_more(&world->def.allocator, play->kinds, &play->kind_count, (size_t)id + 1,
	                                    sizeof(Kind *), &world->error);
	if (!kinds)
		return false;
	play->kinds = kinds;
	while (had < play->kind_count)
		kinds[had++] = NULL;
	return true;
}

const Kind *rift_kind_find(RiftWorld *world, const char *id)
{
	Play *play = &world->play;
	RiftName name = rift_names_find(&world->names, id);
	if ((name || !*id) && name < play->kind_count && play->kinds[name])
		return play->kinds[name];
	RiftData data = *id ? rift_definition_find(play->mods, id, &world->error) : (RiftData){0};
	if ((*id && !is_there(data)) || !name_of(world, id, &name) || !make_room_for_kind(world, name))
		return NULL;
	return play->kinds[name] = read_kind(world, data, name);
}
