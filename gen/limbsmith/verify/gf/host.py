"""What a folder needs of this CPU, where no emulator can stand in for it."""

from limbsmith.emit.manifest import Manifest
from limbsmith.errors import MissingToolError
from limbsmith.verify.hooks import hook_library

_FEATURES = ("AVX2", "PCLMULQDQ", "VPCLMULQDQ")  # the bits of probe_host_vectors in c/probe.c


def host_features() -> list[str]:
    bits = hook_library("probe.c").probe_host_vectors()
    return [name for i, name in enumerate(_FEATURES) if bits >> i & 1]


def unemulated_features(manifest: Manifest) -> list[str]:
    """Return the extensions that the folder uses, if Unicorn lacks any of them."""
    choice, target = manifest.gf, manifest.target
    if not choice or target.vectors != "avx2":
        return []
    carryless = target.carryless and manifest.field.p == 2 and manifest.constant_time
    vectors = carryless or choice.simd != "none"
    return ["AVX2"] * vectors + ["PCLMULQDQ"] * carryless + [x.upper() for x in choice.features]


def require_host(manifest: Manifest) -> None:
    needed = unemulated_features(manifest)
    if missing := [x for x in needed if x not in host_features()]:
        other = "--target x86-64-base" if missing != ["VPCLMULQDQ"] else "no --feature"
        raise MissingToolError(
            f"This CPU lacks {' and '.join(missing)}, which {manifest.name} uses and the emulator "
            f"does not have.\n  Run this on a CPU that has it, or generate the folder with {other}."
        )
