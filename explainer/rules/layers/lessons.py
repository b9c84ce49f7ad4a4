"""What `teach` shows of shading, of doublers and of routes."""

from explainer.model.lesson import Chart, Example, Lesson, Scene

_ODD = 'rule shadedodd(c) "The digit is odd just if its cell is shaded."\n  odd(c) == shaded(c)\nend\n'
_FEW = 'rule few "Four cells are shaded."\n  count(shaded(c) for row in rows for c in row) == 4\nend\n'


def _shading(rules: str, shaded: str, unshaded: str, cell: str) -> Scene:
    marks = f"is shaded {shaded}\n" + f"is not shaded {unshaded}\n" * bool(unshaded)
    return Scene(f"size 6\n{rules}\n{_ODD}{marks}shadedodd {cell}", (cell,))


def _clued(rule: str, clues: str, cell: str, rules: str = "yinyang") -> Scene:
    """It asks for the colour of a cell."""
    return Scene(f"size 6\n{rules}\nrule {rule}\nend\n{clues}", (), (f"shaded {cell}",))


_ALIKE = 'alike(a, b) "The two cells have one colour."\n  shaded(a) == shaded(b)'
_ADDS = (
    'shadedsum(total: number, line: cells) "The shaded digits add up to the clue."\n'
    "  sum(c for c in line if shaded(c)) == total"
)
_NEAR = 'near(c) "The digit counts the shaded cells round it."\n  c == count(shaded(n) for n in around(c))'
_ONE = 'lone(line: cells) "Just one of the cells is shaded."\n  count(shaded(c) for c in line) == 1'
_VIEW = (
    'view(c) "The digit counts the cells of its colour that it sees in straight lines, itself too."\n'
    "  c == 1 + sum(len(leading(n for n in ray if shaded(n) == shaded(c))) for ray in rays(c))"
)
_RUNS = (
    'shadedruns(totals: numbers, line: cells) "In order, the runs of shaded cells add up to these numbers."\n'
    "  [sum(run) for run in runs(c for c in line if shaded(c))] == totals"
)

SHADING = Lesson(
    "Shading",
    "size 6\nyinyang\nis shaded r2c2 r2c3 r3c3\nis not shaded r3c2 r4c2",
    (
        Example(
            "No 2×2",
            "Three cells of a 2×2 in one colour fix the fourth.",
            _shading("yinyang", "r3c34 r4c3", "", "r4c4"),
        ),
        Example(
            "No checkerboard",
            "A way that joins one diagonal pair of a checkerboard closes a ring, which parts the other pair. "
            "So neither a yin-yang nor a cave has one.",
            _shading("yinyang", "r3c3 r4c4", "r3c4", "r4c3"),
        ),
        Example(
            "One stretch of border",
            "If a yin-yang's border had two stretches of each colour, joining two would part the others.",
            _shading("yinyang", "r1c2 r1c5", "r6c3", "r1c3"),
        ),
        Example(
            "Only way out",
            "An area that has to join the rest of its colour, and has one open cell beside it, takes that cell.",
            _shading("layer shaded\nconnected shaded", "r1c1 r5c5", "r1c2", "r2c1"),
        ),
        Example(
            "Cutting cell",
            "A cell that every way between two cells of one colour goes through has that colour too.",
            _shading("layer shaded\nconnected shaded", "r1c1 r6c6", "r3c1..r3c3 r3c5 r3c6", "r3c4"),
        ),
        Example(
            "Shut in",
            "Cells that cannot reach the rest of a colour, or in a cave the border, have the other colour.",
            _shading("layer shaded\nedged not shaded", "r2c3 r3c2 r3c4 r4c3", "", "r3c3"),
        ),
        Example(
            "Room to grow",
            "Each 2×2 of a yin-yang has both colours, so a colour cannot stay in a corner.",
            _shading("yinyang", "r1c1", "r1c2", "r2c1"),
        ),
        Example(
            "Tied pair in a 2×2",
            "Two cells that a clue gives one colour cannot take that of the other two cells of their 2×2.",
            _clued(_ALIKE, "alike r3c3 r3c4\nis shaded r2c3 r2c4", "r3c3"),
        ),
        Example(
            "None to spare",
            "A small total allows few shaded cells. Beside an unshaded wall, each two in a row need one.",
            _clued(_ADDS, "shadedsum 5 r2c1..r2c6\nis not shaded r1c1..r1c4", "r2c6", "layer shaded\nno2x2 not shaded"),
        ),
        Example(
            "Stranded cell",
            "The last cell of its colour in a row has to join the rest from above or below.",
            _clued(
                _ONE,
                "lone r3c1..r3c6\nis shaded r6c6\nis not shaded r2c3 r4c3",
                "r3c3",
                "layer shaded\nconnected shaded",
            ),
        ),
        Example(
            "Counted stretch of border",
            "A colour that has few cells on one side of the grid, and goes on elsewhere, keeps to an end of that side.",
            _clued(_ADDS, "shadedsum 4 r1c1..r1c6\nis shaded r6c3", "r1c3"),
        ),
        Example(
            "Two changes of colour",
            "If two sides of the grid each have both colours, the border changes colour there and nowhere else.",
            _clued(_ADDS, "shadedsum 10 r1c1..r1c6\nshadedsum 11 r6c1..r6c6\nis shaded r3c1", "r3c6"),
        ),
        Example(
            "Counting",
            "Once a digit has all the shaded cells that it counts, the rest are unshaded.",
            _clued(_NEAR, "near r3c3\ngiven r3c3 2\nis shaded r2c2 r2c3", "r4c4", "layer shaded"),
        ),
        Example(
            "Line of sight",
            "A digit that counts the cells it sees must see far enough in the ways that are still open.",
            _clued(_VIEW, "view r1c1\ngiven r1c1 3\nis shaded r1c1\nis not shaded r1c2", "r3c1", "layer shaded"),
        ),
        Example(
            "Never alone",
            "A yin-yang cell has a neighbour of its own colour, so a digit that counts those it sees is not 1.",
            Scene(f"size 6\nyinyang\nrule {_VIEW}\nend\nview r3c3", ("r3c3",)),
        ),
        Example(
            "Which cells count",
            "List the ways to lay a clue's totals along its line. What they have in common is certain.",
            _clued(_RUNS, "shadedruns 12 7 r1c1..r1c6", "r1c2", "layer shaded"),
        ),
        Example(
            "Shortest way",
            "Where an area's size is limited, joining its parts may take every cell that it has to spare.",
            _shading(f"layer shaded\nconnected shaded\n{_FEW}few", "r1c1 r1c4", "", "r2c2"),
        ),
    ),
    (_shading("yinyang", "r1c1 r1c4 r2c2", "r6c6", "r2c3"),),
)

DOUBLERS = Lesson(
    "Doublers and their kin",
    "size 6\ndoublers\nis doubler r2c2\ngiven r2c2 3\ncage 10 r2c2 r2c3",
    (
        Example(
            "A clue that needs a doubler",
            "Two digits of a 6×6 make at most 11, and two cells of one house are not both doublers.",
            Scene("size 6\ndoublers\ncage 17 r1c1 r1c2", ("r1c1", "r1c2")),
        ),
        Example(
            "A doubled value is even",
            "An odd value is a plain digit. An even one may be that digit, or half of it doubled.",
            Scene("size 6\ndoublers\ngiven r1c1 2\nis not doubler r1c1\nwhite r1c1 r1c2", ("r1c2",)),
        ),
        Example(
            "One doubler a house",
            "A doubler makes every other cell of its row, column and box plain.",
            Scene("size 6\ndoublers\nis doubler r1c6\ncage 4 r1c1 r1c2", ("r1c1", "r1c2")),
        ),
        Example(
            "Each digit doubled once",
            "No two doublers hold the same digit, however far apart they are.",
            Scene("size 6\ndoublers\nis doubler r1c1 r4c4\ngiven r1c1 5", ("r4c4",)),
        ),
        Example(
            "Where the doubler has to be",
            "A clue that plain digits cannot meet holds a doubler. If its cells share a house, the rest is plain.",
            Scene("size 6\ndoublers\ncage 12 r1c1 r1c2\ncage 4 r1c5 r1c6", ("r1c5", "r1c6")),
        ),
        Example(
            "Digit a clue must hold",
            "A clue may need a digit whichever of its cells is doubled. No cell that sees them all can hold it.",
            Scene("size 6\ndoublers\ncage 9 r1c1 r1c2 r1c3\ncandidates r1c123 1245", ("r1c6",)),
        ),
        Example(
            "A house puts its doubler on a clue",
            "If a house has room for its doubler only on one clue, the clue must use it. So too for a digit.",
            Scene("size 6\ndoublers\nis not doubler r3456c1\ncage 5 r12c1", ("r1c1", "r2c1")),
        ),
        Example(
            "Doubled digits used up",
            "Two doublers that share two digits take both, however far apart they are.",
            Scene("size 6\ndoublers\nis doubler r1c1 r3c4 r6c2\ncandidates r1c1 r3c4 12", ("r6c2",)),
        ),
        Example(
            "A clue on digits",
            "Once it is known which of its cells are doubled, a clue is an ordinary one, for innies and all the rest.",
            Scene("size 6\ndoublers\nis not doubler r1c1 r2c1 r3c1\ncage 10 r123c1\ncage 7 r45c1 on digits", ("r6c1",)),
        ),
        Example(
            "House of values",
            "A house's values make its usual total plus its doubled digit, which none of its plain cells holds.",
            Scene("size 6\ndoublers\ncage 11 r1c123\ncage 14 r1c456\nis doubler r1c6", ("r1c6",)),
        ),
        Example(
            "Pointing doubler",
            "If a box's doubler lies in one row, the rest of that row is plain.",
            Scene("size 6\ndoublers\nis not doubler r2c123\ncage 4 r1c5 r1c6", ("r1c5", "r1c6")),
        ),
        Example(
            "Where is the doubled digit?",
            "There are as many doublers as digits, so each digit is doubled somewhere.",
            Scene("size 4\ndoublers\nis doubler r1c1 r2c3 r3c2 r4c4\ncandidates r1c1 r2c3 r3c2 123", ("r4c4",)),
        ),
        Example(
            "Remainder",
            "Doubled values are even, so what is left of an odd total is odd.",
            Scene("size 6\ndoublers\nis doubler r1c3 r2c4\nsum 17 r1c3 r2c4 r2c3", ("r2c3",)),
        ),
    ),
    (Scene("size 6\ndoublers\nis doubler r6c6\ngiven r6c6 6\ncage 16 r1c1 r1c2", ("r1c1", "r1c2")),),
    (
        Chart(
            "Values",
            ("Digit", "Doubled", "Negated", "Halved"),
            tuple((str(d), str(2 * d), f"−{d}", f"{d // 2 or ''}{'½' * (d % 2)}") for d in range(1, 10)),
        ),
    ),
)

_STEP = 'rule step(a, b) "The route steps between the two."\n  joined(a, b)\nend\n'
_DOOR = 'rule door(a, b) "The route may step only from the first to the second."\n  not leads(b, a)\nend\n'
_WATCH = 'rule watch(c) "The digit counts the route\'s cells around it."\n  c == count(on(n) for n in around(c))\nend\n'
_PEAKS = (
    'rule peaks "A turn is greater than the two digits beside it put together."\n'
    "  for a, b, c in windows(route, 3): turns(b) implies b > a + c\nend\n"
)
_ARM = (
    'rule arm(total: number, c) "The digits from here to the next turn on the right make the total."\n'
    "  c + sum(take(ray(c, 0, 1), 1 + len(leading(n for n in ray(c, 0, 1) if not turns(n))))) == total\nend\n"
)

ROUTE = Lesson(
    "Loops and paths",
    "size 6\npath r1c1 -> r4c4\nwall r1c1 r1c2\nwall r2c1 r3c1\nwall r2c2 r2c3\nalternating route",
    (
        Example(
            "Only way on",
            "A cell on the route has two steps, and a path's end has one. With no more ways left, it takes them all.",
            Scene("size 6\nloop\nroute through r1c1\nalternating route\ngiven r1c1 1", ("r1c2", "r2c1")),
        ),
        Example(
            "Dead end",
            "A cell with one way in has no way out, so the route keeps away from it.",
            Scene(
                "size 6\npath r1c2 -> r6c6\nwall r1c1 r2c1\nwall r1c2 r1c3\nalternating route\ngiven r1c2 1", ("r2c2",)
            ),
        ),
        Example(
            "Only door",
            "A path that has just one way from one part of the grid to another takes it.",
            Scene(
                "size 6\npath r1c1 -> r6c6\nroute avoids r3c1..r3c3 r3c5 r3c6\nalternating route\ngiven r3c4 2",
                ("r2c4", "r4c4"),
            ),
        ),
        Example(
            "Chessboard colouring",
            "Each side-by-side step changes the colour of a chessboard. So where two kinds of digit take turns, "
            "each kind keeps to one colour, however the route runs.",
            Scene("size 6\nloop\nalternating route\nroute through r2c2 r5c4\ngiven r2c2 3", ("r5c4",)),
        ),
        Example(
            "Partners on the route",
            "A digit on the route needs a neighbour that fits on each side. On a whisper, 5 has none.",
            Scene("loop\nwhisper route\nroute through r2c2", ("r2c2",)),
        ),
        Example(
            "No early loop",
            "A step that would close the loop while one of its cells is left out is never taken.",
            Scene(
                f"size 6\nloop\nroute through r6c6\n{_STEP}step r3c2 r2c2\nstep r2c2 r2c3\nstep r2c3 r3c3",
                (),
                ("step r3c2 r3c3",),
            ),
        ),
        Example(
            "Room with one door",
            "A loop that goes into a room has to come out by another cell, so it stays out of a room with one door.",
            Scene("size 6\nloop\nroute through r6c6\nroute avoids r3c1 r3c2 r1c3", (), ("on route r1c1",)),
        ),
        Example(
            "Crossing a border",
            "What goes into an area comes out again, so a loop crosses any border an even number of times.",
            Scene(
                f"size 6\nloop\n{_STEP}step r3c1 r4c1\n" + "\n".join(f"wall r3c{c} r4c{c}" for c in range(2, 6)),
                (),
                ("step r3c6 r4c6",),
            ),
        ),
        Example(
            "Ways through a clue",
            "Each cell has two steps or none, so a clue on a few cells or turns leaves only a few drawings. "
            "Whatever they all share is true.",
            Scene(f"size 6\nloop\nroute avoids r1c1\n{_WATCH}watch r1c1", ("r1c1",), ("on route r2c2",)),
        ),
        Example(
            "A sum that depends on the route",
            "Where a clue adds the digits as far as the next turn, each length is a sum of its own. "
            "A length whose sum cannot be made is ruled out.",
            Scene(f"size 6\nloop\n{_STEP}{_ARM}step r1c1 r1c2\narm 5 r1c1", ("r1c1", "r1c2"), ("step r1c2 r2c2",)),
        ),
        Example(
            "Barred shape",
            "If each turn is greater than the cells beside it, two turns cannot follow each other. "
            "So the route goes straight on after a turn.",
            Scene(f"size 6\nloop\nroute through r1c1\n{_PEAKS}peaks", (), ("step r1c2 r1c3",)),
        ),
        Example(
            "Direction of travel",
            "A path leaves each cell that it enters, so a one-way door sets the direction of a whole corridor.",
            Scene(
                f"size 6\npath r1c3 -> r6c6\nwall r1c2 r2c2\n{_DOOR}door r2c1 r1c1",
                (),
                ("on route r1c2",),
            ),
        ),
        Example(
            "Stretch in a box",
            "On a region sum route, a stretch that is drawn in full is a cage with the common total.",
            Scene(
                "size 6\npath r1c3 -> r1c5\nregionsum route\nwall r1c2 r1c3\nwall r1c3 r2c3\ngiven r1c3 3",
                ("r1c4",),
            ),
        ),
    ),
    (
        Scene(
            "size 6\npath r1c1 -> r6c6\nwall r1c1 r2c1\nwall r1c2 r1c3\nwhisper 3 route\ngiven r1c1 3", ("r1c2", "r2c2")
        ),
    ),
)
