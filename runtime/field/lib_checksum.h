/* The checksum of a layer's constants, for lib_known_answers.c. Not part of the API. */
#ifndef LIB_CHECKSUM_H
#define LIB_CHECKSUM_H

#include "fp_internal.h"

LIB_CODE(lib_absorb_bytes)
LIB_UNUSED static void lib_absorb_bytes(uint32_t *checksum, const void *table, size_t count)
{
    const uint8_t *bytes = (const uint8_t *)table;

    for (size_t i = 0; i < count; i++) {
        fp_absorb(checksum, bytes[i]);
    }
}

/* By limbs, so that the checksum does not depend on the byte order. */
LIB_INLINE void lib_absorb_struct(uint32_t *checksum, const void *value, size_t size)
{
    fp_absorb_limbs(checksum, (const lib_limb *)value, size / sizeof(lib_limb));
}

#define LIB_ABSORB_NUMBER(x) fp_absorb(&checksum, (uint32_t)(x));
#define LIB_ABSORB_BYTES(x) lib_absorb_bytes(&checksum, x, sizeof x);
#define LIB_ABSORB_HALVES(x)                                                                       \
    for (size_t i = 0; i < sizeof x / sizeof x[0]; i++) {                                          \
        fp_absorb(&checksum, x[i]);                                                                \
    }
#define LIB_ABSORB_LIMBS(x) lib_absorb_struct(&checksum, &x, sizeof x);

/* Set some bit of `damage` unless the layer's constants have their checksum. */
#define LIB_CHECK_LAYER(layer)                                                                     \
    do {                                                                                           \
        uint32_t checksum = 0;                                                                     \
                                                                                                   \
        layer##_EACH_CONSTANT(                                                                     \
                LIB_ABSORB_NUMBER, LIB_ABSORB_BYTES, LIB_ABSORB_HALVES, LIB_ABSORB_LIMBS);         \
        damage |= checksum ^ layer##_CHECKSUM;                                                     \
    } while (0)

#endif
