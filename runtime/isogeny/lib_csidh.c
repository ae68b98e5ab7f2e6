/* CSIDH (Castryck, Lange, Martindale, Panny and Renes 2018). Nothing here is constant time.
 *
 * The points tried are x = 2, 3, 4 and so on: the results do not depend on the choice.
 */
#include "lib_csidh_constants.h"
#include "lib_xz.h"

/* A valid curve fails to show a prime's point in one try with a chance of at most about 1/3. */
#define LIB_CSIDH_TRIES 128

/* r = a, times the part of p + 1 that is not the primes. */
LIB_CODE(lib_csidh_clear)
static void lib_csidh_clear(lib_xz *r, const lib_xz *a, const lib_xz_curve *curve)
{
    lib_xz_mul(r, a, lib_csidh_cofactor, sizeof lib_csidh_cofactor, curve);
}

LIB_CODE(lib_csidh_times_primes)
static void lib_csidh_times_primes(lib_xz *a, size_t start, size_t stop, const lib_xz_curve *curve)
{
    for (size_t i = start; i < stop; i++) {
        lib_xz_mul_odd(a, a, lib_csidh_primes[i], curve);
    }
}

/* A point whose order would divide the product of the primes from start to stop. */
typedef struct {
    lib_xz point;
    size_t start, stop;
} lib_csidh_branch;

/* A point of order ell on the curve or its twist shows that ell divides the number of points, and
 * so does 4. Once the primes that were seen multiply to over sqrt(p) / 2, Hasse's bound leaves only
 * p + 1. A product tree finds a point's multiple for each prime. */
LIB_CODE(lib_csidh_is_supersingular)
LIB_NOINLINE static bool lib_csidh_is_supersingular(const lib_xz_curve *curve)
{
    lib_csidh_branch stack[LIB_CSIDH_TREE_DEPTH];
    uint8_t seen[LIB_CSIDH_PRIMES];
    fp product, number; /* product is plain limbs, and stays so when a stored value multiplies it */

    fp_set_limbs(&product, 1);
    for (size_t i = 0; i < LIB_CSIDH_PRIMES; i++) {
        seen[i] = (uint8_t)lib_opaque(0);
    }
    for (uint32_t x = 2; x < 2 + LIB_CSIDH_TRIES; x++) {
        fp_from_u32(&number, x);
        lib_xz_from_x(&stack[0].point, &number);
        lib_csidh_clear(&stack[0].point, &stack[0].point, curve);
        stack[0].start = 0;
        stack[0].stop = LIB_CSIDH_PRIMES;
        for (size_t count = 1; count > 0;) {
            lib_csidh_branch *top = &stack[count - 1];
            size_t middle = (top->start + top->stop) / 2;

            if (lib_xz_is_identity(&top->point)) {
                count--;
            } else if (LIB_CSIDH_PRIMES > 1 && middle != top->start) {
                /* The larger primes come first. They are mostly enough, so the rest can wait. */
                lib_xz_copy(&top[1].point, &top->point);
                lib_csidh_times_primes(&top[1].point, top->start, middle, curve);
                lib_csidh_times_primes(&top->point, middle, top->stop, curve);
                top[1].start = middle;
                top[1].stop = top->stop;
                top->stop = middle;
                count++;
            } else {
                lib_csidh_times_primes(&top->point, middle, top->stop, curve);
                if (!lib_xz_is_identity(&top->point)) {
                    return false;
                }
                fp_from_u32(&number, seen[middle] ? 1 : lib_csidh_primes[middle]);
                fp_mul(&product, &product, &number);
                seen[middle] = 1;
                if (fp_less(&lib_csidh_enough, &product)) {
                    return true;
                }
            }
        }
    }
    return false;
}

LIB_CODE(lib_csidh_read_key)
static bool lib_csidh_read_key(lib_xz_curve *curve, const uint8_t *pk)
{
    fp a;

    if (!fp_from_bytes(&a, pk) || !lib_xz_curve_from_a(curve, &a)) {
        return false;
    }
    fp_sub(&a, &curve->u, &curve->v);
    fp_mul(&a, &a, &curve->u); /* A^2 - 4, whose roots would give more points of order 2 */
    return !fp_is_square(&a) && lib_csidh_is_supersingular(curve);
}

/* Take a step for each prime whose exponent has this sign, as far as the point's order allows. The
 * largest go first (Meyer and Reith 2018), which leaves the shortest multiplications. */
LIB_CODE(lib_csidh_round)
static void lib_csidh_round(lib_xz_curve *curve, int8_t *e, int sign, lib_xz *point)
{
    lib_xz kernel;

    lib_csidh_clear(point, point, curve);
    for (size_t i = 0; i < LIB_CSIDH_PRIMES; i++) {
        if (e[i] * sign <= 0) {
            lib_csidh_times_primes(point, i, i + 1, curve);
        }
    }
    for (size_t i = LIB_CSIDH_PRIMES; i-- > 0 && !lib_xz_is_identity(point);) {
        size_t later = 0;

        if (e[i] * sign <= 0) {
            continue;
        }
        lib_xz_copy(&kernel, point);
        for (size_t j = 0; j < i; j++) {
            if (e[j] * sign > 0) {
                lib_csidh_times_primes(&kernel, j, j + 1, curve);
                later = 1;
            }
        }
        if (!lib_xz_is_identity(&kernel)) {
            (void)lib_odd_step(curve, point, later, &kernel, lib_csidh_primes[i], curve);
            e[i] = (int8_t)(e[i] - sign);
        }
    }
}

LIB_INLINE bool lib_csidh_has_sign(const int8_t *e, int sign)
{
    for (size_t i = 0; i < LIB_CSIDH_PRIMES; i++) {
        if (e[i] * sign > 0) {
            return true;
        }
    }
    return false;
}

/* This ends: x goes through all of Fp, where a valid curve and its twist have points of each order.
 */
LIB_CODE(lib_csidh_act)
LIB_NOINLINE static void lib_csidh_act(uint8_t *r, const int8_t *secret, lib_xz_curve *curve)
{
    int8_t e[LIB_CSIDH_PRIMES];
    lib_xz point;
    fp x;

    for (size_t i = 0; i < LIB_CSIDH_PRIMES; i++) {
        e[i] = (int8_t)lib_opaque((uint8_t)secret[i]);
    }
    fp_one(&x);
    while (lib_csidh_has_sign(e, 1) || lib_csidh_has_sign(e, -1)) {
        int sign;

        fp_add(&x, &x, &fp_stored_one);
        lib_xz_from_x(&point, &x);
        sign = lib_xz_is_on_curve(&point, curve) ? 1 : -1;
        if (lib_csidh_has_sign(e, sign)) {
            lib_csidh_round(curve, e, sign, &point);
        }
    }
    lib_xz_curve_to_a(&x, curve);
    fp_to_bytes(r, &x);
}

LIB_CODE(lib_csidh_validate_vartime)
bool lib_csidh_validate_vartime(const uint8_t *pk)
{
    lib_xz_curve curve;

    return lib_csidh_read_key(&curve, pk);
}

LIB_CODE(lib_csidh_public_vartime)
void lib_csidh_public_vartime(uint8_t *pk, const int8_t *e)
{
    lib_xz_curve curve;

    fp_one(&curve.u);
    fp_add(&curve.v, &curve.u, &curve.u);
    lib_csidh_act(pk, e, &curve);
}

LIB_CODE(lib_csidh_action_vartime)
bool lib_csidh_action_vartime(uint8_t *r, const int8_t *e, const uint8_t *pk)
{
    lib_xz_curve curve;

    if (!lib_csidh_read_key(&curve, pk)) {
        fp_zero(&curve.u);
        fp_to_bytes(r, &curve.u);
        return false;
    }
    lib_csidh_act(r, e, &curve);
    return true;
}
