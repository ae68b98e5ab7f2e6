/* The SIDH exchange. It was broken in 2022: this is a workload, and gives no protection.
 *
 * Side a walks 2^LIB_SIDH_EA and side b 3^LIB_SIDH_EB, from the kernel P + [k]Q. The secret k is
 * big-endian, of any length; LIB_SIDH_SECRET_A_BYTES and LIB_SIDH_SECRET_B_BYTES reach every
 * kernel. A public key is the images of the other side's x(P), x(Q) and x(P - Q). */
#define LIB_SIDH_PUBLIC_BYTES (3 * FP2_BYTES)
#define LIB_SIDH_SHARED_BYTES FP2_BYTES

void lib_sidh_public_a(uint8_t *pk, const uint8_t *k, size_t k_len);
void lib_sidh_public_b(uint8_t *pk, const uint8_t *k, size_t k_len);

/* j = the shared j-invariant. Refuses a key with a value >= p, one that gives a singular curve, and
 * one whose kernel has the wrong order. The time may show which. */
LIB_MUST_USE bool lib_sidh_shared_a(
        uint8_t *j, const uint8_t *k, size_t k_len, const uint8_t *pk_b);
LIB_MUST_USE bool lib_sidh_shared_b(
        uint8_t *j, const uint8_t *k, size_t k_len, const uint8_t *pk_a);

/* The starting curve, and each side's P, Q and P - Q in r[0..3). */
void lib_sidh_curve(lib_xz_curve *r);
void lib_sidh_basis_a(lib_xz *r);
void lib_sidh_basis_b(lib_xz *r);
