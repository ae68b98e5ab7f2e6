"""`prove` on the folders of GF(2^m) and GF(3^m): untouched, or edited wrongly."""

import re
from dataclasses import replace
from functools import cache

import pytest

from campaigns import gf_mutants
from folder_files import edited
from limbsmith import api
from limbsmith.cli.main import main
from limbsmith.emit.manifest import read_manifest
from limbsmith.errors import CheckError, InputError
from limbsmith.ir.kernel_file import field_file
from limbsmith.isa.reader import Reader
from limbsmith.kernels.gf import holes
from limbsmith.spec.spelling.polynomials import read_polynomial

POLY, TERNARY = "x^23 + x^5 + 1", "x^5 - x + 1"
AVX2, SSE2, M4 = "x86-64", "x86-64-base", "cortex-m4"
built = cache(gf_mutants.built)


def reason(target, simd, **bodies):
    """Return why the last of these routines is not proved. Each is a string of instructions."""
    kernels = built(POLY, target, simd)
    reader = Reader(kernels.isa, True)
    routines = {name: list(map(reader.read, text.split("; "))) for name, text in bodies.items()}
    return gf_mutants.obstacles(kernels, routines).get([*bodies][-1], "proved")


LOAD, STORE = "movups (%rsi), %xmm0", "movups %xmm0, (%rdi)"
SWAP, FRAME = "pshufd $78, %xmm0, %xmm0", "leaq -{0}(%rsp), %rsp; {1}; leaq {0}(%rsp), %rsp"
SPILL = "movups %xmm0, (%rsp); pand (%rsp), %xmm0"
ROUND = "movq %rsp, %rax; andq $-32, %rsp; pushq %rax"


@pytest.mark.parametrize(
    ("simd", "middle", "wanted"),
    [
        ("vertical", f"{SWAP}; {SWAP}", "proved"),
        ("vertical", SWAP, "another lane"),
        ("vertical", "punpcklqdq %xmm0, %xmm0", "in lane 1"),
        ("horizontal", "psllq $1, %xmm0", "unused bit 23"),
        ("horizontal", "pxor %xmm1, %xmm0", "held on entry"),
        ("horizontal", "pand 8(%rsi), %xmm0", "not aligned on 16"),
        ("horizontal", "movups 8(%rsi), %xmm1", "out of bounds"),
        ("horizontal", f"{STORE}; {LOAD}", "may be the same object"),
        ("horizontal", FRAME.format(24, SPILL), "proved"),
        ("horizontal", FRAME.format(16, SPILL), "not aligned on 16"),
        ("horizontal", f"{ROUND}; {FRAME.format(24, SPILL)}; movq (%rsp), %rsp", "proved"),
        ("horizontal", f"{ROUND}; movq 8(%rsp), %rcx", "out of bounds"),
        ("horizontal", f"{ROUND}; popq %rax", "stack pointer is not restored"),
        ("horizontal", f"{ROUND}; movq %rsp, %rcx; movq %rax, %rsp; movq (%rcx), %rax", "below"),
    ],
)
def test_vectors_keep_to_their_lanes_and_their_memory(simd, middle, wanted):
    assert wanted in reason(SSE2, simd, fp_copy=f"{LOAD}; {middle}; {STORE}; ret")


@pytest.mark.parametrize(
    ("name", "body", "frame", "wanted"),
    [
        ("part", f"{LOAD}; {STORE}", 8, "proved"),
        ("part", f"{LOAD}; {SWAP}; {STORE}", 8, "unused bit"),
        ("part", f"{LOAD}; {STORE}; movq %rsi, (%rsp)", 8, "does not return here"),
        ("part", f"{LOAD}; {STORE}; pushq %rsi", 8, "in part, the stack pointer is not restored"),
        ("part", f"{LOAD}; {STORE}; movq %rsi, %rbx", 8, "rbx is not restored"),
        ("part", "call SYMBOL(part)", 8, "too much is run"),
        ("shared_copy", f"{LOAD}; {FRAME.format(24, SPILL)}; {STORE}", 8, "proved"),
        ("shared_copy", f"{LOAD}; {FRAME.format(24, SPILL)}; {STORE}", 16, "not aligned on 16"),
        ("shared_copy", f"{LOAD}; {SWAP}; {STORE}", 8, "not a private routine that was proved"),
    ],
)
def test_a_call_uses_a_contract_or_runs_in_place(name, body, frame, wanted):
    caller = f"{FRAME.format(frame, f'call SYMBOL({name})')}; ret"
    assert wanted in reason(SSE2, "horizontal", **{name: f"{body}; ret", "fp_copy": caller})


def test_a_call_must_leave_the_unused_bits_clear():
    shifted = f"{LOAD}; psllq $1, %xmm0; {STORE}; movq %rdi, %rsi"
    bodies = {"shared_copy": f"{LOAD}; {STORE}; ret"}
    bodies["fp_copy"] = f"{shifted}; call SYMBOL(shared_copy); ret"
    assert "unused bit 23 of this call's a" in reason(SSE2, "horizontal", **bodies)


def test_kernels_are_not_proved_for_another_polynomial():
    kernels = built(POLY, SSE2, "horizontal")
    other = field_file(replace(kernels.field, terms=read_polynomial("x^23 + x^9 + 1", 2)))
    found = gf_mutants.obstacles(kernels, gf_mutants.routines_of(kernels), other)
    assert {*found} == {"fp_mul", "fp_reduce", "fp_sqr", "fp_sqrt"}


@pytest.mark.slow
def test_gen_writes_nothing_with_holes_that_are_too_narrow(monkeypatch, tmp_path):
    monkeypatch.setattr(holes, "stride_for", lambda _: 3)  # 23 bits give a column 8 terms
    with pytest.raises(CheckError, match="may depend on a carry"):
        api.generate(field="2^23", name="x", target=SSE2, simd="none", output=tmp_path / "x")
    assert not (tmp_path / "x").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("target", "simd"), [(AVX2, "horizontal"), (SSE2, "vertical"), (M4, "none")]
)
def test_no_wrong_mutant_is_proved(target, simd):
    counts = gf_mutants.campaign(built(POLY, target, simd), 10, ("fp_mul", "fp_sqrt"))
    assert counts["refused"] > 10 and not counts["proved, but WRONG"]


@pytest.mark.slow
def test_a_binary_folder_is_held_to_its_spec(folder, tmp_path, capsys):
    path = folder(None, AVX2, field="2^23", poly=POLY)
    assert main(["prove", str(path), "--poly", POLY]) == 0
    assert "Proved: 11 routines, for all inputs" in capsys.readouterr().out
    assert "another polynomial" in api.prove(path, poly="x^23 + x^9 + 1").failures[0].reason
    with pytest.raises(InputError, match="--poly"):
        api.prove(path, prime=101)
    header = edited(path, tmp_path / "1", "x.h", "GF_DEGREE 23", "GF_DEGREE 24")
    assert [x.file for x in api.prove(header).failures] == ["x.h"]
    unused = r"vpclmulqdq $0, %ymm0, %ymm0, %ymm15\n\g<0>"
    wide = edited(path, tmp_path / "2", "x_gf_kernels.S", "vpclmulqdq ", unused)
    assert "CPU may lack" in api.prove(wide).failures[0].reason


@pytest.mark.slow
def test_of_ternary_kernels_only_the_structure_is_proved(folder, tmp_path, capsys):
    path = folder(None, M4, field="3^5", poly=TERNARY)
    assert main(["prove", str(path)]) == 0
    text = capsys.readouterr().out
    assert "results are NOT PROVED" in text and not re.search("[Pp]roved", text)
    assert not read_manifest(path).proved
    assert not re.search("proved:? +yes", (path / "x_gf_kernels.S").read_text())
    indexed = r"ldr r3, [r1]\nldr r3, [r3]\n\g<0>"
    leaky = edited(path, tmp_path / "x", "x_gf_kernels.S", r"(?m)^ +(push|ldr|ldm)", indexed)
    assert "r3 does not hold a fixed address" in api.prove(leaky).failures[0].reason


@pytest.mark.slow
def test_the_comb_is_never_called_proved(folder):
    with pytest.raises(InputError, match="not proved, and are not constant time"):
        api.prove(folder(None, M4, field="2^23", poly=POLY, multiplication="comb"))
