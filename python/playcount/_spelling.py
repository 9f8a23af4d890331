"""Places and names of moves as the text of a rules file, which must be the same in every process.

A work folder is known by its rules file. The spelling is `repr`, but for the two things in that
which change from one process to the next: addresses, and the order of a set that is hashed by
the random seed or by address.
"""

import dataclasses
import numbers
import re
from collections.abc import Iterable
from typing import Any

# Strings are matched too, so that what they hold is left alone.
_ADDRESS = re.compile(r"""('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")| at 0x[0-9a-fA-F]+""")


def spell(name: object, number: int) -> str:
    """`number` tells apart those places, or moves, whose `repr` differs only by an address."""
    if isinstance(name, str):
        return name
    text = _stable_repr(name)
    has_address = len(text) < len(repr(name))
    return text.replace(", ", ",") + (f"#{number}" if has_address else "")


def _stable_repr(value: object) -> str:
    text = repr(value)
    if "{" not in text and " at 0x" not in text:
        return text
    if isinstance(value, set | frozenset):
        items = list(map(_stable_repr, value))
        if not _has_fixed_hash(value):
            items.sort()
        text = text.replace(", ".join(map(repr, value)), ", ".join(items))
    else:
        for part in _parts(value):
            if (shown := repr(part)) != text and shown in text:
                text = text.replace(shown, _stable_repr(part))
    return _ADDRESS.sub(lambda match: match[1] or "", text)


def _has_fixed_hash(value: object) -> bool:
    """Whether `value` is made of numbers alone. A set of such keeps the order of its `repr`."""
    if isinstance(value, numbers.Number | range):
        return True
    is_compound = isinstance(value, tuple | set | frozenset) or dataclasses.is_dataclass(value)
    return is_compound and not isinstance(value, type) and all(map(_has_fixed_hash, _parts(value)))


def _parts(value: Any) -> Iterable[object]:
    if isinstance(value, tuple | list | set | frozenset):
        return value
    if isinstance(value, dict):
        return [*value, *value.values()]
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    slots = (getattr(value, name, None) for name in getattr(value, "__slots__", ()))
    return [*getattr(value, "__dict__", {}).values(), *slots]
