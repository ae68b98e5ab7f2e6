/* Checks the update in the flash slot against the vendor's key, a piece at a time. */
#include "board.h"
#include "package.h"

enum { ACCEPTED = 0, REJECTED = 3 }; /* QEMU exits with 1 on an error, and a fault gives 2 */
enum { PIECE_BYTES = 256 };

/* The sum of the signers' keys, so only their aggregate signature passes. */
static const uint8_t vendor_key[OTA_BLS_MINSIG_KEY_BYTES] = {
#include "vendor_key.inc"
};

/* This flash is mapped into memory. One on an SPI bus would need only this function changed. */
static void read_slot(void *out, uint32_t offset, uint32_t n)
{
    const volatile uint8_t *from = (const volatile uint8_t *)SLOT_ADDRESS + offset;

    for (uint32_t i = 0; i < n; i++) {
        ((uint8_t *)out)[i] = from[i];
    }
}

/* Not inlined, so that the buffer has left the stack before the pairings need it. */
__attribute__((noinline)) static void hash_image(ota_bls_minsig_stream *stream, uint32_t size)
{
    uint8_t piece[PIECE_BYTES];

    for (uint32_t done = 0; done < size; done += PIECE_BYTES) {
        uint32_t n = size - done < PIECE_BYTES ? size - done : PIECE_BYTES;

        read_slot(piece, sizeof(package_header) + done, n);
        ota_bls_minsig_update(stream, piece, n);
    }
}

static bool update_is_signed(void)
{
    package_header header;
    ota_bls_minsig_stream stream;
    uint32_t size = 0;

    read_slot(&header, 0, sizeof header);
    for (size_t i = 0; i < sizeof header.image_bytes; i++) {
        size = size << 8 | header.image_bytes[i];
    }
    if (size > SLOT_BYTES - sizeof header) { /* nothing in the header can be trusted yet */
        return false;
    }
    ota_bls_minsig_start(&stream, vendor_key, PACKAGE_SCHEME);
    hash_image(&stream, size);
    return ota_bls_minsig_verify_finish(&stream, header.signature, NULL);
}

int firmware_main(void)
{
    bool accepted = update_is_signed();

    board_write(accepted ? "accepted" : "rejected");
    board_write(", in ");
    board_write_number(board_flash_used());
    board_write(" bytes of flash and ");
    board_write_number(board_stack_used());
    board_write(" bytes of stack\n");
    return accepted ? ACCEPTED : REJECTED;
}
