/* Solves slope * t = miss for a word that is affine in a limb. The slope may have a fraction, as it
 * has for any word of a product but the lowest.
 *
 * An angle is a word's value as a fraction of its modulus, in units of 2^-128. */
#include <stdint.h>

__extension__ typedef unsigned __int128 angle;
__extension__ typedef __int128 amount;

/* The compiler's own conversions of 128 bits would need its runtime library. */
static double to_double(amount x)
{
    const angle size = x < 0 ? 0 - (angle)x : (angle)x;
    const double value = (double)(uint64_t)(size >> 64) * 0x1p64 + (double)(uint64_t)size;

    return x < 0 ? -value : value;
}

/* Rounds, and stops at 2^126. */
static amount to_amount(double x)
{
    const double rounded = (x < 0 ? -x : x) + 0.5, size = rounded < 0x1p126 ? rounded : 0x1p126;
    const uint64_t high = (uint64_t)(size * 0x1p-64);
    const amount value = (amount)high << 64 | (uint64_t)(size - (double)high * 0x1p64);

    return x < 0 ? -value : value;
}

/* A change of the limb, and what it does to the word. */
struct move {
    amount step;
    angle gain;
};

/* Takes the multiple of `by` from `m` that leaves the least gain, if the step stays within `reach`.
 * A double holds only part of the quotient, hence the second round. */
static int reduce(struct move *m, struct move by, double reach)
{
    for (int round = 0; round < 2; round++) {
        const amount times = to_amount(to_double((amount)m->gain) / to_double((amount)by.gain));
        const double step = to_double(m->step) - to_double(times) * to_double(by.step);

        if (step > reach || step < -reach)
            return 0;
        m->step -= times * by.step;
        m->gain -= (angle)times * by.gain;
    }
    return 1;
}

/* Returns a step, at most `reach` from `centre`, that gains nearly `miss`. Euclid's algorithm gives
 * ever longer moves with ever smaller gains, and each takes what it can of the error. */
static amount solve_affine(angle slope, angle miss, amount centre, double reach)
{
    struct move error = {0, slope * (angle)centre - miss}, coarse = {1, slope}, fine;

    if (!slope || !reduce(&error, coarse, reach))
        return centre;
    /* The first remainder is that of the modulus, which an angle cannot hold. */
    fine.step = to_amount(0x1p128 / to_double((amount)slope));
    fine.gain = (angle)fine.step * slope;
    if (!reduce(&fine, coarse, 2 * reach))
        return centre + error.step;
    while (fine.gain && reduce(&error, fine, reach)) {
        struct move finer = coarse;

        if (!reduce(&finer, fine, 2 * reach) || finer.step == coarse.step)
            break;
        coarse = fine;
        fine = finer;
    }
    return centre + error.step;
}
