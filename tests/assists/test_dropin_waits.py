"""Faults planted in generated code: the unit's model reports them, and so does the prover."""

import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from fused.found_curves import FOUND
from hardened.campaign import CAUGHT, HARMLESS, OVER_TIME, UNDEFINED, WRONG, Campaign
from limbsmith import api
from limbsmith.emit.dropin.source import read_programs
from limbsmith.emit.kernel_files.source import kernel_file_name
from limbsmith.emit.manifest import read_manifest
from limbsmith.isa.dropin import CONSTANTS, FRAME, SCRATCH_AT, Place
from limbsmith.proof.dropin import program_flaw
from limbsmith.verify.arm.machine import Machine
from limbsmith.verify.building.image import AssistError
from limbsmith.verify.rig import build_rig
from limbsmith.verify.suites import suite_of

DROPIN = "cortex-m0plus-dropin"
UNIT, FUSED = "x_fp_unit_kernels.S", "x_fused_kernels.S"
POLL = r"9:\n.*ldr r7.*\n.*\n.*bcs 9b\n"
CURVE = FOUND["found_bn_64_D"].entry()
quick = pytest.mark.quick


def edited(path, place, file, pattern, replacement):
    shutil.copytree(path, copy := place / "edited")
    text, count = re.subn(pattern, replacement, (copy / file).read_text(), count=1)
    assert count == 1
    (copy / file).write_text(text)
    return copy


def unit_failures(path):
    failures = api.check(path, cases=1).failures
    assert failures and all(x.kind == "unit" for x in failures)
    return " ".join(x.message for x in failures)


@pytest.mark.parametrize(
    ("pattern", "replacement", "words"),
    [
        pytest.param(rf"(\.Lstart:\n){POLL}", r"\1", "writes the register OPA", marks=quick),
        pytest.param(rf"(bcc 2f\n){POLL}", r"\1", "releases the stack frame", marks=quick),
        pytest.param(rf"{POLL}( *ldr r0, \[sp)", r"\1", "reads .* where RES points", marks=quick),
        (rf"{POLL}( *ldr r1, \[sp)", r"\1", "reads .* where RES points"),
        (rf"{POLL}( *add sp)", r"\1", "releases the stack frame"),
        (rf"(\.Lstart_next:\n){POLL}", r"\1", "writes the register OPA"),
        (rf"(mov.*\n){POLL}( *stm)", r"\1\2", "writes the register OPA"),
        (r"\.byte 0xc4", ".byte 0x84", "releases the stack frame"),
    ],
    ids=["start", "end", "g", "first g", "inverse", "next", "entry", "the table's end"],
)
def test_each_wait_that_is_removed_is_missed(folder, tmp_path, pattern, replacement, words):
    path = folder("mersenne61", DROPIN, only=("fp_reduce", "fp_inv"))
    path = edited(path, tmp_path, UNIT, pattern, replacement)
    assert re.search(f"a wait is missing: .*{words}", unit_failures(path))
    assert not api.prove(path).ok


def test_diff_runs_the_driver_and_misses_a_wait_too(folder, tmp_path):
    path = folder("mersenne61", DROPIN, only=("fp_reduce", "fp_inv"))
    limbsmith = [sys.executable, "-m", "limbsmith", "diff", "--cases", "20"]
    subprocess.run([*limbsmith, path], check=True, capture_output=True, cwd=tmp_path)
    path = edited(path, tmp_path, UNIT, r"\.byte 0xc4", ".byte 0x84")
    done = subprocess.run([*limbsmith, path], check=False, capture_output=True, cwd=tmp_path)
    assert done.returncode and b"a wait is missing" in done.stderr


def test_a_step_on_the_core_that_comes_too_soon(folder, tmp_path):
    """Swapped with the start after it, a sum is under the product whose operand it overwrites."""
    path = folder(CURVE, DROPIN, only=("fp6_mul",))
    early = r"( *\.byte .*core: (\S+) = .*\n)( *\.byte [^:]*:\d+ = [^=\n]*\2\b.*\n)"
    path = edited(path, tmp_path, FUSED, early, r"\3\1")
    assert re.search("a wait is missing: .* writes .* where OP[AB] points", unit_failures(path))
    assert not api.prove(path).ok


def test_operands_in_flash_are_copied_after_a_wait(folder, tmp_path):
    path = folder(CURVE, DROPIN, only=("fp2_mul", "fp2_mul_fp", "g2_generator"))

    def calls(path):
        with build_rig(path, read_manifest(path)) as rig:
            machine = Machine(rig.image, "m0plus-dropin")
        both = machine.read("x_g2_generator_xy", 32)
        x = machine.address("x_g2_generator_xy")
        for function in ("x_fp2_mul", "x_fp2_mul_fp"):
            expected = machine.call(function, bytes(16), both[:16], both[16:]).buffers[0]
            a, b = bytearray(both[:16]), bytearray(both[16:])
            for operands in ((bytes(16), x, x + 16), (a, a, x + 16), (b, x, b)):
                if function == "x_fp2_mul" or operands[0] is not b:
                    assert machine.call(function, *operands).buffers[0] == expected

    calls(path)
    with pytest.raises(AssistError, match=r"a wait is missing: .* writes"):
        calls(edited(path, tmp_path / "1", UNIT, rf"(place\. \*/\n){POLL}", r"\1"))
    with pytest.raises(AssistError, match="only aligned words of RAM"):
        calls(edited(path, tmp_path / "2", UNIT, r" *beq \.Lstage\n.*\n *beq \.Lstage\n", ""))


def test_a_skipped_step_of_the_hardened_ladder_is_refused(folder, tmp_path):
    path = folder(CURVE, DROPIN, hardened=True, only=("g1_mul_hardened",))
    skip = r"""bool d = \1; if (climb->copy[0].position != 9) x_g1_co_z_step(&s, &s, c, d);"""
    path = edited(
        path, tmp_path, "x_g1_mul_hardened.c", r"x_g1_co_z_step\(&s, &s, c, (.*)\);", skip
    )
    (failure,) = api.check(path, cases=1).failures
    assert failure.operation == "x_g1_mul_hardened" and failure.message == "it returns 0x0, not 1"


def test_a_secret_pointer_that_only_the_unit_follows_is_traced(folder, tmp_path):
    """The core reads a bit of an operand, and by it exchanges the two pointers of a product."""
    path = folder("mersenne61", DROPIN, only=("fp_mul",))
    swap = "ldr r7, [r1]; lsls r7, r7, #31; asrs r7, r7, #31; eors r1, r1, r2; ands r7, r7, r1;"
    swap += "eors r2, r2, r7; eors r1, r1, r2"
    entry = r"(x_fp_mul:\n)"
    path = edited(path, tmp_path, UNIT, entry, rf"\1 push {{r7}}; {swap}; pop {{r7}}\n")
    (failure,) = api.check(path, cases=200).failures
    assert failure.operation == "x_fp_mul" and "address" in failure.message


def test_faults_in_the_hardened_ladder_are_caught_or_stop_the_model(folder):
    path = folder(CURVE, DROPIN, hardened=True, only=("g1_mul_hardened",))
    with build_rig(path, manifest := read_manifest(path)) as rig:
        calls = {x.name: x for x in suite_of(manifest, rig, 1).usual_calls()}
    campaign = Campaign(rig.image, "x", calls["g1_mul_hardened"], 1, "m0plus-dropin")
    counts = campaign.run(120, OVER_TIME).counts
    assert all(counts[x] > 5 for x in (CAUGHT, HARMLESS, UNDEFINED)) and not counts[WRONG]


def mutants(program):
    steps = program.steps
    for i, step in enumerate(steps[:-1]):
        other = {"add": "sub", "sub": "add", "mul": "add", "sqr": "add", "copy": "add"}
        harmful = step.a.base != CONSTANTS  # a zero may be doubled, or taken for the next
        changes = [
            (),
            *[(step._replace(kind=other.get(step.kind, "copy")),)] * harmful,
            *[(step._replace(a=step.a.plus(1)),)] * harmful,
            (step._replace(result=step.result.plus(step.degree)),),
            (step._replace(result=Place(FRAME, SCRATCH_AT)),),
            *[(step._replace(waits=False),)] * step.waits,
        ]
        yield from (replace(program, steps=(*steps[:i], *x, *steps[i + 1 :])) for x in changes)
    yield replace(program, steps=(*steps[:-1], steps[-1]._replace(waits=False)))
    yield replace(program, frame=program.frame - 1)
    if program.constants:
        yield replace(program, constants=tuple(x ^ 1 for x in program.constants))


def programs_of(path):
    manifest = read_manifest(path)
    for file in (x for x in manifest.kernel_files if x.driven):
        text = (path / kernel_file_name("x", file.stem, manifest.target)).read_text()
        for name, read in read_programs(text, "x", file, manifest.target).items():
            yield read.program, file.contracts[name], file.field


@pytest.mark.parametrize(
    "curve", [pytest.param("curve25519", marks=quick), CURVE], ids=["xdh", "bn"]
)
def test_no_changed_program_is_proved(folder, curve):
    tried = 0
    for program, contract, field in programs_of(folder(curve, DROPIN)):
        assert not program_flaw(program, contract, field)
        for mutant in mutants(program) if len(program.steps) < 28 else ():
            assert program_flaw(mutant, contract, field), (contract.name, mutant)
            tried += 1
    assert tried > 100


@quick
def test_the_prover_follows_waits_aliases_and_ranges(folder):
    programs = {x[1].name: x for x in programs_of(folder("curve25519", DROPIN))}

    def reason(name, *changes):
        program, contract, field = programs[name]
        steps = (*(program.steps[0]._replace(**x) for x in changes), program.steps[-1])
        return program_flaw(replace(program, steps=steps), contract, field).reason

    r, b, free = Place(0, 0), Place(2, 0), Place(FRAME, 2)
    copy = {"kind": "copy", "on_core": True}
    assert "a wait is missing" in reason("fp_mul", {}, copy | {"a": r, "b": r, "result": free})
    assert "a wait is missing" in reason("fp_mul", {"result": free}, copy | {"a": b})
    assert "overwritten" in reason("fp_mul", copy, {"a": r})
    assert "too large" in reason("fp_reduce", {"b": Place(1, 0)})


@quick
@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [(r"lsls r3, r3, #27", "lsls r3, r3, #26"), (r"\.word 0x7f", ".word 0x3f"), (r"\Z", "nop\n")],
)
def test_the_driver_is_held_to_its_template(folder, tmp_path, pattern, replacement):
    report = api.prove(edited(folder("curve25519", DROPIN), tmp_path, UNIT, pattern, replacement))
    assert [(x.file, x.reason.split()[0]) for x in report.failures] == [(UNIT, "expected")]
