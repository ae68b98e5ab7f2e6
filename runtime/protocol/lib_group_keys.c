/* The keys of Hwang, Lee, Chung, Cho and Nyang's group signatures. For random points G, K1, K2, U
 * and H, the group has W = [eta] U, D = [zeta] U, Htheta = [theta] H and L = [zeta] H. A member has
 *
 *     A = [1 / (theta + x)] (K1 - [y] K2 - [z] W).
 */
#include "lib_scheme.h"

LIB_DATA(lib_group_key_tag)
static const uint8_t lib_group_key_tag[] = LIB_SCHEME_TAG("GROUP-SIGNATURE-PUBLIC-KEY");

/* The scalars of a group, as they are drawn. The first five are logarithms of points. */
enum {
    LIB_LOG_G,
    LIB_LOG_K1,
    LIB_LOG_K2,
    LIB_LOG_U,
    LIB_LOG_H,
    LIB_THETA,
    LIB_ETA,
    LIB_ZETA,
    LIB_GROUP_SCALARS
};

LIB_CODE(lib_group_setup)
bool lib_group_setup(uint8_t *public_key, uint8_t *issuing_key, uint8_t *opening_key,
        uint8_t *linking_key, lib_random *random, void *context)
{
    fr k[LIB_GROUP_SCALARS];
    lib_g1 u, p;
    lib_g2 h, q;
    lib_writer to;

    if (!lib_draw_scalars(k, LIB_GROUP_SCALARS, random, context)) {
        lib_zero_bytes(public_key, LIB_GROUP_PUBLIC_KEY_BYTES);
        lib_zero_bytes(issuing_key, LIB_GROUP_ISSUING_KEY_BYTES);
        lib_zero_bytes(opening_key, LIB_GROUP_OPENING_KEY_BYTES);
        lib_zero_bytes(linking_key, LIB_GROUP_LINKING_KEY_BYTES);
        return false;
    }
    lib_start_writing(&to, public_key);
    for (size_t i = LIB_LOG_G; i <= LIB_LOG_U; i++) {
        lib_g1_generator_times(&u, &k[i]);
        lib_put_g1(&to, &u);
    }
    for (size_t i = LIB_ETA; i <= LIB_ZETA; i++) {
        lib_g1_times(&p, &u, &k[i]);
        lib_put_g1(&to, &p);
    }
    lib_g2_times(&h, NULL, &k[LIB_LOG_H]);
    lib_put_g2(&to, &h);
    lib_g2_times(&q, &h, &k[LIB_THETA]);
    lib_put_g2(&to, &q);

    fr_to_bytes(issuing_key, &k[LIB_THETA]);
    fr_to_bytes(opening_key, &k[LIB_ETA]);
    fr_to_bytes(opening_key + FR_BYTES, &k[LIB_ZETA]);
    lib_g2_times(&q, &h, &k[LIB_ZETA]);
    lib_g2_to_compressed(linking_key, &q);
    lib_zero_bytes(k, sizeof k);
    lib_zero_bytes(&q, sizeof q);
    return true;
}

LIB_CODE(lib_group_public_key_from_bytes)
bool lib_group_public_key_from_bytes(lib_group_public_key *r, const uint8_t *in)
{
    lib_reader from;

    lib_start_reading(&from, in);
    lib_take_g1(&r->g, &from);
    lib_take_g1(&r->k1, &from);
    lib_take_g1(&r->k2, &from);
    lib_take_g1(&r->u, &from);
    lib_take_g1(&r->w, &from);
    lib_take_g1(&r->d, &from);
    lib_take_g2(&r->h[0], &from);
    lib_take_g2(&r->h[1], &from);
    lib_make_fingerprint(r->fingerprint, in, LIB_GROUP_PUBLIC_KEY_BYTES, lib_group_key_tag,
            sizeof lib_group_key_tag);
    return lib_keep_bytes_if(r, sizeof *r, from.valid);
}

/* Give a key its group's fingerprint. Return whether it was read, and fits a group that was. */
LIB_CODE(lib_group_adopt)
static bool lib_group_adopt(
        uint8_t *fingerprint, const lib_group_public_key *group, const lib_reader *from, bool fits)
{
    lib_copy_bytes(fingerprint, group->fingerprint, LIB_FINGERPRINT_BYTES);
    return lib_both(lib_is_loaded(fingerprint), lib_both(from->valid, fits));
}

LIB_CODE(lib_group_issuing_key_from_bytes)
bool lib_group_issuing_key_from_bytes(
        lib_group_issuing_key *r, const uint8_t *in, const lib_group_public_key *group)
{
    lib_g2 q;
    lib_reader from;
    bool fits;

    lib_start_reading(&from, in);
    lib_take_secret(&r->theta, &from);
    lib_g2_times(&q, &group->h[0], &r->theta);
    fits = lib_g2_equal(&q, &group->h[1]);
    return lib_keep_bytes_if(r, sizeof *r, lib_group_adopt(r->fingerprint, group, &from, fits));
}

LIB_CODE(lib_group_opening_key_from_bytes)
bool lib_group_opening_key_from_bytes(
        lib_group_opening_key *r, const uint8_t *in, const lib_group_public_key *group)
{
    lib_g1 w, d;
    lib_reader from;
    bool fits;

    lib_start_reading(&from, in);
    lib_take_secret(&r->eta, &from);
    lib_take_secret(&r->zeta, &from);
    lib_g1_times(&w, &group->u, &r->eta);
    lib_g1_times(&d, &group->u, &r->zeta);
    fits = lib_both(lib_g1_equal(&w, &group->w), lib_g1_equal(&d, &group->d));
    return lib_keep_bytes_if(r, sizeof *r, lib_group_adopt(r->fingerprint, group, &from, fits));
}

/* e(D, H) e(-U, L) = 1. */
LIB_CODE(lib_group_linking_key_from_bytes)
bool lib_group_linking_key_from_bytes(
        lib_group_linking_key *r, const uint8_t *in, const lib_group_public_key *group)
{
    lib_g1 p[2];
    lib_reader from;
    bool fits;

    lib_start_reading(&from, in);
    lib_g2_copy(&r->h_and_l[0], &group->h[0]);
    lib_take_g2(&r->h_and_l[1], &from);
    lib_g1_copy(&p[0], &group->d);
    lib_g1_neg(&p[1], &group->u);
    fits = lib_two_pairings_cancel(p, r->h_and_l);
    return lib_keep_bytes_if(r, sizeof *r, lib_group_adopt(r->fingerprint, group, &from, fits));
}

/* r = K1 - [y] K2 - [z] W - [x] a, without the last term if x is null. */
LIB_CODE(lib_group_base)
LIB_NOINLINE static void lib_group_base(lib_g1 *r, const lib_group_public_key *group, const fr *y,
        const fr *z, const fr *x, const lib_g1 *a)
{
    lib_terms terms;

    terms.n = 0;
    lib_add_term(&terms, &group->k2, y);
    lib_add_term(&terms, &group->w, z);
    lib_add_term(&terms, a, x);
    lib_total(r, &terms);
    lib_g1_sub(r, &group->k1, r);
}

/* e(K1 - [y] K2 - [z] W - [x] A, H) e(-A, Htheta) = 1. */
LIB_CODE(lib_group_member_key_from_bytes)
bool lib_group_member_key_from_bytes(
        lib_group_member_key *r, const uint8_t *in, const lib_group_public_key *group)
{
    lib_g1 p[2];
    lib_reader from;
    bool fits;

    lib_start_reading(&from, in);
    lib_take_g1(&r->a, &from);
    lib_take_secret(&r->x, &from);
    lib_take_secret(&r->y, &from);
    lib_take_secret(&r->z, &from);
    lib_g1_times(&r->y_g, &group->g, &r->y);
    lib_group_base(&p[0], group, &r->y, &r->z, &r->x, &r->a);
    lib_g1_neg(&p[1], &r->a);
    fits = lib_two_pairings_cancel(p, group->h);
    lib_zero_bytes(p, sizeof p);
    return lib_keep_bytes_if(r, sizeof *r, lib_group_adopt(r->fingerprint, group, &from, fits));
}

LIB_CODE(lib_group_join)
bool lib_group_join(uint8_t *member_key, uint8_t *record, const lib_group_public_key *group,
        const lib_group_issuing_key *key, lib_random *random, void *context)
{
    fr k[3], inverse; /* x, y, z */
    lib_g1 point;
    lib_writer to;
    bool valid;

    if (!lib_draw_scalars(k, 3, random, context)) {
        lib_zero_bytes(member_key, LIB_GROUP_MEMBER_KEY_BYTES);
        lib_zero_bytes(record, LIB_GROUP_RECORD_BYTES);
        return false;
    }
    fr_add(&inverse, &key->theta, &k[0]);
    fr_inv(&inverse, &inverse); /* 0 stays 0, and gives infinity, which is not valid */
    lib_group_base(&point, group, &k[1], &k[2], NULL, NULL);
    lib_g1_times(&point, &point, &inverse);

    lib_start_writing(&to, member_key);
    lib_put_g1(&to, &point);
    for (size_t i = 0; i < 3; i++) {
        lib_put_scalar(&to, &k[i]);
    }
    lib_copy_bytes(record, member_key, LIB_G1_COMPRESSED_BYTES);
    lib_g1_times(&point, &group->g, &k[1]);
    lib_g1_to_compressed(record + LIB_G1_COMPRESSED_BYTES, &point);
    lib_zero_bytes(k, sizeof k);
    lib_zero_bytes(&inverse, sizeof inverse);
    lib_zero_bytes(&point, sizeof point);

    valid = lib_both(to.valid, lib_fingerprints_match(group->fingerprint, key->fingerprint));
    lib_keep_bytes_if(record, LIB_GROUP_RECORD_BYTES, valid);
    return lib_keep_bytes_if(member_key, LIB_GROUP_MEMBER_KEY_BYTES, valid);
}
