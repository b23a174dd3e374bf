"""NumPy in and out, and the equality of boards."""

import copy
import subprocess
import sys

import numpy as np
import pytest

import boardcount
from boardcount import draughts, go, mines


@pytest.mark.parametrize(("variant", "size"), [("english", None), ("russian", (10, 8)), ("losing", (6, 6))])
def test_a_batch_plays_as_boards_do(variant, size):
    games = draughts.Batch(4, variant=variant, size=size, seed=1)
    boards, ended = [draughts.Board(variant, size=size) for _ in range(len(games))], 0
    for _ in range(120):
        planes, mask, actions = games.planes(), games.legal_mask(), games.random_actions()
        movers = [board.mover for board in boards]
        for game, board in enumerate(boards):
            assert games.board(game) == board
            assert {games.move(game, action) for action in np.flatnonzero(mask[game])} == set(board.legal_moves())
            kinds = ["white_man", "black_man", "white_king", "black_king"]
            shown = {board.square_at(x, y): kinds[plane] for plane, y, x in np.argwhere(planes[game, :4])}
            assert shown == board.pieces() and (planes[game, 4] == (board.mover == "black")).all()
            move = games.move(game, actions[game])
            assert games.action(game, move) == games.action(game, str(move)) == actions[game]
            board.play(move)
        rewards, ends = games.step(actions)
        assert ends.tolist() == [board.outcome is not None for board in boards]
        for game in np.flatnonzero(ends):
            outcome, boards[game] = boards[game].outcome, draughts.Board(variant, size=size)
            assert rewards[game] == (0 if "draw" in outcome else 1 if outcome.startswith(movers[game]) else -1)
            ended += 1
    assert ended


def test_a_batch_fills_the_callers_arrays_and_refuses_bad_ones():
    games = draughts.Batch(3, "english", max_plies=1)
    planes, mask = np.full((3, 5, 8, 8), 9, np.uint8), np.ones((3, games.action_count), bool)
    assert games.planes(planes) is planes and planes[:, :4].sum() == 3 * 24
    assert games.legal_mask(out=mask) is mask and mask.sum() == 3 * 7
    for wrong in (planes[:2], planes.astype(np.float32), planes[::-1]):
        with pytest.raises(ValueError, match=r"uint8 with the shape \(3, 5, 8, 8\)"):
            games.planes(wrong)
    legal = 11 * 32 + 15 - 1
    with pytest.raises(boardcount.IllegalError, match="action -1 is not legal in game 1"):
        games.step([legal, -1, legal])
    with pytest.raises(ValueError, match="takes 3 actions, not 2"):
        games.step([legal, legal])
    with pytest.raises(TypeError, match="integers"):
        games.step(np.zeros(3, bool))
    with pytest.raises(ValueError, match=r"item \[1\] is 0.5"):
        games.step([legal, 0.5, legal])
    with pytest.raises(ValueError, match=r"item \[2\] is nan"):
        games.step(np.ma.masked_array([legal] * 3, [0, 0, 1]))
    with pytest.raises(TypeError, match="from a board"):
        draughts.Batch(2, draughts.Board())
    assert games.board(-1) == draughts.Board("english")
    assert games.step(np.full(6, legal, np.int16)[::2]).ends.all()
    with pytest.raises(MemoryError):
        draughts.Batch(10**7, memory="64M")


def test_a_size_may_be_a_numpy_integer():
    assert draughts.Variant(size=np.int64(12)) == draughts.Variant(size=12)


def test_a_cell_may_be_an_array():
    assert mines.grade("..*\n...", np.array([0, 0])).needs_guess
    assert mines.write_layout("..*\n...", np.array([0, 0]), "tatham") == mines.write_layout(
        "..*\n...", (0, 0), "tatham"
    )
    assert (0, 0) in [it.cell for it in mines.rank("4x2x2\nH2HH\nHHHH", cells=np.array([[0, 0]])).candidates]
    assert mines.hint("3x2x2\nHHH\n121", cell=np.array([2, 0])).cell == (2, 0)
    assert mines.generate(9, 9, 10, first=np.array([1, 2]), seed=1) == mines.generate(9, 9, 10, first=(1, 2), seed=1)
    assert mines.generate_series(9, 9, 10, 1, first=np.array([1, 2]))[0].first_click == (1, 2)


def test_a_copy_never_shares_a_changing_state():
    for original in (draughts.Batch(1), draughts.Engine()):
        with pytest.raises(TypeError, match="cannot be copied"):
            copy.copy(original)


def test_minesweeper_cells_are_read_in_each_usual_form():
    board = mines.Board.parse("3x1x1\nH1H")
    masked = np.ma.masked_array([[0, 1, 0]], [[1, 0, 1]])
    for cells in (masked, np.array([[np.nan, 1, np.nan]]), [["covered", 1, "covered"]]):
        assert mines.Board.from_rows(cells, 1) == board
        assert mines.solve(cells, 1).layouts == 2
    assert mines.Board.from_array([[np.nan, 1.0, -1.0]], 1, covered=-1) == board
    with pytest.raises(ValueError, match="covered="):
        mines.solve(np.array([[-1, 1, -1]]), 1)


def test_playouts_depend_only_on_the_seed():
    board = draughts.Board("english")
    results = draughts.playouts(board, 2000, seed=1, threads=1)
    assert results == draughts.playouts(board, 2000, seed=1, threads=2) != draughts.playouts(board, 2000, seed=2)
    assert sum(results[:3]) == 2000 and min(results.white_wins, results.black_wins) > 800
    assert draughts.playouts(board, 10, max_plies=3) == (0, 10, 0, 30)
    with pytest.raises(ValueError, match="at most 65535"):
        draughts.playouts(board, 1, max_plies=65536)


def test_minesweeper_boards_cross_as_arrays():
    board = mines.Board.parse("4x2x2\nH2FH\nHHHH")
    cells = np.asarray(board)
    assert cells.tolist() == [[mines.COVERED, 2, mines.FLAG, mines.COVERED], [mines.COVERED] * 4]
    for same in (cells, cells.astype(np.int64), np.asfortranarray(cells)):
        assert mines.Board.from_array(same, 2) == mines.Board.from_rows(same, 2) == board
        assert mines.solve(same, 2).layouts == mines.solve(board).layouts
    assert mines.Board.from_array([[-1, 1]], 1, covered=-1) == mines.Board.parse("2x1x1\nH1")
    assert mines.Board.from_rows(np.array([["covered", 1]], object), 1) == mines.Board.parse("2x1x1\nH1")
    assert mines.deduce(np.array([[mines.COVERED, 1]]), edges="closed").mine_cells() == [(0, 0)]
    for bad in (-1, 12, 256):
        with pytest.raises(ValueError, match=rf"the cell \(1, 0\) is {bad}"):
            mines.solve(np.array([[0, bad]]), 0)
    with pytest.raises(ValueError, match="2-dimensional"):
        mines.solve(np.zeros(4, int), 0)


def test_go_samples_cross_as_arrays():
    board = go.Board.parse("X??\n?#?")
    assert np.asarray(board).tolist() == [[go.BLACK, go.FREE, go.FREE], [go.FREE, go.OFF, go.FREE]]
    samples = board.sample_array(20, seed=3)
    assert samples.shape == (20, 2, 3) and board.sample_array(0).shape == (0, 2, 3)
    for points, sample in zip(samples, board.samples(seed=3), strict=False):
        assert go.Board.from_array(points) == sample
    with pytest.raises(ValueError, match=r"the point \(0, 0\) is 5"):
        go.Board.from_array([[5]])


def test_boards_are_equal_when_their_contents_are():
    one, other = draughts.Board(), draughts.Board()
    one.play("32-28 17-21 31-27")
    assert one != other and other != draughts.Board("killer")
    other.play("31-27 17-21 32-28")
    assert one == other == draughts.Board(fen=one.fen)
    assert draughts.Board("english", "W:WK32:BK1:H9") != draughts.Board("english", "W:WK32:BK1")
    assert go.Board(2, 3) == go.Board(2, 3) != go.Board(3, 2)
    assert mines.Board(2, 2, 1) == mines.Board(2, 2, 1) != mines.Board(2, 2, None)
    assert go.Board(2, 2) != mines.Board(2, 2, 1) != "2x2x1"


def test_numpy_is_optional():
    script = """
import sys
sys.modules["numpy"] = None
from boardcount import draughts, mines
print(draughts.playouts(draughts.Board(), 1).plies > 0, mines.Board.from_rows([[1, "covered"]], 1).width)
draughts.Batch(1)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout == "True 2\n" and "this call needs NumPy" in run.stderr
