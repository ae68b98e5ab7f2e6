"""The layers of Fp2, and of Fp6 and Fp12."""

from limbsmith.emit.layers.layer import (
    Constant,
    Element,
    Items,
    Layer,
    Macro,
    constant_files,
    copied,
    read_runtime,
)
from limbsmith.maths.field import Field, digits
from limbsmith.maths.fp2 import Pair
from limbsmith.maths.pairing.sum_bounds import Span
from limbsmith.maths.pairing.tower_plan import SMALL_FACTOR, TowerPlan
from limbsmith.maths.roots import root_of_unity, square_root
from limbsmith.maths.signed_digits import Digits, odd_powers

_FP2_FILES = (
    "fp2_bounds.h",
    "fp2_sums.h",
    "fp2_multiples.h",
    "fp2_internal.h",
    "fp2_linear.c",
    "fp2_mul.c",
    "fp2_sqrt.c",
)
_TOWER_FILES = (
    "lib_tower.h",
    "fp2_curve_factors.c",
    "fp6_arithmetic.c",
    "fp12_linear.c",
    "fp12_mul.c",
    "fp12_frugal.c",
    "fp12_frobenius.c",
    "fp12_lines.c",
    "fp12_cyclotomic.c",
    "fp12_powers.c",
)


def fp2_layer(field: Field, beta: int, exact_sums: Span | None, narrow_sums: bool = False) -> Layer:
    items: Items = [
        Macro(
            "FP2_SMALL_BETA",
            beta if abs(beta) <= SMALL_FACTOR else 0,
            "beta, if additions are to give its multiples, and otherwise 0; beta; and 1 / beta.",
        ),
        Constant("fp", "fp2_beta", Element(beta)),
        Constant("fp", "fp2_beta_inverse", Element(pow(beta, -1, field.p))),
        Constant(
            "fp",
            "fp2_root_of_beta_c",
            Element(square_root(beta * root_of_unity(field.p), field.p)),
            "c is fp_root_of_unity.",
        ),
        Macro("FP2_EXACT_SUMS", int(exact_sums is not None), "See fp2_sums.h."),
        Macro("FP2_NARROW_SUMS", int(narrow_sums), "A build may define this.", overridable=True),
    ]
    if exact_sums:
        offset = digits(-exact_sums.least * field.p**2, field.word_bits, 2 * field.limbs)
        items += [
            Macro("FP2_LEAST_SUM", exact_sums.least),
            Macro("FP2_GREATEST_SUM", exact_sums.greatest),
            Constant("fp_wide", "fp2_sum_offset", [offset], "-FP2_LEAST_SUM p^2."),
        ]
    return Layer(
        read_runtime("fp2", "declarations.h"),
        copied("fp2", _FP2_FILES),
        constant_files("fp2", "Fp2", field, items),
    )


def tower_layer(plan: TowerPlan) -> Layer:
    curve = plan.curve
    items = [
        Macro("LIB_IS_BN", int(curve.family == "bn"), "The family, the twist and the profile."),
        Macro("LIB_TWIST_IS_D", int(curve.twist == "D")),
        Macro("LIB_SMALL", int(plan.small)),
        *_factors(plan),
        *_frobenius(plan),
        *_powers(plan),
    ]
    return Layer(
        read_runtime("tower", "declarations.h"),
        copied("tower", _TOWER_FILES),
        constant_files("lib_tower", "Fp6 and Fp12", plan.field, items),
    )


def digit_table(name: str, count: str, values: Digits, remark: str) -> Items:
    return [
        Macro(count, len(values), remark),
        Constant("int8_t", name, values, dimensions=f"[{count}]"),
    ]


def fp2_element(value: Pair) -> list[Element]:
    return list(map(Element, value))


def _factors(plan: TowerPlan) -> Items:
    curve, (scale, pair) = plan.curve, plan.small_twist_3b
    xi = curve.xi if plan.xi_is_small else (0, 0)
    return [
        Macro("FP6_XI_IS_SMALL", int(plan.xi_is_small), "xi, which is XI_0 + XI_1 i if small."),
        Macro("FP6_XI_0", xi[0]),
        Macro("FP6_XI_1", xi[1]),
        Constant("fp2", "fp6_xi", fp2_element(curve.xi)),
        Constant("fp", "fp_third", Element(pow(3, -1, curve.p)), "1 / 3 and 1 / 2."),
        Constant("fp", "fp_one_half", Element(pow(2, -1, curve.p))),
        Macro("FP_SMALL_3B", plan.small_3b, "3b. The macro is 0 where a product is cheaper."),
        Constant("fp", "fp_3b", Element(3 * curve.b)),
        Macro("FP2_3B_SCALE", scale, "The twist's 3b, as SCALE times a pair, unless SCALE is 0."),
        Macro("FP2_3B_0", pair[0]),
        Macro("FP2_3B_1", pair[1]),
        Constant("fp2", "fp2_3b", fp2_element(curve.twist_3b)),
        Macro(
            "FP2_3B_BY_ADDITIONS",
            int(plan.adds_twist_3b),
            "Whether additions are cheaper here than a product by it. A build may define this.",
            overridable=True,
        ),
    ]


def _frobenius(plan: TowerPlan) -> Items:
    curve, fp2 = plan.curve, plan.curve.fp2
    gamma = fp2.pow(curve.xi, (curve.p - 1) // 6)
    first = [fp2.pow(gamma, j) for j in range(1, 6)]
    second = [fp2.norm(x) for x in first]
    third = [fp2.mul(x, (y, 0)) for x, y in zip(first, second, strict=True)]
    psi = first[1:3] if curve.twist == "D" else list(map(fp2.inv, first[1:3]))
    remark = "xi^(j (p^n - 1) / 6), for n = 1, 2, 3 and j = 1 to 5."
    return [
        Constant("fp2", "fp12_frobenius1_factors", list(map(fp2_element, first)), remark, "[5]"),
        Constant("fp", "fp12_frobenius2_factors", list(map(Element, second)), "", "[5]"),
        Constant("fp2", "fp12_frobenius3_factors", list(map(fp2_element, third)), "", "[5]"),
        Constant("fp2", "fp2_psi_factors", list(map(fp2_element, psi)), "For x and for y.", "[2]"),
    ]


def _powers(plan: TowerPlan) -> Items:
    u, compressed = plan.curve.u, plan.compressed_u
    windows = plan.windows(u).digits
    items: Items = [
        Macro("LIB_U_NEGATIVE", int(u < 0), "The sign of u."),
        *digit_table(
            "lib_u_digits",
            "LIB_U_DIGITS",
            plan.u_digits,
            "|u| in the digits -1, 0 and 1. All digits are least significant first.",
        ),
        *digit_table("lib_u_windows", "LIB_U_WINDOWS", windows, "|u| in odd digits."),
        *digit_table(
            "lib_u_split_digits",
            "LIB_U_SPLIT_DIGITS",
            compressed.digits,
            "|u| for SPLIT compressed squares, of which SAVED are restored, and then windows.",
        ),
        Macro("LIB_U_SPLIT", compressed.split),
        Macro("LIB_U_SAVED", compressed.saved),
        Macro(
            "LIB_COMPRESSED_SQUARES",
            int(plan.compresses),
            "Whether that way is the cheaper here. A build may define it, to compare them.",
            overridable=True,
        ),
    ]
    tables = [windows, compressed.digits]
    if plan.curve.family == "bls12":
        # Only the exact pairing needs it, so it may not enlarge the table that all powers share.
        third = plan.windows((u - 1) // 3, max(map(odd_powers, tables))).digits
        items += digit_table("lib_third_windows", "LIB_THIRD_WINDOWS", third, "|u - 1| / 3.")
    return [*items, Macro("LIB_ODD_POWERS", max(map(odd_powers, tables)), "What these need.")]
