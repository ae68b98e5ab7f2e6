"""The jobs of `make test-curves` for isogenies. The kinds not here are shared with pairings."""

import itertools

from general_targets import general_targets
from limbsmith.api import generate
from limbsmith.emit.manifest import read_manifest
from limbsmith.verify.building.toolchain import run_tool
from runtime.curve_program import STRICT, EmulatedProgram, NativeProgram, program_of
from runtime.isogeny_exchanges import check_against_velu, check_csidh_refusals, check_sidh_refusals
from runtime.isogeny_primes import PRIMES
from runtime.isogeny_program import Isogenies
from runtime.isogeny_traces import compare_isogeny_traces
from runtime.isogeny_vectors import CSIDH_IDS, SIDH_IDS, match_isogeny_vectors
from runtime.small_curves import SHAPES
from shared_folders import spec_file

COMPILERS = ("gcc", "clang")
_SQISIGN = ("sqisign_1", "sqisign_3", "sqisign_5")


def _library(job, folder, work):
    library = Isogenies(program_of(folder, work, job.compiler, job.flags.split()))
    assert library.call("selftest").returned, "the self-test fails"
    return library


def vectors(job, folder, work):
    library = _library(job, folder, work)
    cases = match_isogeny_vectors(library, job.curve)
    if not isinstance(library.program, NativeProgram):
        return f"{cases} cases, emulated"
    refusals = check_sidh_refusals if library.parameters.sides else check_csidh_refusals
    return f"{cases} cases and {refusals(library)} bad keys, natively"


def velu(job, folder, work):
    return f"{check_against_velu(_library(job, folder, work))} cases"


def traces(job, folder, work):
    program = EmulatedProgram(folder, work, job.compiler, job.flags.split(), trace_memory=True)
    return f"{compare_isogeny_traces(Isogenies(program))} functions"


def together(job, folder, work):
    """Link the folder with one each of SIDH, CSIDH and a pairing, file by file as C++."""
    entries = PRIMES["sidh_p_11"], PRIMES["csidh_p_419"], SHAPES["usual"].entry()
    folders = {"x": folder}
    for name, entry in zip("abc", entries, strict=True):
        options = {"spec": spec_file(entry, work), "name": name, "target": job.target}
        folders[name] = generate("toy", output=work / name, prove=False, **options).folder
    includes = "".join(f'#include "{x}.h"\n' for x in folders)
    passed = " && ".join(f"{x}_selftest()" for x in folders)
    (work / "main.cpp").write_text(f"{includes}int main() {{ return !({passed}); }}\n")
    sources = [path / x for path in folders.values() for x in read_manifest(path).sources]
    compiler = {"gcc": "g++", "clang": "clang++"}[job.compiler]
    flags = [*STRICT, "-Wno-deprecated", *(f"-I{x}" for x in folders.values())]
    run_tool([compiler, *flags, "main.cpp", *sources, "-o", "main"], work)
    run_tool([work / "main"])
    return f"{len(sources)} files"


KINDS = {x.__name__: x for x in (vectors, velu, traces, together)}


def _vector_jobs(arm, turns):
    for id in (*SIDH_IDS, *CSIDH_IDS):
        yield "vectors", id, "x86-64", next(turns), "-O2", "fast", "montgomery"
        yield "vectors", id, "x86-64", next(turns), "-O2", "fast", "barrett"
        yield "vectors", id, "x86-64", next(turns), "-Os", "small"
        if id in SIDH_IDS:
            yield "vectors", id, "x86-64", next(turns), "-O2 -DX_NO_FUSE", "fast", "montgomery"
        next(turns)
    for target in ("x86-64-base", "c32", "c64"):
        yield "vectors", "sike_p434", target, next(turns)
        yield "vectors", "csidh_512", target, next(turns)
    for saved in (1, 2):
        yield "vectors", "sike_p434", "x86-64", next(turns), f"-O2 -DX_CHAIN_SAVED={saved}"
    for target in arm:
        yield "vectors", "sidh_toy", target, next(turns), "-O2", "fast", "montgomery"
        yield "vectors", "sidh_toy", target, next(turns), "-Os", "small", "barrett"
        yield "vectors", "sike_p434", target, next(turns)


def _velu_jobs(arm, turns):
    """The checking build also asserts the range of each operand of a kernel."""
    targets = itertools.cycle(arm)
    for name in PRIMES:
        yield "velu", name, "x86-64", next(turns), "-O2", "fast", "montgomery"
        yield "velu", name, "c32", next(turns), "-O0 -DX_CHECK_BOUNDS", "fast", "barrett"
        yield "velu", name, "x86-64-base", next(turns), "-O1 -DX_CHECK_BOUNDS", "small"
        yield "velu", name, next(targets), next(turns), "-O2", "fast", "montgomery"
        next(turns)
    yield from (("velu", x, "x86-64", next(turns)) for x in _SQISIGN)


def _secrecy_jobs(arm, turns):
    for target, compiler in itertools.product(("cortex-m0plus", "cortex-m4", "x86-64"), COMPILERS):
        for level in ("-O0", "-O2", "-O3"):
            yield "traces", "sidh_p_above_origin", target, compiler, level, "fast", "montgomery"
        yield "traces", "sidh_full_64", target, compiler, "-Os", "small", "barrett"
        yield "traces", "csidh_f_12", target, compiler
    yield from (("traces", "sidh_toy", x, next(turns)) for x in arm)
    yield "traces", "sidh_full_128", "x86-64", "clang"
    yield "traces", "sike_p434", "cortex-m4", "gcc"
    for compiler in COMPILERS:
        yield "sanitizers", "sidh_full_64", "c32", compiler, "-O1", "small"
        yield "sanitizers", "sidh_toy", "x86-64", compiler, "-O1 -DX_CHAIN_SAVED=2"
        yield "sanitizers", "chains_5_7", "c64", compiler, "-O0"
        yield "sanitizers", "csidh_f_12", "c64", compiler, "-O1"
        yield "memcheck", "sidh_p_above_origin", "x86-64", compiler, "-O2", "fast", "montgomery"
        yield "memcheck", "sidh_full_64", "x86-64-base", compiler, "-Os", "small"
        yield "memcheck", "csidh_f_12", "x86-64", compiler, "-O3"


def isogeny_jobs():
    """Yield the fields of each job. The two compilers take turns where one will do."""
    turns, assembly = itertools.cycle(COMPILERS), [x for x in general_targets() if x.isa != "c"]
    arm = [x.id for x in assembly if x.isa != "x86-64"]
    for jobs in (_vector_jobs, _velu_jobs, _secrecy_jobs):
        yield from jobs(arm, turns)
    for name, target in zip(PRIMES, itertools.cycle(general_targets())):
        yield "check_all", name, target.id, "", ""
    yield from (
        ("together", "sidh_toy", "x86-64-base", x, "", "fast", "montgomery") for x in COMPILERS
    )

    fused = [x for x, entry in PRIMES.items() if entry["family"] != "csidh"]
    for name, target in zip((*fused, *_SQISIGN), itertools.cycle(assembly)):
        yield "fused_kernels", name, target.id, next(turns), ""
    yield from (("fused_kernels", x, "x86-64", next(turns), "") for x in SIDH_IDS)
    for name in ("sidh_toy", "chains_mersenne", "csidh_p_419"):
        yield "fused_builds", name, "x86-64", "", "", "fast", "montgomery"
    yield "fused_candidates", "sidh_full_64", "x86-64", "", ""
    yield "fused_candidates", "chains_mersenne", "x86-64-base", "", ""  # three spare bits
    yield "fused_candidates", "sidh_two_spare_bits", "armv5", "", ""
    yield "fused_candidates", "sidh_toy", "cortex-m0plus", "", ""
    yield "fused_candidates", "sidh_full_32", "cortex-m4", "", "tight"
