"""One-instruction changes to allocated code, of the kinds that a generator or an editor makes."""

from limbsmith.ir.form import HINT
from limbsmith.isa.base import Instruction, Memory, Pooled


def mutants(code, isa, registers, random):
    """Yield (position, replacement) for every instruction, several ways each."""
    for position, instruction in enumerate(code):
        if instruction.form is HINT:
            continue
        if instruction.form.timing != "none":
            yield position, []
        if instruction.form.timing not in ("none", "transfer", "call", "jump"):
            yield position, [instruction, instruction]
            for changed in (
                *_other_forms(instruction, isa),
                *_other_operands(instruction, isa, registers, random),
            ):
                operands = dict(zip(changed.form.input_names, changed.inputs, strict=True))
                if 0 < operands.get("count", 1) < isa.word_bits:
                    yield position, [changed]


def _like(instruction, form=None, inputs=None, outputs=None):
    return Instruction(
        form or instruction.form,
        instruction.inputs if inputs is None else inputs,
        instruction.outputs if outputs is None else outputs,
        instruction.label,
        instruction.tags,
    )


def _other_forms(instruction, isa):
    """Drop or add a carry, use the other carry flag, or change the operation."""
    original = instruction.form
    operands = [
        x for x, kind in zip(instruction.inputs, original.inputs, strict=True) if not kind.flag
    ]
    results = [
        x for x, kind in zip(instruction.outputs, original.outputs, strict=True) if not kind.flag
    ]
    for form in isa.vectors.forms() if original.bits else isa.forms():
        if form is original or (form.timing, _widths(form)) != (original.timing, _widths(original)):
            continue
        inputs, outputs = _filled(form.inputs, operands), _filled(form.outputs, results)
        if inputs is not None and outputs is not None and _is_tied(form, inputs, outputs):
            yield _like(instruction, form, inputs, outputs)


def _widths(form):
    return [x.bits for x in (*form.inputs, *form.outputs) if x.bits]


def _filled(kinds, places):
    """Return the places with the form's flags among them, if they suit it."""
    words = [kind for kind in kinds if not kind.flag]
    if len(words) != len(places) or not all(map(_suits, words, places)):
        return None
    rest = iter(places)
    return [kind.flag or next(rest) for kind in kinds]


def _suits(kind, place):
    if isinstance(place, str):
        return kind.register and kind.fixed in ("", place)
    return kind.immediate and kind.immediate(place) if isinstance(place, int) else kind.memory


def _is_tied(form, inputs, outputs):
    return all(i is None or inputs[i] == x for i, x in zip(form.ties, outputs, strict=True))


def _other_operands(instruction, isa, registers, random):
    form, count = instruction.form, len(instruction.inputs)
    places = [*instruction.inputs, *instruction.outputs]
    for i, kind in enumerate((*form.inputs, *form.outputs)):
        if kind.flag or kind.fixed or kind.tied or isa.stack_pointer in places:
            continue
        changed = list(places)
        changed[i] = _nearby(
            places[i], isa, isa.vectors.registers if kind.bits else registers, random
        )
        for j, tie in enumerate(form.ties):
            changed[count + j] = changed[i] if tie == i else changed[count + j]
        if len(set(changed[count:])) == len(changed[count:]):
            yield _like(instruction, inputs=changed[:count], outputs=changed[count:])


def _nearby(place, isa, registers, random):
    if isinstance(place, str):
        return random.choice([x for x in registers if x != place])
    if isinstance(place, Memory):
        return Memory(place.base, place.offset + random.choice((-1, 1)) * isa.word_bytes)
    if isinstance(place, Pooled):
        return Pooled(place.value ^ 1 << random.randrange(place.bits or isa.word_bits), place.bits)
    return place ^ 1
