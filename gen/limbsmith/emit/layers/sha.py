"""What every protocol stands on: SHA-2, expand_message, and scalars."""

from limbsmith.emit.layers.layer import (
    Constant,
    Items,
    Layer,
    Macro,
    constant_files,
    copied,
    joined,
    read_runtime,
)
from limbsmith.emit.manifest import Manifest
from limbsmith.maths.protocol.expand import OVERSIZE_PREFIX
from limbsmith.maths.protocol.sha2 import SHA256, Sha2
from limbsmith.maths.protocol.suite_id import suite_id


def expander_name(sha: Sha2) -> str:
    return "expand" if sha == SHA256 else f"expand_{sha.name}"


def sha_layer(name: str, sha: Sha2) -> Layer:
    prefix, roots = list(OVERSIZE_PREFIX), "Fractions of the square and cube roots of the primes."
    items: Items = [
        Macro("SHA_ROUNDS", sha.rounds, "The rounds, and the standard's four sigma functions."),
        *(
            Macro(f"SHA_{kind}{i}(x)", f"SHA_{kind}(x, {', '.join(map(str, shifts))})")
            for kind, both in (("MIXED", sha.mixed), ("SPREAD", sha.spread))
            for i, shifts in enumerate(both)
        ),
        Constant("sha_word", "sha_first_state", sha.first_state, roots, "[8]"),
        Constant("sha_word", "sha_round_constants", sha.round_constants, "", "[SHA_ROUNDS]"),
        Constant(
            "uint8_t", "xmd_oversize_prefix", prefix, OVERSIZE_PREFIX.decode(), f"[{len(prefix)}]"
        ),
    ]
    title = f"SHA-{8 * sha.digest_bytes}"
    sizes = (
        f"#define SHA_BYTES {sha.digest_bytes} /* {title} */\n"
        f"typedef uint{sha.word_bits}_t sha_word;\n\n"
    )
    return Layer(
        sizes + read_runtime("protocol", "sha_declarations.h"),
        copied("protocol", ["sha_hash.c", "sha_expand.h", "sha_expand.c"]),
        constant_files("sha", title, None, items),
    ).named(name, sha=sha.name, xmd=expander_name(sha))


def common_protocol_layer(manifest: Manifest) -> Layer:
    assert manifest.pairing
    lines = [
        "/* The protocols here, and the curve's name in their domain tags. The name depends on the",
        " * curve, its tower and its generators alone, so any two folders of those agree. */",
        *(f"#define LIB_HAS_{x.upper().replace('-', '_')} 1" for x in manifest.tailoring.protocols),
        f'#define LIB_SUITE_ID "{suite_id(manifest.pairing)}"\n',
    ]
    shared = Layer("\n".join(lines), copied("protocol", ["lib_protocol.h", "lib_protocol.c"]), {})
    return joined([shared.named(manifest.name), sha_layer(manifest.name, SHA256)])
