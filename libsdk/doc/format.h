/* The standard layout of a brace file or an Ogre script. */
#ifndef RIFT_DOC_FORMAT_H
#define RIFT_DOC_FORMAT_H

#include "doc/doc.h"

/*
 * The document's text with only its blanks and line breaks changed. It is read back before it is returned, and if its
 * tree were to differ, or the document has errors, the text comes back as it was.
 */
RiftStr rift_doc_format(RiftDoc *doc);

#endif
