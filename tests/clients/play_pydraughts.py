"""Plays whole games through unmodified pydraughts: over Hub in six variants, then over DXP.

Usage: play_pydraughts.py BOARDCOUNT [RUNS]
"""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from draughts import Board
from draughts.engine import DXPEngine, HubEngine, Limit

VARIANTS = ["standard", "frisian", "english", "russian", "italian", "turkish"]
LIMITS = [Limit(depth=4), Limit(nodes=2000), Limit(movetime=0.005), Limit(time=0.3, inc=0.001)]


def play(board, engine_side, engine_move, chance):
    """Plays the engine against random moves, which it should beat."""
    while not board.is_over():
        board.push(engine_move() if board.turn == engine_side else chance.choice(board.legal_moves()))
    assert board.winner() in (engine_side, 0), f"the engine lost: {board.fen}"
    return f"{len(board.move_stack)} plies, {'won' if board.winner() else 'drawn'}"


def hub_game(executable, variant, run):
    chance, board, engine = random.Random(run), Board(variant), HubEngine([executable, "hub"])
    try:
        engine.configure({"variant": "normal" if variant == "standard" else variant})
        engine.init()
        engine.ping()
        return play(board, 1 + run % 2, lambda: engine.play(board, chance.choice(LIMITS), False).move, chance)
    finally:
        engine.quit()
        engine.p.communicate(timeout=10)


def dxp_game(executable, run):
    command = [executable, "dxp", "--listen", "0", "--move-time", "0.01", "--threads", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        try:
            port = process.stderr.readline().rsplit(":", 1)[1].strip()
            board, engine = Board(), DXPEngine(None, {"engine-opened": True, "port": port}, initial_time=60)
            side = 1 + run % 2
            result = play(board, side, lambda: engine.play(board).move, random.Random(run))
            engine.quit()
            assert process.wait(10) == 0
            return result
        finally:
            process.kill()


def main(executable, runs="1"):
    for run in range(int(runs)):
        # pydraughts sleeps for seconds when it closes a connection, so the Hub games go on meanwhile.
        with ThreadPoolExecutor() as pool:
            dxp = pool.submit(dxp_game, executable, run)
            for variant in VARIANTS:
                print(f"pydraughts, Hub, {variant}: {hub_game(executable, variant, run)}", flush=True)
            print(f"pydraughts, DXP: {dxp.result()}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
