import copy
import io
import os
import pickle

import pytest

import boardcount
from boardcount import draughts
from boardcount.draughts import Board, GameRecord, Variant

COLLECTION = b"""[White "Ren\xe9"]
1. 32-28! {[%clk 0:01:30] caf\xe9} (1. 31-27) 19-23 $1 2-0

[Event "typo"]
1. 32-29 *

[GameType "25,W,10,8,A0,0"]
1. cd4 *
"""


def summary(games):
    return [game.error.line if game.error else (game.variant.name, game.plies) for game in games]


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "club.pdn"
    path.write_bytes(COLLECTION)
    for source in (COLLECTION, path, str(path), io.BytesIO(COLLECTION), io.StringIO(COLLECTION.decode("latin-1"))):
        assert summary(draughts.read_games(source)) == [("international", 2), 5, ("russian", 1)]
    with pytest.raises(boardcount.FileError, match="missing"):
        draughts.read_games(tmp_path / "missing.pdn")


def test_the_parts_of_a_game():
    game, bad, wide = draughts.read_games(COLLECTION)
    assert (game.tags, game.raw_tags) == ({"White": "Ren\ufffd"}, [(b"White", b"Ren\xe9")])
    assert (game.result, game.clocks, game.number, wide.line) == ("2-0", [90, None], 1, 7)
    assert [(item.kind, str(item.move or item.number), item.data) for item in game.items] == [
        ("move", "32-28", b"!"),
        ("comment", "0", b"[%clk 0:01:30] caf\xe9"),
        ("variation_start", "0", b""),
        ("move", "31-27", b""),
        ("variation_end", "0", b""),
        ("move", "19-23", b""),
        ("glyph", "1", b""),
    ]
    assert (game.board().history, game.board().fen, game.board(0).fen) == (game.moves, game.fen, Board().fen)
    assert (wide.board().variant, str(wide.moves[0])) == (Variant("russian", size="10x8"), "c3-d4")
    assert bad.tags == {"Event": "typo"}
    with pytest.raises(boardcount.IllegalError, match="game 2, line 5"):
        bad.board()


def test_a_made_game_reads_back():
    board = Board(fen="W:WK4:B13,20,32,37")
    board.play("4x27x38x15")
    game = GameRecord(board, White='A "B"')
    game.add_comment(0, "two ways")
    game.add_variation(1, "4x31x15")
    assert str(game).endswith("{two ways} 1. 4x27x38x15 (1. 4x31x42x15) *")
    for clone in (GameRecord.parse(str(game)), pickle.loads(pickle.dumps(game)), copy.copy(game)):
        assert (clone, clone.tags["White"], str(clone.moves[0])) == (game, 'A "B"', "4x27x38x15")
    with pytest.raises(boardcount.ParseError, match="one game"):
        GameRecord.parse(COLLECTION)


def test_a_copy_keeps_its_place_in_the_collection_and_its_error():
    game, bad, wide = originals = list(draughts.read_games(COLLECTION))
    copies = copy.deepcopy(originals)
    assert [(clone.number, clone.line) for clone in copies] == [(1, 1), (2, 4), (3, 7)]
    assert (str(copies[1].error), copies[2].variant) == (str(bad.error), wide.variant)
    copies[0].set_tag("Black", "Ann")
    assert "Black" not in game.tags


def test_a_file_can_be_rewritten_while_it_is_read(tmp_path):
    path = tmp_path / "club.pdn"
    path.write_bytes(COLLECTION)
    draughts.write_games(path, draughts.read_games(path))
    assert next(draughts.read_games(path)) == next(draughts.read_games(COLLECTION))
    assert b"% 1. 32-29 *" in path.read_bytes() and list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_a_private_file_stays_private(tmp_path):
    path = tmp_path / "club.pdn"
    path.touch(mode=0o600)
    draughts.write_games(path, draughts.read_games(COLLECTION))
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_games_are_written_to_the_path_of_a_pipe():
    game = GameRecord.parse("1. 32-28 *")
    reader, writer = os.pipe()
    with open(reader, "rb") as output:
        with open(writer, "wb"):
            draughts.write_games(f"/dev/fd/{writer}", [game])
        assert output.read() == game.pdn()


def test_a_failure_of_the_stream_is_raised():
    class Broken(io.BytesIO):
        def read(self, size=-1):
            raise ConnectionError("gone")

    with pytest.raises(ConnectionError, match="gone"):
        next(draughts.read_games(Broken()))
