#include "riftmod/runtime.h"

#include <string.h>

/* Without `socket`, the search gives up after this many comparisons, whatever a bundle holds. */
#define MOST_COMPARISONS 1000000

static RiftFitResult fit_in(const RiftBuiltPiece *host, const char *name, RiftData socket, RiftData fits)
{
	if (!rift_data_has(fits, rift_data_text(rift_data_get(socket, "type"), NULL)))
		return RIFT_FIT_WRONG_TYPE;
	for (size_t i = 0; i < host->taken_count; i++)
		if (strcmp(host->taken[i], name) == 0)
			return RIFT_FIT_TAKEN;
	return RIFT_FIT_FITS;
}

static void read_xyz(RiftData socket, const char *name, double xyz[3])
{
	double parts[4] = {0};
	rift_data_vector(rift_data_get(socket, name), parts);
	memcpy(xyz, parts, 3 * sizeof *xyz);
}

RiftFitResult rift_piece_fit(const RiftBuiltPiece *host, const char *socket, RiftData piece, RiftSocket *found)
{
	RiftData sockets = rift_data_get(rift_data_get(host->definition, "Piece"), "Socket");
	RiftData fits = rift_data_get(rift_data_get(piece, "Piece"), "fits");
	RiftFitResult result = RIFT_FIT_NO_SOCKET;
	for (size_t i = 0, comparisons = 0; i < rift_data_count(sockets) && comparisons < MOST_COMPARISONS; i++)
	{
		RiftData candidate = rift_data_at(sockets, i);
		const char *name = rift_data_text(rift_data_get(candidate, "name"), "");
		if (socket && strcmp(socket, name) != 0)
			continue;
		comparisons += rift_data_count(fits);
		RiftFitResult fit = fit_in(host, name, candidate, fits);
		if (fit == RIFT_FIT_FITS && found)
		{
			found->name = name;
			read_xyz(candidate, "position", found->position);
			read_xyz(candidate, "rotation", found->rotation);
		}
		if (fit == RIFT_FIT_FITS)
			return fit;
		result = result == RIFT_FIT_TAKEN ? result : fit;
	}
	return result;
}
