"""The targets that take any field and any method. The drop-in unit has jobs of its own."""

from limbsmith.api import list_targets


def general_targets():
    return [x for x in list_targets() if not x.has_unit]
