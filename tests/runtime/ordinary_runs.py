"""The jobs of `make test-curves` for ordinary curves. The kinds not here are those of pairings."""

import itertools
from random import Random

from general_targets import general_targets
from limbsmith.api import check, generate, prove
from limbsmith.build import Options, build_kernels
from limbsmith.emit.kernel_files.source import kernel_files
from limbsmith.maths.ordinary.curve import LadderCurve
from limbsmith.spec.targets import find_target
from limbsmith.verify.proving.kernels import prove_kernels
from runtime.curve_program import EmulatedProgram, program_of
from runtime.key_agreement import PEERS, match_peer, result, rfc7748_vectors
from runtime.ordinary_curves import CURVES
from shared_folders import subject_options

COMPILERS = ("gcc", "clang")
# p and (A + 2) / 4: one spare bit and several, and factors of one bit to more than a word.
_LADDERS = (
    (2**127 - 1, 2),
    (2**127 - 25, 0x54321),
    (2**125 - 9, 2**125 - 14),
    (2**189 - 25, 2**40),
)
# A file, a text in it, its replacement, and the first function that must then fail.
_FAULTS = {
    "weierstrass": (
        "x_point_mul.c",
        "if (i > 0) {\n            x_point_jac",
        "if (1) {\nx_point_jac",
        "x_point_mul",
    ),
    "montgomery": ("x_ladder_constants.h", "CLEARED_BITS 2", "CLEARED_BITS 3", "x_xdh_public"),
}


def vectors(job, folder, work):
    program = program_of(folder, work, job.compiler, job.flags.split())
    assert program.call("selftest").returned, "the self-test fails"
    published = rfc7748_vectors() if job.curve == "curve25519" else []
    for k, u, wanted in published:
        assert result(program, "x25519", 32, k, u) == wanted
    return f"{match_peer(program, 2)} exchanges and {len(published)} published vectors"


def traces(job, folder, work):
    """Every branch and address is the same for different secrets and peers."""
    program = EmulatedProgram(folder, work, job.compiler, job.flags.split(), trace_memory=True)
    curve, size, random, seen = program.manifest.curve, program.field.bytes, Random(1), set()
    for k in (random.randbytes(size), b"\xff" * size, bytes(size - 1) + b"\1"):
        if curve.family == "montgomery":
            reply = program.call("xdh_shared", bytes(size), k, random.randbytes(size))
        else:
            key = result(program, "ecdh_public", 1 + 2 * size, random.randbytes(size), size)
            peer = bytes([2 + key[-1] % 2]) + key[1 : 1 + size]
            reply = program.call("ecdh_shared", bytes(size), k, size, peer, len(peer))
        assert reply.returned
        seen.add((reply.recording.branch_hash, reply.recording.memory_hash))
    assert len(seen) == 1, "the traces differ"
    return "3 secrets"


def ladders(job, folder, work):
    target = find_target(job.target)
    for p, a24 in _LADDERS:
        curve = LadderCurve(p, 4 * a24 - 2, 1, 3, 4)  # a step depends only on p and A
        fused = build_kernels(p, target, Options(reduction="sparse"), fuse=curve).fused
        (text,) = kernel_files("x", fused, "", True).values()
        assert not prove_kernels(text, "x", fused.file, target)[1]
    generate(output=work / "proved", target=job.target, **subject_options(CURVES[job.curve], work))
    return f"{len(_LADDERS) + 1} steps proved"


def planted(job, folder, work):
    """`check` finds a wrong formula, and `prove` a wrong constant."""
    options = subject_options(CURVES[job.curve], work)
    path = generate(output=work / "planted", name="x", target=job.target, **options).folder
    file, old, new, symbol = _FAULTS[CURVES[job.curve]["family"]]
    text = (path / file).read_text()
    assert old in text
    (path / file).write_text(text.replace(old, new))
    failures = check(path, cases=20).failures
    assert failures and symbol in str(failures[0]), failures
    assert prove(path).ok != file.endswith("_constants.h")
    return f"found in {symbol}"


KINDS = {x.__name__: x for x in (vectors, traces, ladders, planted)}


def ordinary_jobs():
    """Yield the fields of each job, from its kind to its profile."""
    targets, turns = [x.id for x in general_targets()], itertools.cycle(COMPILERS)
    profiles = itertools.cycle(("fast", "fast", "small"))
    for target, curve in zip(targets, itertools.cycle(PEERS), strict=False):
        yield "vectors", curve, target, next(turns), "-O2", next(profiles)
    for target in ("cortex-m0plus", "cortex-m4f"):
        yield "vectors", "curve25519", target, next(turns), "-Os", "fast"
    for curve, target in zip(CURVES, itertools.cycle(targets), strict=False):
        yield "check_all", curve, target, "", "", next(profiles)
    for compiler, level in itertools.product(COMPILERS, ("-O0", "-O2", "-Os")):
        yield "traces", "cofactor_8", "cortex-m0plus", compiler, level, next(profiles)
    for compiler, level in zip(COMPILERS, ("-Os", "-O2"), strict=True):
        yield "traces", "ladder_94", "cortex-m0plus", compiler, level, "fast"
    for target in ("x86-64", "armv5", "cortex-m4f", "cortex-m0plus"):
        yield "ladders", "ladder_94", target, "", "", "fast"
    for curve in ("cofactor_8", "ladder_cofactor_12"):
        yield "planted", curve, "x86-64-base", "", "", "fast"
