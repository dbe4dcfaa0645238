#ifndef RIFT_BASE_VERSION_H
#define RIFT_BASE_VERSION_H

#define RIFT_VERSION "0.1.0"

#endif
