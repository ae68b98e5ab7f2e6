"""What is left of the copies around calls."""

from itertools import pairwise

from limbsmith.build import Options, build_kernels
from limbsmith.spec.targets import find_target


def test_no_word_is_copied_twice_on_its_way_to_a_call():
    core = find_target("m0+")
    kernels = build_kernels(2**192 - 2**64 - 1, core, Options(profile="small"))
    routines = [x.lowered.code for x in (*kernels.kernels, *kernels.helpers)]
    calls = [(code, i) for code in routines for i, x in enumerate(code) if x.form.timing == "call"]
    assert calls
    for code, i in calls:
        for x, y in pairwise(code[max(0, i - 6) : i]):
            if x.form.timing in ("move", "load") and y.form.timing == "move":
                assert x.outputs[0] != y.inputs[0] or x.outputs[0] in code[i].inputs
                assert (*x.inputs, *x.outputs) != (*y.outputs, *y.inputs)
