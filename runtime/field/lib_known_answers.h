/* The self-test of what stands on the fields: a curve or isogenies. Not part of the API. */
#ifndef LIB_KNOWN_ANSWERS_H
#define LIB_KNOWN_ANSWERS_H

#include "lib_compiler.h"

LIB_HIDDEN bool lib_curve_gives_known_answers(void);
LIB_HIDDEN bool lib_hardened_gives_known_answers(void);
LIB_HIDDEN bool lib_hash_gives_known_answers(void);
LIB_HIDDEN bool lib_schemes_give_known_answers(void);

#endif
