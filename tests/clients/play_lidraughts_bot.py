"""Has lidraughts-bot play a game in each of its variants against random moves, with a stand-in for the server.

Usage: play_lidraughts_bot.py BOT_FOLDER [VARIANT]...

The bot's folder has its config.yml and its engine, as docs/guis.md describes. Run this in the bot's own environment.
"""

import importlib
import json
import os
import queue
import random
import sys
import time

import draughts
import yaml

VARIANTS = ["Standard", "Breakthrough", "Antidraughts", "Frisian", "Frysk!", "Brazilian", "Russian"]
CLOCK = {"wtime": 12_000, "btime": 12_000, "winc": 100, "binc": 100}


class Server:
    """What the bot's `play_game` uses of the server. The bot has Black."""

    baseUrl = "http://127.0.0.1/"

    def __init__(self, variant):
        self.variant, self.moves, self.random = variant, [], random.Random(1)
        self.board = draughts.Game(variant.lower())

    def state(self):
        return {"type": "gameState", "moves": " ".join(self.moves), "status": "started", **CLOCK}

    def push(self, jumps):
        for jump in jumps:
            self.board.push_str_move(jump)
            self.moves.append(jump)

    def get_game_stream(self, _):
        return self

    def iter_lines(self):
        game = {"id": "game", "type": "gameFull", "initialFen": "startpos", "state": self.state()}
        sides = {"white": {"name": "random"}, "black": {"name": "bot"}}
        yield json.dumps({**game, **sides, "variant": {"name": self.variant}, "perf": {"name": "Blitz"}}).encode()
        while not self.board.is_over():
            # The bot waits for ever if it stops a ponder search that its other thread has yet to start.
            time.sleep(0.2)
            jumps = self.random.choice(self.board.legal_moves()[0])
            self.push(f"{start:02}{end:02}" for start, end in jumps)
            if not self.board.is_over():
                sent = len(self.moves)
                yield json.dumps(self.state()).encode()
                assert len(self.moves) > sent, "the bot did not move"
                if not self.board.is_over():
                    yield json.dumps(self.state()).encode()

    def make_move(self, _, result):
        self.push(result.move.li_api_move)

    def chat(self, *_):
        pass


def main(folder, *variants):
    os.chdir(folder)
    sys.path.insert(0, os.getcwd())
    bot = importlib.import_module("lidraughts-bot")
    for variant in variants or VARIANTS:
        with open("config.yml") as file:
            config = yaml.safe_load(file)
        server, queues = Server(variant), [queue.Queue() for _ in range(4)]
        # Without its wrapper, a failure is not tried again.
        play_game = bot.play_game.__wrapped__
        play_game(server, "game", queues[0], {"username": "bot"}, config, *queues[1:], lambda *_: None, 0)
        assert server.board.get_winner() == draughts.BLACK, f"the bot did not win at {variant}"
        print(f"{variant}: the bot won after {len(server.board.move_stack)} plies", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
