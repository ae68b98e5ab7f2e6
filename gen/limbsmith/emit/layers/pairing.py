"""The layer of Miller loops and final exponentiations."""

from limbsmith.emit.layers.layer import (
    Constant,
    Items,
    Layer,
    Macro,
    constant_files,
    copied,
    read_runtime,
)
from limbsmith.emit.layers.tower import digit_table
from limbsmith.maths.pairing.answer import known_pairing
from limbsmith.maths.pairing.tower_plan import TowerPlan

_FILES = (
    "lib_miller.h",
    "lib_lines.c",
    "lib_miller.c",
    "lib_final_exp.c",
    "lib_pairing.c",
    "lib_known_answers.c",
)


def pairing_layer(plan: TowerPlan) -> Layer:
    items = [
        *digit_table(
            "lib_loop_digits",
            "LIB_LOOP_DIGITS",
            plan.loop_digits,
            "The Miller loop's count, with its sign, least significant digit first.",
        ),
        Macro("LIB_PAIRS_ON_STACK", plan.pairs_on_stack, "The most pairs that run in step."),
        Macro(
            "LIB_AFFINE_FROM",
            plan.affine_from,
            "The fewest pairs for which affine steps are the cheaper here; 0: none.",
            overridable=True,
        ),
        Macro(
            "LIB_PAIRED_LINES",
            int(not plan.small),
            "Whether a product multiplies its lines two by two, which takes more stack.",
        ),
        *_known_answer(plan),
    ]
    lines = f"#define LIB_MILLER_LINES {plan.miller_lines} /* in one Miller loop */\n\n"
    return Layer(
        lines + read_runtime("pairing", "declarations.h"),
        copied("pairing", _FILES) | copied("field", ["lib_checksum.h", "lib_known_answers.h"]),
        constant_files("lib_pairing", "the pairing", plan.field, items),
    )


def _known_answer(plan: TowerPlan) -> Items:
    answer = known_pairing(plan.curve, plan.field, plan.small)
    remark = "Whether the self-test computes a pairing; its scalar; and its result's checksum."
    items: Items = [Macro("LIB_TEST_PAIRING", int(answer is not None), remark)]
    if answer:
        scalar = list(answer.scalar)
        items += [
            Constant("uint8_t", "lib_test_scalar", scalar, dimensions=f"[{len(scalar)}]"),
            Macro("LIB_TEST_ANSWER", f"UINT32_C({answer.checksum:#010x})"),
        ]
    return items
