#ifndef RIFT_BASE_CODES_TILES_H
#define RIFT_BASE_CODES_TILES_H

#define RIFT_TILE_CODES(X) \
	X(BAD_TILE_MAP, "bad-tile-map", ERROR, "A tile map's entries do not agree with each other", \
	  "The message names the entry. Each row has as many cells as the first, and each cell names a tile or a biome.") \
	X(TILES_DO_NOT_FIT, "tiles-do-not-fit", ERROR, "No tile that may lie in a place fits its neighbours", \
	  "Edges that meet must have the same socket, or sockets of which one `fits` the other. Turn or change a tile, " \
	  "or add one with the edges that the message names.") \
	X(TILE_NEVER_PLACED, "tile-never-placed", WARNING, "A tile can never be placed, whatever the seed", \
	  "The message says why. Most often a socket is misspelt, or no rule of a biome names the tile.") \
	X(TILE_COUNTS, "tile-counts", ERROR, "The least or most numbers of tiles cannot be kept", \
	  "The minimums must fit into the cells that are drawn, and the maximums must be enough to fill them.") \
	X(NO_LAYOUT, "no-layout", ERROR, "No layout of a tile map keeps all of its rules", \
	  "The message names the rule or the place at which the search failed. Loosen that, or add tiles for the edges " \
	  "that meet there.") \
	X(UNREACHABLE_POINT, "unreachable-point", ERROR, "A spawn or objective cannot be reached from the others", \
	  "One walks over every edge but `wall` and the sockets with `walkable false`. Open a way, or move the point.") \
	X(BAD_ROCK, "bad-rock", ERROR, "A block of rock cannot be made as it is written", \
	  "A `Rock` needs a `boulder` that has triangles, `cells` or rows that hold some rock, and a face to dig from.")

#endif
