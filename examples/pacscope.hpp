// Draws a C++ bot's thinking in pacscope, and puts its weights on the sliders. It needs C++17 and
// nothing else.
//
//   const double fear = pacscope::weight("fear", 2, 0, 10, "What a step beside a predator costs");
//
//   pacscope::Log debug(rows);                // once, with the maze's rows
//   debug.score(mine, theirs);                // each turn: the input, so that a log opens alone
//   debug.pac(id, mine, x, y, type, boost, cooldown);
//   debug.pellet(x, y, points);
//   debug.plan(id).move(x, y).route("LLU").score(4.5).note("a kill").heat("danger", x, y, -5);
//   debug.plan(id).alternative().route(cells).score(1.5).note("too far");
//   debug.believe_pellet(x, y, 0.7);          // optional: what you think is in the fog
//   debug.believe_enemy(x, y);                // without a chance, it is certain
//   debug.flush();                            // before printing the answer
//
// To submit, paste this file in place of its #include. docs/debug-log.md specifies what it writes.
#ifndef PACSCOPE_HPP
#define PACSCOPE_HPP

// Contest code often redefines these words. They get your meaning back at the end of the file.
#pragma push_macro("int")
#pragma push_macro("long")
#pragma push_macro("double")
#pragma push_macro("float")
#pragma push_macro("min")
#pragma push_macro("max")
#pragma push_macro("abs")
#pragma push_macro("swap")
#pragma push_macro("size")
#pragma push_macro("endl")
#pragma push_macro("cerr")
#pragma push_macro("x")
#pragma push_macro("y")
#undef int
#undef long
#undef double
#undef float
#undef min
#undef max
#undef abs
#undef swap
#undef size
#undef endl
#undef cerr
#undef x
#undef y

// Not <cmath>, which would take names such as `log` and `y1` from your globals.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <locale>
#include <map>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

namespace pacscope {
namespace detail {

// JSON has no NaN or infinity, and no decimal comma. The first two are told by how they print,
// because -ffast-math takes out any other test for them.
inline std::string number(double value, int digits) {
    char buffer[32];
    std::snprintf(buffer, sizeof buffer, "%.*g", digits, value);
    std::string text = buffer;
    if (text.find("nan") != std::string::npos) return "0";
    if (text.find("inf") != std::string::npos || text.find("e+308") != std::string::npos) {
        return text[0] == '-' ? "-1e300" : "1e300";
    }
    std::replace(text.begin(), text.end(), ',', '.');
    return text;
}

inline bool read_number(const std::string& text, double& value) {
    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    return stream >> value && (stream >> std::ws).eof();
}

inline std::string exact_number(double value) {
    double read = 0;
    bool is_short_exact = read_number(number(value, 15), read) && read == value;
    return number(value, is_short_exact ? 15 : 17);
}

inline std::string json_string(const std::string& text) {
    std::string json = "\"";
    for (char c : text) {
        if (c == '"' || c == '\\') json += '\\';
        json += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    return json + '"';
}

inline std::string place(int x, int y) {
    return '[' + std::to_string(x) + ',' + std::to_string(y) + ']';
}

// Adds an item to a comma-separated list.
inline void add(std::string& list, const std::string& item) {
    list += (list.empty() ? "" : ",") + item;
}

inline std::string& declarations() {
    static std::string members;
    return members;
}

inline double declare(const std::string& name, double value, double min, double max,
                      const std::string& help, bool is_whole) {
    const char* setting = std::getenv(("PAC_" + name).c_str());
    if (setting && !read_number(setting, value)) {
        std::fprintf(stderr, "PAC_%s is not a number: %s\n", name.c_str(), setting);
        std::exit(1);
    }
    if (is_whole) value = static_cast<int>(value < 0 ? value - 0.5 : value + 0.5);
    std::string fields = "\"value\":" + exact_number(value);
    add(fields, "\"min\":" + exact_number(min));
    add(fields, "\"max\":" + exact_number(max));
    add(fields, "\"help\":" + json_string(help));
    if (is_whole) add(fields, "\"whole\":true");
    add(declarations(), json_string(name) + ":{" + fields + '}');
    return value;
}

// A set of floor cells: four to a digit, the first in the highest bit.
class Bitmap {
public:
    void add(std::size_t cell) {
        digits_.resize(std::max(digits_.size(), cell / 4 + 1));
        digits_[cell / 4] |= 8 >> cell % 4;
    }

    std::string json() const {
        std::string text;
        for (int bits : digits_) text += "0123456789abcdef"[bits];
        return json_string(text);
    }

private:
    std::vector<int> digits_;
};

inline std::string place_and_value(int x, int y, const std::string& value) {
    return '[' + std::to_string(x) + ',' + std::to_string(y) + ',' + value + ']';
}

// The chance of something on each cell. Certainties alone are written as a bitmap, which is small
// enough for the site.
class Chances {
public:
    void add(std::size_t cell, int x, int y, double chance) {
        if (!(chance > 0)) return;
        certain_.add(cell);
        has_doubt_ |= chance < 1;
        detail::add(list_, place_and_value(x, y, number(std::min(chance, 1.0), 2)));
    }

    std::string json() const { return has_doubt_ ? '[' + list_ + ']' : certain_.json(); }

private:
    Bitmap certain_;
    std::string list_;
    bool has_doubt_ = false;
};

// How much of a turn is written. Each level drops one more thing.
enum class Level { everything, no_heat, no_belief, no_alternatives, no_notes, no_routes };

// What a plan and its alternatives have in common. Each call returns the same object, so calls can
// be chained.
template <class Self>
class Choice {
public:
    Self& move(int x, int y) { return set(command_, place(x, y)); }
    // "WAIT", "SPEED", "ROCK", "PAPER" or "SCISSORS"
    Self& command(const std::string& name) { return set(command_, json_string(name)); }
    Self& score(double value) { return set(score_, number(value, 4)); }
    Self& note(const std::string& text) { return set(note_, json_string(text)); }

    // The steps from the pac's cell, as the letters L, R, U and D.
    Self& route(const std::string& letters) { return set(route_, json_string(letters)); }

    // The cells that it walks, with or without its own. A cell is a pair, or any struct of x and y.
    template <class Cells = std::vector<std::pair<int, int>>,
              class = std::enable_if_t<!std::is_convertible_v<Cells, std::string>>>
    Self& route(const Cells& cells) {
        std::string places;
        for (const auto& [x, y] : cells) add(places, place(x, y));
        return set(route_, '[' + places + ']');
    }

    Self& route(std::initializer_list<std::pair<int, int>> cells) {
        return route(std::vector<std::pair<int, int>>(cells));
    }

    // The same, where a cell is the number y * width + x.
    template <class Cells>
    Self& route(const Cells& cells, int width) {
        std::string places;
        for (auto cell : cells) add(places, place(cell % width, cell / width));
        return set(route_, '[' + places + ']');
    }

    std::string fields(Level level) const {
        std::string json;
        if (!command_.empty()) add(json, "\"do\":" + command_);
        if (!route_.empty() && level < Level::no_routes) add(json, "\"route\":" + route_);
        if (!score_.empty()) add(json, "\"score\":" + score_);
        if (!note_.empty() && level < Level::no_notes) add(json, "\"note\":" + note_);
        return json;
    }

private:
    Self& set(std::string& field, const std::string& json) {
        field = json;
        return static_cast<Self&>(*this);
    }

    std::string command_, route_, score_, note_;
};

}  // namespace detail

// Declares a weight, and gives its value: that of the environment variable PAC_<name> if there is
// one, else `value`. Call it before the first flush.
inline double weight(const std::string& name, double value, double min, double max,
                     const std::string& help = "") {
    return detail::declare(name, value, min, max, help, false);
}

inline int whole_weight(const std::string& name, int value, int min, int max,
                        const std::string& help = "") {
    return static_cast<int>(detail::declare(name, value, min, max, help, true));
}

class Alternative : public detail::Choice<Alternative> {};

class Plan : public detail::Choice<Plan> {
public:
    // Adds `value` to a floor cell of the named term of the heatmap.
    Plan& heat(const std::string& term, int x, int y, double value) {
        if (value != 0) heat_[term][{x, y}] += value;
        return *this;
    }

    // Something that the pac considered and turned down. The first 16 are written.
    Alternative& alternative() { return alternatives_.emplace_back(); }

    std::string json(int pac, detail::Level level) const {
        std::string json = fields(level);
        detail::add(json, "\"pac\":" + std::to_string(pac));
        if (!heat_.empty() && level < detail::Level::no_heat) {
            detail::add(json, "\"heat\":{" + heat_terms() + '}');
        }
        if (!alternatives_.empty() && level < detail::Level::no_alternatives) {
            std::string others;
            for (std::size_t i = 0; i < alternatives_.size() && i < 16; i++) {
                detail::add(others, '{' + alternatives_[i].fields(level) + '}');
            }
            detail::add(json, "\"alternatives\":[" + others + ']');
        }
        return '{' + json + '}';
    }

private:
    std::string heat_terms() const {
        std::string terms;
        for (const auto& [term, values] : heat_) {
            std::string cells;
            for (const auto& [at, value] : values) {
                std::string amount = detail::number(value, 3);
                detail::add(cells, detail::place_and_value(at.first, at.second, amount));
            }
            detail::add(terms, detail::json_string(term) + ":[" + cells + ']');
        }
        return terms;
    }

    std::map<std::string, std::map<std::pair<int, int>, double>> heat_;
    std::deque<Alternative> alternatives_;
};

class Log {
public:
    explicit Log(const std::vector<std::string>& rows) : rows_(rows) {
        for (int y = 0; y < static_cast<int>(rows.size()); y++) {
            std::replace(rows_[y].begin(), rows_[y].end(), ' ', '.');
            for (int x = 0; x < static_cast<int>(rows[y].size()); x++) {
                if (rows[y][x] != '#') cell_numbers_.emplace(std::pair(x, y), cell_numbers_.size());
            }
        }
    }

    void score(int mine, int theirs) { score_ = detail::place(mine, theirs); }

    void pac(int id, bool mine, int x, int y, const std::string& type, int boost, int cooldown) {
        std::string fields;
        for (int field : {id, mine ? 1 : 0, x, y}) detail::add(fields, std::to_string(field));
        detail::add(fields, detail::json_string(type));
        for (int field : {boost, cooldown}) detail::add(fields, std::to_string(field));
        detail::add(pacs_, '[' + fields + ']');
    }

    void pellet(int x, int y, int points) {
        if (points > 1) {
            detail::add(supers_, detail::place(x, y));
            return;
        }
        pellets_.add(cell_numbers_.at({x, y}));
    }

    // Where the bot thinks that a pellet or a hidden enemy is on this turn. Cells that are not
    // named have none.
    void believe_pellet(int x, int y, double chance = 1) { believe("pellets", x, y, chance); }
    void believe_enemy(int x, int y, double chance = 1) { believe("enemies", x, y, chance); }

    Plan& plan(int pac) { return plans_[pac]; }

    // Writes this turn's record. If it is too large, the heat goes first, then the belief,
    // alternatives, notes and routes. On the site, the weights go before any of those.
    void flush() {
        turn_++;
        // pacscope says how much it keeps; otherwise the size that is safe on the site holds. A
        // tenth is left for other prints.
        const char* local_limit = std::getenv("PACSCOPE_STDERR_BYTES");
        std::size_t limit = turn_ == 1 ? 4096 : 1024;
        if (local_limit) limit = std::strtoul(local_limit, nullptr, 10);
        limit = limit / 10 * 9;

        using detail::Level;
        std::string header;
        if (turn_ == 1) {
            header = this->header(detail::declarations());
            bool fits = header.size() + record(Level::no_belief).size() <= limit;
            if (!fits && !local_limit) header = this->header("");
        }
        std::string text;
        for (Level level : {Level::everything, Level::no_heat, Level::no_belief,
                            Level::no_alternatives, Level::no_notes, Level::no_routes}) {
            text = header + record(level);
            if (text.size() <= limit) break;
        }
        std::cerr << text << std::flush;
        score_ = pacs_ = supers_ = "";
        pellets_ = {};
        for (auto& belief : beliefs_) belief.second = {};
        plans_.clear();
    }

private:
    void believe(const std::string& what, int x, int y, double chance) {
        detail::Chances& chances = beliefs_[what];
        auto cell = cell_numbers_.find({x, y});
        if (cell != cell_numbers_.end()) chances.add(cell->second, x, y, chance);
    }

    std::string header(const std::string& weights) const {
        std::string rows;
        for (const std::string& row : rows_) detail::add(rows, detail::json_string(row));
        return "@pac {\"format\":1,\"maze\":[" + rows + "],\"weights\":{" + weights + "}}\n";
    }

    std::string record(detail::Level level) const {
        std::string json = "@pac {\"turn\":" + std::to_string(turn_);
        if (!score_.empty()) json += ",\"score\":" + score_;
        if (!pacs_.empty()) {
            json += ",\"pacs\":[" + pacs_ + "],\"supers\":[" + supers_ + ']';
            json += ",\"pellets\":" + pellets_.json();
        }
        if (!beliefs_.empty() && level < detail::Level::no_belief) {
            std::string belief;
            for (const auto& [what, chances] : beliefs_) {
                detail::add(belief, detail::json_string(what) + ':' + chances.json());
            }
            json += ",\"belief\":{" + belief + '}';
        }
        std::string plans;
        for (const auto& [pac, plan] : plans_) detail::add(plans, plan.json(pac, level));
        return json + ",\"plans\":[" + plans + "]}\n";
    }

    std::vector<std::string> rows_;
    std::map<std::pair<int, int>, std::size_t> cell_numbers_;
    int turn_ = 0;
    std::string score_, pacs_, supers_;
    detail::Bitmap pellets_;
    std::map<std::string, detail::Chances> beliefs_;
    std::map<int, Plan> plans_;
};

}  // namespace pacscope

#pragma pop_macro("int")
#pragma pop_macro("long")
#pragma pop_macro("double")
#pragma pop_macro("float")
#pragma pop_macro("min")
#pragma pop_macro("max")
#pragma pop_macro("abs")
#pragma pop_macro("swap")
#pragma pop_macro("size")
#pragma pop_macro("endl")
#pragma pop_macro("cerr")
#pragma pop_macro("x")
#pragma pop_macro("y")

#endif
