"""The C files of one field: the hand-written runtime under the folder's name, and its constants."""

from limbsmith.emit.prefix import with_prefix
from limbsmith.emit.text import render
from limbsmith.maths.field import Field
from limbsmith.maths.known_answers import known_answers
from limbsmith.maths.runtime_constants import NO_FACTOR, runtime_constants
from limbsmith.resources import RUNTIME
from limbsmith.spec.target import Target
from limbsmith.version import VERSION

_ALWAYS_COPIED = (
    "lib_compiler.h",
    "lib_selftest.c",
    "fp_internal.h",
    "fp_convert.c",
    "fp_inv_batch.c",
    "fp_known_answers.c",
    "fp_pow.c",
    "fp_sqrt.c",
)


def public_declarations(name: str) -> str:
    """Return what the runtime adds to the public header."""
    return with_prefix(_read("declarations.h"), name)


def runtime_files(name: str, field: Field, target: Target, small: bool) -> dict[str, str]:
    """Return the text of each file by its name."""
    constants = runtime_constants(field, small)
    banner = render("c/banner.j2", version=VERSION)
    files = {file: f"{banner}\n{_read(file)}" for file in _ALWAYS_COPIED}
    # One name for either method, so that a change of profile leaves a user's file list right.
    inversion = "fp_inv_chain.c" if constants.inverse_chain else "fp_inv_divsteps.c"
    files["fp_inv.c"] = f"{banner}\n{_read(inversion)}"

    values = {
        "version": VERSION,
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
    files["fp_constants.h"] = render("c/constants.h.j2", **values)
    files["fp_constants.c"] = render("c/constants.c.j2", **values)
    return {with_prefix(file, name): with_prefix(text, name) for file, text in files.items()}


def _read(file: str) -> str:
    return (RUNTIME / "field" / file).read_text(encoding="utf-8")
