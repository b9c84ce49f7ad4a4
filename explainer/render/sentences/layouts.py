"""Words a sandwich or an X-sum: its length, where it can lie and why not elsewhere, and then the cage that is left."""

from collections.abc import Sequence

from explainer.model.bits import lowest, members, single, union
from explainer.model.constraints import Var
from explainer.model.layouts import Layouts, Placing, Unmatched
from explainer.model.phrases import capital, either, framed, listed, spelled
from explainer.plan.sight import in_sight
from explainer.render.sentences.placings import Cage, outside, stating
from explainer.render.sentences.words import Words, tell

_FEW = 3  # digits that a cell lacks
_MOST_CASES = 2  # in one paragraph


@tell.register
def _layouts(node: Layouts, w: Words) -> str:
    w.stated.update(var for var in w.premises if w.position.placed >> var & 1 or not single(w.mask(var)))
    opening = w.given()
    if node.unmatched and not any(each.places for each in node.unmatched):
        told = [f"{_length(w, node)}, so {w.result(True)}"]
    elif node.unmatched:
        told = [_length(w, node), *(_unmatched(w, node, each) for each in node.unmatched), f"so {w.result(True)}"]
    else:
        told = _Telling(node, w).sentences()
    ended = (text if text.endswith("\n") else f"{capital(text)}. " for text in told if text)
    return opening + "".join(ended).rstrip()


def _length(w: Words, node: Layouts) -> str:
    if node.lengths == (0,):
        return f"{w.clue(node.clue)} has its crusts side by side"
    cells = f"{either(map(spelled, node.lengths))} cell{'s' * (node.lengths != (1,))}"
    return f"{w.clue(node.clue)} needs {cells} between its crusts"


def _unmatched(w: Words, node: Layouts, each: Unmatched) -> str:
    """`a 9 in r5c8 would need the 1 in r1c8 or r9c8, but both see a 1`"""
    if not (cells := [cell for cell in each.cells if cell in (w.conclusions or ())]):
        return ""
    needed, is_one = node.crusts ^ each.digits or node.crusts, single(each.digits)
    crust, other = (w.a(lowest(each.digits)), f"the {w.digits(needed)}") if is_one else ("a crust", "the other")
    tried = f"{crust} in {'any of ' * bool(cells[2:])}{w.cells(cells, 'or')} would"
    if not each.places:
        return f"{w.cells(cells)} {'are' if cells[1:] else 'is'} too near the middle for a crust"
    if not (empty := [cell for cell in each.places if not single(w.mask(cell))]):
        return f"{tried} need {other} in {w.cells(each.places, 'or')}, where there is already another digit"
    place = f"{'one of ' * bool(empty[2:])}{w.cells(empty, 'or')}" + " (the rest are filled)" * (
        len(empty) < len(each.places)
    )
    return f"{tried} need {other} in {place}, but {stating(w, dict.fromkeys(empty, ~needed), empty)}"


class _Telling:
    def __init__(self, node: Layouts, w: Words) -> None:
        self.node, self.w = node, w
        self.left = dict(w.conclusions or {})  # the results that are still to be given
        self.has_moved = False  # it has had to find its one placing
        self.placed = 0  # the digits of those that have been
        crusts = (cell for cell in node.clue.vars if not w.mask(cell) & ~node.crusts)
        self.fixed = [cell for cell in crusts if all(cell in each.anchor.cells for each in node.placings)]
        self.standing = [placing for placing in node.placings if placing.sets != ()]
        self.failing = [placing for placing in node.placings if placing.sets == ()]

    def sentences(self) -> list[str]:
        node, w, (first, *more) = self.node, self.w, self.standing
        found = self._crusts() if node.crusts else self._starts()
        found += [outside(w, node)] if node.outside and (self.failing or more) else []
        alike: dict[str, list[str]] = {}
        for each in self.failing:
            alike.setdefault(Cage(w, node, each).failure(), []).append(self._supposed(each))
        cases = [f"{', or '.join(some)}{',' * bool(some[1:])} would {failure}" for failure, some in alike.items()]
        cases += self._several() if more else []
        if cases[_MOST_CASES:] and w.is_true:
            found[-1] = capital(found[-1]) + "." + "".join(f"\n- {capital(case)}." for case in cases) + "\n"
        else:
            found += cases
        if more:
            return [*found, self._rest()]
        if self.failing:
            found += self._settled(first, "so ")
        return self._caged(found, Cage(w, node, first))

    def _placing(self, cell: Var, digit: int) -> str:
        self.left.pop(cell, None)
        self.placed |= digit
        return self.w.placing(cell, lowest(digit))

    def _rest(self) -> str:
        """The other results, but for what the digits just placed take by sight."""
        w, rest = self.w, {cell: mask | self.placed for cell, mask in self.left.items()}
        forced = {cell: mask for cell, mask in self.left.items() if not w.known[cell] & ~rest[cell]}
        shown = {cell: mask for cell, mask in self.left.items() if cell not in forced}
        shown = {
            cell: mask if single(w.known[cell] & mask) > single(w.known[cell] & rest[cell]) else rest[cell]
            for cell, mask in shown.items()
        }
        digits = listed(
            w.placing(c, lowest(w.known[c] & mask)) for c, mask in forced.items() if single(w.known[c] & mask)
        )
        named = {cell for each in self.standing for cell in (*each.anchor.cells, *(each.cells if each.sets else ()))}
        text = f"so {w.but(conclusions=shown).result(named.isdisjoint(shown))}" if shown else ""
        return ". ".join(map(capital, filter(None, [text, framed("that forces ", digits)])))

    # Where it can lie

    def _crusts(self) -> list[str]:
        """Up to the placings that the candidates for its crusts leave."""
        node, w, (first, *more) = self.node, self.w, self.node.placings
        if self.fixed[1:]:
            return [f"{w.clue(node.clue)} has its crusts in {w.names(self.fixed)}{w.since(self.fixed)}"]
        facts = stating(w, {cell: mask for cell, mask in (node.barring or {}).items() if cell not in self.fixed})
        if not self.fixed:
            is_filled = not facts and any(single(w.mask(cell)) for cell in node.clue.vars)
            lead = f"{_length(w, node)}{framed('. ', capital(facts))}, so {'among its open cells ' * is_filled}"
            if self.failing:
                return [f"{lead}there are {spelled(len(node.placings))} ways to place the crusts"]
            return (
                [f"{lead}the crusts can only be {self._pairs(node.placings)}"] if more else self._settled(first, lead)
            )
        (crust,), line = self.fixed, node.clue.vars
        places = [cell for cell in line if abs(line.index(cell) - line.index(crust)) - 1 in node.lengths]
        empty = [cell for cell in places if not single(w.mask(cell))]
        own = f"the {w.digits(w.mask(crust))}" if single(w.mask(crust)) else "one crust"
        lead = f"{_length(w, node)}. With {own} in {w.name(crust)}{w.since([crust])}, "
        if not empty[1:]:
            gap = "next to it" if node.lengths == (0,) else "at that distance"
            return self._settled(first, f"{lead}only one {'open ' * bool(places[1:])}cell is {gap}, so ")
        lead += f"{self._other()} must be in {w.names(empty, 'or')}{framed('. ', capital(facts))}"
        if not more:
            return self._settled(first, f"{lead}, so ")
        return [lead + f", which leaves {w.names(map(self._far, node.placings), 'or')}" * bool(facts)]

    def _starts(self) -> list[str]:
        node, w, first = self.node, self.w, self.node.clue.vars[0]
        name, mask = w.clue(node.clue), (node.barring or {})[first]
        if all(x in node.lengths for x in members(mask)):
            start = w.a(lowest(mask)) if single(mask) else w.values(first, mask)
            return [f"{name} starts with {start}{w.since([first])}"]
        lead, facts = f"{name} can only start with {either(node.lengths)}", stating(w, {first: mask})
        if node.placings[1:]:
            return [lead + framed(", but ", facts)]
        return self._settled(node.placings[0], f"{lead}{framed('. ', facts)}, so ")

    def _other(self) -> str:
        own = self.w.mask(self.fixed[0])
        return f"the {self.w.digits(self.node.crusts ^ own)}" if single(own) else "the other"

    def _far(self, placing: Placing) -> Var:
        return sum(placing.anchor.cells) - self.fixed[0]

    def _pairs(self, placings: Sequence[Placing]) -> str:
        return ", or ".join(self.w.names(placing.anchor.cells) for placing in placings)

    def _settled(self, placing: Placing, lead: str) -> list[str]:
        """Its one placing, with the digits that this puts in its crusts or in its first cell."""
        w, cells, crusts, self.has_moved = self.w, placing.anchor.cells, self.node.crusts, True
        where = f"the crusts are {w.names(cells)}" if crusts else f"X is {lowest(placing.anchor.values)}"
        shown = {cell: self.left.pop(cell) for cell in cells if cell in self.left}
        order = sorted(shown, key=lambda cell: not crusts & ~w.mask(cell))
        digits = listed(self._placing(cell, shown[cell]) for cell in order if single(shown[cell]))
        if not digits or not crusts or any(single(w.mask(cell)) for cell in cells):
            return [lead + (digits or where)]
        cell = next(cell for cell in cells if crusts & ~w.mask(cell))
        return [lead + where, f"{self._lacks(cell, crusts & ~w.mask(cell))}, so {digits}"]

    def _supposed(self, placing: Placing) -> str:
        w, anchor = self.w, placing.anchor
        if not self.node.crusts:
            return f"X = {lowest(anchor.values)}"
        if not self.fixed:
            return f"crusts in {w.names(anchor.cells)}"
        own = w.mask(self.fixed[0])
        return f"{w.a(lowest(self.node.crusts ^ own)) if single(own) else 'a crust'} in {w.name(self._far(placing))}"

    # What its cells then make

    def _several(self) -> list[str]:
        """The placings that stand."""
        w, cages = self.w, [Cage(self.w, self.node, placing) for placing in self.standing]
        sets, *others = {each.sets for each in self.standing}
        if sets and not others and self.node.crusts and not any(each.limits for each in self.standing):
            places = ", or in ".join(w.places(cage.cells) for cage in cages)
            return [f"that puts {'the ' * single(sets[0])}{cages[0].sets} in {places}"]
        told = [cage for cage in cages if cage.placing.sets and cage.cells]
        found = [
            f"{self._supposed(cage.placing)} would leave {cage.total} for {w.places(cage.cells)}{cage.narrowed()}"
            for cage in told
        ]
        if not (rest := [cage.placing for cage in cages if cage not in told]):
            return found
        if not self.node.crusts:
            return found + [f"otherwise X is {either(lowest(each.anchor.values) for each in rest)}"] * bool(told)
        lead = "otherwise the crusts are" if told else "that leaves"
        return found + [f"{lead} {self._pairs(rest)}"] * bool(told or self.failing)

    def _caged(self, found: list[str], cage: Cage) -> list[str]:
        """Goes on with its one placing: the total, the combinations, and the digits that those settle."""
        w, node, cells, digits = self.w, self.node, cage.cells, union(cage.placing.sets or ())
        if not digits or not any(w.known[cell] & ~mask & ~self.placed for cell, mask in self.left.items()):
            return [*found, self._rest()]
        own = {cell: w.known[cell] & self.left.pop(cell) for cell in cells if cell in self.left}
        settled = {cell: mask for cell, mask in own.items() if single(mask)}
        is_lone, is_next = len(cells) == len(settled) == 1, not node.placings[1:] and not self.has_moved
        if is_lone:
            claim = self._placing(cells[0], digits) + framed(" (", cage.working, ")")
        else:
            claim = f"{w.places(cells)} {'total' if cells[1:] else 'is'} {cage.total}{cage.narrowed()}"
        if node.outside and not self.failing:
            rest = f": {claim}" if is_lone else f". So {claim}" if cage.working else cage.narrowed()
            found.append(outside(w, node, () if cage.working else cells) + rest)
        elif is_next:
            found[-1] += f", so {claim}"
        else:
            found.append(
                ("between the crusts, " if node.crusts and not node.outside else "that leaves " * is_lone) + claim
            )
        if is_lone:
            return [*found, self._rest()]
        order = sorted(
            settled,
            key=lambda cell: (
                not single(w.known[cell] & digits),
                bool(digits & ~w.known[cell] & in_sight(w.position, cell)),
            ),
        )
        if len(settled) == len(cells):
            results = listed(self._placing(cell, settled[cell]) for cell in order)
            lead = "they go in only one way:" if cells[2:] else f"{self._only(order[0], digits)}, so"
            return [*found, f"{lead} {results}", self._rest()]
        found.append(self._rest())
        return found + [f"{self._only(cell, digits)}, so {self._placing(cell, settled[cell])}" for cell in order]

    def _only(self, cell: Var, digits: int) -> str:
        w, rivals = self.w, digits & ~self.w.known[cell]
        if rivals.bit_count() > _FEW:
            return f"only the {w.digits(digits & ~rivals)} fits {w.name(cell)}{w.since([cell])}"
        return self._lacks(cell, rivals)

    def _lacks(self, cell: Var, digits: int) -> str:
        w = self.w
        return f"{w.name(cell)} {w.lacks(cell, digits)}{w.since([cell] if digits & in_sight(w.position, cell) else [])}"
