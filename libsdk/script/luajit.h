/* Whether LuaJIT would compile a game's script. Nothing is run. */
#ifndef RIFT_SCRIPT_LUAJIT_H
#define RIFT_SCRIPT_LUAJIT_H

#include "doc/doc.h"

typedef struct RiftLuaFile
{
	RiftSource source;
	/* The path of each `require` whose whole argument is one string. */
	RiftTokens required;
	bool has_errors;
} RiftLuaFile;

/* Never NULL; memory is as for rift_doc_read. Like the compiler, it reports the first fault and stops. */
RiftLuaFile *rift_luajit_check(RiftArena *arena, RiftStr name, RiftStr content, RiftTask *task);

#endif
