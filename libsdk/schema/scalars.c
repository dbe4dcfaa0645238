/* Switches, durations and dates as people write them. */
#include "schema/wording.h"

#include <math.h>

static const char *const switch_words[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};

static const struct
{
	const char *name;
	double microseconds;
} units[] = {{"s", 1e6},   {"", 1e6},       {"ms", 1e3},      {"sec", 1e6}, {"second", 1e6}, {"seconds", 1e6},
             {"min", 6e7}, {"minute", 6e7}, {"minutes", 6e7}, {"h", 36e8},  {"hour", 36e8},  {"hours", 36e8}};

RiftStrList rift_switch_words(RiftArena *arena)
{
	RiftStrList words = {0};
	for (size_t i = 0; i < RIFT_COUNT(switch_words); i++)
		RIFT_PUSH(arena, &words, rift_str(switch_words[i]));
	return words;
}

RiftStrList rift_duration_units(RiftArena *arena)
{
	RiftStrList names = {0};
	for (size_t i = 0; i < RIFT_COUNT(units); i++)
		if (*units[i].name)
			RIFT_PUSH(arena, &names, rift_str(units[i].name));
	return names;
}

bool rift_parse_switch(RiftStr text, bool *is_on)
{
	for (size_t i = 0; i < RIFT_COUNT(switch_words); i++)
		if (text.size && rift_ascii_lower(text.data[0]) == switch_words[i][0] &&
		    rift_str_equal_nocase(text, rift_str(switch_words[i])))
		{
			*is_on = i % 2;
			return true;
		}
	return false;
}

double rift_unit_microseconds(RiftStr unit)
{
	for (size_t i = 0; i < RIFT_COUNT(units); i++)
		if (rift_str_equal_nocase(unit, rift_str(units[i].name)))
			return units[i].microseconds;
	return 0;
}

bool rift_parse_duration(RiftStr text, int64_t *microseconds)
{
	size_t unit_start = text.size;
	while (unit_start && rift_is_letter(text.data[unit_start - 1]))
		unit_start--;
	double number, unit = rift_unit_microseconds(rift_str_slice(text, unit_start, text.size));
	if (unit == 0 || !rift_parse_number(rift_str_trim(rift_str_slice(text, 0, unit_start)), &number) || number < 0 ||
	    number > 1e9)
		return false;
	*microseconds = llround(number * unit);
	return true;
}

typedef struct DateParts
{
	int64_t numbers[3];
	size_t count;
	bool starts_with_year;
	/* 0 unless it is given by name. */
	int64_t month;
	char separator;
} DateParts;

static int64_t month_named(RiftStr word)
{
	static const char *const months[] = {"january", "february", "march",     "april",   "may",      "june",
	                                     "july",    "august",   "september", "october", "november", "december"};
	for (size_t i = 0; i < RIFT_COUNT(months); i++)
		if (word.size >= 3 && rift_str_starts_with_nocase(rift_str(months[i]), word))
			return (int64_t)i + 1;
	return 0;
}

static bool add_date_part(DateParts *parts, RiftStr word)
{
	if (rift_is_digit(word.data[0]))
	{
		parts->starts_with_year |= parts->count == 0 && word.size == 4;
		return parts->count < 3 && rift_parse_integer(word, &parts->numbers[parts->count++]);
	}
	if (rift_str_is_among_nocase(word, "st nd rd th of"))
		return true;
	if (parts->month)
		return false;
	parts->month = month_named(word);
	return parts->month != 0;
}

static bool split_date(RiftStr text, DateParts *parts)
{
	for (size_t start = 0, end; start < text.size; start = end)
	{
		char first = text.data[start];
		bool (*is_same_sort)(char) = rift_is_digit(first) ? rift_is_digit : rift_is_letter;
		for (end = start + 1; is_same_sort(first) && end < text.size && is_same_sort(text.data[end]);)
			end++;
		if (is_same_sort(first) ? !add_date_part(parts, rift_str_slice(text, start, end)) : !strchr(" -./,", first))
			return false;
		if (!is_same_sort(first) && !parts->separator)
			parts->separator = first;
	}
	return true;
}

static bool make_date(int64_t year, int64_t month, int64_t day, RiftDate *date)
{
	static const int64_t lengths[] = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
	bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
	if ((year && (year < 1000 || year > 9999)) || month < 1 || month > 12 || day < 1 ||
	    day > lengths[month - 1] - (month == 2 && !is_leap))
		return false;
	*date = (RiftDate){(uint16_t)year, (uint8_t)month, (uint8_t)day};
	return true;
}

bool rift_parse_date(RiftStr text, RiftDate *date)
{
	DateParts parts = {0};
	if (!split_date(text, &parts) || parts.count + (parts.month != 0) > 3)
		return false;
	int64_t first = parts.numbers[0], second = parts.numbers[1], third = parts.numbers[2];
	if (parts.month)
		return parts.starts_with_year ? make_date(first, parts.month, second, date)
		                              : make_date(second, parts.month, first, date);
	if (parts.starts_with_year)
		return make_date(first, second, third, date);
	if (parts.separator == '.' || first > 12)
		return make_date(third, second, first, date);
	/* `10/11` is October to some and November to others. `10-11` is a date of ISO 8601 without its year. */
	bool is_month_first = second > 12 || first == second || (parts.separator == '-' && parts.count == 2);
	return is_month_first && make_date(third, first, second, date);
}
