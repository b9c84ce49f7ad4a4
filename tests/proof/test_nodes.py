"""Each form of node: a true one passes its check, and the same with one thing wrong does not."""

from dataclasses import dataclass, field, replace

import pytest

from explainer.model import argument as a
from explainer.model.bits import mask_of
from explainer.model.constraints import Constraint, Source, Sum, Unlike
from explainer.model.equalities import Homes, Leftovers, Match, Shared, TwinPointing, Twins
from explainer.model.law import Law
from explainer.proof.arguments import Flaw, Oracle, Setting, check
from tests.support import start

PUZZLE = """\
cage 7 r1c1..r1c3
sum 10 r2c1 r2c2
sum 15 r3c1 r4c4 r7c7
whisper r5c1..r5c3
white r6c1 r6c2
clone r9c1 = r8c4
sum 36 r7c1..r7c8
sum 7 r6c1 r6c2
"""
START = start(PUZZLE)
MODEL, HOUSES = START.model, START.model.houses
GROUNDS = [constraint for constraint in MODEL.constraints if not constraint.source.implied]


def at(*names):
    return tuple(9 * (int(name) // 10 - 1) + int(name) % 10 - 1 for name in names)


def digits(text):
    """ "12" is those digits, and "-12" is all the others."""
    mask = mask_of(map(int, text.lstrip("-")))
    return MODEL.board.anything & ~mask if text.startswith("-") else mask


def facts(text):
    """ "11,12:34 13:-5" gives r1c1 and r1c2 the digits 3 and 4, and takes 5 from r1c3."""
    items = (item.split(":") for item in text.split())
    return {cell: digits(some) for cells, some in items for cell in at(*cells.split(","))}


def among(text):
    return a.Among(tuple(found := facts(text)), *set(found.values()))


def clue(line, *cells):
    return a.cited(*(c for c in GROUNDS if c.source.lines == (line,) and (not cells or {*c.vars} == {*at(*cells)})))


def total(line):
    return next(piece for piece in clue(line).pieces if isinstance(piece, Sum))


def only(digit, row, *columns):
    """The facts that keep a digit to some columns of a row."""
    return " ".join(f"{row}{column}:-{digit}" for column in range(1, 10) if column not in columns)


def need(digit, row, *columns):
    return a.Need(1 << digit, at(*(f"{row}{column}" for column in columns)), a.cited(HOUSES[f"r{row}"]))


def unlike(*cells):
    return a.cited(Unlike(Source((), ""), at(*cells)))


def link(cell, start, end):
    return a.Link(a.Spot(start, at(cell)), a.Spot(end, at(cell)), None)


def equation(cells, amount):
    return Sum(Source((), ""), cells, (1,) * len(cells), amount, amount)


@dataclass
class Specimen:
    node: a.Argument
    known: str
    goal: str | Constraint | None
    wrongs: list[dict] = field(default_factory=list)  # changes to its fields, each of which makes it false

    def check(self, node=None, known=None, goal=None):
        goal = goal or (facts(self.goal) if isinstance(self.goal, str) else self.goal)
        known = facts(self.known if known is None else known)
        check(node or self.node, Setting(MODEL, Oracle(MODEL), START.view.peers, GROUNDS, known), goal)


CAGE, PAIR, DOT = clue(1), total(2), clue(5)
LAW, LAST = Law("A lemma"), a.LastTerms(total(2), at(22))
CROWD = a.Crowd(*at(52), (clue(4, 51, 52), clue(4, 52, 53)), among("51,53:9"))
TWINS = Twins(at(91, 84), (clue(6),))
ODD, EVEN = digits("13579"), digits("2468")
CHAIN = (link(11, 3, 1), link(15, 1, 2), link(55, 2, 3))
TAKERS = (a.Taker(at(61, 62), 1, DOT), a.Taker(at(63, 64, 65), 3))
SPECIMENS = [
    Specimen(a.Lemma(LAW, DOT), "61:2468", "62:13579", [{"clue": CAGE}, {"claims": (facts("62:13"),)}]),
    Specimen(
        a.Bound(total(1), True, (a.Extreme(at(11, 12), (1, 2)),), 0),
        "13:4",
        "11,12:12",
        [{"spare": 1}, {"low": False}, {"groups": (a.Extreme(at(11, 12), (1, 3)),), "spare": -1}],
    ),
    Specimen(LAST, "21:3", "22:7", [{"cells": at(21)}, {"total": equation(PAIR.vars, 11)}, {"apart": True}]),
    Specimen(a.Totals(total(3), at(31, 44), (6, 7, 8)), "31,44:34", "77:789", [{"makes": (6, 7)}, {"makes": (6, 8)}]),
    Specimen(a.Residue(total(3), 2, *at(77), 1), "31,44:2468", "77:13579", [{"remainder": 0}, {"modulus": 3}]),
    Specimen(
        a.Addition((a.Addend(HOUSES["r7"], 1), a.Addend(total(7), -1)), nine := equation(at(79), 9)),
        "",
        nine,
        [{"result": equation(at(79), 8)}, {"addends": (a.Addend(HOUSES["r7"], 1), a.Addend(total(7), -2))}],
    ),
    Specimen(
        a.Fillings(DOT, ((among("61:2"), among("62:1")), (among("61:2"), among("62:3")))),
        "61:2",
        "62:13",
        [{"ways": ((among("61:2"), among("62:1")),)}, {"ways": ()}, {"seats": (a.Seat(1, *at(62)),)}],
    ),
    Specimen(a.Clash(among("22:7"), LAST), "21:3 22:12", None, [{"needs": among("22:8")}, {"needs": among("22:27")}]),
    Specimen(CROWD, "52:4", None, [{"left": among("51,53:8")}, {"left": among("51,53:89")}, {"hub": at(51)[0]}]),
    Specimen(
        a.Trials(clue(4), (a.Branch(among("52:4"), CROWD),)),
        "",
        "52:-4",
        [{"branches": (a.Branch(among("52:34"), CROWD),)}, {"branches": (a.Branch(among("52:4"), None),)}],
    ),
    Specimen(
        a.Cases(clue(2), cases := tuple(a.Branch(among(f"21:{d}"), LAST, facts(f"22:{10 - d}")) for d in (1, 2))),
        "21:12",
        "22:89",
        [{"branches": cases[:1]}, {"branches": (cases[0], replace(cases[1], shows=facts("22:9")))}],
    ),
    Specimen(a.Emptied(*at(11)), "11:", None, [{"cell": at(12)[0]}]),
    Specimen(a.Repeat(at(11, 19), 3), "11,19,55:3", None, [{"cells": at(11, 55)}, {"digit": 4}, {"cells": at(11, 11)}]),
    Specimen(
        a.TooFew(at(41, 42, 43), digits("12")),
        "41,42,43,99:12",
        None,
        [{"cells": at(41, 42)}, {"cells": at(41, 42, 99)}, {"cells": at(41, 42, 42)}, {"digits": digits("123")}],
    ),
    Specimen(a.Pointing(need(5, 4, 1, 2)), only(5, 4, 1, 2), "63:-5", [{"need": need(5, 4, 1)}]),
    Specimen(
        a.Holding(need(5, 6, 1, 2), a.Lemma(LAW, DOT)),
        only(5, 6, 1, 2),
        "61,62:456",
        [{"need": need(5, 6, 1)}, {"need": need(4, 6, 1, 2)}],
    ),
    Specimen(
        a.NakedSet(at(41, 42), digits("12")),
        "41,42,99:12",
        "49:-12",
        [{"digits": digits("13")}, {"digits": digits("123")}, {"cells": at(41, 99)}],
    ),
    Specimen(
        a.HiddenSet(HOUSES["r4"], digits("12"), at(41, 42)),
        only(12, 4, 1, 2),
        "41,42:12",
        [{"house": HOUSES["b4"]}, {"digits": digits("1")}, {"places": at(41, 43)}],
    ),
    Specimen(
        a.Fish((need(5, 1, 4, 8), need(5, 4, 4, 8)), (HOUSES["c4"], HOUSES["c8"])),
        f"{only(5, 1, 4, 8)} {only(5, 4, 4, 8)}",
        "94,98:-5",
        [
            {"needs": (need(5, 1, 4, 8),) * 2},
            {"covers": (HOUSES["c4"], HOUSES["c7"])},
            {"covers": (HOUSES["c4"], HOUSES["c8"], HOUSES["c9"])},
        ],
    ),
    Specimen(
        a.Quota(HOUSES["r6"], EVEN, True, TAKERS, at(69), 0),
        "63,64,65:2468",
        "69:13579",
        [{"left": -1}, {"crowded": False}, {"takers": (a.Taker(at(61, 62), 2, DOT), TAKERS[1]), "left": -1}],
    ),
    Specimen(
        a.Colouring(
            HOUSES["r6"],
            (EVEN, ODD),
            (a.Tie(at(61, 62), False, DOT),),
            (a.Taker(at(61, 62), 1), a.Taker(at(61, 62), 1)),
            (a.Colours({}, 0),),
        ),
        "63,64,65:2468",
        "69:13579",
        [
            {"ties": (a.Tie(at(61, 62), True, DOT),)},
            {"steady": (a.Taker(at(61, 62), 2),)},
            {"cases": (a.Colours({}, EVEN),)},
            {"cases": ()},
        ],
    ),
    Specimen(
        TwinPointing(need(5, 4, 1, 4), (TWINS,)),
        only(5, 4, 1, 4),
        "91:-5",
        [{"twins": ()}, {"twins": (Twins(at(91, 84), (DOT,)),)}, {"need": need(5, 4, 1)}],
    ),
    Specimen(
        Homes((TWINS,), HOUSES["b9"], at(77)),
        "91:12 78,79:-12",
        "77:12",
        [{"places": at(78)}, {"twins": (Twins(at(91, 84), ()),)}, {"house": HOUSES["c7"]}],
    ),
    Specimen(
        TwinPointing(need(5, 4, 1, 4), (Twins(at(91), ()),), (unlike(91, 44),)),
        only(5, 4, 1, 4),
        "91:-5",
        [{"unlike": ()}, {"unlike": (unlike(92, 91, 44),)}],
    ),
    Specimen(
        Homes((Twins(at(11), ()),), HOUSES["b2"], at(24, 25), unlike=(unlike(11, 26),)),
        "11:12 34,35,36:-12",
        Unlike(Source((), ""), at(11, 29)),
        [{"unlike": ()}, {"places": at(24, 25, 34)}, {"twins": (Twins(at(12), ()),)}],
    ),
    Specimen(
        a.Brought(need(4, 5, 1, 3), 9, (a.Spoke(*at(51, 52), clue(4, 51, 52)), a.Spoke(*at(53, 52), clue(4, 52, 53)))),
        only(4, 5, 1, 3),
        "12:-9",
        [{"digit": 8}, {"need": need(3, 5, 1, 3)}, {"spokes": (a.Spoke(*at(51, 52), clue(4, 51, 52)),)}],
    ),
    Specimen(
        Leftovers((HOUSES["r4"],), (HOUSES["b4"],), 5, at(49), at(51)),
        "49:5 52,53,61,62,63:-5",
        "51:5",
        [{"digit": 6}, {"room": at(52)}, {"held": at(48)}, {"taken": (HOUSES["b4"], HOUSES["b5"])}],
    ),
    Specimen(
        a.Chain(CHAIN, (None, None)),
        "11:13 15:12 55:23",
        "51:-3",
        [{"links": (CHAIN[0], CHAIN[2]), "joins": (None,)}, {"links": (CHAIN[0], link(15, 1, 4), CHAIN[2])}],
    ),
    Specimen(
        a.Wing(*at(41), at(49, 52), 3),
        "41:123 49:13 52:23 99:23",
        "42:-3",
        [{"digit": 2}, {"wings": at(49, 99)}, {"wings": at(49)}],
    ),
    Specimen(
        Shared(Match(at(61, 62), at(61, 62), ()), clue(8), clue(5), tuple(map(digits, ("16", "25", "34"))), (24,)),
        "",
        "61,62:34",
        [{"ways": (digits("25"), digits("34"))}, {"kept": (digits("25"),)}, {"second": clue(2)}],
    ),
]
each_specimen = pytest.mark.parametrize("specimen", SPECIMENS, ids=lambda specimen: specimen.node.form)


def test_every_general_form_has_a_specimen():
    general = {form for form, node in a.FORMS.items() if node.__module__ in (a.__name__, Homes.__module__)}
    assert {specimen.node.form for specimen in SPECIMENS} == general


@each_specimen
def test_a_true_node_passes_and_a_wrong_one_does_not(specimen):
    specimen.check()
    assert specimen.wrongs
    for wrong in specimen.wrongs:
        with pytest.raises(Flaw):
            specimen.check(replace(specimen.node, **wrong))
            pytest.fail(f"it passes with {wrong}")


@pytest.mark.parametrize("specimen", [each for each in SPECIMENS if each.known], ids=lambda each: each.node.form)
def test_a_node_needs_its_premises(specimen):
    with pytest.raises(Flaw):
        specimen.check(known="")


@pytest.mark.parametrize("specimen", [each for each in SPECIMENS if each.goal], ids=lambda each: each.node.form)
def test_a_node_shows_nothing_of_a_far_cell(specimen):
    with pytest.raises(Flaw):
        specimen.check(goal=facts("39:-7"))


def test_a_form_that_nothing_checks_is_refused():
    with pytest.raises(Flaw, match="nothing checks"):
        SPECIMENS[0].check(type("Stranger", (), {"form": "stranger"})())
