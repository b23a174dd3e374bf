import itertools
import pickle
import sys
from decimal import Decimal

import numpy
import pytest

import boardcount
from boardcount import go


def legal_positions(width, height):
    for points in itertools.product(".XO", repeat=width * height):
        rows = ["".join(points[y * width : (y + 1) * width]) for y in range(height)]
        if go.Board.parse("\n".join(rows)).is_legal():
            yield rows


def test_published_counts():
    assert go.count(9, 9) == 103919148791293834318983090438798793469
    assert go.count(4, verify=True) == 24318165
    totals = go.Board(2, 2).totals()
    assert (totals.legal, totals.illegal, float(totals.fraction)) == (57, 24, pytest.approx(57 / 81))
    assert float(go.estimate(19)) == pytest.approx(2.08168199382e170, rel=1e-6)


def test_tables_and_recurrences():
    assert go.count_table(range(2, 4), range(3, 5), verify=True) == {
        (2, 3): 489,
        (2, 4): 4125,
        (3, 3): 12675,
        (3, 4): 321689,
    }
    assert go.dry_run_table(9, range(1, 401)).fits
    assert not go.dry_run_table(19, range(1, 41), memory="1G").fits
    for heights in [range(3, 3), range(1, 9, 2), range(4), range(-1, 3), -1]:
        with pytest.raises(boardcount.InvalidArgumentError):
            go.count_table(2, heights)
    with pytest.raises(TypeError, match="heights must be a number or a range"):
        go.count_table(2, [1, 2])
    recurrence = go.recurrence(2, digits=5)
    assert (recurrence.order, recurrence.coefficients) == (7, [10, -16, 31, -13, 20, 2, -1])
    assert (recurrence.growth, recurrence.growth_per_point) == (Decimal("8.53365"), Decimal("2.92124"))


def test_stones_by_colour():
    stones = [tuple("".join(rows).count(colour) for colour in "XO") for rows in legal_positions(3, 2)]
    assert go.Board(3, 2).stones_by_colour() == {pair: stones.count(pair) for pair in stones}


def test_a_count_past_the_interpreters_digit_limit():
    limit = sys.get_int_max_str_digits()
    totals = go.Board(1, 20000).totals()
    assert totals.legal > 10**limit
    assert totals.legal + totals.illegal == 3**20000
    assert str(Decimal(totals.legal)) in repr(totals)
    assert sys.get_int_max_str_digits() == limit


def test_statistics_agree_with_a_listing():
    board, listed = go.Board(3, 2), list(legal_positions(3, 2))
    stones = [6 - "".join(rows).count(".") for rows in listed]
    assert board.stones().counts == [stones.count(number) for number in range(7)]
    probabilities = board.occupancy().probabilities
    shares = [sum(rows[1][2] == point for rows in listed) / len(listed) for point in ".XO"]
    assert probabilities[1][2] == pytest.approx(shares)
    assert tuple(numpy.asarray(probabilities)[1, 2]) == probabilities[1][2]


def test_fixed_points():
    board = go.Board(3, 2)
    board[2, 1] = "black"
    assert board.count() == sum(rows[1][2] == "X" for rows in legal_positions(3, 2))
    assert str(pickle.loads(pickle.dumps(board))) == "? ? ?\n? ? X"
    assert (board.width, board.height, board[2, 1], board[0, 0]) == (3, 2, "black", "free")


def test_samples():
    first, second = ([str(sample) for sample in itertools.islice(go.Board(5).samples(7), 5)] for _ in range(2))
    assert first == second
    assert len(set(first)) == 5
    assert all(go.Board.parse(diagram).is_legal() for diagram in first)


def test_budgets_and_checkpoints(tmp_path):
    assert go.count(5, checkpoint=tmp_path) == go.count(5, checkpoint=tmp_path) == 414295148741
    assert go.Board(12).forecast().memory > go.Board(8).forecast().memory
    assert go.Board(8).dry_run() == (*go.Board(8).forecast(), True)
    too_large = go.Board(19).dry_run(memory="1G")
    assert not too_large.fits
    assert 800e9 < too_large.memory < 1e12
    with pytest.raises(MemoryError) as caught:
        go.count(15, memory="1M")
    assert isinstance(caught.value, boardcount.Error)


def test_files_of_other_programs():
    games = b"(;SZ[2]PB[J\xfcrgen];B[aa];W[ba];B[];W[ab])(;SZ[1:2];B[ab])"
    assert str(go.Board.parse(games)) == ". O\nO ."
    assert str(go.Board.parse(games, move=0)) == ". .\n. ."
    assert str(go.Board.parse(games, game=2)) == ".\nX"
    printed = "2  .  #\n1  o  .\n   A  B"
    assert str(go.Board.parse(printed, format="sgfmill")) == ". X\nO ."
    with pytest.raises(boardcount.Error, match="sgfmill") as caught:
        go.Board.parse(printed)
    assert caught.value.line == 1
    for wrong in [{"format": "png"}, {"game": 0}, {"game": 3}, {"move": 5}, {"move": -1}]:
        with pytest.raises(ValueError):
            go.Board.parse(games, **wrong)


def test_dead_groups():
    board = go.Board.parse("OOX.\nXX.O\n..OX")
    assert board.dead_groups() == [("white", [(0, 0), (1, 0)], ["A3", "B3"]), ("black", [(3, 2)], ["D1"])]
    assert go.Board(19).dead_groups() == []
    assert go.Board(19).point_name(15, 3) == "Q16"
