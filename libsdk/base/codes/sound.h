#ifndef RIFT_BASE_CODES_SOUND_H
#define RIFT_BASE_CODES_SOUND_H

#define RIFT_SOUND_CODES(X) \
	X(NO_ACOUSTICS, "no-acoustics", WARNING, "A map's settings for sound have no effect", \
	  "Sound is baked for a map with `\"acoustics\": true`, from its colliders. Tag walls and ground `Collider`, or " \
	  "give the map `\"colliders\": \"mesh\"`.")

#endif
