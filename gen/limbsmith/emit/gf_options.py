"""--simd, --multiplication and --feature: as text, as a GfChoice, and back."""

from typing import get_args, get_type_hints

from limbsmith.build import Options
from limbsmith.emit.choices import Choices, Kernels, parse_choices
from limbsmith.emit.options import one_of
from limbsmith.emit.tailoring import Names, Tailoring, listed
from limbsmith.errors import InputError
from limbsmith.kernels.gf.choice import GfChoice
from limbsmith.spec.curve import Curve
from limbsmith.spec.target import Target

GF_KERNELS: tuple[Kernels, ...] = ("fast", "small")  # what a budget chooses between
_FEATURES = ("vpclmulqdq",)


def parse_gf_choice(
    curve: Curve, target: Target, simd: str | None, multiplication: str | None, features: Names
) -> GfChoice | None:
    """Return None for a prime field. An absent option is None, and has the target's default."""
    if curve.m is None:
        given = {"simd": simd, "multiplication": multiplication, "feature": features or None}
        if option := next((key for key, value in given.items() if value is not None), None):
            raise InputError(f"--{option} is for GF(2^m) and GF(3^m), but this is a prime field.")
        return None
    types = get_type_hints(GfChoice)
    form = _default_simd(target) if simd is None else simd
    method = "auto" if multiplication is None else multiplication
    if features == "":
        raise InputError("--feature names no feature. For example: --feature vpclmulqdq")
    choice = GfChoice(
        one_of("form of --simd", form, get_args(types["simd"])),
        one_of("multiplication", method, get_args(types["multiplication"])),
        tuple(sorted({one_of("feature", x, _FEATURES) for x in listed(features)})),
    )
    if choice.simd != "none" and not target.vectors:
        raise InputError(
            f"--simd {choice.simd} needs vector registers, and limbsmith uses none on "
            f"{target.id}.\n  Leave it out, or take the target x86-64 (AVX2) or x86-64-base (SSE2)."
        )
    if choice.features and (reason := _against_wide_products(curve, target, choice)):
        raise InputError(f"--feature vpclmulqdq has no use here: {reason}.")
    return choice


def refuse_prime_options(options: Options, fuse: bool, tailoring: Tailoring) -> None:
    """Raises InputError for an option that means nothing over GF(2^m) or GF(3^m)."""
    choices = parse_choices(tailoring.choices) if tailoring.choices else Choices()
    if options.reduction not in ("auto", "sparse"):
        option, reason = f"--reduction {options.reduction}", "their reduction is always sparse"
    elif not fuse:
        option, reason = "--no-fuse", "they have no fused kernels"
    elif choices not in map(Choices, GF_KERNELS):
        option, reason = f"--choices {choices}", "kernels=fast or kernels=small does"
    else:
        return
    raise InputError(f"{option} does not apply to GF(2^m) and GF(3^m): {reason}.")


def gf_words(choice: GfChoice, target: Target) -> list[str]:
    """Return the options of `limbsmith gen` that say this."""
    words = ["--simd", choice.simd] * (choice.simd != _default_simd(target))
    words += ["--multiplication", choice.multiplication] * (choice.multiplication != "auto")
    return words + ["--feature", ",".join(choice.features)] * bool(choice.features)


def is_provable(p: int, target: Target, choice: GfChoice) -> bool:
    """Whether proof/gf covers the folder's kernels."""
    return p == 2 and target.isa != "c" and choice.multiplication != "comb"


def _default_simd(target: Target) -> str:
    return "horizontal" if target.vectors else "none"


def _against_wide_products(curve: Curve, target: Target, choice: GfChoice) -> str:
    if curve.p != 2:
        return "it multiplies over GF(2), and this field has characteristic 3"
    if not (target.carryless and target.vectors == "avx2"):
        return f"it widens the PCLMULQDQ of x86-64 to AVX2, and {target.id} is without them"
    if choice.multiplication == "comb":
        return "the comb uses no carry-less products"
    if choice.simd == "none":
        return "it works on whole AVX2 registers, which --simd none does not use"
    is_short = choice.simd == "horizontal" and (curve.m or 0) <= 128
    return "an element fills only half a register. With --simd vertical it has a use" * is_short
