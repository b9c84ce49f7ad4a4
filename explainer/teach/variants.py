"""The lessons on the techniques that read clues, whatever their rule."""

from explainer.model.lesson import Lemma, Lesson, Scene
from explainer.teach.topic import Topic

CLUES = Topic(
    "clues",
    idea="Before anything clever, ask what each clue still allows by itself. Take its cells' candidates, note which "
    "of those cells see each other, and keep only the digits that some way of filling the clue uses.",
    rungs=("One clue", "Whole clue"),
    lesson=Lesson(
        "Reading a clue",
        "",
        (
            Lemma(
                "One clue",
                "Cells of a clue that share a house must differ, even where the clue itself allows repeats.",
                Scene("arrow r2c2 -> r2c3..r2c5", ("r2c2",)),
            ),
            Lemma(
                "Whole clue",
                "A line may allow a digit at each step and still not allow it along a whole stretch.",
                Scene("whisper r2c2..r2c4", ("r2c3",)),
            ),
        ),
        (Scene("cage 8 r5c1..r5c3\ngiven r5c8 5", ("r5c1",)),),
    ),
)

TOPICS = (CLUES,)
