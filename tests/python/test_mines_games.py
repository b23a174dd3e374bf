import doctest
from pathlib import Path

import pytest

import boardcount
from boardcount import mines

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "docs" / "samples" / "game.evf"


def test_a_hint_has_its_proof_as_data():
    hint = mines.hint("3x2x2\nHHH\n121", cell=(0, 0))
    assert (hint.cell, hint.is_mine, hint.numbers, hint.difficulty) == ((0, 0), True, [(1, 1), (2, 1)], "pair")
    assert hint
    assert not hint.uses_total
    assert hint.svg().count('class="evidence"') == 2
    assert mines.hint("4x1x1\n1HHH", safe_only=True).uses_total
    assert (hint.wrong_flags, mines.hint("3x2x2\nHFH\n121").wrong_flags) == ([], [(1, 0)])
    none = mines.hint("3x1x1\nH1H")
    assert not none
    assert "guess" in str(none)


def test_a_ranking_values_ones_own_guess():
    ranking = mines.rank("5x1x2\nH1HHH", cells=[(4, 0)])
    assert ranking.advice == mines.advise("5x1x2\nH1HHH")
    assert mines.Candidate((4, 0), 0.5, 0.25, 0.5) in ranking.candidates
    assert 'class="chosen"' in ranking.svg()


def test_a_bot_gets_the_boards_of_play():
    wins = 0
    for index in range(10):
        field = mines.Minefield(4, 4, 3, seed=2, index=index)
        field.open(mines.first_click(4, 4, 3))
        while field.state == "playing":
            field.open(mines.advise(field.board).cell)
        wins += field.state == "won"
    assert wins == mines.play(4, 4, 3, games=10, seed=2).wins


def test_flags_and_chords():
    field = mines.Minefield.from_layout(mines.Replay("..*\n...").layout)
    field.open((0, 0))
    field.flag((2, 1))
    copy = field.copy()
    assert (field.chord((1, 0)), field.exploded, copy.state, copy.exploded) == ("lost", (2, 0), "playing", None)
    with pytest.raises(boardcount.IllegalError, match="game is over"):
        field.open((2, 1))
    with pytest.raises(boardcount.IllegalError, match="first click"):
        _ = mines.Minefield(9, 9, 10).layout


def test_a_layout_may_be_a_text_or_rows():
    for layout in ["..*\n...", [["covered", "covered", "mine"], ["covered"] * 3]]:
        assert mines.grade(layout, (0, 0)).needs_guess
        assert mines.Minefield.from_layout(layout).layout[2, 0] == "mine"
    with pytest.raises(TypeError):
        mines.grade(len, (0, 0))


def test_boards_to_order():
    assert str(mines.generate(16, 16, 40)) != str(mines.generate(16, 16, 40))
    [_, puzzle] = mines.generate_series(9, 9, 15, 2, difficulty="total", first=(0, 0))
    assert str(mines.generate(9, 9, 15, difficulty="total", first=(0, 0), seed=puzzle.seed)) == str(puzzle.layout)
    replay = mines.Replay(mines.write_layout(puzzle.layout, puzzle.first_click, "mbf"))
    grade = mines.grade(replay.layout, (0, 0))
    assert (replay.first_click, grade.needs_guess, grade.difficulty, grade.position) == (None, False, "total", None)
    stuck = mines.grade(mines.Replay("..*\n...").layout, (0, 0))
    assert (stuck.guess, stuck.safety, stuck.bbbv, str(stuck.position)) == ((2, 0), 0.5, 2, "3x2x1\n01H\n01H")
    with pytest.raises(boardcount.FailedError, match="difficulty cases"):
        mines.generate(5, 5, 1, difficulty="cases", time_limit=0.05)


def test_a_review():
    replay = mines.Replay(SAMPLE.read_bytes())
    review = replay.review()
    assert (len(review.clicks), review.state, replay.warnings) == (replay.clicks, "lost", [])
    last = review.clicks[-1]
    assert last.risk == mines.solve(replay.position(replay.clicks)).probabilities[last.cell[1]][last.cell[0]]
    assert (last.verdict, last.better_risk) == ("needless", 0)
    with pytest.raises(boardcount.ParseError, match="EVF replay is damaged") as refusal:
        mines.Replay(SAMPLE.read_bytes()[:60])
    assert refusal.value.offset == 60


def test_constraints_on_any_cells():
    ring = mines.Constraints(range(6), mines=2)
    for cell in range(0, 6, 2):
        ring.add([(cell + step) % 6 for step in range(3)], 1, name=f"the rule at {cell}")
    assert ring.solve().layouts == 3
    assert not ring.hint()
    ring.add([0], 1)
    proof = ring.hint(1)
    assert (proof.cell, proof.is_mine, proof.numbers) == (1, False, [0, 3])
    unknown = mines.Constraints("abc")
    unknown.add("ab", 1)
    assert unknown.solve().probabilities["c"] is None
    assert unknown.solve(density=0.25).probabilities["c"] == 0.25
    with pytest.raises(boardcount.InvalidArgumentError, match="not one of the cells"):
        unknown.add("z", 1)


def test_the_examples_in_the_manual(monkeypatch):
    monkeypatch.chdir(ROOT)
    results = [doctest.testfile(str(page), module_relative=False) for page in ROOT.glob("docs/mines*.md")]
    assert sum(result.attempted for result in results) > 15
    assert not any(result.failed for result in results)


def test_a_game_equals_only_itself():
    first = mines.Minefield(9, 9, 10, seed=1)
    second = first.copy()
    assert [first, second].index(second) == 1
    assert len({first, second}) == 2
