// Exports a product from fiat-crypto's Rust. fiat.py puts `product` and `LIMBS` before this text.
use core::mem::transmute;

type Limbs = [u64; LIMBS];

/// r may be a, which Rust's references do not allow; the copy goes when `product` is inlined.
/// Each of fiat-crypto's element types is its limbs, or a wrapper of them alone.
#[no_mangle]
pub unsafe extern "C" fn peer_product(r: *mut Limbs, a: *const Limbs, b: *const Limbs) {
    let mut result: Limbs = [0; LIMBS];
    product(transmute(&mut result), transmute(a), transmute(b));
    *r = result;
}
