/* The firing range as draws. Everything in it is one cylinder, stretched and tinted. */
#ifndef CLIENT_RANGE_VIEW_H
#define CLIENT_RANGE_VIEW_H

#include "range.h"

void range_draw(const Range *range, const Mesh *cylinder, Frame *frame);
/* From the eyes it is only a barrel. From above it is a figure too. */
void range_draw_shooter(const Player *player, bool is_from_above, const Mesh *cylinder, Frame *frame);

#endif
