"""Tasks that the package and a peer can both do. Prints the name and the best CPU seconds of each, as JSON.

Usage: python.py PEER PACKAGE, where PACKAGE is boardcount or that peer.
"""

import json
import random
import statistics
import sys
import time
from collections.abc import Iterator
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


def our_learning_times() -> tuple[float, float]:
    from boardcount import draughts

    board, games = draughts.Board("english"), draughts.Batch(4096, variant="english", seed=1)

    def step() -> float:
        actions, start = games.random_actions(), time.process_time()
        games.planes(), games.legal_mask(), games.step(actions)
        return time.process_time() - start

    playout = best(lambda: draughts.playouts(board, 20_000, seed=1, threads=1)) / 20_000
    return playout, min(sum(step() for _ in range(100)) for _ in range(3)) / (100 * len(games))


def open_spiel_times() -> tuple[float, float]:
    import pyspiel

    game, choice = pyspiel.load_game("checkers"), random.Random(1).choice

    def play_out() -> list[int]:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
        return state.history()

    def replay() -> None:
        for actions in histories:
            state = game.new_initial_state()
            for action in actions:
                state.observation_tensor(), state.legal_actions_mask(), state.apply_action(action)

    histories = [play_out() for _ in range(100)]
    return best(lambda: [play_out() for _ in range(300)]) / 300, best(replay) / sum(map(len, histories))


def learning_tasks(package: str) -> Iterator[tuple[str, float]]:
    playout, step = our_learning_times() if package == "boardcount" else open_spiel_times()
    yield "English, a random playout", playout
    yield "English, a step of one game with planes and mask", step


TASKS = {"ms_toollib": mines_tasks, "py-draughts": draughts_tasks, "open_spiel": learning_tasks}
peer, package = sys.argv[1:]
json.dump([*TASKS[peer](package)], sys.stdout)
