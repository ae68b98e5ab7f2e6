// Hands out the product that mcl's JIT writes, so that it is called with no wrapper.
#include <mcl/bn.hpp>

// Returns null if mcl does not take p, or wrote no code for it.
extern "C" __attribute__((visibility("default"))) void *peer_product(const char *p)
{
    bool ok = false;
    mcl::Fp::init(&ok, p);
    const mcl::fp::Op &op = mcl::Fp::getOp();
    void *product = reinterpret_cast<void *>(op.fp_mulA_);

    // Only the JIT sets both pointers to the same code.
    return ok && op.isMont && product == reinterpret_cast<void *>(op.fp_mul) ? product : nullptr;
}
