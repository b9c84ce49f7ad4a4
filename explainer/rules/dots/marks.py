"""The marks that sit on an edge, and the relations that they stand for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from explainer.model.bits import members
from explainer.model.board import Board
from explainer.model.constraints import Table
from explainer.model.law import Law
from explainer.model.phrases import a_noun, capital, dashed, either, listed
from explainer.model.puzzle import Statement
from explainer.model.schemes import parity_kinds


@dataclass(frozen=True)
class Mark:
    kind: str  # difference, ratio or sum
    number: int
    noun: str  # "white dot"
    law: str  # after two cells: "are consecutive"

    @property
    def one(self) -> str:
        return "an X" if self.noun == "X" else a_noun(self.noun)

    def joins(self, a: int, b: int) -> bool:
        if self.kind == "ratio":
            return max(a, b) == self.number * min(a, b)
        return (a + b if self.kind == "sum" else abs(a - b)) == self.number


WHITE = Mark("difference", 1, "white dot", "are consecutive")
BLACK = Mark("ratio", 2, "black dot", "are in ratio 1:2")
X = Mark("sum", 10, "X", "sum to 10")
V = Mark("sum", 5, "V", "sum to 5")

NAMED = {"white": (WHITE,), "black": (BLACK,), "x": (X,), "v": (V,), "kropki": (WHITE, BLACK), "xv": (X, V)}


@dataclass(eq=False)
class Dot(Table):
    mark: Mark


def mark_of(clue: Statement) -> Mark:
    if clue.kind in NAMED:
        return NAMED[clue.kind][0]
    (n,) = clue.numbers
    if clue.kind == "difference":
        return WHITE if n == 1 else Mark("difference", n, f"white {n} dot", f"differ by {n}")
    return BLACK if n == 2 else Mark("ratio", n, f"black {n} dot", f"are in ratio 1:{n}")


@lru_cache(maxsize=64)
def edge_test(board: Board, marks: tuple[Mark, ...], present: bool) -> Callable[[int, int], bool]:
    """Whether two cells' contents suit one of these marks, or else the lack of them all."""
    totals = board.contents.totals

    def test(a: int, b: int) -> bool:
        return present == bool(a and b and any(mark.joins(totals[a], totals[b]) for mark in marks))

    return test


def chains(mark: Mark, digits: tuple[int, ...]) -> list[list[int]]:
    """The digits that such dots can join, as rising chains: 1-2-4-8 and 3-6 for black."""
    found: list[list[int]] = []
    for digit in digits:
        if chain := next((chain for chain in found if mark.joins(chain[-1], digit)), None):
            chain.append(digit)
        else:
            found.append([digit])
    return [chain for chain in found if len(chain) > 1]


@lru_cache(maxsize=64)
def dot_law(mark: Mark, board: Board, apart: bool = True) -> Law:
    """`apart` says whether its two cells share a house."""
    links = chains(mark, board.digits)
    limited = links and sum(map(len, links)) < len(board.digits) and board.contents.one_digit
    pairs = [pair for link in links for pair in pairwise(link)]
    idea = f"The pairs for {a_noun(mark.noun)} are {listed(map(dashed, pairs))}." if limited else ""
    says = f"the {mark.noun} says that {'the totals of ' * (not board.contents.one_digit)}{{a}} and {{b}} {mark.law}"
    bare = f"no cell on {a_noun(mark.noun)} can be {{lost}}." * apart
    bare = bare if board.contents.one_digit else f"{{result}}, being on {a_noun(mark.noun)}."
    return Law(
        capital(mark.noun),
        says,
        f"across the {mark.noun}",
        partner=f"{mark.noun.replace(' ', '-')} partner",
        bare=bare,
        idea=idea,
        kinds=parity_kinds(board) * (mark == WHITE and board.contents.one_digit),
        alike=True,
    )


def filled_law(mark: Mark) -> Law:
    says = f"{{a}} is on {a_noun(mark.noun)}"
    return Law(capital(mark.noun), says, bare=f"{says}, so {{result}}.", cost=4, understood=True)


def missing_law(lack: str, marks: tuple[Mark, ...], board: Board) -> Law:
    """`lack` is what the edge does not have, or nothing where no mark would lift the rule. It bars these `marks`."""

    def needed(pair: int) -> str:
        return next((mark.one for mark in marks if mark.joins(*members(pair))), "")

    def label(cell: int, had: int, other: int, digit: int) -> str:
        every = [each for each in board.digits if each != digit and needed(1 << each | 1 << digit)]
        barred = either([each for each in every if had >> each & 1] or every)
        return f"no {lack} with {board.name(other)}, so not {barred}"

    if not lack:
        return Law("Nonconsecutive", "{a} and {b} may not be consecutive", "side by side", partner="neighbour")
    says = f"{{a}} and {{b}} have no {lack}"
    law = Law(f"Missing {lack}", says, "across the unmarked edge", partner="unmarked neighbour", cost=21)
    return replace(law, forms=(("mark", needed),), label=label) if board.contents.one_digit else law
