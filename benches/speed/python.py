"""Tasks that the package and a peer can both do. Prints the name and the best CPU seconds of each, as JSON.

Usage: python.py PEER PACKAGE, where PACKAGE is boardcount or that peer.
"""

import json
import random
import statistics
import sys
import time
from pathlib import Path

CORPUS = Path(__file__).parents[2] / "tests" / "data" / "mines" / "typical.jsonl"
# Variant, py-draughts' class, FEN and depth of the trees that are walked.
WALKS = [
    ("international", "StandardBoard", "W:W31-50:B1-20", 4),
    ("international", "StandardBoard", "W:W25,27,28,30,32,33,34,35,37,38:B12,13,14,16,18,19,21,23,24,26", 6),
    ("international", "StandardBoard", "W:WK46,K38,31,32,33:BK5,K13,18,19,20", 3),
    ("russian", "RussianBoard", None, 4),
]


def best(work):
    times = []
    for _ in range(5):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def time_walk(depth, moves, play, undo):
    """Lists, plays and takes back every move of a tree. Gives the seconds for each."""

    def walk(depth):
        count = 0
        for move in moves():
            play(move)
            count += 1 + (walk(depth - 1) if depth > 1 else 0)
            undo()
        return count

    return best(lambda: walk(depth)) / walk(depth)


def time_games(new_board):
    """Lists the moves and plays a random one, for 60 plies of 50 games. Gives the seconds for each."""

    def play_games():
        plies, chance = 0, random.Random(1).random
        for _ in range(50):
            moves, play, _undo = new_board()
            for _ in range(60):
                if not (legal := moves()):
                    break
                play(legal[int(chance() * len(legal))])
                plies += 1
        return plies

    return best(play_games) / play_games()


def mines_solver(package):
    if package == "boardcount":
        from boardcount import mines

        return lambda text: mines.solve(text).probabilities
    import ms_toollib

    def solve(text):
        header, *rows = text.split()
        cells = [[10 if cell == "H" else int(cell) for cell in row] for row in rows]
        return ms_toollib.cal_probability_onboard(cells, int(header.split("x")[2]))

    return solve


def mines_tasks(package):
    solve, cases = mines_solver(package), map(json.loads, CORPUS.read_text().splitlines())
    times = [best(lambda case=case: solve(case["board"])) for case in cases if case["id"].startswith("expert")]
    yield "expert text to probabilities, median", statistics.median(times)
    yield "expert text to probabilities, worst", max(times)


def draughts_board(package, variant, peer_class, fen):
    """A new board's functions to list, play and take back moves."""
    if package == "boardcount":
        from boardcount import draughts

        board = draughts.Board(variant, fen)
        return board.legal_moves, board.play, board.undo
    import draughts

    board = getattr(draughts, peer_class).from_fen(fen) if fen else getattr(draughts, peer_class)()
    return lambda: board.legal_moves, board.push, board.pop


def draughts_tasks(package):
    yield "list and play, each ply", time_games(lambda: draughts_board(package, "international", "StandardBoard", None))
    for number, (*position, depth) in enumerate(WALKS, 1):
        yield f"list, play and undo, each move of tree {number}", time_walk(depth, *draughts_board(package, *position))


peer, package = sys.argv[1:]
json.dump([*{"ms_toollib": mines_tasks, "py-draughts": draughts_tasks}[peer](package)], sys.stdout)
