/* Between single elements and lanes. A word has a group of coefficients from each lane. */
#include "gfv_lanes.h"

#define GFV_GROUPS ((GF_DEGREE + GFV_LANE_BITS - 1) / GFV_LANE_BITS)
#define GFV_GROUPS_IN_LIMB (LIB_LIMB_BITS / GFV_LANE_BITS)
#define GFV_GROUP_MASK (~(lib_limb)0 >> (LIB_LIMB_BITS - GFV_LANE_BITS))

LIB_INLINE lib_limb gfv_group(const lib_limb *limbs, size_t index)
{
    const size_t shift = index % GFV_GROUPS_IN_LIMB * GFV_LANE_BITS;

    return lib_opaque(limbs[index / GFV_GROUPS_IN_LIMB] >> shift & GFV_GROUP_MASK);
}

/* The group must be 0 before. */
LIB_INLINE void gfv_fill_group(lib_limb *limbs, size_t index, lib_limb group)
{
    limbs[index / GFV_GROUPS_IN_LIMB] |= group << (index % GFV_GROUPS_IN_LIMB * GFV_LANE_BITS);
}

LIB_CODE(gfv_fill_lane)
void gfv_fill_lane(gfv *r, size_t lane, const gf *a)
{
    for (size_t plane = 0; plane < GF_PLANES; plane++) {
        for (size_t i = 0; i < GFV_GROUPS; i++) {
            gfv_fill_group(&r->limb[plane * GFV_PLANE_LIMBS + i * GFV_UNIT_LIMBS], lane,
                    gfv_group(&a->limb[plane * GF_PLANE_LIMBS], i));
        }
    }
}

LIB_CODE(gfv_read_lane)
void gfv_read_lane(gf *r, const gfv *a, size_t lane)
{
    gf_zero(r);
    for (size_t plane = 0; plane < GF_PLANES; plane++) {
        for (size_t i = 0; i < GFV_GROUPS; i++) {
            gfv_fill_group(&r->limb[plane * GF_PLANE_LIMBS], i,
                    gfv_group(&a->limb[plane * GFV_PLANE_LIMBS + i * GFV_UNIT_LIMBS], lane));
        }
    }
}

LIB_CODE(gfv_pack)
void gfv_pack(gfv *r, const gf *a, size_t n)
{
    gfv_zero(r);
    for (size_t lane = 0; lane < n && lane < GFV_LANES; lane++) {
        gfv_fill_lane(r, lane, &a[lane]);
    }
}

LIB_CODE(gfv_unpack)
void gfv_unpack(gf *r, const gfv *a, size_t n)
{
    for (size_t lane = 0; lane < n && lane < GFV_LANES; lane++) {
        gfv_read_lane(&r[lane], a, lane);
    }
}
