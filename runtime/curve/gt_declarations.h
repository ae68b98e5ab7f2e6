/* GT: the elements of Fp12 whose order divides r. */
#define LIB_GT_BYTES FP12_BYTES

typedef struct {
    fp12 value;
} lib_gt;

void lib_gt_one(lib_gt *r);
void lib_gt_copy(lib_gt *r, const lib_gt *a);
void lib_gt_select(lib_gt *r, const lib_gt *a, const lib_gt *b, bool c);
bool lib_gt_is_one(const lib_gt *a);
bool lib_gt_equal(const lib_gt *a, const lib_gt *b);
void lib_gt_mul(lib_gt *r, const lib_gt *a, const lib_gt *b);
void lib_gt_sqr(lib_gt *r, const lib_gt *a);
void lib_gt_inv(lib_gt *r, const lib_gt *a);

/* r = a^k, for a big-endian k of k_len bytes. k_len may be 0. */
void lib_gt_pow(lib_gt *r, const lib_gt *a, const uint8_t *k, size_t k_len);

/* Whether any element of Fp12 is in GT. */
bool lib_gt_in_subgroup(const lib_gt *a);

/* Refuses a value >= p, and an element outside GT. */
LIB_MUST_USE bool lib_gt_from_bytes(lib_gt *r, const uint8_t *in);
void lib_gt_to_bytes(uint8_t *out, const lib_gt *a);

/* The same in LIB_GT_COMPRESSED_BYTES. */
#define LIB_GT_COMPRESSED_BYTES (6 * FP_BYTES)
LIB_MUST_USE bool lib_gt_from_compressed(lib_gt *r, const uint8_t *in);
void lib_gt_to_compressed(uint8_t *out, const lib_gt *a);
