/* Gives x_eta_pairing_batch its lists of pointers, from two rows of points. A point whose bytes are
 * all 0xff, which no field accepts, stands for a null pointer. BATCH and POINT_BYTES are defined
 * on the command line. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_PAIRS = 17 };

bool BATCH(uint8_t *out, const uint8_t *const *p, const uint8_t *const *q, size_t n);
bool harness_pairing_rows(uint8_t *out, const uint8_t *p, const uint8_t *q, size_t n);

static const uint8_t *unless_null(const uint8_t *point)
{
    unsigned all = 0xff;

    for (size_t i = 0; i < POINT_BYTES; i++)
        all &= point[i];
    return all == 0xff ? NULL : point;
}

bool harness_pairing_rows(uint8_t *out, const uint8_t *p, const uint8_t *q, size_t n)
{
    const uint8_t *ps[MOST_PAIRS], *qs[MOST_PAIRS];

    for (size_t i = 0; i < n; i++) {
        ps[i] = unless_null(p + i * POINT_BYTES);
        qs[i] = unless_null(q + i * POINT_BYTES);
    }
    return BATCH(out, ps, qs, n);
}
