"""A setter's own rule as a tree, in which every expression knows its type."""

from __future__ import annotations

from dataclasses import dataclass

from explainer.model.errors import PuzzleError


@dataclass(frozen=True)
class Type:
    kind: str  # number, cell, condition, list or generator
    item: Type | None = None
    length: int | None = None  # of a list, where the rule alone settles it

    @property
    def numeric(self) -> bool:
        """A cell stands for its digit, and a condition for 1 or 0."""
        return self.item is None

    def __str__(self) -> str:
        return f"a {self.kind} of {self.item.kind}s" if self.item else f"a {self.kind}"


NUMBER, CELL, CONDITION = Type("number"), Type("cell"), Type("condition")


def list_of(item: Type, length: int | None = None) -> Type:
    return Type("list", item, length)


@dataclass(frozen=True)
class Expression:
    """`op` is an operator or a function's name, or one of these:

    - `number`, `name` (a parameter or a loop's name) and `grid` (one of the grid's lists);
    - `set`, `index` and `negative`; `a - b` is `a + negative(b)`;
    - `compare`, with one relation in `words` between each two `args`;
    - `for` (`words` are its names, `args` its list and what it yields) and `if` (a condition and what it yields).
      A `for` line is `all` of such a generator.
    """

    op: str
    type: Type
    column: int
    args: tuple[Expression, ...] = ()
    words: tuple[str, ...] = ()
    number: int = 0


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    condition: Expression

    def error(self, cause: str, at: Expression | None = None) -> PuzzleError:
        return PuzzleError(cause, self.number, (at or self.condition).column, self.text)


@dataclass(frozen=True)
class Parameter:
    name: str
    mark: str  # cell, number or cells


@dataclass(frozen=True)
class Definition:
    name: str
    parameters: tuple[Parameter, ...]
    sentence: str
    lines: tuple[Line, ...]
    text: str  # the whole block, as written

    @property
    def signature(self) -> str:
        """`product(total: number, cage: cells)`"""
        marked = [p.name if p.mark == "cell" else f"{p.name}: {p.mark}" for p in self.parameters]
        return f"{self.name}({', '.join(marked)})" if marked else self.name
