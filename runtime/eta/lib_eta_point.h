/* What the pairing needs of the points. Not part of the API. */
#ifndef LIB_ETA_POINT_H
#define LIB_ETA_POINT_H

#include "gf_internal.h"

/* Read LIB_ETA_POINT_BYTES bytes, and return whether they are a point on the curve. */
LIB_HIDDEN bool lib_eta_read_point(gf *x, gf *y, const uint8_t *in);

#endif
