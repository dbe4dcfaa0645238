/* The game that a `schema` command is about. */
#ifndef RIFT_CLI_GAME_H
#define RIFT_CLI_GAME_H

#include "command.h"
#include "project/project.h"
#include "schema/schema.h"

#define GAME_OPTION \
	{ \
		"--game", "NAME|DIR", "A built-in game or a folder of schemas, in place of the project's" \
	}

typedef struct ChosenGame
{
	const RiftSchema *schema;
	/* The one at or above the operand, or else the current folder. NULL if there is none, or with `--game`. */
	const RiftProject *project;
	/* The folder or zip of that project, or of a mod without one. May be NULL. */
	const char *mod;
} ChosenGame;

/* That of `--game`, of the project, or of the schemas or the mod that the operand is. False after reporting. */
bool choose_game(Invocation *call, const char *otherwise, ChosenGame *game);

#endif
