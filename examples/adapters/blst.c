/* The part of blst's server.c that its fields need. The rest is slow to compile. */
#include "fields.h"

#include "bytes.h"
#include "consts.c"
#include "recip.c"
#include "vect.c"

#include "exports.c"
