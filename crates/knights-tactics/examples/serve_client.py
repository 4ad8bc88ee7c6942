#!/usr/bin/env python3
"""Plays one battle through `knights-tactics serve`, under player 1's fog.

    python3 serve_client.py [PATH-TO-knights-tactics [FLAGS FOR serve]]

Each unit makes the deadliest attack that it has, or else walks towards the enemy.
"""

import json
import subprocess
import sys

program, *flags = sys.argv[1:] or ["knights-tactics"]
server = subprocess.Popen(
    [program, "serve", "--seat", "1", *(flags or ["--p2", "random", "--max-rounds", "30"])],
    stdin=subprocess.PIPE,
    stdout=subprocess.PIPE,
    encoding="utf-8",
)


def ask(op, **keys):
    print(json.dumps({"op": op, **keys}), file=server.stdin, flush=True)
    reply = json.loads(server.stdout.readline() or sys.exit("the server has stopped"))
    if not reply["ok"]:
        sys.exit(reply["error"]["message"])
    return reply


def distance(a, b):
    """Hexes between two positions; odd rows lie half a hex to the east."""
    rows = abs(a["y"] - b["y"])
    half_columns = abs(2 * (a["x"] - b["x"]) + a["y"] % 2 - b["y"] % 2)
    return rows + max(0, half_columns - rows) // 2


def choose(view, commands):
    def damage(command):
        forecast = ask("forecast", command=command)["forecast"]
        return forecast["damage"] if command["type"] == "siege" else forecast["blow"]["casualties"]

    blows = [c for c in commands if c["type"] in ("attack", "charge", "siege")]
    if blows:
        return max(blows, key=damage)

    standing = [castle for castle in view["castles"] if not castle["fallen"]]
    enemies = [thing for thing in view["units"] + standing if thing["player"] != view["player"]]
    unexplored = [
        {"x": x, "y": y}
        for y, row in enumerate(view["visibility"])
        for x, sight in enumerate(row)
        if sight == "hidden"
    ]
    goals = enemies + view["contacts"] or unexplored
    idle = {unit["id"] for unit in view["units"] if not unit["has_moved"] and not unit["has_acted"]}
    moves = [c for c in commands if c["type"] == "move" and c["unit"] in idle]
    if goals and moves:
        return min(moves, key=lambda move: min(distance(move["to"], goal) for goal in goals))
    return {"type": "end_turn"}


view = ask("view")["view"]
while view["outcome"] is None:
    ask("do", command=choose(view, ask("legal")["commands"]))
    view = ask("view")["view"]

print(f"round {view['turn']}: {json.dumps(view['outcome'])}")
server.stdin.close()
sys.exit(server.wait())
