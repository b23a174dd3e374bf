"""Each feature through the Python package, as driver.rs has it. Prints the seconds of one call, and its answer."""

import importlib.util
import itertools
import sys
import time
from pathlib import Path

from boardcount import draughts, go, mines

LEAST_SECONDS = 0.1
LAST_DIGITS = 10**9

feature, *numbers, folder = sys.argv[1:]
width, height, mine_total, amount, seed = map(int, numbers)
text = sys.stdin.read()

if feature == "draughts-batch" and not importlib.util.find_spec("numpy"):
    sys.exit()
if feature.startswith(("draughts", "endgame")):
    start = draughts.Board(size=(width, height))
    board, engine, tables = start.copy(), draughts.Engine(), draughts.Tables(folder)


def position():
    board.fen = text
    return board


def game():
    played = start.copy()
    played.play(text)
    return len(played.move_texts())


def batch():
    games, planes, mask = draughts.Batch(amount, seed=seed), None, None
    for _ in range(20):
        actions = games.random_actions()
        games.step(actions)
        planes, mask = games.planes(planes), games.legal_mask(mask)
    return actions[0]


def annotate():
    [record] = draughts.read_games(text.encode())
    return str(draughts.annotate(record, nodes=amount)).count("%eval")


def constraints():
    game = mines.Constraints(range(amount), mine_total)
    for line in text.splitlines()[2:]:
        *cells, _, number = line.split()
        game.add(map(int, cells), int(number))
    return game.solve().layouts % LAST_DIGITS


def goban():
    return go.Board.parse(text) if text else go.Board(width, height)


def patterns():
    solution = mines.solve(text)
    return len(solution.fifty_fifties()) + len(solution.dead_cells())


WORK = {
    "draughts-moves": lambda: len(position().move_texts()),
    "draughts-game": game,
    "draughts-pdn": lambda: len([record.fen for record in draughts.read_games(text.encode())]),
    "draughts-picture": lambda: len(position().svg().rstrip()),
    "draughts-perft": lambda: position().perft(amount) % LAST_DIGITS,
    "draughts-verify": lambda: draughts.verify(start, 1, draughts.Board.legal_moves, generated=amount).positions,
    "draughts-search": lambda: engine.search(position(), nodes=amount, threads=1).depth,
    "draughts-solve": lambda: len(draughts.solve(position(), amount)),
    "draughts-annotate": annotate,
    "draughts-playouts": lambda: draughts.playouts(start, amount, seed=seed).plies,
    "draughts-batch": batch,
    "endgame-results": lambda: draughts.Tables().build(text, start.variant, kind="results").white.wins,
    "endgame-build": lambda: draughts.Tables().build(text, start.variant).white.wins,
    "endgame-probe": lambda: len(tables.probe(position()).line),
    "go-count": lambda: goban().count() % LAST_DIGITS,
    "go-fixed-points": lambda: goban().count() % LAST_DIGITS,
    "go-legal": lambda: int(goban().is_legal()),
    "go-sgf": lambda: int(goban().is_legal()),
    "go-table": lambda: len(go.count_table(width, range(1, height + 1))),
    "go-recurrence": lambda: go.recurrence(width).order,
    "go-colours": lambda: len(goban().stones_by_colour()),
    "go-stones": lambda: goban().stones().counts[5] % LAST_DIGITS,
    "go-occupancy": lambda: int(goban().occupancy().probabilities[0][0][0] * 1e6),
    "go-sample": lambda: len([*itertools.islice(goban().samples(seed), amount)]),
    "go-border-states": lambda: go.border_states(width, height),
    "mines-solve": lambda: mines.solve(text).layouts % LAST_DIGITS,
    "mines-picture": lambda: len(mines.solve(text).svg().rstrip().encode()),
    "mines-advise": lambda: mines.advise(text).cell[0],
    "mines-rank": lambda: len(mines.rank(text).candidates),
    "mines-deduce": lambda: len(mines.deduce(text).mine_cells()),
    "mines-hint": lambda: len(mines.hint(text).steps),
    "mines-constraints": constraints,
    "mines-review": lambda: len(mines.Replay(Path(folder, "game.evf").read_bytes()).review().clicks),
    "mines-grade": lambda: mines.grade(text, (4, 4)).bbbv,
    "mines-patterns": patterns,
    "mines-explain": lambda: mines.solve(text).explain().count("\nRegion "),
    "mines-play": lambda: mines.play(width, height, mine_total, games=amount, seed=seed).wins,
    "mines-generate": lambda: mines.generate(width, height, mine_total, first=(4, 4), seed=seed).mines,
}

if feature == "draughts-batch":
    draughts.Batch(1).planes()  # This imports NumPy.
work, started = WORK[feature], time.perf_counter()
for calls in itertools.count(1):
    answer = work()
    if (seconds := time.perf_counter() - started) >= LEAST_SECONDS:
        print(seconds / calls, answer)
        break
