/* A table that is printed as aligned text, or as a JSON member that holds an array of objects. */
#ifndef RIFT_CLI_INSPECT_LISTING_H
#define RIFT_CLI_INSPECT_LISTING_H

#include "../command.h"

typedef struct ListingCell
{
	RiftStr text;
	bool is_number;
} ListingCell;

typedef struct Listing
{
	Invocation *call;
	const char *name;
	/* Separated by spaces. */
	const char *columns;
	/* Row after row. */
	RIFT_ARRAY(ListingCell) cells;
} Listing;

/* The text is not copied. */
void list_text(Listing *listing, const char *text);
void list_number(Listing *listing, uint64_t number);
void list_real(Listing *listing, double number);
/* As text, an empty one is left out, and a long one is cut short unless `--all` was given. */
void write_listing(const Listing *listing);

/* A JSON member, or a line `name: value` unless the value is empty. */
void write_fact(Invocation *call, const char *name, const char *value);
void write_count(Invocation *call, const char *name, uint64_t count);

#endif
