"""The lessons on the techniques that read clues, whatever their rule."""

from explainer.apps.teach.topic import Topic, grid
from explainer.model.lesson import Example, Lesson, Scene

_FIFTEENS = "cage 15 r8c5 r9c5\ncage 15 r9c2 r9c3\ncage 5 r9c8 r9c9\ngiven r9c1 5"

CLUES = Topic(
    "clues",
    idea="Before anything clever, ask what each clue still allows by itself. Take its cells' candidates, note which "
    "of those cells see each other, and keep only the digits that some way of filling the clue uses.",
    rungs=("One clue", "Whole clue"),
    lesson=Lesson(
        "Reading a clue",
        "",
        (
            Example(
                "One clue",
                "Cells of a clue that share a house must differ, even where the clue itself allows repeats.",
                Scene("arrow r2c2 -> r2c3..r2c5", ("r2c2",)),
            ),
            Example(
                "Whole clue",
                "A line may allow a digit at each step and still not allow it along a whole stretch.",
                Scene("whisper r2c2..r2c4", ("r2c3",)),
            ),
        ),
        (Scene("cage 8 r5c1..r5c3\ngiven r5c8 5", ("r5c1",)),),
    ),
)

HOLDING = Topic(
    "must-hold",
    idea="A clue can be sure to hold a digit long before any of its cells is known. Either the clue cannot be filled "
    "without that digit, or a house has nowhere else to put it.",
    rungs=("Digit a clue must hold", "Digit a house puts on a clue", "Pair that a clue cannot hold"),
    lesson=Lesson(
        "Digits that a clue must hold",
        "",
        (
            Example(
                "Digit a clue must hold",
                "If every way to fill a clue uses one digit, a cell that sees all its places there cannot hold it.",
                Scene("cage 8 r5c1..r5c3", ("r5c8",)),
            ),
            Example(
                "Digit a house puts on a clue",
                "If a house's places for a digit all lie on one clue, keep only the fillings that use it.",
                grid("/....9/.......9//..9", "r1c1", clues="cage 12 r1c1 r1c2"),
            ),
            Example(
                "Pair that a clue cannot hold",
                "A clue cannot hold both candidates of a cell that sees it, or that cell would have nothing left.",
                Scene("renban r3c4 r4c3\ncandidates r3c3 1 2", ("r3c4",)),
            ),
        ),
        (Scene("cage 22 r4c4 r4c5 r5c4", ("r6c6",)),),
    ),
)

SQUEEZES = Topic(
    "squeezes",
    idea="Small clues that meet in one cell may say more together than apart. Try a digit in that cell, see what the "
    "clues leave its partners, and hold that against a house.",
    rungs=("Squeeze", "Shut out", "A digit brings its partner"),
    lesson=Lesson(
        "Clues that meet in a cell",
        "",
        (
            Example(
                "Squeeze",
                "Partners that see each other need different digits. A digit that leaves them too few is out.",
                Scene("black r5c4 r5c5\ncage 9 r5c5 r5c6", ("r5c5",)),
            ),
            Example(
                "Shut out",
                "A house needs each digit. A candidate that would clash with every place for one is out.",
                grid("....4///4//........4", "r5c5", clues="white r5c4 r5c5\nx r5c5 r5c6"),
            ),
            Example(
                "A digit brings its partner",
                "If every place for a digit has a clue that asks for the same partner, one of those cells holds it.",
                grid("12/78/356", "r3c5", clues="whisper r1c3 r1c4\nwhisper r2c3 r2c4"),
            ),
        ),
        (Scene("black r4c4 r4c5\ncage 12 r4c5 r5c5\ngiven r4c9 2", ("r4c5",)),),
    ),
)

SUMS = Topic(
    "innies-and-outies",
    keywords=("innies", "outies", "rule of 45"),
    idea="A house holds 1 to 9, so it sums to 45. Add up some houses and take away the clues that nearly fill them. "
    "What is left is a sum of a few cells, which works like a new clue.",
    rungs=("Innies and outies", "Total of a clue", "Tight sum"),
    lesson=Lesson(
        "Innies and outies",
        "",
        (
            Example(
                "Innies and outies",
                "Cells of the house that no cage covers are *innies*. They make up what the cages lack.",
                Scene("cage 20 r5c1..r5c4\ncage 18 r5c5..r5c8", ("r5c9",)),
            ),
            Example(
                "Outies",
                "Where the cages cover a house and stick out of it, the cells outside make the excess.",
                Scene("cage 14 r1c123\ncage 12 r2c123\ncage 23 r3c1234", ("r3c4",)),
            ),
            Example(
                "Total of a clue",
                "The cells that are left may be those of a line or a dot, which then has a total as well.",
                Scene("cage 16 r5c1..r5c3\ncage 17 r5c4..r5c6\nrenban r5c7..r5c9", ("r5c8",)),
            ),
            Example(
                "Tight sum",
                "Nothing need cancel. Cells that see each other have a least and a greatest total, so clues that "
                "are easy one by one may only just be met together.",
                Scene("arrow r4c1 -> r3c1 r2c1 r1c1\narrow r4c3 -> r3c3 r2c3", ("r4c3",)),
            ),
        ),
        (Scene("cage 21 r45c45\ncage 20 r6c456", ("r4c6",)),),
    ),
)

QUOTAS = Topic(
    "colouring",
    keywords=("quota", "parity"),
    idea="Sort the digits into kinds: odd and even, low and high, or any few digits and the rest. A house has a fixed "
    "number of each kind, such as four evens. Clues often settle how a kind is shared out before they settle a digit.",
    rungs=("House quota", "Colouring"),
    lesson=Lesson(
        "Quotas and colouring",
        "",
        (
            Example(
                "House quota",
                "If the clues in a house must take all its digits of one kind, its other cells have none.",
                Scene("v r5c1 r5c2\ncage 6 r5c4 r5c5", ("r5c9",)),
            ),
            Example(
                "Colouring",
                "Give one colour to cells that must be of one kind, without knowing which, and another to their "
                "opposites. Then count the colours in a house.",
                Scene("alternating r4c4..r4c6 r5c6..r5c4 r6c4..r6c6", ("r4c4",)),
            ),
        ),
        (Scene("white r5c1 r5c2\nwhite r5c3 r5c4\nwhite r5c6 r5c7\nwhite r5c8 r5c9", ("r5c5",)),),
    ),
)

_JIGSAW = "size 6\nregions\naaaabb\nccaabb\nccccbb\nddeeff\nddeeff\nddeeff\nend\n"

SAMENESS = Topic(
    "sameness",
    keywords=("leftovers", "phistomefel"),
    idea="Two cells can be known to be equal before either is known, and two sets of cells to hold the same digits. "
    "Whatever is true of one is then true of the other.",
    rungs=(
        "Equal cells",
        "Where does this digit go?",
        "Where do these digits go?",
        "Cells that differ",
        "Shared combinations",
        "Set equivalence",
    ),
    lesson=Lesson(
        "Equal cells and equal sets",
        "",
        (
            Example(
                "Equal cells",
                "Equal cells pool what they see. They cannot hold a digit if that would leave it no place in a house.",
                grid("/.......7/...1.2", "r1c1", clues="clone r1c1 = r5c5"),
            ),
            Example(
                "Where does this digit go?",
                "A cell's digit is somewhere in every house. If just one cell there can be it, the two are equal.",
                grid("/...123/...45/1/2/3/4/5/.....9", "r1c1"),
            ),
            Example(
                "Where do these digits go?",
                "Three different digits with the same three places in a house fill them, in some order.",
                Scene("palindrome r3c1 r2c2 r3c3 r2c4 r3c5 r2c6\ncage 7 r1c7..r1c9", ("r2c2",)),
            ),
            Example(
                "Cells that differ",
                "Two cells can be known to differ without seeing each other. That leaves a digit fewer places.",
                Scene(_FIFTEENS, ("r9c7",)),
            ),
            Example(
                "Shared combinations",
                "Two clues on the same digits allow only the combinations that suit both.",
                Scene("renban r1c1..r1c3\ncage 18 r1c1..r1c3", ("r1c1",)),
            ),
            Example(
                "A part is less than its total",
                "A cell cannot equal one that a clue makes less than it, whether or not they see each other.",
                Scene("arrow r1c3 -> r2c4 r2c5 r2c6\narrow r1c3 -> r3c4 r3c5", ("r3c6",)),
            ),
            Example(
                "Set equivalence",
                "Some houses hold the same digits as any others that are as many. Drop the cells that both cover, and "
                "the leftovers still match.",
                Scene(_JIGSAW + "given r2c1 3", ("r1c5",)),
            ),
            Example(
                "Phistomefel ring",
                "Columns 1, 2, 8 and 9 hold every digit four times, and so do boxes 4 and 6 with rows 3 and 7. So the "
                "2×2 squares in the grid's corners hold the same digits as the 16 cells round the centre box. A digit "
                "that the corners lack is nowhere on that ring.",
                grid("31.....72/75.....91//////12.....54/94.....28", "r3c5"),
            ),
        ),
        (Scene(_JIGSAW + "given r5c4 6\ngiven r3c3 6", ("r1c6",)),),
    ),
)

TOPICS = (CLUES, HOLDING, SQUEEZES, SUMS, QUOTAS, SAMENESS)
