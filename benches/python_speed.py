"""Times the installed package on tiny, usual and large inputs, and against its peers.

Usage: python_speed.py [--ms-toollib PYTHON] [--py-draughts PYTHON]

Each PYTHON is an interpreter that has that peer. It runs this same file, so both sides do the same work.
Every figure is CPU time, the best of several rounds.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

CORPUS = Path(__file__).parents[1] / "tests" / "data" / "mines" / "typical.jsonl"
# Variant, py-draughts' class, FEN and depth of the trees that are walked.
WALKS = [
    ("international", "StandardBoard", "W:W31-50:B1-20", 4),
    ("international", "StandardBoard", "W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26", 6),
    ("international", "StandardBoard", "W:WK46,K38,31,32,33:BK5,K13,18,19,20", 3),
    ("russian", "RussianBoard", None, 4),
]


def best(work, rounds=5, repeats=1):
    times = []
    for _ in range(rounds):
        start = time.process_time()
        for _ in range(repeats):
            work()
        times.append((time.process_time() - start) / repeats)
    return min(times)


def positions(kind):
    cases = map(json.loads, CORPUS.read_text().splitlines())
    return [case["board"] for case in cases if case["id"].startswith(kind)]


def time_solver(solve):
    """Seconds for each expert position, from its text to its probabilities."""
    return [best(lambda text=text: solve(text)) for text in positions("expert")]


def time_walk(depth, moves, play, undo):
    """Lists, plays and takes back every move of a tree. Gives the number of moves, and the seconds for each."""

    def walk(depth):
        count = 0
        for move in moves():
            play(move)
            count += 1 + (walk(depth - 1) if depth > 1 else 0)
            undo()
        return count

    count = walk(depth)
    return count, best(lambda: walk(depth)) / count


def time_games(new_board):
    """Lists the moves and plays a random one, for 60 plies of 50 games. Gives the plies, and the seconds for each."""

    def play_games():
        plies, chance = 0, random.Random(1).random
        for _ in range(50):
            moves, play = new_board()
            for _ in range(60):
                if not (legal := moves()):
                    break
                play(legal[int(chance() * len(legal))])
                plies += 1
        return plies

    plies = play_games()
    return plies, best(play_games) / plies


def time_ms_toollib():
    import ms_toollib

    def solve(text):
        header, *rows = text.split()
        cells = [[10 if cell == "H" else int(cell) for cell in row] for row in rows]
        return ms_toollib.cal_probability_onboard(cells, int(header.split("x")[2]))

    return time_solver(solve)


def time_py_draughts():
    import draughts

    def walk(name, fen, depth):
        board = getattr(draughts, name).from_fen(fen) if fen else getattr(draughts, name)()
        return time_walk(depth, lambda: board.legal_moves, board.push, board.pop)

    def new_board():
        board = draughts.StandardBoard()
        return lambda: board.legal_moves, board.push

    return [time_games(new_board), *(walk(*task[1:]) for task in WALKS)]


PEERS = {"ms_toollib": time_ms_toollib, "py_draughts": time_py_draughts}


def ask(python, peer):
    return json.loads(subprocess.check_output([python, __file__, "--as", peer])) if python else None


def show(task, seconds, peer=None, peer_seconds=None):
    against = f"  {peer} {peer_seconds * 1e6:.2f} us, ratio {peer_seconds / seconds:.1f}" if peer_seconds else ""
    print(f"{task:<58}{seconds * 1e6:>12.2f} us{against}", flush=True)


def compare(arguments):
    from boardcount import draughts, mines

    ours = time_solver(lambda text: mines.solve(text).probabilities)
    theirs = ask(arguments.ms_toollib, "ms_toollib")
    for name, summary in (("median", statistics.median), ("mean", statistics.mean), ("worst", max)):
        show(f"mines.solve, expert text, {name}", summary(ours), "ms_toollib", theirs and summary(theirs))
    if theirs:
        print(f"  lowest ratio on one position: {min(b / a for a, b in zip(ours, theirs, strict=True)):.1f}")

    def new_board():
        board = draughts.Board()
        return board.legal_moves, board.play

    games, *theirs = ask(arguments.py_draughts, "py_draughts") or [(None, None)] * (1 + len(WALKS))
    show("list and play, random games, each ply", time_games(new_board)[1], "py-draughts", games[1])
    for (variant, _, fen, depth), (peer_count, peer_seconds) in zip(WALKS, theirs, strict=True):
        board = draughts.Board(variant, fen)
        count, seconds = time_walk(depth, board.legal_moves, board.play, board.undo)
        show(f"list, play and undo, {variant}, each of {count} moves", seconds, "py-draughts", peer_seconds)
        if peer_count not in (None, count):
            print(f"  py-draughts played {peer_count} moves")


def survey():
    from boardcount import draughts, go, mines

    start, largest, engine, tables = draughts.Board(), draughts.Board(size=26), draughts.Engine(), draughts.Tables()
    ending = draughts.Board(fen="W:WK46,K47:BK1")
    tables.probe(ending)
    beginner, expert, large = (positions(kind)[-1] for kind in ("beginner", "expert", "large"))
    calls = {
        "draughts.Board(fen=...)": (lambda: draughts.Board(fen="W:W31-50:B1-20"), 200),
        "Board.legal_moves, 10x10": (start.legal_moves, 2000),
        "Board.legal_moves, 26x26": (largest.legal_moves, 2000),
        "Board.fen": (lambda: start.fen, 500),
        "Board.copy": (start.copy, 500),
        "Board.perft(1)": (lambda: start.perft(1), 500),
        "Board.perft(6)": (lambda: start.perft(6), 10),
        "Board.perft(11)": (lambda: start.perft(11, threads=1), 1),
        "Engine.search(depth=1)": (lambda: engine.search(start, depth=1, threads=1), 50),
        "draughts.search(depth=10)": (lambda: draughts.search(start, depth=10, threads=1), 1),
        "Tables.value": (lambda: tables.value(ending), 500),
        "Tables.probe": (lambda: tables.probe(ending), 100),
        "go.count(2, 2)": (lambda: go.count(2, 2), 100),
        "go.count(9, 9)": (lambda: go.count(9, 9, threads=1), 1),
        "go.count(1, 10000)": (lambda: go.count(1, 10000, threads=1), 1),
        "mines.solve, beginner": (lambda: mines.solve(beginner), 200),
        "mines.solve, expert, every cell read": (lambda: mines.solve(expert).probabilities.tolist(), 50),
        "mines.solve, expert, with layouts": (lambda: mines.solve(expert).layouts, 50),
        "mines.solve, 100x100": (lambda: mines.solve(large), 5),
        "mines.advise, expert": (lambda: mines.advise(expert), 5),
    }
    for task, (work, repeats) in calls.items():
        show(task, best(work, 3, repeats))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--ms-toollib", metavar="PYTHON")
    parser.add_argument("--py-draughts", metavar="PYTHON")
    parser.add_argument("--as", dest="peer", choices=PEERS, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.peer:
        json.dump(PEERS[arguments.peer](), sys.stdout)
    else:
        compare(arguments)
        survey()
