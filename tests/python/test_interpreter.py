"""How the package lives with the interpreter: signals, threads, processes, callbacks and notebooks."""

import concurrent.futures
import contextlib
import doctest
import importlib.metadata
import multiprocessing
import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest

import boardcount
from boardcount import draughts, go, mines

LATTICE = "61x61x900\n" + "\n".join("H3" * 30 + "H" if y % 2 else "H" * 61 for y in range(61))
LONG_JOBS = {
    "perft": lambda **control: draughts.Board().perft(25, **control),
    "search": lambda **control: draughts.search(draughts.Board(), depth=99, **control),
    "endgame": lambda **control: draughts.Tables().build("KKMvKM", **control),
    "go": lambda **control: go.count(11, 300, **control),
    "solve": lambda **control: mines.solve(LATTICE, **control),
    "play": lambda **control: mines.play(9, 9, 10, games=10**9, **control),
}
long_jobs = pytest.mark.parametrize("name", LONG_JOBS)


@contextlib.contextmanager
def soon(action):
    """Acts from another thread, which can run only if the job has released the GIL."""
    timer = threading.Timer(0.05, action)
    timer.start()
    yield
    timer.join()


@long_jobs
def test_ctrl_c(name):
    # A shell starts background jobs with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with soon(lambda: os.kill(os.getpid(), signal.SIGINT)), pytest.raises(KeyboardInterrupt):
        LONG_JOBS[name]()
    assert go.count(2) == 57


def test_ctrl_c_while_listing_endless_captures():
    men = (f"{chr(ord('a') + x)}{26 - y}" for x in range(1, 25, 2) for y in range(2, 25, 2))
    board = draughts.Board(size=26, fen=f"W:WKa1:B{','.join(men)}")
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for listing in (board.legal_moves, board.move_texts, lambda: board.divide(2)):
        with soon(lambda: os.kill(os.getpid(), signal.SIGINT)), pytest.raises(KeyboardInterrupt) as caught:
            listing()
        assert caught.value.__context__ is None


@long_jobs
def test_cancelling_from_another_thread(name):
    token = boardcount.CancelToken()
    with soon(token.cancel):
        if name == "search":
            assert LONG_JOBS[name](cancel=token).move in draughts.Board().legal_moves()
        else:
            with pytest.raises(boardcount.CancelledError):
                LONG_JOBS[name](cancel=token)


@long_jobs
def test_an_exception_from_a_callback_stops_the_job(name):
    def progress(report):
        raise LookupError(report)

    with pytest.raises(LookupError) as caught:
        LONG_JOBS[name](progress=progress)
    assert isinstance(caught.value.args[0], boardcount.Progress)


@pytest.mark.parametrize(
    "job",
    [
        "draughts.Board().perft(18)",
        "draughts.Board().perft(12, on_leaf=lambda _: None)",
        "draughts.search(draughts.Board(), depth=99, progress=lambda _: time.sleep(0.05))",
        "[go.count(9) for _ in range(10**6)]",
        "mines.play(9, 9, 10, games=10**9)",
    ],
)
def test_exit_while_a_daemon_thread_is_in_a_call(job):
    script = f"""if True:
        import atexit, threading, time
        atexit.register(lambda: print(go.count(2)))
        from boardcount import draughts, go, mines

        class SlowToFinalize:
            def __del__(self, sleep=time.sleep):
                sleep(0.3)

        slow = SlowToFinalize()
        threading.Thread(target=lambda: {job}, daemon=True).start()
        time.sleep(0.2)
    """
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60, check=False)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, "57\n", "")


def test_a_grid_keeps_its_shape():
    grid = mines.solve("4x2x2\nH2HH\nHHHH").probabilities
    with pytest.raises(AttributeError):
        grid.shape = (2, 10**9)
    assert len(grid[1]) == 4


def test_an_error_has_its_place_even_after_pickling():
    with pytest.raises(boardcount.ParseError) as caught:
        draughts.Board(fen="W:W31:B\ud800")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.line, copy.offset) == (None, 7)


def test_bad_controls():
    with pytest.raises(TimeoutError, match="time limit"):
        LONG_JOBS["perft"](time_limit=0.01)
    with pytest.raises(TypeError, match="thread"):
        go.count(2, thread=1)
    for bad in ({"threads": -1}, {"memory": "lots"}, {"memory": 0}, {"time_limit": 0}, {"simd": "mmx"}):
        with pytest.raises(ValueError):
            go.count(2, **bad)
    with pytest.raises(boardcount.InvalidArgumentError):
        go.count(-1)


def test_a_callback_may_change_the_board_but_not_reenter_the_engine():
    board, engine = draughts.Board(), draughts.Engine()
    assert board.perft(2, on_leaf=lambda _: setattr(board, "fen", "W:W31:B1")) == 81
    with pytest.raises(RuntimeError, match="callback"):
        engine.search(draughts.Board(), depth=3, on_iteration=lambda _: engine.new_game())
    assert engine.search(board, depth=2).move.start == 31


def test_threads_may_share_a_board():
    board = draughts.Board()

    def shuffle(_):
        played = 0
        for _ in range(300):
            with contextlib.suppress(boardcount.IllegalError, IndexError):
                board.play(board.legal_moves()[0])
                played += 1
        return played

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(shuffle, range(4))) == len(board.history)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_workers():
    assert draughts.Board().perft(8, threads=2) == 6483961
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.starmap(draughts.Board.perft, [(draughts.Board(), 8)] * 2) == [6483961] * 2
        with pytest.raises(boardcount.ParseError, match="chess"):
            pool.apply(draughts.Variant, ["chess"])


def test_pictures_for_notebooks():
    goban, position = go.Board(3), mines.Board.parse("2x2x1\nHH\n11")
    for thing in (draughts.Board(), goban, goban.stones(), goban.occupancy(), position, mines.solve(position)):
        assert ElementTree.fromstring(thing._repr_svg_()).tag == "{http://www.w3.org/2000/svg}svg"


def test_the_wheel_is_typed_and_has_the_librarys_version():
    assert importlib.metadata.version("boardcount") == boardcount.__version__
    assert Path(boardcount.__file__).with_name("py.typed").exists()


def test_the_examples_in_the_documentation():
    names = ["boardcount", *(module.name for module in pkgutil.walk_packages(boardcount.__path__, "boardcount."))]
    results = [doctest.testmod(importlib.import_module(name)) for name in names if "libboardcount" not in name]
    root = Path(__file__).parents[2]
    pages = [root / "README.md", *(root / "docs" / page for page in ("loops.md", "pdn.md", "python.md"))]
    results += [doctest.testfile(str(page), module_relative=False) for page in pages]
    assert sum(result.attempted for result in results) > 30
    assert not any(result.failed for result in results)
