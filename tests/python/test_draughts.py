import copy
import pickle
import random
import typing

import pytest

import boardcount
from boardcount import draughts
from boardcount.draughts import Board, Move, Variant, variant


def walk(board, depth):
    if depth == 0:
        return 1
    leaves = 0
    for move in board.legal_moves():
        board.play(move)
        leaves += walk(board, depth - 1)
        board.undo()
    return leaves


def test_published_counts():
    assert Board(variant="international", fen="W:W31-50:B1-20").perft(6) == 167140
    assert Board("english").perft(7, table_size=0, threads=1) == 179740
    assert Board("russian").perft(7, table_size="1M", simd="baseline") == 190146


@pytest.mark.parametrize("name", draughts.variants())
def test_listing_and_playing_agrees_with_perft(name):
    board = Board(name)
    assert walk(board, 3) == board.perft(3) == sum(board.divide(3).values())


@pytest.mark.parametrize("name", ["international", "russian", "turkish", "frisian"])
def test_a_game_survives_text_and_pickle(name):
    board, chance = Board(name), random.Random(1)
    while board.outcome is None:
        moves, texts = board.legal_moves(), board.move_texts()
        assert [board.parse_move(text) for text in texts] == moves
        assert [board.move_text(move) for move in moves] == texts
        assert [Move(move.start, move.end, move.captured, move.crowns) for move in moves] == moves
        board.play(chance.choice(moves))
    for clone in (pickle.loads(pickle.dumps(board)), copy.deepcopy(board)):
        assert (clone.fen, clone.key, clone.history, clone.outcome) == (
            board.fen,
            board.key,
            board.history,
            board.outcome,
        )
        clone.undo()
        assert clone.key != board.key


@pytest.mark.parametrize(
    ("name", "fen", "moves"),
    [
        ("frisian", "W:WK46,45:B2:+0+346", ""),
        ("frisian", "W:WK46,45:B2", "46-41 2-7 41-46 7-11 46-41 11-16"),
        ("international", "W:WK46,K47:BK3:H8", "46-41"),
        ("russian", "W:WKc1,h2:BKd8,a7:H10:I7", "c1-a3"),
        (Variant("english", size=6, kings="flying", draw_repetitions=2), "W:WK17:BK2", "17-14 2-6 14-17 6-2"),
    ],
)
def test_a_pickled_or_copied_board_is_the_same_board(name, fen, moves):
    def facts(board):
        return board.variant, board.fen, board.key, board.history, board.outcome, board.perft(3)

    board = Board(name, fen)
    board.play(moves)
    clones = [pickle.loads(pickle.dumps(board)), copy.copy(board), copy.deepcopy(board)]
    for _ in moves.split():
        assert [facts(clone) for clone in clones] == [facts(board)] * 3
        for each in (board, *clones):
            each.undo()
    assert [facts(clone) for clone in clones] == [facts(Board(name, fen))] * 3


def test_a_pickle_keeps_the_king_move_count():
    assert pickle.loads(pickle.dumps(Board("frisian", "W:WK46,45:B2:+0+346"))).perft(3) == 22


def test_every_move_prints_so_that_it_replays():
    board = Board(fen="W:WK4:B13,20,32,37")
    assert sorted(map(str, board.legal_moves())) == ["4x27x38x15", "4x31x42x15"]
    for move in board.legal_moves():
        played = board.copy()
        played.play(move)
        unbound = Move(move.start, move.end, move.captured)
        for same in (played.history[0], board.parse_move(str(move)), pickle.loads(pickle.dumps(move)), unbound):
            assert board.parse_move(str(same)) == move
    found = draughts.search(board, depth=2).move
    assert board.parse_move(str(found)) == found
    small = Board("russian", "W:WKa1:Bc3,e3,f6", size=8)
    assert [str(move) for move in small.legal_moves()] == small.move_texts()


def test_moves():
    board = Board("russian")
    board.play("c3-d4 f6-e5")
    [move] = board.legal_moves()
    assert (str(move), [board.square_name(square) for square in move.captured]) == ("d4:f6", ["e5"])
    assert eval(repr(move)) == move
    with pytest.raises(boardcount.IllegalError, match="capture"):
        board.play("a3-b4")
    with pytest.raises(ValueError, match="square 0"):
        Move(0, 1)
    with pytest.raises(boardcount.IllegalError, match="no move"):
        Board().undo()


def test_duplicates():
    board = Board("english", fen="W:WK2:B6,7,14,15")
    assert (len(board.legal_moves()), len(board.legal_moves(keep_duplicates=True))) == (1, 2)
    assert sum(board.divide(1, keep_duplicates=True).values()) == board.perft(1, keep_duplicates=True) == 2


def test_more_moves_than_the_first_buffer_holds():
    board = Board(size=26, fen="W:WK150,K160,K170,K200:B1")
    assert len(set(board.legal_moves())) == board.perft(1) > 64


def test_setting_up():
    board = Board("russian")
    board.set_pieces({"a1": "white_king", "h8": "black_man"}, "black")
    board["c3"] = "white_man"
    assert (board.mover, board["a1"], board["e5"]) == ("black", "white_king", None)
    assert board.pieces()[board.square_at(7, 0)] == "black_man"
    assert board.square_at(0, 0) is board.square_at(-1, 0) is None
    assert eval(repr(board)).fen == board.fen
    with pytest.raises(boardcount.IllegalError, match="king"):
        board["b8"] = "white_man"


def test_variants():
    small = Variant("international", size="8x8", naming="letters_bottom_left")
    assert Board(small).perft(6) == Board("brazilian").perft(6)
    assert eval(repr(small)) == pickle.loads(pickle.dumps(small)) == small != Variant()
    assert not Variant(colouring="opposite").traits["corner_is_played"]
    assert max(Variant().layout().bits.values()) + 1 == 54
    with pytest.raises(ValueError, match="flying"):
        Variant(kings="swimming")
    with pytest.raises(TypeError, match="queens"):
        Variant(queens=1)


def test_the_typed_traits_are_the_librarys():
    hints = typing.get_type_hints(draughts.Traits)
    assert {trait: type(value) for trait, value in Variant().traits.items()} == {
        trait: str if typing.get_args(hint) else hint for trait, hint in hints.items()
    }
    for trait, choices in variant._CHOICES.items():
        assert set(typing.get_args(hints[trait])) == set(choices)


def test_a_checkpoint_belongs_to_one_count(tmp_path):
    assert Board().perft(8, checkpoint=tmp_path) == Board().perft(8, checkpoint=tmp_path) == 6483961
    with pytest.raises(boardcount.CorruptFileError):
        Board().perft(9, checkpoint=tmp_path)


def test_leaves_outlive_their_callback():
    leaves = []
    assert Board().perft(2, on_leaf=leaves.append) == 81
    assert len({tuple(leaf.history) for leaf in leaves}) == 81


def test_verify():
    assert draughts.verify(Board(), 2, Board.legal_moves, generated=50)
    verdict = draughts.verify(Board(), 3, lambda board: [move for move in board.legal_moves() if not move.captured])
    assert not verdict
    assert verdict.missing == Board(fen=verdict.fen).move_texts()
    assert verdict.fen in str(verdict)
    with pytest.raises(TypeError, match="Move"):
        draughts.verify(Board(), 1, Board.move_texts)


def test_search():
    board, seen = Board(), []
    result = draughts.Engine(table_size="1M").search(board, depth=6, threads=1, on_iteration=seen.append)
    assert (result.depth, result.plies_to_end, result.pv[0]) == (6, None, board.move_text(result.move))
    assert seen[-1].pv == result.pv
    board.play(" ".join(result.pv))
    assert draughts.search(Board(fen="W:W:B1"), depth=1).move is None
    with pytest.raises(ValueError, match="time"):
        draughts.search(board, time=0)


def test_several_lines_of_chosen_moves():
    board, seen = Board(), []
    chosen = ["35-30", board.parse_move("31-26")]
    result = draughts.Engine().search(board, depth=2, multipv=3, root_moves=chosen, on_iteration=seen.append)
    assert sorted(line.pv[0] for line in result.lines) == ["31-26", "35-30"]
    assert (result.move, result.score) == (result.lines[0].move, result.lines[0].score)
    assert [found.pv for found in seen[-2:]] == [line.pv for line in result.lines]
    assert draughts.search(board, depth=2, root_moves="35-30").pv[0] == "35-30"
    for wrong in ([], ["19-23"], [Move(19, 23)]):
        with pytest.raises(ValueError, match=r"empty|19"):
            draughts.search(board, depth=1, root_moves=wrong)


def test_solve_annotate_and_pictures():
    board = Board(fen="W:WK4:B13,20,32,37")
    assert [(win.pv[0], win.plies_to_end) for win in draughts.solve(board, 5)] == [("4x31x42x15", 5)]
    assert draughts.solve(board, 4) == []
    game = draughts.GameRecord.parse('[FEN "W:W32:B19"] 1. 32-28 19-23 2. 28x19 *')
    assert "19-23?? {[%eval 99.98]} (1... 19-24" in str(draughts.annotate(game, nodes=1000))
    assert 'points="120,456 408,168 312,72 24,360"' in board.svg(flipped=True, route="4x31x42x15")
    assert Board(size=4).diagram(flipped=True).split()[0] == "w"


def test_three_kings_beat_one_on_19x10():
    board = Board(size="19x10", fen="W:WK24,K77,K85:BK1")
    analysis = draughts.probe(board)
    assert (analysis.result, analysis.plies, len(analysis.line)) == ("win", 7, 7)
    assert board.parse_move(analysis.line[0]) in analysis.best_moves
    assert set(analysis.moves) == set(board.legal_moves())
    board.play(" ".join(analysis.line))
    assert board.outcome == "white_wins"


def test_tables_in_a_folder(tmp_path):
    report = draughts.Tables(tmp_path).build("KKvK", size=6)
    assert report.white.positions == report.white.wins + report.white.draws + report.white.losses == 18 * 17 // 2 * 16
    tables, longest = draughts.Tables(tmp_path), Board(size=6, fen=report.white.example)
    assert tables.value(longest) == ("win", report.white.longest)
    assert tables.value(Board()) is None
    assert draughts.Engine(tables=tables).search(longest, depth=1).plies_to_end == report.white.longest
    assert report in tables.check(size=6)
    del tables
    [file] = tmp_path.glob("*-KKvK.*")
    file.write_bytes(file.read_bytes()[:-1])
    with pytest.raises(boardcount.CorruptFileError, match=file.name):
        draughts.Tables(tmp_path).check(size=6)


def test_positions_of_one_piece():
    assert draughts.count_positions(1) == 2 * (50 + 45)


def test_endgames_under_the_draw_rules(tmp_path):
    tables = draughts.Tables(tmp_path, cache_size="1M")
    won, drawn = (Board("english", fen=f"W:WK14,K15:BK6:H{idle}") for idle in (60, 70))
    assert tables.result(drawn) is None
    assert tables.estimate(3, "english", kind="conversion").tables == 18
    report = tables.build_up_to(3, "english", kind="conversion")[0]
    assert report.kind == "conversion"
    assert report.white.draw_rules.results == (230, 654, 108)
    assert tables.verify("KKvK", "english", kind="conversion") == 2 * 14880
    assert (tables.result(won), tables.result(drawn)) == ("win", "draw")
    analysis = tables.probe(drawn)
    assert (analysis.result, analysis.plies, analysis.without_draw_rules.result) == ("draw", None, "win")
    assert tables.probe(drawn, draw_rules=False).plies == analysis.without_draw_rules.plies
    found = []
    tables.for_each("KKvK", "draw", found.append, "english", mover="white")
    assert len(found) == 34
    with pytest.raises(ZeroDivisionError):
        tables.for_each("KKvK", "draw", lambda _: 1 / 0, "english")
