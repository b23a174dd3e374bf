// A complete engine for international draughts, on positions that are plain values. It speaks Hub:
//   boardcount draughts match --engine build/draughts_engine --engine "boardcount hub --skill 1" --clock 1+0.01
// Its argument, if it has one, is a folder of endgame tables of the kind `conversion`, such as this command fills:
//   boardcount draughts endgame build --pieces 4 --kind conversion --tables FOLDER
// Otherwise it builds those of three pieces.
#include <algorithm>
#include <bitset>
#include <boardcount.hpp>
#include <chrono>
#include <iostream>
#include <sstream>

using namespace boardcount::draughts;
using Clock = std::chrono::steady_clock;

const int MAN = 100, KING = 300, TABLE_WIN = 5000, WIN = 10000, MAX_PLY = 100;

static int count(uint64_t squares) { return static_cast<int>(std::bitset<64>(squares).count()); }

// Material, and a point for each row that a man has advanced.
static int evaluate(const Position &position) {
    const uint64_t white_men = position.white & ~position.kings, black_men = position.black & ~position.kings;
    int score = MAN * (count(white_men) - count(black_men)) +
                KING * (count(position.white & position.kings) - count(position.black & position.kings));
    for (int row = 1; row < 9; row++) {
        const uint64_t squares = UINT64_C(31) << 5 * row;
        score += (9 - row) * count(white_men & squares) - row * count(black_men & squares);
    }
    return position.mover == BOARDCOUNT_DRAUGHTS_WHITE ? score : -score;
}

// Hub writes the start, the end and the captured squares.
static std::string hub_text(const CompactMove &move) {
    std::string text = std::to_string(move.from) + (move.captured ? "x" : "-") + std::to_string(move.to);
    for (int square = 1; square <= 50; square++)
        if (move.captured >> (square - 1) & 1) text += "x" + std::to_string(square);
    return text;
}

// The value of `name=value` or `name="some values"` in a line of the protocol.
static std::string argument(const std::string &line, const std::string &name, const std::string &otherwise = "") {
    size_t start = line.find(" " + name + "=");
    if (start == std::string::npos) return otherwise;
    start += name.size() + 2;
    const bool is_quoted = line[start] == '"';
    start += is_quoted;
    return line.substr(start, line.find(is_quoted ? '"' : ' ', start) - start);
}

class Player {
public:
    explicit Player(const Tables &tables) : database_(tables, Variant()), table_pieces_(database_.pieces()) {
        if (table_pieces_ == 0) throw std::runtime_error("the folder has no endgame tables of the kind conversion");
    }

    // A diagram is the side to move and a letter for each square. Without one, the game is at its start.
    void set_position(const std::string &diagram, const std::string &moves) {
        root_ = diagram.empty() ? movegen_.start() : Position();
        for (size_t square = 1; square < diagram.size() && square <= 50; square++) {
            const uint64_t bit = UINT64_C(1) << (square - 1);
            if (diagram[square] == 'w' || diagram[square] == 'W') root_.white |= bit;
            if (diagram[square] == 'b' || diagram[square] == 'B') root_.black |= bit;
            if (diagram[square] == 'W' || diagram[square] == 'B') root_.kings |= bit;
        }
        if (diagram[0] == 'B') root_.mover = BOARDCOUNT_DRAUGHTS_BLACK;
        Board board;
        board.set_position(root_);
        earlier_keys_.clear();
        std::istringstream words(moves);
        for (std::string word; words >> word; board.play(word)) earlier_keys_.push_back(board.key());
        root_ = board.position();
    }

    // Iterative deepening. Returns Hub's answer.
    std::string think(int deepest, double seconds) {
        deadline_ = Clock::now() + std::chrono::microseconds(static_cast<int64_t>(seconds * 1e6));
        is_out_of_time_ = false, nodes_ = 0;
        if (movegen_.count(root_) == 0) return "done";
        movegen_.moves(root_, moves_[0]);
        CompactMove best = moves_[0][0];
        for (int depth = 1; depth <= deepest && moves_[0].size() > 1; depth++) {
            const int score = search(root_, key(root_), depth, 0, -WIN, WIN);
            if (is_out_of_time_) break;
            best = root_move_;
            std::cout << "info depth=" << depth << " score=" << score / 100.0 << " nodes=" << nodes_ << '\n';
        }
        return "done move=" + hub_text(best);
    }

private:
    // Alpha-beta. Captures are compulsory, so a line goes on until there is none.
    int search(const Position &position, uint64_t own_key, int depth, int ply, int alpha, int beta) {
        if (++nodes_ % 1024 == 0 && Clock::now() > deadline_) is_out_of_time_ = true;
        if (is_out_of_time_) return 0;
        if (ply > 0) {
            if (position.kings && std::count(earlier_keys_.begin(), earlier_keys_.end(), own_key)) return 0;
            if (count(position.white | position.black) <= table_pieces_) return probe(position, ply);
            if (ply == MAX_PLY || (depth <= 0 && !movegen_.has_capture(position))) return evaluate(position);
        }
        std::vector<CompactMove> &moves = moves_[ply];
        movegen_.moves(position, moves);
        if (moves.empty()) return ply - WIN;

        // The move that was best here before is tried first.
        uint8_t &hint = best_indices_[own_key % best_indices_.size()];
        const size_t first = hint % moves.size();
        int best = -WIN - 1;
        earlier_keys_.push_back(own_key);
        for (size_t tried = 0; tried < moves.size() && best < beta; tried++) {
            const size_t index = (first + tried) % moves.size();
            const Position next = movegen_.play(position, moves[index]);
            const uint64_t next_key = own_key ^ key_change(position, next);
            const int score = -search(next, next_key, depth - 1, ply + 1, -beta, -std::max(alpha, best));
            if (score <= best) continue;
            best = score, hint = static_cast<uint8_t>(index);
            if (ply == 0) root_move_ = moves[index];
        }
        earlier_keys_.pop_back();
        return best;
    }

    // A win is the better the less is left of the losing side, and the sooner the next capture or crowning comes.
    int probe(const Position &position, int ply) const {
        const uint32_t wdl = database_.wdl(position);
        if (wdl != BOARDCOUNT_DRAUGHTS_WDL_WIN && wdl != BOARDCOUNT_DRAUGHTS_WDL_LOSS) return 0;
        if (movegen_.count(position) == 0) return ply - WIN;
        const int plies = static_cast<int>(std::min<uint32_t>(database_.conversion(position), MAN - 1));
        const int pieces = count(position.white | position.black), men = pieces - count(position.kings);
        const int score = TABLE_WIN - KING * pieces - MAN * men - plies;
        return wdl == BOARDCOUNT_DRAUGHTS_WDL_WIN ? score : -score;
    }

    const Movegen movegen_;
    const Database database_;
    const int table_pieces_;
    Position root_ = movegen_.start();
    CompactMove root_move_ = CompactMove();
    std::vector<uint64_t> earlier_keys_;
    std::vector<CompactMove> moves_[MAX_PLY];
    std::vector<uint8_t> best_indices_ = std::vector<uint8_t>(1 << 20);
    Clock::time_point deadline_;
    uint64_t nodes_ = 0;
    bool is_out_of_time_ = false;
};

int main(int argc, char **argv) try {
    const Tables tables = argc > 1 ? Tables(argv[1]) : Tables();
    if (argc == 1) tables.build(Variant(), "3", BOARDCOUNT_DRAUGHTS_TABLES_CONVERSION);
    Player player(tables);
    std::string line, level;
    while (std::getline(std::cin, line) && line != "quit") {
        const std::string command = line.substr(0, line.find(' '));
        if (command == "hub") std::cout << "id name=example version=1\nwait" << std::endl;
        if (command == "init") std::cout << "ready" << std::endl;
        if (command == "ping") std::cout << "pong" << std::endl;
        if (command == "pos") player.set_position(argument(line, "pos"), argument(line, "moves"));
        if (command == "level") level = line;
        if (command != "go") continue;
        const auto limit = [&](const char *name, const char *usual) { return stod(argument(level, name, usual)); };
        const double seconds = std::min(limit("move-time", "1e6"), limit("time", "30") / 30 + limit("inc", "0") / 2);
        std::cout << player.think(static_cast<int>(limit("depth", "64")), seconds) << std::endl;
    }
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
