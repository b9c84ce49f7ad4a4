"""The table of a function's results."""

from explainer.model.memo import Memo


def test_it_works_a_result_out_once_and_never_outgrows_its_bound():
    asked = []
    squares = Memo(lambda number: asked.append(number) or number**2, most=3)
    assert [squares[number] for number in (2, 3, 2, 4, 3)] == [4, 9, 4, 16, 9]
    assert asked == [2, 3, 4]
    assert [squares[number] for number in range(10)] == [number**2 for number in range(10)]
    assert len(squares) <= 3
