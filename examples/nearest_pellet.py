"""A small bot that draws its own routes and heatmap in pacscope.

    pacscope play --seed 7 --p0 "cmd:python3 examples/nearest_pellet.py" --p1 classic -o match.json

Each pac walks to the pellet with the best value for its distance. docs/debug-log.md explains the records.
"""

import json
import sys


def debug(**record):
    # The platform reads stderr right after the answer, so it must be flushed before that.
    print("@pac", json.dumps(record, separators=(",", ":")), file=sys.stderr, flush=True)


def routes_from(start):
    """The shortest route to every cell, by breadth-first search."""
    routes, queue = {start: []}, [start]
    for x, y in queue:
        for cell in ((x - 1) % width, y), ((x + 1) % width, y), (x, y - 1), (x, y + 1):
            if cell in floor and cell not in routes:
                routes[cell] = routes[x, y] + [cell]
                queue.append(cell)
    return routes


def read_rows():
    return [input().split() for _ in range(int(input()))]


width, height = map(int, input().split())
maze = [input() for _ in range(height)]
floor = {(x, y) for y, row in enumerate(maze) for x, symbol in enumerate(row) if symbol != "#"}
unvisited = set(floor)
debug(format=1, maze=[row.replace(" ", ".") for row in maze])

for turn, scores in enumerate(sys.stdin, start=1):
    pacs = [(int(i), int(mine), int(x), int(y), kind, int(boost), int(wait))
            for i, mine, x, y, kind, boost, wait in read_rows()]
    pellets = {(int(x), int(y)): int(points) for x, y, points in read_rows()}
    unvisited -= {(x, y) for _, _, x, y, *_ in pacs}
    values = {cell: 0.3 for cell in sorted(unvisited)} | pellets

    plans = []
    for pac, mine, x, y, kind, *_ in pacs:
        if not mine or kind == "DEAD":
            continue
        routes = routes_from((x, y))
        appeal = {cell: value / len(routes[cell]) for cell, value in values.items() if routes.get(cell)}
        target = max(appeal, key=appeal.get, default=(x, y))
        values.pop(target, None)
        heat = [[*cell, round(value, 2)] for cell, value in appeal.items()]
        plans.append({"pac": pac, "do": target, "route": routes[target], "heat": {"appeal": heat}})

    debug(turn=turn, score=[int(score) for score in scores.split()], pacs=pacs, plans=plans,
          pellets=[cell for cell in pellets if pellets[cell] == 1],
          supers=[cell for cell in pellets if pellets[cell] == 10])
    print("|".join("MOVE {} {} {}".format(plan["pac"], *plan["do"]) for plan in plans), flush=True)
