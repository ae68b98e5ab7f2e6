"""Reads an instruction back from its text, by the same forms that wrote it."""

import re
from collections import defaultdict
from string import Formatter

from limbsmith.ir.form import Form, Operand
from limbsmith.isa.base import Instruction, MachineIsa, Memory, Place, Pooled

# Any one operand; the instruction set then says whether it is one that the form takes.
_OPERAND = r"\[[^\]]*\]|[^,()\[\]]*\([^()]*\)|[^,()\[\]]+"


class Reader:
    def __init__(self, isa: MachineIsa, vectors: bool = False) -> None:
        self._isa = isa
        self._patterns: defaultdict[str, list[tuple[Form, re.Pattern[str], dict[str, str]]]]
        self._patterns = defaultdict(list)
        for form in (*isa.forms(), *(isa.vectors.forms() if vectors and isa.vectors else ())):
            mnemonic, _, operands = form.syntax.partition(" ")
            self._patterns[mnemonic].append((form, *_pattern(operands)))

    def read(self, text: str) -> Instruction | None:
        """Return None for anything that is not surely one of the instruction set's forms."""
        mnemonic, *rest = text.split(maxsplit=1)
        mnemonic = mnemonic.removesuffix(self._isa.width_suffix)
        operands = re.sub(r"\s+", " ", re.sub(r"\s*([,()\[\]{}!])\s*", r"\1", "".join(rest)))
        if special := self._isa.read_transfer(mnemonic, operands):
            return special
        for form, pattern, styles in self._patterns.get(mnemonic, ()):
            match = pattern.fullmatch(operands)
            if match and (instruction := self._instruction(form, match.groupdict(), styles)):
                return instruction
        return None

    def _instruction(
        self, form: Form, texts: dict[str, str], styles: dict[str, str]
    ) -> Instruction | None:
        if form is self._isa.call:
            return Instruction(form, (), (), texts["label"])
        places: dict[str, Place] = {}
        operands = zip(
            form.input_names + form.output_names, form.inputs + form.outputs, strict=True
        )
        for name, operand in operands:
            place: Place | None = operand.flag or operand.fixed or None
            if name in texts:
                place = self._isa.read_place(texts[name], operand, styles[name])
                if place is None or not self._accepts(name, operand, place):
                    return None
            if place is not None:
                places[name] = place
                places |= {operand.tied: place} if operand.tied else {}
        inputs = [places[name] for name in form.input_names]
        outputs = [places[name] for name in form.output_names]
        # What the hardware does is undefined where two results, or a result and a factor, meet.
        clash = len(set(outputs)) < len(outputs) or any(inputs[i] in outputs for i in form.apart)
        return None if clash else Instruction(form, inputs, outputs)

    def _accepts(self, name: str, operand: Operand, place: Place) -> bool:
        if isinstance(place, (Memory, Pooled)):
            return operand.memory and (isinstance(place, Memory) or name != "d")
        if isinstance(place, str):
            return operand.register
        if name == "count":
            return 0 < place < self._isa.word_bits
        return operand.immediate is not None and operand.immediate(place)


def _pattern(syntax: str) -> tuple[re.Pattern[str], dict[str, str]]:
    pattern, styles = "", dict[str, str]()
    for literal, name, style, _ in Formatter().parse(syntax.replace(", ", ",")):
        pattern += re.escape(literal)
        if name in styles:
            pattern += f"(?P={name})"
        elif name:
            pattern, styles[name] = pattern + f"(?P<{name}>{_OPERAND})", style or ""
    return re.compile(pattern), styles
