// The C++ wrapper: ownership, lambdas as callbacks, and exceptions in both directions.
#include <boardcount.hpp>
#include <cmath>
#include <sstream>

#include "expect.h"

using namespace boardcount;
using draughts::Move;

struct Stop {};

template <class Body>
static boardcount_status status_of(Body body) {
    try {
        body();
        return BOARDCOUNT_OK;
    } catch (const Error &error) {
        EXPECT(*error.what() != '\0');
        return error.status();
    }
}

template <class Body>
static bool is_stopped(Body body) {
    try {
        body();
        return false;
    } catch (Stop) {
        return true;
    }
}

static void boards() {
    draughts::Board board(draughts::Variant("russian")), copy = board;
    board.play("c3-d4");
    board.play(board.parse_move("f6-e5"));
    EXPECT(board.history().size() == 2 && copy.history().empty() && board.move_text(board.moves().at(0)) == "d4:f6");
    EXPECT(status_of([&] { board.play("a3-b4"); }) == BOARDCOUNT_ILLEGAL);
    EXPECT(status_of([&] { board.set_fen(std::string("W:Wa1:Bh8\0x", 11)); }) == BOARDCOUNT_PARSE_ERROR);
    copy = board;
    const draughts::Board moved = std::move(board);
    EXPECT(moved.key() == copy.key() && moved.variant().name() == "russian" && board.get() == nullptr);
    EXPECT(status_of([&] { board.undo(); }) == BOARDCOUNT_INVALID_ARGUMENT);

    // Its moves and its FEN overflow the wrapper's first buffers.
    const draughts::Board large(draughts::Variant().set_size(26, 26));
    EXPECT(large.moves().size() == 25 && draughts::Board(large.variant(), large.fen()).key() == large.key());
}

static void perft_and_verify() {
    const draughts::Board start;
    uint64_t leaves = 0, sum = 0;
    draughts::PerftOptions listening;
    listening.on_leaf = [&](const draughts::Board &leaf) { leaves += leaf.history().size() == 3; };
    listening.on_root_move = [&](const Move &, const char *, const char *count) { sum += std::stoull(count); };
    EXPECT(start.perft(3, listening).u64() == 658 && leaves == 658 && sum == 658);
    listening.on_leaf = [](const draughts::Board &) { throw Stop(); };
    EXPECT(is_stopped([&] { start.perft(3, listening); }));

    Control control;
    control.on_progress = [](const boardcount_progress &) { throw Stop(); };
    EXPECT(is_stopped([&] { start.perft(25, {}, control); }));
    CancelToken token;
    control.cancel = &token;
    control.on_progress = [&](const boardcount_progress &) { token.request(); };
    EXPECT(status_of([&] { start.perft(25, {}, control); }) == BOARDCOUNT_CANCELLED);

    const draughts::Verdict verdict = start.verify(2, [](const draughts::Board &board) {
        std::vector<Move> moves = board.moves();
        if (!moves.empty()) moves.pop_back();
        return moves;
    });
    EXPECT(!verdict.agrees && !verdict.missing.empty() && verdict.extra.empty());
}

static void lines_notes_and_pictures() {
    draughts::Board board(draughts::Variant(), "B:W28:B19");
    const std::vector<draughts::Move> moves = board.moves();
    auto limits = options<boardcount_draughts_search_options>();
    limits.depth = 4;
    limits.multipv = 5;
    const draughts::SearchResult both = draughts::Engine().search(board, limits);
    EXPECT(both.lines().size() == 2 && both.lines()[1].line_text == std::string("19-23 28x19"));
    limits.root_moves = both.lines()[1].line;
    limits.root_move_count = 1;
    EXPECT(draughts::Engine().search(board, limits)->plies_to_end == 2);

    auto shown = options<boardcount_draughts_picture_options>();
    shown.flipped = 1;
    shown.route = &moves[0];
    EXPECT(board.picture(shown).find("class=\"route\"") != std::string::npos);

    board.play(*limits.root_moves);
    EXPECT(draughts::solve(board, 3).lines().size() == 1 && draughts::solve(draughts::Board(), 3).lines().empty());
    auto effort = options<boardcount_draughts_annotate_options>();
    effort.nodes = 1000;
    EXPECT(draughts::annotate(draughts::Record(board), effort).pdn().find("19-23??") != std::string::npos);
}

static void search_and_tables() {
    const draughts::Board shot(draughts::Variant(), "W:W28:B23");
    draughts::Engine engine;
    auto limits = options<boardcount_draughts_search_options>();
    limits.depth = 4;
    EXPECT(engine.search(shot, limits)->line_text == std::string("28x19"));
    const auto stop = [](const boardcount_draughts_search_info &) { throw Stop(); };
    EXPECT(is_stopped([&] { engine.search(draughts::Board(), limits, stop); }));

    const draughts::Tables tables;
    EXPECT(tables.value(shot).result == BOARDCOUNT_DRAUGHTS_ENDGAME_UNKNOWN);
    const draughts::Analysis analysis = tables.probe(shot);
    EXPECT(analysis.value.result == BOARDCOUNT_DRAUGHTS_ENDGAME_WIN && analysis.line.size() == 1 &&
           analysis.moves.size() == 1);
    EXPECT(tables.build(draughts::Variant(), "KvK").at(0).positions == 50 * 49);
    EXPECT(tables.adjudicate(shot).without_draw_rules.plies == 1);
    const draughts::Reports results = tables.build(draughts::Variant(), "KvK", BOARDCOUNT_DRAUGHTS_TABLES_RESULTS);
    EXPECT(results.rules_at(0).results[0] == results.at(0).wins);
    const draughts::Database database(tables, draughts::Variant());
    EXPECT(database.wdl({1, 2, 3, BOARDCOUNT_DRAUGHTS_WHITE, {}, {}}) == BOARDCOUNT_DRAUGHTS_WDL_DRAW);
}

static void go_boards() {
    const go::Board board(2, 2);
    EXPECT(go::count(3, 3).decimal() == "12675" && board.count().illegal.u64() == 81 - 57);
    EXPECT(board.stones().size() == 5 && board.stones()[1].u64() == 8);
    const go::ColourCount two_black = board.stones_by_colour().at(7);
    EXPECT(two_black.black == 2 && two_black.white == 0 && two_black.legal.u64() == 6);
    EXPECT(board.dry_run().fits && go::dry_run_table(2, 2, 1, 3).fits && go::Board(25, 25).dry_run().memory >> 50 > 0);
    EXPECT(go::count_table(2, 3, 1, 3).size() == 6 && go::count_table(2, 3, 1, 3)[2].u64() == 489);
    const go::Recurrence recurrence = go::recurrence(2, 3);
    EXPECT(recurrence.coefficients.size() == 7 && recurrence.coefficients[1] == "-16");
    EXPECT(recurrence.growth == "8.533" && recurrence.growth_per_point == "2.921");
    EXPECT(go::Sampler(board, 1).draw().is_legal() && !go::Board("XO").is_legal());

    const std::string game = "(;SZ[3]PB[J\xfcrgen]AB[aa][ba]AW[ca][ab][bb];B[];W[ab])";
    boardcount_go_read_options reading = options<boardcount_go_read_options>();
    reading.format = "sgf", reading.has_move_number = 1, reading.move_number = 1;
    const go::Board before_capture = go::Board::read(game, reading);
    const std::vector<go::Group> dead = before_capture.dead_groups();
    EXPECT(dead.size() == 1 && dead[0].colour == BOARDCOUNT_GO_BLACK && dead[0].stones.size() == 2);
    EXPECT(before_capture.point_name(dead[0].stones[1].first, dead[0].stones[1].second) == "B3");
    EXPECT(go::Board::read(game).dead_groups().empty());
}

static void minesweeper() {
    const mines::Board board("4x2x2\nH2HH\nHHHH");
    mines::Solution solution = mines::solve(board);
    EXPECT(solution.layouts().u64() == 10 && std::isnan(solution.probabilities()[1]));
    EXPECT(std::fabs(solution.chance({{0, 0, 1}}, {{0, 1, 1}}) - 0.25) < 1e-12);
    EXPECT(solution.assume({{0, 0, 1}}).layouts().u64() == 4);
    EXPECT(solution.find(BOARDCOUNT_MINES_FIND_SAFE).size() == 2 && mines::advise(board).cell.x == 3);
    EXPECT(status_of([] { mines::solve(mines::Board("2x1x1\nH3")); }) == BOARDCOUNT_ILLEGAL);

    mines::ReadOptions options = {};
    options.symbols = "a=covered";
    const mines::Board part = mines::Board::read("1a", options);
    const mines::Deduction deduction = mines::deduce(part);
    EXPECT(!part.has_total() && deduction.can_be_whole_board() && deduction.find(BOARDCOUNT_MINES_FIND_MINES).empty());
    EXPECT(deduction.find_if_whole_board(BOARDCOUNT_MINES_FIND_MINES).size() == 1 && !deduction.probabilities());
    EXPECT(mines::deduce(part, "left", 0.25).probabilities()[1] == 0.5);
}

static void minesweeper_games() {
    const mines::Replay replay("3x3:0,2,ua00");
    const mines::Proof proof = mines::hint(replay.position(), {0, BOARDCOUNT_MINES_PROVE_SAFE, {0, 0}, nullptr});
    EXPECT(proof.is_found() && proof.cell().x == 1 && proof.numbers().size() == 3 && proof.steps().size() == 2);
    EXPECT(replay.review().clicks.at(0).verdict == BOARDCOUNT_MINES_VERDICT_FIRST && replay.warnings().empty());
    EXPECT(mines::grade(replay.layout(), replay.first_click())->difficulty == BOARDCOUNT_MINES_DIFFICULTY_PAIR);
    EXPECT(mines::write_layout(replay.layout(), {0, 2}, "mbf") == std::string("\3\3\0\2\0\0\2\0", 8));
    EXPECT(mines::rank(replay.position(), {{0, 0}}).candidates().at(1).worth == 0);

    const mines::Game game = {9, 9, 15, BOARDCOUNT_MINES_START_OPENING};
    const auto puzzles = mines::generate_series(game, {0, BOARDCOUNT_MINES_DIFFICULTY_CHAIN, 2, 0, {0, 0}, 1});
    mines::Minefield field(puzzles.at(1).layout), dealt(game, 1);
    field.open(puzzles[1].first);
    while (field.state() == BOARDCOUNT_MINES_STATE_PLAYING) field.open(mines::advise(field.board()).cell);
    dealt.open(mines::first_click(game));
    EXPECT(field.state() == BOARDCOUNT_MINES_STATE_WON && dealt.layout().at(2, 2) == 0);

    mines::Constraints constraints(4, 2);
    constraints.add({0, 1}, 1);
    constraints.add({0, 1, 2}, 1);
    EXPECT(constraints.solve().layouts == "2" && constraints.solve(0.25).probabilities.at(3) == 0.25);
    EXPECT(constraints.hint().cell().x == 2 && !constraints.hint(0).is_found());
}

static void games() {
    std::istringstream file("[White \"Ren\xe9\"] 1. 32-28 {[%clk 0:01:30]} 19-23 2-0 [Event \"typo\"] 1. 32-29 *");
    draughts::Reader reader(file);
    draughts::Record good, bad, none;
    EXPECT(reader.next(good) && reader.next(bad) && !reader.next(none));
    EXPECT(good.error().empty() && good.tags().at(0).second == "Ren\xe9" && good.result() == "2-0");
    EXPECT(good.clocks().at(0) == 90 && good.items().at(1).text == "[%clk 0:01:30]" && good.move_text(2) == "19-23");
    EXPECT(good.board().history_text() == "32-28 19-23" && good.board().plain_fen() == good.fen());
    EXPECT(bad.error().find("game 2, line 1") == 0 && status_of([&] { bad.board(); }) == BOARDCOUNT_ILLEGAL);

    draughts::Record made(good.board(1));
    made.set_tag("Round", "1");
    made.add_comment(1, "or");
    made.add_variation(1, {made.board(0).parse_move("31-27")});
    EXPECT(made.pdn() == "[Round \"1\"]\n\n1. 32-28 {or} (1. 31-27) *\n\n");
    EXPECT(draughts::move_text(made.moves().at(0)) == "32-28");
    EXPECT(status_of([] { draughts::Reader("missing.pdn"); }) == BOARDCOUNT_IO_ERROR);
}

static uint64_t plain_perft(const draughts::Movegen &movegen, const draughts::Position &position, int depth) {
    uint64_t leaves = depth == 1 ? movegen.count(position) : 0;
    if (depth == 1) return leaves;
    for (const auto &move : movegen.moves(position))
        leaves += plain_perft(movegen, movegen.play(position, move), depth - 1);
    return leaves;
}

static void plain_values_and_batches() {
    const draughts::Variant english("english");
    const draughts::Movegen movegen(english);
    const draughts::Position start = movegen.start();
    draughts::Board board(english), other(english);
    EXPECT(plain_perft(movegen, start, 5) == board.perft(5).u64() && !movegen.has_capture(start));
    draughts::CompactMove moves[7];
    EXPECT(movegen.moves(start, moves, 7) == 7);
    const draughts::Position next = movegen.play(start, moves[0]);
    board.play(draughts::expand(moves[0]));
    EXPECT(board != other && (draughts::key(start) ^ draughts::key_change(start, next)) == board.key());
    other.set_position(next);
    EXPECT(board == other && draughts::key(board.position()) == board.key());

    draughts::Batch batch(board, 200);
    const std::vector<int64_t> actions = batch.random_actions();
    board.play(batch.move(199, actions.at(199)));
    EXPECT(batch.action(199, board.history().back()) == actions.at(199));
    batch.step(actions);
    EXPECT(batch.board(199) == board && batch.games() == 200 && batch.actions() == 33 * 32);
    const draughts::Playouts results = draughts::playouts(board, 10);
    EXPECT(results.white_wins + results.draws + results.black_wins == 10);
    EXPECT(go::Board(2, 2) == go::Board("??\n??") && mines::Board(2, 1, 1) != mines::Board("2x1x1\nH1"));
}

int main() {
    boards();
    plain_values_and_batches();
    games();
    perft_and_verify();
    lines_notes_and_pictures();
    search_and_tables();
    go_boards();
    minesweeper();
    minesweeper_games();
}
