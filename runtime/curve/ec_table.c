/* The table of ec_mul: the eight points (P +- S P) +- rho(P +- S P), with one z and no inversion.
 *
 * Jacobian points that share a z are affine points of the curve y^2 = x^3 + b z^6. The eight sums
 * are affine additions there, whose slopes have only four denominators. Multiplying z by the
 * product of these clears them all. The generator has checked that none of them is 0.
 */
#include "ec_internal.h"

#if EC_SPLITS

/* An entry's index says which halves it adds, in its low two bits. */
#define EC_PAIRINGS 4u
#define EC_FIRST(index) (((index)&LIB_FIRST_HALF_MINUS) != 0)
#define EC_SECOND(index) (((index)&LIB_SECOND_HALF_MINUS) != 0)

LIB_CODE(ec_scale)
void ec_scale(ec_affine *points, size_t n, const fq *c)
{
    fq square, cube;

    fq_sqr(&square, c);
    fq_mul(&cube, &square, c);
    for (size_t i = 0; i < n; i++) {
        fq_mul(&points[i].x, &points[i].x, &square);
        fq_mul(&points[i].y, &points[i].y, &cube);
    }
}

/* P + S P and P - S P, in Jacobian coordinates with one z. */
LIB_CODE(ec_make_halves)
LIB_NOINLINE static void ec_make_halves(ec_affine half[2], fq *z, const ec *a)
{
    ec plus, minus;
    fq factor;

#if EC_DEGREE == 1
    ec_double(&plus, a);
    ec_neg(&minus, a);
#else
    ec_psi(&plus, a);
    ec_neg(&minus, &plus);
    ec_add_in_subgroup(&minus, &minus, a);
#endif
    ec_add_in_subgroup(&plus, &plus, a);

    fq_mul(z, &plus.z, &minus.z);
    for (size_t i = 0; i < 2; i++) {
        const ec *own = i == 0 ? &plus : &minus, *other = i == 0 ? &minus : &plus;

        fq_mul(&factor, z, &other->z); /* z^2 / own z */
        fq_mul(&half[i].x, &own->x, &factor);
        fq_mul(&factor, &factor, z);
        fq_mul(&half[i].y, &own->y, &factor);
    }
}

/* Leave each entry's slope in its y, and move the halves to the z at which these slopes hold. */
LIB_CODE(ec_make_slopes)
LIB_NOINLINE static void ec_make_slopes(ec_table *table, ec_affine half[2])
{
    fq run[EC_PAIRINGS], two_runs[2], t;

    for (unsigned i = 0; i < EC_PAIRINGS; i += 2) {
        ec_rho_x(&t, &half[EC_SECOND(i)].x);
        fq_sub(&run[i], &half[0].x, &t);
        fq_sub(&run[i + 1], &half[1].x, &t);
        fq_mul(&two_runs[i / 2], &run[i], &run[i + 1]);
    }
    for (unsigned i = 0; i < EC_PAIRINGS; i++) {
        const fq *first = &half[EC_FIRST(i)].y, *second = &half[EC_SECOND(i)].y;
        fq *of_sum = &table->entry[i].y, *of_difference = &table->entry[i + LIB_HALVES_SUBTRACT].y;

        fq_mul(&t, &run[i ^ 1], &two_runs[i / 2 ^ 1]); /* the other three runs */
        fq_add(of_sum, first, second);                 /* rho negates y */
        fq_mul(of_sum, of_sum, &t);
        fq_sub(of_difference, first, second);
        fq_mul(of_difference, of_difference, &t);
    }
    fq_mul(&t, &two_runs[0], &two_runs[1]);
    fq_mul(&table->z, &table->z, &t);
    ec_scale(half, 2, &t);
}

LIB_CODE(ec_make_table)
LIB_NOINLINE void ec_make_table(ec_table *table, const ec *a)
{
    ec_affine half[2];
    fq second_x[2], t;

    ec_make_halves(half, &table->z, a);
    ec_make_slopes(table, half);
    ec_rho_x(&second_x[0], &half[0].x);
    ec_rho_x(&second_x[1], &half[1].x);
    for (unsigned i = 0; i < LIB_TABLE_ENTRIES; i++) {
        /* x3 = slope^2 - x1 - x2, and y3 = slope (x1 - x3) - y1. */
        const ec_affine *first = &half[EC_FIRST(i)];
        ec_affine *entry = &table->entry[i];

        fq_sqr(&entry->x, &entry->y);
        fq_sub(&entry->x, &entry->x, &first->x);
        fq_sub(&entry->x, &entry->x, &second_x[EC_SECOND(i)]);
        fq_sub(&t, &first->x, &entry->x);
        fq_mul(&entry->y, &entry->y, &t);
        fq_sub(&entry->y, &entry->y, &first->y);
    }
}

#endif
