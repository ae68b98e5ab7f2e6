/* An update as it is sent, and as it lies in the flash slot: this header, and then the image. */
#ifndef PACKAGE_H
#define PACKAGE_H

#include "ota.h"

/* Signers whose keys came with proofs of possession can share one key and one signature. */
#define PACKAGE_SCHEME OTA_BLS_POP

typedef struct {
    uint8_t image_bytes[4]; /* big-endian */
    uint8_t signature[OTA_BLS_MINSIG_SIGNATURE_BYTES];
} package_header;

#endif
