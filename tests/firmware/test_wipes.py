"""The wipe of a hardened function is its deepest call, also after link-time optimisation."""

import pytest

from limbsmith import api

EXTRA = 8  # bytes: one step of the stack's alignment


@pytest.mark.parametrize(
    ("id", "only"),
    [
        ("bn158", "g1_mul_hardened,gt_pow_hardened,pairing_hardened"),
        pytest.param("secp160r1", "ecdh_public_hardened", marks=pytest.mark.quick),
        ("curve25519", "x25519_hardened"),
    ],
)
def test_a_longer_wipe_adds_as_much_to_the_worst_case_stack(folder, id, only):
    path = folder(id, "cortex-m0plus", profile="small", hardened=True, only=only)

    def stacks(extra):
        flags = f"-Os -flto -DX_WIPE_EXTRA={extra}"
        report = api.costs(path, only=only, cc="arm-none-eabi-gcc", cflags=flags)
        return [x.stack_bytes - extra for x in report.functions]

    assert stacks(0) == stacks(EXTRA)
