"""A function's results as a table, for inner loops: a hit costs one subscript, half of what `lru_cache` does."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """Works out what it lacks. Once it holds `most` results, it forgets them all."""

    __slots__ = ("_function", "_most")

    def __init__(self, function: Callable[[Key], Value], most: int = 1 << 15) -> None:
        self._function, self._most = function, most

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._most:
            self.clear()
        found = self[key] = self._function(key)
        return found


def remembered(function: Callable[[Key], Value]) -> Callable[[Key], Value]:
    """For a function of one argument."""
    return Memo(function).__getitem__
