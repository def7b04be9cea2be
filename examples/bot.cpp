// A decent bot with room to improve, which shows its thinking in pacscope.
//
//   g++ -O2 -std=c++17 examples/bot.cpp -o bot
//   pacscope play --seed 7 --p0 cmd:./bot --p1 classic -o match.json
//
// Each pac tries every walk of a few steps, and takes the one with the most pellets and the least
// danger. It uses SPEED whenever it can. Some things that it does not do yet:
//   - A fast pac could take two steps of its route in a turn; it takes one.
//   - It never uses SWITCH, and never hunts.
//   - It forgets an enemy as soon as it is out of sight.
#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "pacscope.hpp"

using namespace std;

const double UNSEEN =
    pacscope::weight("unseen", 0.1, 0, 1, "What a cell is worth that may still have its pellet");
const double DISCOUNT =
    pacscope::weight("discount", 0.85, 0.5, 1, "How much of a step's value is left one step later");
const double FEAR =
    pacscope::weight("fear", 2, 0, 20, "What it costs to step where a predator can go");
const double SHARING =
    pacscope::weight("sharing", 0.2, 0, 1, "How much is left of a pellet on a team-mate's route");
const int DEPTH = pacscope::whole_weight("depth", 12, 1, 18, "How many steps ahead a pac looks");

const string LETTERS = "LRUD";
const char* const DIRECTIONS[] = {"left", "right", "up", "down"};
const int NONE = -1;

// A cell is y * width + x.
struct Pac {
    int id, cell;
    string type;
    int boost, cooldown;
};

struct Route {
    string letters;
    vector<int> cells;
    double score = 0;
};

int width, height;
vector<string> rows;
// The cell that each pac was sent to on the last turn.
map<int, int> last_target;

int step(int cell, int direction) {
    int x = cell % width, y = cell / width;
    if (direction < 2)
        x = (x + (direction == 0 ? width - 1 : 1)) % width;
    else
        y += direction == 2 ? -1 : 1;
    return y < 0 || y >= height || rows[y][x] == '#' ? NONE : y * width + x;
}

vector<int> distances_from(int start) {
    vector<int> distance(width * height, width * height), queue = {start};
    distance[start] = 0;
    for (size_t i = 0; i < queue.size(); i++) {
        for (int direction = 0; direction < 4; direction++) {
            int next = step(queue[i], direction);
            if (next == NONE || distance[next] < width * height) continue;
            distance[next] = distance[queue[i]] + 1;
            queue.push_back(next);
        }
    }
    return distance;
}

bool beats(const string& a, const string& b) {
    return (a == "ROCK" && b == "SCISSORS") || (a == "PAPER" && b == "ROCK") ||
           (a == "SCISSORS" && b == "PAPER");
}

// Extends `walk` in every way that enters no cell twice, and keeps the best in `best`.
void search(const vector<double>& value, vector<bool>& closed, Route& walk, double factor,
            Route& best) {
    if (walk.score > best.score) best = walk;
    if (static_cast<int>(walk.cells.size()) >= DEPTH) return;
    for (int direction = 0; direction < 4; direction++) {
        int next = step(walk.cells.back(), direction);
        if (next == NONE || closed[next]) continue;
        double before = walk.score;
        closed[next] = true;
        walk.letters += LETTERS[direction];
        walk.cells.push_back(next);
        walk.score += factor * value[next];
        search(value, closed, walk, factor * DISCOUNT, best);
        walk.score = before;
        walk.cells.pop_back();
        walk.letters.pop_back();
        closed[next] = false;
    }
}

// The best route in each open direction, the best of them first. `closed` cells are not entered.
vector<Route> best_routes(const Pac& pac, const vector<double>& value, vector<bool> closed) {
    vector<Route> routes;
    for (int direction = 0; direction < 4; direction++) {
        int first = step(pac.cell, direction);
        if (first == NONE || closed[first]) continue;
        Route walk{string(1, LETTERS[direction]), {first}, value[first]}, best = walk;
        closed[first] = true;
        search(value, closed, walk, DISCOUNT, best);
        closed[first] = false;
        routes.push_back(best);
    }
    stable_sort(routes.begin(), routes.end(),
                [](const Route& a, const Route& b) { return a.score > b.score; });
    return routes;
}

// What each cell is worth to `pac`. Each term also goes to the heatmap.
vector<double> evaluate(const Pac& pac, const vector<double>& pellets, const vector<Pac>& enemies,
                        pacscope::Plan& plan) {
    vector<double> value(width * height);
    auto add = [&](const char* term, int cell, double amount) {
        value[cell] += amount;
        plan.heat(term, cell % width, cell / width, amount);
    };
    for (int cell = 0; cell < width * height; cell++) add("pellets", cell, pellets[cell]);

    // The way to the most tempting pellet is worth a little, so that a pac with nothing nearby
    // still goes somewhere.
    vector<int> distance = distances_from(pac.cell);
    auto appeal = [&](int cell) { return pellets[cell] / (1 + distance[cell]); };
    int goal = pac.cell;
    for (int cell = 0; cell < width * height; cell++) {
        if (appeal(cell) > appeal(goal)) goal = cell;
    }
    vector<int> to_goal = distances_from(goal);
    for (int cell = 0; cell < width * height; cell++) {
        if (cell != pac.cell && distance[cell] + to_goal[cell] == distance[goal])
            add("goal", cell, appeal(goal));
    }

    for (const Pac& enemy : enemies) {
        if (!beats(enemy.type, pac.type)) continue;
        vector<int> to_enemy = distances_from(enemy.cell);
        for (int cell = 0; cell < width * height; cell++) {
            if (to_enemy[cell] <= (enemy.boost > 0 ? 2 : 1)) add("danger", cell, -FEAR);
        }
    }
    return value;
}

// Chooses the command of `pac`, and leaves less of `pellets` and fewer open cells for the
// team-mates after it.
string decide(const Pac& pac, vector<double>& pellets, const vector<Pac>& enemies,
              vector<bool>& closed, pacscope::Plan& plan) {
    // A pac that did not arrive was blocked, and tries another way.
    vector<bool> avoided = closed;
    if (last_target.count(pac.id) && last_target[pac.id] != pac.cell)
        avoided[last_target[pac.id]] = true;
    last_target.erase(pac.id);

    vector<Route> routes = best_routes(pac, evaluate(pac, pellets, enemies, plan), avoided);
    if (routes.empty()) {
        plan.command("WAIT").note("every way is blocked");
        return "WAIT " + to_string(pac.id);
    }
    auto direction = [](const Route& route) { return DIRECTIONS[LETTERS.find(route.letters[0])]; };
    for (size_t i = 1; i < routes.size(); i++) {
        const Route& other = routes[i];
        plan.alternative()
            .move(other.cells[0] % width, other.cells[0] / width)
            .route(other.letters)
            .score(other.score);
    }
    const Route& best = routes[0];
    plan.route(best.letters).score(best.score);
    for (int cell : best.cells) pellets[cell] *= SHARING;

    if (pac.cooldown == 0 && pac.type != "NEUTRAL") {
        plan.command("SPEED").note("SPEED is ready");
        return "SPEED " + to_string(pac.id);
    }
    int target = best.cells[0];
    closed[target] = true;
    last_target[pac.id] = target;
    plan.move(target % width, target / width).note(string("the best walk goes ") + direction(best));
    return "MOVE " + to_string(pac.id) + " " + to_string(target % width) + " " +
           to_string(target / width);
}

int main() {
    cin >> width >> height;
    cin.ignore();
    rows.resize(height);
    for (string& row : rows) getline(cin, row);
    pacscope::Log debug(rows);

    vector<double> pellets(width * height);
    for (int cell = 0; cell < width * height; cell++)
        pellets[cell] = rows[cell / width][cell % width] == '#' ? 0 : UNSEEN;

    int my_score, enemy_score, count;
    while (cin >> my_score >> enemy_score >> count) {
        debug.score(my_score, enemy_score);
        vector<Pac> team, enemies;
        while (count--) {
            Pac pac;
            int mine, x, y;
            cin >> pac.id >> mine >> x >> y >> pac.type >> pac.boost >> pac.cooldown;
            debug.pac(pac.id, mine, x, y, pac.type, pac.boost, pac.cooldown);
            pac.cell = y * width + x;
            if (pac.type != "DEAD") (mine ? team : enemies).push_back(pac);
        }

        // What is in sight, and every super pellet, is gone unless the input lists it again.
        for (double& pellet : pellets) {
            if (pellet >= 10 || team[0].type == "NEUTRAL") pellet = 0;
            pellet = min(pellet, UNSEEN);
        }
        for (const Pac& pac : team) {
            for (int direction = 0; direction < 4; direction++) {
                int cell = pac.cell;
                do pellets[cell] = 0;
                while ((cell = step(cell, direction)) != NONE && cell != pac.cell);
            }
        }
        for (cin >> count; count > 0; count--) {
            int x, y, points;
            cin >> x >> y >> points;
            debug.pellet(x, y, points);
            pellets[y * width + x] = points;
        }

        for (int cell = 0; cell < width * height; cell++)
            debug.believe_pellet(cell % width, cell / width, pellets[cell]);

        vector<double> unclaimed = pellets;
        vector<bool> taken(width * height);
        for (const Pac& pac : team) taken[pac.cell] = true;
        string answer;
        for (const Pac& pac : team) {
            answer += (answer.empty() ? "" : "|") +
                      decide(pac, unclaimed, enemies, taken, debug.plan(pac.id));
        }
        debug.flush();
        cout << answer << endl;
    }
}
