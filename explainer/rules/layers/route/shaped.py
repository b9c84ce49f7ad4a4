"""An own rule whose sums depend on how the route runs, such as the total of a stretch, or of an arm up to its turn.

It is stated as a tree: each fork asks about one cell, step or turn, and each leaf has plain totals of digits.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from explainer.model.board import Board
from explainer.model.constraints import AnyOf, Constraint, Facts, Sum, Var
from explainer.model.deadline import Deadline
from explainer.model.graphs import Instance, Lazy
from explainer.model.phrases import either, spans
from explainer.proof.encoding import Encoder, encode, some, weighed
from explainer.rules.layers.layer import NO, YES
from explainer.rules.own.pieces import SMALL, split
from explainer.rules.own.terms import Algebra, Term, leaves

_MOST_LEAVES = 600
_WIDEST = 1_000  # values of one total

Range = tuple[int | None, int | None]


class Asked(NamedTuple):
    """Some digits, each times its weight, make a total in one of these ranges. None is no bound."""

    cells: tuple[Var, ...]
    weights: tuple[int, ...]
    ranges: tuple[Range, ...]

    def allows(self, total: int) -> bool:
        return any((low is None or low <= total) and (high is None or total <= high) for low, high in self.ranges)

    @property
    def barred(self) -> int | None:
        """The one total that it rules out, if that is all that it says."""
        (low, below), (above, high) = self.ranges[0], self.ranges[-1]
        is_one = len(self.ranges) == 2 and low is high is None and below is not None and below + 2 == above
        return (below or 0) + 1 if is_one else None

    def written(self, names: Sequence[str]) -> str:
        """`r1c2 = r2c2 + r3c2`, `r1c1 + r1c2 ≤ 9`"""
        terms = sorted(zip(self.cells, self.weights))
        left, right = (
            " + ".join(f"{abs(w)}×" * (abs(w) > 1) + names[cell] for cell, w in terms if w * sign > 0)
            for sign in (1, -1)
        )
        (low, high), *more = self.ranges
        if self.barred is not None:
            sign, number = "≠", self.barred
        elif not more and (low is None or high is None or low == high):
            sign, number = ("≤", high or 0) if low is None else ("≥" if high is None else "=", low)
        else:
            each = (
                [f"at most {b}"] if a is None else [f"at least {a}"] if b is None else spans(range(a, b + 1))
                for a, b in self.ranges
            )
            return f"{left}{f' − ({right})' * bool(right)} to be {either(word for words in each for word in words)}"
        rest = f"{right}{f' + {number}' * (number > 0)}{f' − {-number}' * (number < 0)}" if right else number
        return f"{left} {sign} {rest}"


class Fork(NamedTuple):
    var: Var
    no: Tree
    yes: Tree


Leaf = list[Asked] | None
"""None where the condition fails, whatever the digits."""

Tree = Fork | Leaf


class _Unfit(Exception):
    pass


class Grower:
    """Grows the tree of a condition whose variables are numbered from 0. Those that are 0 or 1 are the drawing."""

    def __init__(self, algebra: Algebra, deadline: Deadline) -> None:
        self.algebra, self.deadline = algebra, deadline
        self._trees: dict[Term, tuple[Tree] | None] = {}
        self._asked: dict[Term, Asked] = {}

    def tree(self, shape: Term) -> tuple[Tree] | None:
        """None if it has too many leaves, or one that asks for more than totals."""
        if shape not in self._trees:
            try:
                self._trees[shape] = (self._grown(shape, iter(range(_MOST_LEAVES))),)
            except _Unfit:
                self._trees[shape] = None
        return self._trees[shape]

    def _grown(self, term: Term, room: Iterator[int]) -> Tree:
        self.deadline.check()
        if flag := next((leaf for leaf in leaves(term) if (leaf.low, leaf.high) == (0, 1)), None):
            no, yes = (self._grown(self.algebra.assign(term, flag.data, value), room) for value in (0, 1))
            return no if no == yes else Fork(flag.data, no, yes)
        if next(room, None) is None:
            raise _Unfit
        if term is self.algebra.false:
            return None
        found = [self._total(piece) for piece in split(self.algebra, term)]
        return [each for each in found if each.ranges != ((None, None),)] if all(e.ranges for e in found) else None

    def _total(self, piece: Term) -> Asked:
        if piece not in self._asked:
            total, *others = set(_sums(piece))
            if others or total.high - total.low > _WIDEST:
                raise _Unfit
            terms = dict(zip(total.args, total.data)) if total.args else {total: 1}
            sign, ends = 1 if max(terms.values()) > 0 else -1, (total.low, total.high)
            made = range(total.low, total.high + 1)[::sign]
            runs = (list(run) for fits, run in groupby(made, lambda n: self._with(piece, total, n).low) if fits)
            first, last = ends[::sign]
            ranges = ((None if r[0] == first else sign * r[0], None if r[-1] == last else sign * r[-1]) for r in runs)
            weights = tuple(sign * weight for weight in terms.values())
            self._asked[piece] = Asked(tuple(leaf.data for leaf in terms), weights, tuple(ranges))
        return self._asked[piece]

    def _with(self, term: Term, total: Term, number: int) -> Term:
        if term is total or term.fixed:
            return term if term.fixed else self.algebra.number(number)
        return self.algebra.rebuilt(term, [self._with(arg, total, number) for arg in term.args])


def _sums(term: Term) -> Iterator[Term]:
    """Its largest parts that only add up variables."""
    if term.op == "var" or term.op == "sum" and all(arg.op == "var" for arg in term.args):
        yield term
    else:
        yield from (found for arg in term.args for found in _sums(arg))


@dataclass(eq=False)
class _Made(Constraint):
    asked: Asked

    def holds(self, values: Sequence[int]) -> bool:
        return self.asked.allows(sum(map(int.__mul__, self.asked.weights, values)))


def _reach(board: Board, asked: Asked) -> tuple[int, int]:
    """The least and the greatest total, where the cells of one weight differ if they share a row or a column."""
    least = most = 0
    for weight in set(asked.weights):
        places = [board.place(cell) for cell, own in zip(asked.cells, asked.weights) if own == weight]
        differ = any(len(set(lines)) == 1 for lines in zip(*places))
        orders = board.digits, board.digits[::-1]
        ends = [weight * (sum(order[: len(places)]) if differ else order[0] * len(places)) for order in orders]
        least, most = least + min(ends), most + max(ends)
    return least, most


@encode.register
def _made(total: _Made, encoder: Encoder) -> str:
    """Totals that a row's or a column's different digits cannot make are left out: z3 would try every order."""
    least, most = _reach(encoder.model.board, total.asked)
    ranges = [(a, b) for a, b in total.asked.ranges if (a is None or a <= most) and (b is None or b >= least)]
    sums = (Sum(total.source, total.vars, total.asked.weights, *ends) for ends in ranges)
    return some(encode(each, encoder) if len(total.vars) < SMALL else weighed(encoder, each) for each in sums)


@dataclass(eq=False)
class Shaped(Lazy):
    """The tree speaks of its variables by their places in `vars`."""

    tree: Tree
    _parts: dict[Asked, Constraint] = field(default_factory=dict)

    def branches(self, masks: Sequence[int] | None = None) -> Iterator[tuple[Facts, Leaf]]:
        """The leaves that these candidates can reach, each with the facts that lead there."""
        waiting: list[tuple[Facts, Tree]] = [({}, self.tree)]
        while waiting:
            path, node = waiting.pop()
            if isinstance(node, Fork):
                mask, var = masks[node.var] if masks else -1, self.vars[node.var]
                waiting += ((path | {var: side}, own) for side, own in ((NO, node.no), (YES, node.yes)) if mask & side)
            else:
                yield path, self.placed(node)

    def placed(self, leaf: Leaf) -> Leaf:
        return leaf and [each._replace(cells=tuple([self.vars[place] for place in each.cells])) for each in leaf]

    @cached_property
    def is_demanding(self) -> bool:
        """Whether it does more than keep some totals from one value each."""
        return _demands(self.tree)

    def broken(self, values: Sequence[int]) -> Iterator[Instance]:
        node = self.tree
        while isinstance(node, Fork):
            node = node.yes if values[node.var] else node.no
        if node is None or not all(e.allows(sum(w * values[i] for i, w in zip(e.cells, e.weights))) for e in node):
            yield from self._instances([1 << value for value in values])

    def likely(self, masks: Sequence[int]) -> Iterator[Instance]:
        return self._instances(masks) if self.is_demanding else iter(())

    def _instances(self, masks: Sequence[int]) -> Iterator[Instance]:
        for path, leaf in self.branches(masks):
            given = tuple({var: side} for var, side in path.items())
            if leaf is None:
                yield Instance(given, AnyOf(self.source, (), ()))
            for each in leaf or ():
                yield Instance(given, self._parts.setdefault(each, _Made(self.source, each.cells, each)))


def _demands(node: Tree) -> bool:
    if isinstance(node, Fork):
        return _demands(node.no) or _demands(node.yes)
    return node is None or any(each.barred is None for each in node)
