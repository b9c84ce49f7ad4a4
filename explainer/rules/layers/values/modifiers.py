"""Doublers and their kin: so many a house, no digit twice among them, and a value for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from explainer.language.layers import spelled_out, values_of
from explainer.model.bits import mask_of, members, single, union
from explainer.model.board import Cell, House
from explainer.model.constraints import Constraint, Count, Facts
from explainer.model.law import Law
from explainer.model.lesson import Lesson
from explainer.model.model import Model
from explainer.model.phrases import capital, counted, either, listed, literal
from explainer.model.puzzle import Puzzle, Statement
from explainer.proof.encoding import Encoder, at_most_one, encode, every, some
from explainer.rules.layers.layer import OPEN, YES, Layer, cells_named, layers_of, rule_source, side_of
from explainer.rules.layers.spotting import Spotted, spot
from explainer.rules.layers.stating import LayerRule, words_for
from explainer.rules.layers.values.amounts import Amounts, giving
from explainer.rules.layers.values.houses import add_house_totals
from explainer.rules.layers.values.used_up import digits_used_up


class Modifiers(LayerRule):
    name = "doublers"
    keywords = ("doublers", "negators", "halvers", "each", "distinct", "value")

    def check_all(self, puzzle: Puzzle, clues: list[Statement]) -> None:
        super().check_all(puzzle, clues)
        earlier: list[Statement] = []
        for clue in (clue for clue in spelled_out(clues) if clue.kind == "value"):
            for other in earlier:
                if other.words[-1] != clue.words[-1] or other.words == clue.words:
                    raise clue.error(f"line {other.line} already gives values, and only one layer may")
            values_of(clue, puzzle.board)
            earlier.append(clue)

    def build_all(self, model: Model, clues: list[Statement]) -> None:
        for clue in (clue for clue in spelled_out(clues) if clue.kind == "each"):
            _Quota(model.kept(layers_of)[clue.words[-1]], clue)

    def finish(self, model: Model, clues: list[Statement]) -> None:
        """The lemmas on digits read values too, and only now is it known which cells have one."""
        stated = list(spelled_out(clues))
        for clue in (clue for clue in stated if clue.kind == "each"):
            once = next((each for each in stated if each.kind == "distinct" and each.words == clue.words), None)
            add_house_totals(model, clue, once)
        for clue in (clue for clue in stated if clue.kind == "distinct"):
            quota = next((each for each in stated if each.kind == "each" and each.words == clue.words), None)
            _Once(model.kept(layers_of)[clue.words[-1]], clue, quota)
        super().finish(model, clues)

    def describe(self, puzzle: Puzzle, clues: list[Statement]) -> list[str]:
        found: dict[str, list[str]] = {}
        for clue in (clue for clue in spelled_out(clues) if clue.kind != "layer"):
            words, side = words_for(puzzle, clue.words[-1]), side_of(clue)
            if clue.kind == "each":
                houses = "row, column and box" if puzzle.board.boxes else "row and column"
                text = f"Each {houses} has {counted(clue.numbers[0], words.noun[side])}, for the solver to find."
            elif clue.kind == "distinct":
                text = f"No two {words.cells(side)} hold the same digit."
            else:
                formula = literal(
                    " ".join(clue.text.partition("=")[2].lower().replace("*", "×").replace("-", "−").split())
                )
                text = f"The *value* of each {words.noun[side]} is {formula}."
            found.setdefault(capital(words.cells(YES)), []).append(text)
        values = [clue for clue in spelled_out(clues) if clue.kind == "value"]
        for clue in values[:1] * (len(values) == 1):
            found[capital(words_for(puzzle, clue.words[-1]).cells(YES))].append("Any other cell's value is its digit.")
        return [f"**{title}.** {' '.join(sentences)}" for title, sentences in found.items()]

    def lesson(self) -> Lesson:
        from explainer.rules.layers.lessons import DOUBLERS

        return DOUBLERS


class _Quota:
    """`each house has 1 doubler`"""

    def __init__(self, layer: Layer, clue: Statement) -> None:
        self.layer, self.side, self.count = layer, side_of(clue), clue.numbers[0]
        self.noun, self.has = layer.words.noun[self.side], counted(self.count, layer.words.noun[self.side])
        self.law = Law(f"{capital(self.has)} a house", cost=16)
        self.houses: list[tuple[House, int, Count]] = []
        for house in layer.board.houses:
            flags = tuple(layer.flags[cell] for cell in house.cells)
            whole = Count(rule_source([clue.line], house.name, self.law), flags, self.side, self.count, self.count)
            self.houses.append((house, mask_of(house.cells), layer.model.add(whole)))
        shared = ((one[1] & other[1]).bit_count() for one, other in combinations(self.houses, 2))
        self.widest = max(self.count, *shared) if self.count else layer.board.size  # more places than this say nothing
        spot(layer.model, rule_source([clue.line], self.has, self.law), layer.flags, self.find)

    def find(self, known: Facts) -> Iterator[Spotted]:
        layer, side, other = self.layer, self.side, OPEN - self.side
        sure, unsure = layer.where(known, side), layer.where(known, OPEN)
        for house, cells, whole in self.houses:
            able, held = cells & (sure | unsure), cells & sure
            if able == held and held.bit_count() == self.count or not held and able.bit_count() > self.widest:
                continue
            rest = layer.facts(cells & ~able, other)
            if held.bit_count() > self.count:
                law = replace(self.law, says=f"{{facts}}, but {house.name} has only {self.has}.")
                yield Spotted(law, (whole,), layer.facts(mask_of(members(held)[: self.count + 1]), side), None)
            elif able.bit_count() < self.count:
                law = Law(f"No place for a {self.noun}", f"{house.name} has no room for {self.has}.", cost=16)
                yield Spotted(law, (whole,), rest, None, rest)
            elif held.bit_count() == self.count:
                full = [each for each in self.houses if each[1] & sure == held and each[1] & unsure]
                says = f"{{facts}}, so no other cell of {either(each[0].name for each in full)} is one."
                law = (
                    replace(self.law, says=says, understood=self.count == 1)
                    if held
                    else replace(self.law, says="{result}.")
                )
                shows = layer.facts(union(each[1] for each in full) & unsure, other)
                yield Spotted(law, [each[2] for each in full], layer.facts(held, side), shows)
            elif able.bit_count() == self.count:
                says = f"{house.name} needs {self.has}, and has no other place: {{result}}."
                yield Spotted(
                    Law(f"Last place for a {self.noun}", says, cost=18), (whole,), rest, layer.facts(able, side), rest
                )
            elif self.count == 1:
                for second, wider, also in self.houses:
                    if not able & ~wider and wider & ~cells & (unsure | sure):
                        places = cells_named(layer.board, members(able), "or")
                        says = f"{house.name}'s {self.noun} is at {places}, in {second.name}, so {{result}}."
                        premises = layer.facts(cells & ~wider, other)
                        law = Law(f"Pointing {self.noun}", says, cost=33)
                        yield Spotted(law, (whole, also), premises, layer.facts(wider & ~cells, other), premises)


@dataclass(eq=False)
class MarkedOnce(Constraint):
    """Its variables are some cells, and then their flags. At most one on the `side` has the digit; if `needed`, one."""

    digit: int
    side: int
    needed: bool

    def holds(self, values: Sequence[int]) -> bool:
        pairs = zip(values, values[len(values) // 2 :])
        return self.needed <= sum(digit == self.digit and 1 << flag == self.side for digit, flag in pairs) <= 1


@encode.register
def _marked_once(constraint: MarkedOnce, encoder: Encoder) -> str:
    names, half = [], len(constraint.vars) // 2
    for cell, flag in zip(constraint.vars, constraint.vars[half:]):
        names.append(name := encoder.fresh())
        both = every([encoder.is_(cell, constraint.digit), encoder.within(flag, constraint.side)])
        encoder.pending.append(f"(assert (= {name} {both}))")
    return every([at_most_one(names), *[some(names)] * constraint.needed])


class _Once:
    """`distinct doubler`. With as many of them as there are digits, each digit is one of them: that is stated too."""

    def __init__(self, layer: Layer, clue: Statement, quota: Statement | None) -> None:
        model, board = layer.model, layer.board
        self.layer, self.board, self.side = layer, board, side_of(clue)
        self.noun = layer.words.noun[self.side]
        self.word = layer.words.done if self.side == YES else layer.words.adjective[self.side]
        self.needed = bool(quota and quota.numbers[0] * board.size == len(board.digits))
        self.quotas = {
            c.source.name: c
            for c in model.constraints
            if quota
            and c.source.lines == (quota.line,)
            and isinstance(c, Count)
            and c.vars[0] in layer.flags
            and c.mask == self.side
            and c.high == 1
        }
        self.houses = [(house, mask_of(house.cells)) for house in board.houses if house.name in self.quotas]
        amounts = model.kept(Amounts)
        self.values = dict(amounts.values) if amounts.layer is layer else {}
        lines = [clue.line, *([quota.line] if quota and self.needed else [])]
        self.law = Law(f"Each digit {self.word} once", cost=21)
        variables = (*board.cells, *layer.flags)
        self.wholes = {
            digit: model.add(
                MarkedOnce(
                    rule_source(lines, f"the {self.word} {digit}", self.law), variables, digit, self.side, self.needed
                )
            )
            for digit in board.digits
        }
        read = (*variables, *(amount.var for amount in self.values.values()))
        spot(model, rule_source(lines, f"the {self.noun}s", self.law), read, self.find)
        if self.houses and not model.fog:
            quotas = [(house, self.quotas[house.name]) for house, _ in self.houses]
            model.techniques.append(digits_used_up(layer, self.side, self.word, quotas, self.wholes, self.values))

    def find(self, known: Facts) -> Iterator[Spotted]:
        flags, side = self.layer.flags, self.side
        able = {cell: self._digits(known, cell) for cell, flag in enumerate(flags) if known[flag] & side}
        settled = [cell for cell in able if known[flags[cell]] == side and single(known[cell])]
        for digit, whole in self.wholes.items():
            bit = 1 << digit
            places = [cell for cell, digits in able.items() if digits & bit]
            sure = [cell for cell in settled if able[cell] & bit]
            if sure[1:]:
                law = replace(self.law, says=f"{{facts}}, but no digit is {self.word} twice.")
                yield Spotted(law, (whole,), self._marked(sure[:2], digit), None)
            elif sure and not places[1:]:
                continue
            elif sure:
                yield from self._used(known, digit, sure[0], [cell for cell in places if cell != sure[0]])
            elif self.needed and len(places) <= self.board.size:
                yield from self._placed(known, digit, places)

    def _digits(self, known: Facts, cell: Cell) -> int:
        """Those that the cell can hold on the side."""
        amount = self.values.get(cell)
        return known[cell] & giving(amount, self.side, known[amount.var]) if amount else known[cell]

    def _marked(self, cells: Sequence[Cell], digit: int) -> Facts:
        return dict.fromkeys(cells, 1 << digit) | self.layer.facts(mask_of(cells), self.side)

    def _used(self, known: Facts, digit: int, holder: Cell, others: Sequence[Cell]) -> Iterator[Spotted]:
        whole, taken, other = self.wholes[digit], self._marked([holder], digit), OPEN - self.side
        has = f"{self.board.name(holder)} is the {self.word} {digit}"
        if same := [cell for cell in others if single(known[cell])]:
            premises = taken | dict.fromkeys(same, 1 << digit)
            law = replace(self.law, says=f"{has}, so the other {digit}s are not: {{result}}.")
            yield Spotted(law, (whole,), premises, self.layer.facts(mask_of(same), other), premises)
        if marked := [cell for cell in others if known[self.layer.flags[cell]] == self.side]:
            law = replace(self.law, says=f"{{facts}}, and {has}, so {{result}}.")
            premises = taken | self.layer.facts(mask_of(marked), self.side)
            yield Spotted(law, (whole,), premises, dict.fromkeys(marked, ~(1 << digit)), taken)
        cites, premises, shows = [whole], dict(taken), {}
        for amount in (self.values[cell] for cell in others if cell in self.values and cell not in (*same, *marked)):
            value = amount.index[digit, self.side]
            rivals = mask_of(
                d for (d, side), v in amount.index.items() if v == value and (d, side) != (digit, self.side)
            )
            if not rivals & known[amount.cell]:
                cites.append(amount.definition)  # type: ignore[arg-type]
                premises |= {amount.cell: self.board.anything & ~rivals} if rivals else {}
                shows[amount.var] = ~(1 << value)
        law = replace(self.law, says=f"{has}, so no other cell has a value that way.", cost=22, understood=True)
        yield Spotted(law, cites, premises, shows, premises)

    def _placed(self, known: Facts, digit: int, places: Sequence[Cell]) -> Iterator[Spotted]:
        """Where is the doubled 9?"""
        layer, board, within = self.layer, self.board, mask_of(places)
        houses = [house for house, cells in self.houses if not within & ~cells]
        if places[1:] and not houses:
            return
        shows: Facts = self._marked(places, digit) if len(places) == 1 else {}
        if places[1:]:
            rest = union(mask_of(house.cells) for house in houses) & ~within
            shows = layer.facts(rest, OPEN - self.side) | dict.fromkeys(members(rest), ~(1 << digit))
        if places and not any(known[var] & ~mask for var, mask in shows.items()):
            return
        cites: list[Constraint] = [self.wholes[digit], *(self.quotas[house.name] for house in houses if places[1:])]
        premises: Facts = {}
        for cell in (cell for cell in board.cells if cell not in places):
            if not known[cell] >> digit & 1:
                premises[cell] = board.anything & ~(1 << digit)
            elif not known[layer.flags[cell]] & self.side:
                premises[layer.flags[cell]] = OPEN - self.side
            else:
                amount = self.values[cell]
                premises[amount.var] = mask_of(amount.numbers) & ~(1 << amount.index[digit, self.side])
                cites.append(amount.definition)
        says = f"the {self.word} {digit} can only be at {cells_named(board, places, 'or')}"
        says += f", in {listed(house.name for house in houses)}, so {{result}}." if places[1:] else ", so {result}."
        idea = (
            f"There are as many {self.noun}s as digits, and no two are alike, so each digit is {self.word} just once."
        )
        law = Law(
            f"Where is the {self.word} digit?",
            says if places else f"no {digit} can be {self.word}.",
            idea=idea,
            cost=34 + 8 * bool(places[1:]),
        )
        yield Spotted(law, cites, premises, shows if places else None, premises)
