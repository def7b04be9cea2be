// Draws a C++ bot's thinking in pacscope, and puts its weights on the sliders. It needs C++17 and nothing else.
//
//   const double fear = pacscope::weight("fear", 2, 0, 10, "What a step beside a predator costs");
//
//   pacscope::Log log(rows);                        // once, with the maze's rows
//   log.score(mine, theirs);                        // each turn: the input, so that a log opens on its own
//   log.pac(id, mine, x, y, type, boost, cooldown);
//   log.pellet(x, y, points);
//   log.plan(id).move(x, y).route("LLU").score(4.5).note("the super pellet").heat("danger", x, y, -5);
//   log.plan(id).alternative().route("RR").score(1.5).note("too far");
//   log.believe_pellet(x, y, 0.7);                  // optional: what you think is in the fog
//   log.believe_enemy(x, y);                        // without a chance, it is certain
//   log.flush();                                    // before printing the answer
//
// To submit, paste this file in place of its #include. docs/debug-log.md specifies what it writes.
#ifndef PACSCOPE_HPP
#define PACSCOPE_HPP

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <iostream>
#include <locale>
#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace pacscope {
namespace detail {

// JSON has no NaN or infinity, and no decimal comma.
inline std::string number(double value, int digits) {
    char text[32];
    std::snprintf(text, sizeof text, "%.*g", digits, std::isnan(value) ? 0 : std::clamp(value, -1e300, 1e300));
    std::replace(text, text + std::strlen(text), ',', '.');
    return text;
}

inline bool read_number(const std::string& text, double& value) {
    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    return stream >> value && (stream >> std::ws).eof();
}

inline std::string exact_number(double value) {
    double read = 0;
    return number(value, read_number(number(value, 15), read) && read == value ? 15 : 17);
}

inline std::string quoted(const std::string& text) {
    std::string json = "\"";
    for (char c : text) {
        if (c == '"' || c == '\\') json += '\\';
        json += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
    return json + '"';
}

inline std::string place(int x, int y) { return '[' + std::to_string(x) + ',' + std::to_string(y) + ']'; }

// Adds an item to a comma-separated list.
inline void add(std::string& list, const std::string& item) { list += (list.empty() ? "" : ",") + item; }

inline std::string& declarations() {
    static std::string members;
    return members;
}

inline double declare(const std::string& name, double value, double min, double max, const std::string& help,
                      bool is_whole) {
    const char* setting = std::getenv(("PAC_" + name).c_str());
    if (setting && !read_number(setting, value)) {
        std::cerr << "PAC_" << name << " is not a number: " << setting << std::endl;
        std::exit(1);
    }
    if (is_whole) value = std::round(value);
    add(declarations(), quoted(name) + ":{\"value\":" + exact_number(value) + ",\"min\":" + exact_number(min) +
                            ",\"max\":" + exact_number(max) + ",\"help\":" + quoted(help) +
                            (is_whole ? ",\"whole\":true}" : "}"));
    return value;
}

// A set of floor cells: four to a digit, the first in the highest bit.
class Bitmap {
public:
    void add(size_t cell) {
        digits_.resize(std::max(digits_.size(), cell / 4 + 1));
        digits_[cell / 4] |= 8 >> cell % 4;
    }

    std::string json() const {
        std::string text;
        for (int bits : digits_) text += "0123456789abcdef"[bits];
        return quoted(text);
    }

private:
    std::vector<int> digits_;
};

// The chance of something on each cell. Certainties alone are written as a bitmap, which is small enough for the site.
class Chances {
public:
    void add(size_t cell, int x, int y, double chance) {
        if (!(chance > 0)) return;
        certain_.add(cell);
        has_doubt_ |= chance < 1;
        detail::add(list_, '[' + std::to_string(x) + ',' + std::to_string(y) + ',' + number(std::min(chance, 1.0), 2) + ']');
    }

    std::string json() const { return has_doubt_ ? '[' + list_ + ']' : certain_.json(); }

private:
    Bitmap certain_;
    std::string list_;
    bool has_doubt_ = false;
};

// How much of a turn is written. Each level drops one more thing.
enum Level { EVERYTHING, NO_HEAT, NO_BELIEF, NO_ALTERNATIVES, NO_NOTES, NO_ROUTES };

// What a plan and its alternatives have in common. Each call returns the same object, so calls can be chained.
template <class Self>
class Choice {
public:
    Self& move(int x, int y) { return set(command_, place(x, y)); }
    // "WAIT", "SPEED", "ROCK", "PAPER" or "SCISSORS"
    Self& command(const std::string& name) { return set(command_, quoted(name)); }
    // The steps from the pac's cell, as the letters L, R, U and D.
    Self& route(const std::string& letters) { return set(route_, quoted(letters)); }
    Self& score(double value) { return set(score_, number(value, 4)); }
    Self& note(const std::string& text) { return set(note_, quoted(text)); }

    std::string fields(Level level) const {
        std::string json;
        if (!command_.empty()) add(json, "\"do\":" + command_);
        if (!route_.empty() && level < NO_ROUTES) add(json, "\"route\":" + route_);
        if (!score_.empty()) add(json, "\"score\":" + score_);
        if (!note_.empty() && level < NO_NOTES) add(json, "\"note\":" + note_);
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

// Declares a weight, and gives its value: that of the environment variable PAC_<name> if there is one, else `value`.
// Call it before the first flush.
inline double weight(const std::string& name, double value, double min, double max, const std::string& help = "") {
    return detail::declare(name, value, min, max, help, false);
}

inline int whole_weight(const std::string& name, int value, int min, int max, const std::string& help = "") {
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
        using namespace detail;
        std::string json = fields(level), terms, others;
        add(json, "\"pac\":" + std::to_string(pac));
        for (const auto& [term, values] : heat_) {
            if (level >= NO_HEAT) break;
            std::string cells;
            for (const auto& [at, value] : values) {
                add(cells, '[' + std::to_string(at.first) + ',' + std::to_string(at.second) + ',' + number(value, 3) + ']');
            }
            add(terms, quoted(term) + ":[" + cells + ']');
        }
        for (size_t i = 0; i < alternatives_.size() && i < 16 && level < NO_ALTERNATIVES; i++) {
            add(others, '{' + alternatives_[i].fields(level) + '}');
        }
        if (!terms.empty()) add(json, "\"heat\":{" + terms + '}');
        if (!others.empty()) add(json, "\"alternatives\":[" + others + ']');
        return '{' + json + '}';
    }

private:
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
        std::ostringstream json;
        json << '[' << id << ',' << mine << ',' << x << ',' << y << ",\"" << type << "\"," << boost << ',' << cooldown << ']';
        detail::add(pacs_, json.str());
    }

    void pellet(int x, int y, int points) {
        if (points > 1) return detail::add(supers_, detail::place(x, y));
        pellets_.add(cell_numbers_.at({x, y}));
    }

    // Where the bot thinks that a pellet or a hidden enemy is on this turn. Cells that are not named have none.
    void believe_pellet(int x, int y, double chance = 1) { believe("pellets", x, y, chance); }
    void believe_enemy(int x, int y, double chance = 1) { believe("enemies", x, y, chance); }

    Plan& plan(int pac) { return plans_[pac]; }

    // Writes this turn's record. If it is too large, the heat goes first, then belief, alternatives, notes and routes.
    void flush() {
        std::string header = ++turn_ == 1 ? this->header() : "", record;
        // pacscope says how much it keeps; otherwise the size that is safe on the site holds. A tenth is left for other prints.
        const char* local_limit = std::getenv("PACSCOPE_STDERR_BYTES");
        size_t limit = (local_limit ? std::strtoul(local_limit, nullptr, 10) : turn_ == 1 ? 4096 : 1024) / 10 * 9;
        for (int level = detail::EVERYTHING; level <= detail::NO_ROUTES; level++) {
            record = this->record(static_cast<detail::Level>(level));
            if (header.size() + record.size() <= limit) break;
        }
        std::cerr << header + record << std::flush;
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

    std::string header() const {
        std::string rows;
        for (const std::string& row : rows_) detail::add(rows, detail::quoted(row));
        return "@pac {\"format\":1,\"maze\":[" + rows + "],\"weights\":{" + detail::declarations() + "}}\n";
    }

    std::string record(detail::Level level) const {
        std::string json = "@pac {\"turn\":" + std::to_string(turn_), plans, belief;
        if (!score_.empty()) json += ",\"score\":" + score_;
        if (!pacs_.empty()) {
            json += ",\"pacs\":[" + pacs_ + "],\"supers\":[" + supers_ + "],\"pellets\":" + pellets_.json();
        }
        for (const auto& [what, chances] : beliefs_) {
            if (level < detail::NO_BELIEF) detail::add(belief, detail::quoted(what) + ':' + chances.json());
        }
        if (!belief.empty()) json += ",\"belief\":{" + belief + '}';
        for (const auto& [pac, plan] : plans_) detail::add(plans, plan.json(pac, level));
        return json + ",\"plans\":[" + plans + "]}\n";
    }

    std::vector<std::string> rows_;
    std::map<std::pair<int, int>, size_t> cell_numbers_;
    int turn_ = 0;
    std::string score_, pacs_, supers_;
    detail::Bitmap pellets_;
    std::map<std::string, detail::Chances> beliefs_;
    std::map<int, Plan> plans_;
};

}  // namespace pacscope

#endif
