"""Where nothing tells a layer's two colours apart, one cell's colour is only a name, and the guide chooses it."""

from collections import Counter
from functools import partial

from explainer.language.layers import spelled_out
from explainer.model.bits import mask_of
from explainer.model.constraints import Named, Var
from explainer.model.law import Law
from explainer.model.model import Model
from explainer.propagate.position import Position
from explainer.propagate.probe import Probe
from explainer.rules.layers.layer import OPEN, YES, Layer, rule_source, side_of
from explainer.rules.layers.spotting import Spotted, always, spot
from explainer.rules.layers.terms import Drawing
from explainer.rules.own.quantities import Quantities
from explainer.rules.own.terms import Term, leaves

_MOST_TRIED = 10  # cells of one condition, for all their colourings to be tried


def named_layers(model: Model) -> set[Layer]:
    """Those that have a cell whose colour was chosen. Use it through `model.kept`."""
    return set()


def name_a_colour(model: Model, layer: Layer) -> None:
    """Swapping the colours of any solution gives another with the same digits, so the choice loses no digits."""
    clues = [clue for clue in spelled_out(model.puzzle.clues) if clue.words[-1] == layer.name and clue.kind != "layer"]
    asked = {(clue.kind, side_of(clue), clue.numbers) for clue in clues}
    if any(kind in ("is", "value") or (kind, OPEN - side, numbers) not in asked for kind, side, numbers in asked):
        return
    conditions = [term for term in model.kept(Drawing).conditions if term.vars & mask_of(layer.flags)]
    if not (conditions or clues) or not all(_is_blind(model, layer, term) for term in conditions):
        return
    flag = _most_telling(model, layer)
    cell = layer.board.name(flag - layer.first)
    says = f"Nothing in the rules tells the two colours apart, so we may choose that of {cell}. That is only a name: "
    source = rule_source(
        [layer.line, *(c.line for c in clues)], "the naming", Law("Naming a colour", says + "{result}.", cost=15)
    )
    named = model.add(Named(source, (flag,), (YES,), layer.flags))
    spot(model, source, (flag,), partial(always, Spotted(source.law, (named,), {}, {flag: YES})))
    model.kept(named_layers).add(layer)


def _most_telling(model: Model, layer: Layer) -> Var:
    """The cell from whose colour most follows, one clue at a time; or else the one that most clues read."""
    position = Position(model)
    probe, domains = Probe(position, position.filters), position.domains
    first = [fact for clue in position.filters for fact in zip(clue.vars, clue.narrow(clue.pick(domains)) or ())]
    start = None if position.failed else probe.follow(first)
    uses = Counter(var for c in model.constraints if not c.source.implied for var in c.vars)

    def rank(flag: Var) -> tuple[float, int]:
        model.deadline.check()
        after = start and probe.follow([(flag, YES)], start)
        return round(after.doubt, 3) if after else 0, -uses[flag]

    return min(layer.flags, key=rank)


def _is_blind(model: Model, layer: Layer, condition: Term) -> bool:
    """Whether it is sure to say the same with the colours swapped."""
    if condition in model.kept(Drawing).blind:
        return True
    shared, flags = model.kept(Quantities), mask_of(layer.flags)
    algebra, plain = shared.algebra, shared.algebra.plain(condition)
    if shared.key(plain) == shared.key(algebra.replace(plain, flags, partial(algebra.minus, algebra.true), {})):
        return True
    swapped, order = algebra.replace(plain, flags, algebra.negation, {}), [leaf.data for leaf in leaves(plain)]

    def same(one: Term, other: Term) -> bool:
        model.deadline.check()
        if shared.key(one) == shared.key(other):
            return True
        if not (left := (one.vars | other.vars) & flags):
            return model.kept(Drawing).are_same(one, other)
        if left.bit_count() > _MOST_TRIED:
            parts = one.op == other.op == "and" and len(one.args) == len(other.args)
            return parts and all(map(same, one.args, other.args))
        var = next(var for var in order if left >> var & 1)
        return all(same(*(algebra.assign(term, var, value) for term in (one, other))) for value in (0, 1))

    return same(plain, swapped)
