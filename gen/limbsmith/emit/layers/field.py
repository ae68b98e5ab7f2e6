"""The C files of a prime field: the hand-written runtime, and its constants."""

import re
from dataclasses import replace

from limbsmith.emit.layers.layer import Layer, copied, joined, read_runtime
from limbsmith.emit.text import render
from limbsmith.maths.divsteps import inverts_on_unit
from limbsmith.maths.field import Field
from limbsmith.maths.known_answers import known_answers
from limbsmith.maths.runtime_constants import NO_FACTOR, runtime_constants
from limbsmith.spec.target import Target
from limbsmith.version import VERSION

_ALWAYS_COPIED = (
    "fp_internal.h",
    "fp_convert.c",
    "fp_inv_batch.c",
    "fp_known_answers.c",
    "fp_pow.c",
    "fp_sqrt.c",
)
_COMMENT = re.compile(r"\n?/\*.*?\*/\n", re.DOTALL)


def common_layer(name: str, section: str | None = None) -> Layer:
    """Return what a folder has once, however many prime fields it holds."""
    declarations = read_runtime("field", "lib_declarations.h")
    self_test = Layer(declarations, copied("field", ["lib_selftest.c"]), {}).named(name)
    return joined([self_test, compiler_layer(name, section)])


def compiler_layer(name: str, section: str | None) -> Layer:
    """The file counts among the constants, as its macros could change what one means."""
    layer = Layer("", {}, copied("field", ["lib_compiler.h"])).named(name)
    if section:  # after the renaming, which must not touch a user's text
        texts = {k: x.replace('".text."', f'"{section}."') for k, x in layer.constants.items()}
        refusal = render("c/needs_elf.j2", name=name)
        layer = replace(layer, constants={k: f"{x}\n{refusal}" for k, x in texts.items()})
    return layer


def field_layer(name: str, field: Field, target: Target, small: bool) -> Layer:
    on_unit = inverts_on_unit(field, target)
    constants, scalar = runtime_constants(field, small, by_divsteps=on_unit), field.stem == "fr"
    declarations = read_runtime("field", "declarations.h")
    if scalar:  # the header has already said what each function does
        declarations = _COMMENT.sub("", declarations)
    # One name for every method, so that a change of profile leaves a user's file list right.
    inversion = "fp_inv_chain.c" if constants.inverse_chain else "fp_inv_divsteps.c"
    inversion = "fp_inv_unit.c" if on_unit else inversion
    sources = {file: file for file in _ALWAYS_COPIED} | {"fp_inv.c": inversion}
    banner = render("c/banner.j2", version=VERSION, scalar=scalar)
    code = {file: f"{banner}\n{read_runtime('field', source)}" for file, source in sources.items()}

    values = {
        "version": VERSION,
        "scalar": scalar,
        "field": field,
        "target": target,
        "constants": constants,
        "answers": known_answers(constants),
        "no_factor": NO_FACTOR,
        "elements": {
            "fp_modulus": field.p,
            "fp_stored_one": constants.stored_one,
            "fp_factor_squared": constants.factor_squared,
            "fp_root_of_unity": constants.root_of_unity,
        },
        "chains": {
            "fp_root_chain": constants.root_chain,
            "fp_inverse_chain": constants.inverse_chain,
        },
    }
    stated = {f"fp_constants.{x}": render(f"c/constants.{x}.j2", **values) for x in "hc"}
    return Layer(declarations, code, stated).named(name, fp=field.stem)
