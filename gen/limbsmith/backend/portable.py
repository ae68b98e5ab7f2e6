"""Lowers a routine to C statements. Variables are reused; the compiler chooses the registers."""

from collections.abc import Mapping
from heapq import heappop, heappush

from limbsmith.backend.lower import Lowered
from limbsmith.ir.form import CALL, HINT, NOTE, OFFSET, RESULT, STORE, Form
from limbsmith.ir.program import Pointer, Routine, Step, Value
from limbsmith.isa.base import Instruction, Place
from limbsmith.spec.target import Target

_STORE = Form("{d} = {x};", {"x": STORE.inputs[0]}, {"d": STORE.inputs[0]}, timing="store")
# Clang turns a run of constants, or of words copied from one, into a call of memset, which a
# firmware may not have.
_STORE_UNSEEN = Form(
    "{d} = opaque({x});", {"x": STORE.inputs[0]}, {"d": STORE.inputs[0]}, timing="store"
)
_RETURN = Form("return (bool){x};", {"x": RESULT.inputs[0]}, {}, timing="jump")
_BYTES_PER_OPERATION = 6  # typical of compiled code; it only ranks candidates
DISCARDED = "discarded"


def lower_to_c(routine: Routine, target: Target, known: Mapping[str, Lowered]) -> Lowered:
    """`written` names the variables that the statements need."""
    arrays = {step.outputs[0]: step.inputs[0] for step in routine.steps if step.form is OFFSET}

    def used(step: Step) -> list[Value]:
        bases = (value.home.base for value in step.inputs if value.home)
        return [*step.inputs, *(x for x in bases if x and x in arrays)]

    last_use = {value: i for i, step in enumerate(routine.steps) for value in used(step)}
    parameters = dict(zip(routine.parameters, routine.contract.parameters, strict=True))
    numbers: dict[Value, int] = {}
    free: list[int] = []
    variables: set[str] = set()

    def array(place: Pointer) -> tuple[str, int | str]:
        base, offset = place.root()
        if base is None:
            return "buffer", offset
        if base in arrays:
            return parameters[arrays[base]].name, f"v{numbers[base]} + {offset}"
        return parameters[base].name + ("->limb" if routine.public else ""), offset

    def read(value: Value) -> Place:
        if value.constant is not None:
            return value.constant
        if value.home is not None:
            return "{}[{}]".format(*array(value.home))
        if value.points_to is not None:
            return "{} + {}".format(*array(value.points_to)).removesuffix(" + 0")
        return f"(limb){parameters[value].name}" if value in parameters else f"v{numbers[value]}"

    def write(value: Value) -> str:
        name = DISCARDED
        if value.constant is None and value in last_use:
            numbers[value] = heappop(free) if free else len(numbers)
            name = f"v{numbers[value]}"
        variables.add(name)
        return name

    code, cost, timing = [], 0.0, target.timing
    for index, step in enumerate(routine.steps):
        if step.form is HINT:
            continue
        form, inputs = step.form, [read(value) for value in step.inputs]
        for value in used(step):
            if last_use[value] == index and value in numbers:
                heappush(free, numbers.pop(value))
        outputs = [write(value) for value in step.outputs]
        if form is OFFSET and outputs[0] in inputs:
            continue  # the index is in that variable already, and Clang warns of v = v
        if step.destination is not None:
            is_computed = step.inputs[0].constant is None and step.inputs[0].home is None
            form = _STORE if is_computed else _STORE_UNSEEN
            outputs = ["{}[{}]".format(*array(step.destination))]
        elif form is RESULT:
            form = _RETURN
        elif form is CALL:
            names = "abcd"[: len(inputs)]
            syntax = "{label}(" + ", ".join(f"{{{name}}}" for name in names) + ");"
            form = Form(syntax, dict.fromkeys(names, STORE.inputs[0]), {}, timing="call")
        code.append(Instruction(form, inputs, outputs, step.label))
        if form is not NOTE:
            cost += getattr(timing, form.timing)
    cost += timing.load * sum(value.home is not None for value in last_use)
    # No CPU has registers for more than about this many words: the compiler will spill the rest.
    cost += (timing.load + timing.store) * max(0, len(variables) - 14)
    size = round(cost * _BYTES_PER_OPERATION)
    cost += sum(known[name].cost for name in routine.callees)
    return Lowered(routine, code, cost, size, 0, frozenset(variables))
