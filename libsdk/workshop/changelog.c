#include "workshop/changelog.h"

static size_t heading_level(RiftStr line)
{
	size_t level = 0;
	while (level < line.size && line.data[level] == '#')
		level++;
	return level;
}

/* The `1.2.0` of `## [1.2.0] - 2024-05-01`, `v1.2.0:` or `Version 1.2.0`. Empty for a line that starts no entry. */
static RiftStr version_on(RiftStr line)
{
	size_t start = 0, end;
	while (start < line.size && !rift_is_digit(line.data[start]))
		start++;
	for (end = start;
	     end < line.size && (rift_is_digit(line.data[end]) ||
	                         (line.data[end] == '.' && end + 1 < line.size && rift_is_digit(line.data[end + 1])));)
		end++;
	RiftStr version = rift_str_slice(line, start, end), opening = rift_str_trim(rift_str_slice(line, 0, start));
	while (opening.size && strchr("=[ ", opening.data[0]))
		opening = rift_str_slice(opening, 1, SIZE_MAX);
	bool is_opening = !opening.size || rift_str_is_among_nocase(opening, "v version release update patch");
	bool starts_entry = heading_level(line) > 0 || (is_opening && !rift_str_starts_with(line, RIFT_STR(" ")));
	return starts_entry && rift_str_has(version, ".") ? version : (RiftStr){0};
}

RiftStr rift_changelog_entry(RiftStr log, RiftStr version)
{
	RiftStr entry = {0};
	for (RiftStr line; version.size && rift_str_split(&log, '\n', &line);)
	{
		size_t level = heading_level(line);
		if (entry.data && (heading_level(entry) ? level && level <= heading_level(entry) : version_on(line).size > 0))
			break;
		if (entry.data)
			entry.size = (size_t)(line.data - entry.data) + line.size;
		else if (rift_str_equal(version_on(line), version))
			entry = line;
	}
	return rift_str_trim(entry);
}
