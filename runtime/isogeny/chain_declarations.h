/* The same for a kernel of order ell^e, in steps of degree ell. ell is 2, 4 or odd; ell and e are
 * public. e = 1 is a single step, and e = 0 changes nothing if the kernel is the identity.
 *
 * The kernel may contain (0, 0), in the same time. If that is all of it, the codomain needs a
 * square root of A + 2, and the chain is refused if there is none. A curve with (p + 1)^2 points
 * has one. */
LIB_MUST_USE bool lib_isogeny_chain(lib_xz_curve *curve, lib_xz *points, size_t n,
        const lib_xz *kernel, uint32_t ell, uint32_t e);
