"""Plays international draughts against another Hub engine, at a fixed time a move, and prints the score.

Usage: hub_match.py BOARDCOUNT "OPPONENT COMMAND" GAMES SECONDS [SEED]

Each opening is four random moves that leave the game even, and is played with both colours.
A game ends by the rules, or as a draw after 150 moves.
"""

import random
import shlex
import subprocess
import sys
import time

START = "W" + "b" * 20 + "e" * 10 + "w" * 20


class Engine:
    def __init__(self, command):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.seconds = 0.0
        self.ask("hub", "wait")
        self.ask("set-param name=book value=false\nset-param name=threads value=1\ninit", "ready")

    def ask(self, lines, awaited):
        """Returns the arguments of the awaited line, added to those of the lines before it."""
        print(lines, file=self.process.stdin, flush=True)
        found = {}
        for line in self.process.stdout:
            command, *arguments = shlex.split(line) or [""]
            found.update(argument.partition("=")[::2] for argument in arguments)
            if command == awaited:
                return found
            if command == "error":
                raise RuntimeError(line)
        raise EOFError(self.process.args)

    def about(self, moves, lines, awaited):
        return self.ask(f'pos pos={START} moves="{" ".join(moves)}"\n{lines}', awaited)

    def move(self, moves, seconds):
        started = time.monotonic()
        move = self.about(moves, f"level move-time={seconds}\ngo think", "done")["move"]
        self.seconds += time.monotonic() - started
        return move


def opening(referee, chance):
    while True:
        moves = []
        for _ in range(4):
            moves.append(chance.choice(referee.about(moves, "moves", "moves")["list"].split()))
        if abs(float(referee.about(moves, "level depth=8\ngo analyze", "done")["score"])) <= 0.25:
            return moves


def play(referee, players, moves, seconds):
    for player in players:
        player.ask("new-game\nping", "pong")
    while len(moves) < 300:
        state = referee.about(moves, "moves", "moves")
        if "outcome" in state:
            return state["outcome"]
        moves = [*moves, state["list"] if state["count"] == "1" else players[len(moves) % 2].move(moves, seconds)]
    return "draw"


def main(executable, opponent, games, seconds, seed="1"):
    referee, ours, theirs = Engine([executable]), Engine([executable]), Engine(shlex.split(opponent))
    chance, wins, draws = random.Random(int(seed)), 0, 0
    for game in range(int(games)):
        if game % 2 == 0:
            moves = opening(referee, chance)
        outcome = play(referee, [theirs, ours] if game % 2 else [ours, theirs], moves, seconds)
        wins += outcome == ["white", "black"][game % 2]
        draws += outcome == "draw"
        score = f"+{wins} ={draws} -{game + 1 - wins - draws}: {(wins + draws / 2) / (game + 1):.1%}"
        print(f"{score}, in {ours.seconds:.0f} s against {theirs.seconds:.0f} s", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
