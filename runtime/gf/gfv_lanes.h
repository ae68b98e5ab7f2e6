/* One lane at a time. Not part of the API. */
#ifndef GFV_LANES_H
#define GFV_LANES_H

#include "gfv_internal.h"

/* Put a into a lane of r that holds 0. */
LIB_HIDDEN void gfv_fill_lane(gfv *r, size_t lane, const gf *a);

/* r = what a lane of a holds. */
LIB_HIDDEN void gfv_read_lane(gf *r, const gfv *a, size_t lane);

#endif
