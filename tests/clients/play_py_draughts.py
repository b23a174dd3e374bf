"""Plays whole games, the engine on both sides, through unmodified py-draughts.

Usage: play_py_draughts.py BOARDCOUNT [RUNS]
"""

import random
import sys

from draughts import HubEngine, StandardBoard


def main(executable, runs="1"):
    for run in range(int(runs)):
        board, chance = StandardBoard(), random.Random(run)
        for _ in range(4):
            board.push(chance.choice(list(board.legal_moves)))
        plies = 0
        with HubEngine(executable, time_limit=0.01, depth_limit=5 if run % 2 else None) as engine:
            while not board.game_over:
                board.push(engine.get_best_move(board))
                plies += 1
            assert engine.ping()
        print(f"py-draughts: {plies} plies, {board.result}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
