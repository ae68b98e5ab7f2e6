"""Writes and runs a C program that calls each function of a pairing or isogeny folder."""

import re
import subprocess
from pathlib import Path

from runtime.host_library import unity_sources

_PROTOTYPE = re.compile(r"^(?:X_\w+ )*(void|bool) (?:X_\w+ )*x_(\w+)\(([^)]*)\);", re.MULTILINE)
_PARAMETER = re.compile(r"(const )?(?:x_)?(\w+) (\*?)(\w+)")
_LEAK = "fp_pow_vartime"

# n is 0, 1, and more than any function takes at a time. Scalars are empty, usual and too long.
_MAIN = """
#include "every_function.h"

static void call_all(size_t n, size_t k_len, bool leak)
{
%s
}

int main(int argc, char **argv)
{
    (void)argv;
    make_samples();
    call_all(0, 0, false);
    call_all(1, X_FP_BYTES, argc > 1);
    if (argc == 1) {
        call_all(2, 2 * X_FP_BYTES + 1, false);
        call_all(35, 2, false);
    }
    return 0;
}
"""

# The operands of isogenies that their types do not describe, by function and name.
_ISOGENY_OPERANDS = {
    ("xz_curve_from_triple", "x"): "given({type}, sizeof(x_{type}), 3)",
    ("xz_to_x", "r"): "room(sizeof(x_{type}) * n)",
    ("xz_ladder", "triple"): "given(xz, sizeof(x_xz), 3)",
    ("isogeny_", "curve"): "given(xz_curve, sizeof(x_xz_curve), 1)",
    ("isogeny_", "points"): "given(xz, sizeof(x_xz), n)",
    ("isogeny_", "kernel"): "given(xz, sizeof(x_xz), 1)",
    ("isogeny_odd", "degree"): "3 + 2 * (uint32_t)n",
    ("isogeny_chain", "ell"): "ell",
    ("isogeny_chain", "e"): "e",
    ("sidh_basis", "r"): "room(3 * sizeof(x_xz))",
    ("sidh_public", "pk"): "room(X_SIDH_PUBLIC_BYTES)",
    ("sidh_shared", "j"): "room(X_SIDH_SHARED_BYTES)",
    ("sidh_shared", "pk_a"): "blocks[0]",  # the other side's key, which is no secret
    ("sidh_shared", "pk_b"): "blocks[0]",
    ("csidh_public", "pk"): "room(X_CSIDH_PUBLIC_BYTES)",
    ("csidh_action", "r"): "room(X_CSIDH_PUBLIC_BYTES)",
    ("csidh_", "pk"): "memset(room(X_CSIDH_PUBLIC_BYTES), (int)n, X_CSIDH_PUBLIC_BYTES)",
    ("csidh_", "e"): "given(bytes, 1, X_CSIDH_PRIMES)",
}
# Each kind of step, and with no point to carry, lengths beyond what the strategies cover.
_EACH_CHAIN = (
    "for (uint32_t ell = 2; ell <= 6; ell++)"
    " for (uint32_t e = 0; e <= (n > 0 ? 3 : 2 * X_FP_BITS); e += 1 + e / 3)"
)


def _call(result, function, parameters):
    """Return a block of C that makes the operands, calls the function, and frees them."""
    found = _PARAMETER.findall(parameters)
    counted = any(name == "n" for *_, name in found) and "frobenius" not in function
    kind, form = function.partition("_")[0], "compressed" if "compressed" in function else "bytes"
    size = f"X_{kind.upper()}_{'COMPRESSED_' * (form == 'compressed')}BYTES"
    public = f"leak && {int(function == _LEAK)}" if function.endswith("_vartime") else "true"
    lines, arguments = [f"inputs_are_secret = {public};"], []
    for const, type, pointer, name in found:
        several = counted and (const or name == "scratch" or "batch" in function)
        count = "n" if several else "1"
        special = (
            x
            for (start, of), x in _ISOGENY_OPERANDS.items()
            if of == name and function.startswith(start)
        )
        if value := next(special, None):
            value = value.format(type=type)
        elif not pointer:
            numbers = {"n": "n", "c": "given_bit()", "v": "*(uint32_t *)given(fp, 4, 1)"}
            value = numbers.get(name, "k_len")
        elif name == "k" or (name == "in" and "reduce" in function):
            value = f"given(bytes, 1, k_len * {count})"
        elif name == "out":
            value = f"room({size})"
        elif name == "in":
            lines.append(f"x_{kind}_to_{form}(room({size}), &{kind}[turn++ % SAMPLES]);")
            value = f"secret(blocks[0], {size})"
        elif const or "swap" in function:
            value = f"given({type}, sizeof(x_{type}), {count})"
        else:
            value = f"room(sizeof(x_{type}) * {count})"
        arguments.append(value)
    if "_from_affine" in function:  # a point, where the samples would be refused
        lines.append(f"x_{kind}_to_affine(room(sizeof {kind}->x), room(sizeof {kind}->x), {kind});")
        arguments[1:] = (f"secret(blocks[{i}], sizeof {kind}->x)" for i in range(2))
    if function.startswith("sidh_shared"):
        other = "b" if function.endswith("a") else "a"
        lines.append(f"x_sidh_public_{other}(room(X_SIDH_PUBLIC_BYTES), bytes, 1);")
    lines.append(f"{'verdict = ' * (result == 'bool')}x_{function}({', '.join(arguments)});")
    lines.append("release();")
    if function == "isogeny_chain":
        lines = [_EACH_CHAIN + " {", *lines, "}"]
    return "".join(f"    {line}\n" for line in lines)


def _build(folder, work, command):
    """Return the number of functions. The library's flags are those of `command`."""
    header = (folder / "x.h").read_text()
    prototypes = _PROTOTYPE.findall(header)
    code = re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL)
    assert {x[1] for x in prototypes} == set(re.findall(r"\bx_(\w+)\(", code))
    (work / "main.c").write_text(_MAIN % "\n".join(_call(*x) for x in prototypes))
    sources = ["main.c", *unity_sources(folder, work), f"-I{folder}", f"-I{Path(__file__).parent}"]
    subprocess.run([*command, *sources, "-o", "main"], cwd=work, check=True)
    return len(prototypes)


def _run(work, *command):
    return subprocess.run(command, cwd=work, capture_output=True, text=True, check=False)


def run_sanitized(folder, work, compiler, *flags):
    sanitizers = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    functions = _build(folder, work, [compiler, *flags, *sanitizers])
    done = _run(work, "./main")
    assert (done.returncode, done.stderr) == (0, ""), done.stderr[:4000]
    return functions


def run_under_memcheck(folder, work, compiler, *flags):
    """memcheck runs ADX instructions but hides them from cpuid, so x_selftest may stop early."""
    functions = _build(folder, work, [compiler, *flags, "-gdwarf-4", "-DMARK_SECRETS"])
    memcheck = ["valgrind", "--quiet", "--error-exitcode=1", "./main"]
    done = _run(work, *memcheck)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr[:4000]
    # This shows that a leak would have been seen.
    assert f"x_{_LEAK}" in _run(work, *memcheck, "leak").stderr
    return functions
