/* The projects that `riftmod new` starts. */
#ifndef RIFT_PROJECT_TEMPLATE_H
#define RIFT_PROJECT_TEMPLATE_H

#include "project/project.h"

typedef struct RiftTemplate
{
	RiftStr name, description;
} RiftTemplate;

typedef RIFT_ARRAY(RiftTemplate) RiftTemplates;

/* Sorted by name. */
RiftTemplates rift_templates(RiftTask *task);

/* Adds files that are made from the template's own, and lists them in `written`. False after reporting. */
typedef bool RiftTemplateAddition(const RiftProject *project, RiftStrList *written, RiftTask *task);

/*
 * Writes a template's files into a folder, with an id and a name made from the folder's, and lists them in `written`.
 * `guid` is for a template that has one.
 * False after reporting, with nothing written, if one of them is there already.
 */
bool rift_template_write(RiftStr name, const char *folder, RiftStr guid, RiftTemplateAddition *add,
                         RiftStrList *written, RiftTask *task);

#endif
