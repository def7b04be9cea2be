// Uses the header as contest code does: after its macros and globals, and with many weights.
#include <iostream>
#include <vector>
using namespace std;
#define int long long
#define max(a, b) ((a) > (b) ? (a) : (b))
#define min(a, b) ((a) < (b) ? (a) : (b))
#define endl '\n'
int log;

#include "pacscope.hpp"

struct Point { int x, y; };

signed main() {
    static_assert(sizeof(int) == 8, "the header gives the macros back");
    for (int i = 0; i < 60; i++) {
        pacscope::weight("weight_" + to_string(i), max(1, 2), 0, 10, "What one more thing is worth");
    }
    volatile double zero = 0;
    pacscope::Log debug({"######", "#    #", "######"});
    debug.score(0, 0);
    debug.pac(0, true, 1, 1, "ROCK", 0, 0);
    pacscope::Plan& plan = debug.plan(0);
    plan.move(3, 1).route(vector<Point>{{2, 1}, {3, 1}}).score(zero / zero);
    plan.alternative().route(vector<pair<int, int>>{{1, 1}, {2, 1}}).score(-1 / zero);
    plan.alternative().route({{2, 1}, {1, 1}});
    plan.alternative().route(vector<int>{8, 9, 10}, 6);
    plan.alternative().route("RRL");
    debug.flush();
}
