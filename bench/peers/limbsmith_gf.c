/* A folder called x, of GF(2^m) or GF(3^m). Products go through its lanes, if it has any.
 * FROBENIUS and ROOT, the ends of two kernels' names, come from the command line. */
#include "gf_calls.h"
#include "x.h"

#define JOINED(stem, name) stem##name
#define NAMED(stem, name) JOINED(stem, name)

#ifdef X_GFV_LANES
#define LANES X_GFV_LANES
#define GF(name) NAMED(x_gfv_, name)
#define load(r, a) x_gfv_pack(r, a, LANES)
#define unload(r, a) x_gfv_unpack(r, a, LANES)
typedef x_gfv value;
#else
#define LANES 1
#define GF(name) NAMED(x_gf_, name)
#define load x_gf_copy
#define unload x_gf_copy
typedef x_gf value;
#endif

static _Alignas(64) value x, y, result;

static void read_into_each_lane(value *r, const uint8_t *in)
{
    x_gf lanes[LANES];

    for (int i = 0; i < LANES; i++) {
        if (!x_gf_from_bytes(&lanes[i], in)) {
            __builtin_trap();
        }
    }
    load(r, lanes);
}

void peer_product(uint8_t *out, const uint8_t *a, const uint8_t *b, size_t size)
{
    x_gf lanes[LANES];

    (void)size;
    read_into_each_lane(&x, a);
    read_into_each_lane(&y, b);
    peer_repeat(1);
    unload(lanes, &result);
    x_gf_to_bytes(out, &lanes[LANES - 1]);
}

#define REPEATED(name, call)                                                                       \
    void name(size_t count)                                                                        \
    {                                                                                              \
        while (count--) {                                                                          \
            call;                                                                                  \
        }                                                                                          \
    }

REPEATED(peer_repeat, GF(mul)(&result, &x, &y))
REPEATED(repeat_add, GF(add)(&result, &x, &y))
REPEATED(repeat_frobenius, GF(FROBENIUS)(&result, &x))
REPEATED(repeat_root, GF(ROOT)(&result, &x))
