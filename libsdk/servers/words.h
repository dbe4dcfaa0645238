/* Names inside text that no schema takes apart, as both servers find them when they rename. */
#ifndef RIFT_SERVERS_WORDS_H
#define RIFT_SERVERS_WORDS_H

#include "base/source.h"

/* Whether it needs neither quotes nor escapes in any syntax, a table's cell and a script included. */
bool rift_is_plain_name(RiftStr name);
/* The first place within a span where `word` stands and is no part of a longer name. False if there is none. */
bool rift_find_word(RiftStr text, RiftSpan within, RiftStr word, RiftSpan *found);

#endif
