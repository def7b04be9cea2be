"""A small bot that shows its thinking in pacscope, and has weights for its sliders.

    pacscope play --seed 7 --p0 "cmd:python3 examples/nearest_pellet.py" --p1 classic -o match.json

Each pac walks to the pellet with the best value for its distance. Copy `weight` and `write_turn`
into your own bot; docs/debug-log.md specifies what they write.
"""

import json
import os
import sys

declared = {}


def weight(name, value, low, high, help=""):
    """Declares a weight, and gives the environment variable PAC_<name>, or else `value`."""
    value = float(os.environ.get("PAC_" + name, value))
    declared[name] = {"value": value, "min": low, "max": high, "help": help}
    return value


def write_turn(maze, turn, score, pacs, pellets, plans, belief=None):
    """Call it before printing the answer. A record that is too large loses its bulkiest fields."""

    def line(**record):
        return "@pac " + json.dumps(record, separators=(",", ":"), allow_nan=False) + "\n"

    floor = [(x, y) for y, row in enumerate(maze) for x, symbol in enumerate(row) if symbol != "#"]
    bits = "".join("1" if pellets.get(cell) == 1 else "0" for cell in floor)
    digits = [int(bits[at:at + 4].ljust(4, "0"), 2) for at in range(0, len(bits), 4)]
    bitmap = "".join(f"{digit:x}" for digit in digits).rstrip("0")
    supers = [cell for cell, points in pellets.items() if points > 1]
    record = dict(turn=turn, score=score, pacs=pacs, pellets=bitmap, supers=supers)
    if belief:
        record["belief"] = belief

    # pacscope says how much it keeps; otherwise the size that is safe on the site holds. A tenth
    # is left for other prints.
    local_limit = os.environ.get("PACSCOPE_STDERR_BYTES")
    limit = 0.9 * int(local_limit or (4096 if turn == 1 else 1024))
    header = ""
    if turn == 1:
        rows = [row.replace(" ", ".") for row in maze]
        header = line(format=1, maze=rows, weights=declared)
        # On the site, many weights would crowd out the first turn.
        if not local_limit and len(header) > 0.75 * limit:
            header = line(format=1, maze=rows)
    for dropped in None, "heat", "belief", "alternatives", "note", "route":
        plans = [{key: plan[key] for key in plan if key != dropped} for plan in plans]
        record.pop(dropped, None)
        text = header + line(**record, plans=plans)
        if len(text) <= limit:
            break
    print(text, end="", file=sys.stderr, flush=True)


UNSEEN = weight("unseen", 0.3, 0, 1, "What a cell is worth that no pac has been seen on")
SUPER = weight("super", 10, 0, 50, "What a super pellet is worth")


def routes_from(start):
    """The shortest route to every cell, by breadth-first search."""
    routes, queue = {start: ""}, [start]
    for x, y in queue:
        around = [((x - 1) % width, y), ((x + 1) % width, y), (x, y - 1), (x, y + 1)]
        for letter, cell in zip("LRUD", around):
            if cell in floor and cell not in routes:
                routes[cell] = routes[x, y] + letter
                queue.append(cell)
    return routes


def read_rows():
    return [input().split() for _ in range(int(input()))]


width, height = map(int, input().split())
maze = [input() for _ in range(height)]
floor = {(x, y) for y, row in enumerate(maze) for x, symbol in enumerate(row) if symbol != "#"}
unvisited = set(floor)

for turn, scores in enumerate(sys.stdin, start=1):
    pacs = [(int(i), int(mine), int(x), int(y), kind, int(boost), int(wait))
            for i, mine, x, y, kind, boost, wait in read_rows()]
    pellets = {(int(x), int(y)): int(points) for x, y, points in read_rows()}
    unvisited -= {(x, y) for _, _, x, y, *_ in pacs}
    values = {cell: UNSEEN for cell in sorted(unvisited)}
    values |= {cell: 1 if points == 1 else SUPER for cell, points in pellets.items()}
    belief = {"pellets": [[*cell, 1 if cell in pellets else UNSEEN] for cell in values]}

    plans = []
    for pac, mine, x, y, kind, *_ in pacs:
        if not mine or kind == "DEAD":
            continue
        routes = routes_from((x, y))
        appeal = {cell: values[cell] / len(routes[cell]) for cell in values if routes.get(cell)}
        targets = sorted(appeal, key=appeal.get, reverse=True)[:3] or [(x, y)]
        values.pop(targets[0], None)
        best, *others = [
            {"do": cell, "route": routes[cell], "score": round(appeal.get(cell, 0), 3)}
            for cell in targets
        ]
        plans.append({
            "pac": pac, **best, "alternatives": others,
            "note": "a pellet in sight" if targets[0] in pellets else "exploring",
            "heat": {"appeal": [[*cell, round(value, 3)] for cell, value in appeal.items()]},
        })

    write_turn(maze, turn, [int(score) for score in scores.split()], pacs, pellets, plans, belief)
    print("|".join("MOVE {} {} {}".format(plan["pac"], *plan["do"]) for plan in plans), flush=True)
