/* The JSON Schema and XSD that a project keeps for editors, in a folder that every other command passes over. */
#ifndef RIFT_PIPELINE_EXPORTS_H
#define RIFT_PIPELINE_EXPORTS_H

#include "project/project.h"
#include "schema/schema.h"

#define RIFT_EXPORTS_FOLDER ".riftmod"
#define RIFT_VSCODE_SETTINGS ".vscode/settings.json"

/* NULL after reporting. */
const RiftSchema *rift_project_schema(const RiftProject *project, RiftTask *task);
/* What JSON and XML files are held against: the game's own schema, but for The Riftbreaker that of its items. */
const RiftSchema *rift_schema_of_items(const RiftSchema *game, RiftTask *task);

/* Writes the folder, and VS Code's settings if the project has none. Paths from the project's top go to `written`. */
bool rift_exports_write(const RiftProject *project, RiftStrList *written, RiftTask *task);
/* The settings that point VS Code to the folder. */
RiftStr rift_exports_settings(RiftArena *arena, const RiftProject *project);
bool rift_exports_are_in_settings(const RiftProject *project);
/* Writes the folder if it is out of date, or if riftmod.json points to it and it is missing. It reports nothing. */
void rift_exports_refresh(const RiftProject *project);
/* Reports a folder that is out of date. */
void rift_exports_check(const RiftProject *project, RiftTask *task);

#endif
