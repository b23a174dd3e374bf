"""Calls the CheckerBoard engine as the GUI does. Build first: make checkerboard"""

import ctypes
import json
import shlex
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import checkerboard_host as host
from checkerboard_host import BLACK, KING, MAN, WHITE

BUILT = Path(__file__).parents[2] / "target" / "release"
BOARDCOUNT = str(BUILT / "boardcount")
WIN, LOSS, UNKNOWN = 1, 2, 3


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """Gives the library another name. Each copy has a state of its own."""
    monkeypatch.setenv("APPDATA", str(tmp_path))

    def copy(name):
        folder = tmp_path / f"russian-folder-{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        return str(shutil.copy(BUILT / "libboardcount_checkerboard.so", folder / f"{name}.so"))

    return copy


def cells_of(variant, fen):
    """The mover and CheckerBoard's board, by the coordinates of cb_interface.h."""
    rules, board = host.Rules(BOARDCOUNT, variant), (ctypes.c_int * 8 * 8)()
    position = rules.position(f"fen={fen}", ())
    for (x, y), cell in position.cells.items():
        board[x][y] = cell
    rules.process.communicate()
    return position.mover, board


def getmove(engine, fen, seconds=0.05, info=0, more_info=0):
    """The claim, the status, and the move's square numbers, in English."""
    (mover, board), status, move = cells_of("english", fen), ctypes.create_string_buffer(1024), (ctypes.c_int * 67)()
    arguments = ctypes.c_double(seconds), status, ctypes.byref(engine.play_now), info, ctypes.c_uint(more_info), move
    claim = engine.library.getmove(board, mover, *arguments)
    return claim, status.value.decode(), [4 * (y + 1) - x // 2 for x, y in (move[3:5], move[5:7])]


@pytest.mark.parametrize("game_type", host.GAME_TYPES)
def test_the_file_name_chooses_a_game_that_is_played_to_its_end(copy, game_type):
    variant = host.GAME_TYPES[game_type]
    library = copy("engine" if variant == "english" else f"My{variant.title()}64")
    assert host.Engine(library).command("get gametype") == str(game_type)
    hosted = shlex.join([sys.executable, host.__file__, BOARDCOUNT, library])
    match = ["draughts", "match", "--variant", variant, "--games", "2", "--clock", "0.5+0.01", "--margin", "5"]
    engines = ["--engine", hosted, "--engine", f"{BOARDCOUNT} hub --skill 1"]
    clock = ["--first-option", f"fischer-clock={json.dumps(game_type % 2 == 1)}"]
    result = json.loads(subprocess.check_output([BOARDCOUNT, *match, *engines, *clock, "--json"]))
    assert (result["losses"], result["forfeits"]) == (0, 0)
    assert result["wins"] > 0


def test_move_lists_are_those_of_the_reference(copy):
    engine = host.Engine(copy("italian"))
    assert engine.command("get movelist B:W1:B") == "movelist 0"
    assert sorted(engine.command("get movelist B:W31:B3")[11:].split(";")) == ["", "0,6,6,3,6", "0,6,6,3,7"]
    captures = engine.command("get movelist B:W11,13,19,21:B6,9")
    assert sorted(captures[11:].split(";")) == ["", "2,6,6,6,22,15,11,5,22,19,5", "2,6,6,9,25,18,13,5,25,21,5"]


def test_islegal_gives_each_jump_of_a_man_that_is_crowned_on_its_way(copy):
    engine, move = host.Engine(copy("russian")), (ctypes.c_int * 67)()
    mover, board = cells_of("russian", "W:Wb6:Bc7,Kg5")
    assert engine.library.islegal(board, mover, 9, 5, move) == 0
    assert engine.library.islegal(board, mover, 9, 20, move) == 1
    b6, c7, d8, g5, h4 = [6, 2], [5, 1], [4, 0], [1, 3], [0, 4]
    assert move[:7] == [2, WHITE | KING, WHITE | MAN, *b6, *h4]
    assert (move[9:13], move[31:35], move[55:57]) == (d8 + h4, c7 + g5, [BLACK | MAN, BLACK | KING])


def test_play_now_ends_a_search_during_which_commands_are_answered(copy):
    engine, answers = host.Engine(copy("engine")), []

    def interrupt():
        answers.append(engine.command("set hashsize 16"))
        engine.play_now.value = 1

    threading.Timer(0.5, interrupt).start()
    start = time.monotonic()
    claim, status, _ = getmove(engine, "B:W18,21-32:B1-10,12", seconds=8_600_000)
    assert time.monotonic() - start < 60
    assert (claim, answers) == (UNKNOWN, ["hashsize is 16"])
    assert "depth" in status


def test_the_history_lets_a_lost_side_repeat_the_position(copy):
    engine, fen = host.Engine(copy("engine")), "B:WK13,K29,K30,K31:BK1"
    engine.command("set enable_wld 0")
    assert not getmove(engine, fen)[1].startswith("+0.00")
    engine.command("set gamehist W:WK13,K29,K30,K31:BK5 13-17 5-1 17-13 1-5 13-17 5-1 17-13")
    _, status, move = getmove(engine, fen)
    assert (status[:5], move) == ("+0.00", [1, 5])


def test_the_book_all_scores_and_claims(copy):
    engine, start = host.Engine(copy("engine")), "B:W21-32:B1-12"
    assert "book move" in getmove(engine, start)[1]
    engine.command("set book 0")
    assert "kN/s" in getmove(engine, start)[1]
    engine.command("set allscores 1")
    assert getmove(engine, start, seconds=0.5)[1].count("(") == 7
    assert getmove(engine, "W:W22:B18")[0] == WIN


def test_tables_are_used_and_a_missing_folder_loses_no_game(copy, tmp_path):
    engine, folder, fen = host.Engine(copy("engine")), tmp_path / "my tables", "B:WK29,K30:BK1"
    engine.command(f"set dbpath {folder}")
    assert getmove(engine, fen)[1].startswith("without tables")
    build = ["draughts", "endgame", "build", "--pieces", "3", "--variant", "english", "--tables", folder]
    subprocess.run([BOARDCOUNT, *build], check=True, capture_output=True)
    assert "up to 3 pieces" in engine.command(f"set check_wld_dir {folder}")
    claim, status, _ = getmove(engine, fen, seconds=2)
    assert claim == LOSS
    assert status.startswith("loss in")


def test_settings_are_checked_and_kept(copy):
    engine = host.Engine(copy("engine"))
    assert engine.command("set hashsize lots").startswith("error: hashsize is 1 to")
    assert engine.command("get solve") is None
    engine.command("set hashsize 128")
    assert host.Engine(copy("engine")).command("get hashsize") == "128"
    assert host.Engine(copy("spanish")).command("get hashsize") == "64"


def test_a_short_reply_buffer_is_not_overrun(copy):
    engine, reply = host.Engine(copy("engine")), ctypes.create_string_buffer(b"x" * 1024)
    engine.command("set dbpath " + "é" * 300)
    assert engine.library.enginecommand(b"get dbpath", reply) == 1
    assert reply.raw[256:1024] == b"x" * 768
    assert reply.value.decode() == "é" * 127


def test_an_impossible_board_stays_as_it_is(copy):
    engine = host.Engine(copy("engine"))
    crowned_man = host.Position(WHITE, {(6, 0): WHITE | MAN, (3, 3): BLACK | MAN}, [])
    assert engine.move(crowned_man, 0.01, 0, 0) == crowned_man.cells
