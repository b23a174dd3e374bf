// boardcount for C++11 and later: handles that free themselves, lambdas as callbacks, and exceptions.
// MIT OR Apache-2.0.
//
// Each method calls the C function of the same name, which boardcount.h documents, and takes its constants and
// structs. For any other function, pass get() and wrap the call in check(). An exception from a callback stops the
// job and is thrown on from the call. A const object may be shared between threads; a mutable one may not.

#ifndef BOARDCOUNT_HPP
#define BOARDCOUNT_HPP

#include <algorithm>
#include <exception>
#include <functional>
#include <istream>
#include <memory>
#include <ostream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "boardcount.h"

namespace boardcount {

/// A failed call. what() is the library's message.
class Error : public std::runtime_error {
public:
    Error(boardcount_status status, const char *message, uint64_t line = 0, int64_t offset = BOARDCOUNT_NO_OFFSET)
        : std::runtime_error(message), status_(status), line_(line), offset_(offset) {}
    boardcount_status status() const noexcept { return status_; }
    /// The line of the input, counted from 1; or 0.
    uint64_t line() const noexcept { return line_; }
    /// The byte of the input, counted from 0; or BOARDCOUNT_NO_OFFSET.
    int64_t offset() const noexcept { return offset_; }

private:
    boardcount_status status_;
    uint64_t line_;
    int64_t offset_;
};

/// Throws if a call of the C API failed.
inline void check(boardcount_status status) {
    if (status == BOARDCOUNT_OK) return;
    throw Error(status, boardcount_last_error(), boardcount_last_error_line(), boardcount_last_error_offset());
}

/// A zeroed options struct of the C API, with its size set.
template <class Options>
Options options() {
    Options zeroed = Options();
    zeroed.size = sizeof zeroed;
    return zeroed;
}

/// Owns a handle of the C API. It can be moved, and is then empty.
template <class T, void (*Free)(T *)>
class Handle {
public:
    using pointer = T *;
    explicit Handle(T *handle) noexcept : handle_(handle) {}
    T *get() noexcept { return handle_.get(); }
    const T *get() const noexcept { return handle_.get(); }
    /// Gives the handle up, for the caller to free.
    T *release() noexcept { return handle_.release(); }

private:
    struct Deleter {
        void operator()(T *handle) const noexcept { Free(handle); }
    };
    std::unique_ptr<T, Deleter> handle_;
};

namespace detail {

/// Calls a function whose last argument is its output.
template <class T, class Function, class... Arguments>
T read(Function function, Arguments... arguments) {
    T output;
    check(function(arguments..., &output));
    return output;
}

/// Calls a function that ends in (buffer, capacity, length), again if need be. It leaves room for a NUL.
template <class T, class Function, class... Arguments>
void fill(std::vector<T> &items, Function function, Arguments... arguments) {
    size_t length = 0;
    items.resize(std::max<size_t>(items.size(), 1024 / sizeof(T)));
    boardcount_status status = function(arguments..., items.data(), items.size(), &length);
    if (status == BOARDCOUNT_BUFFER_TOO_SMALL) {
        items.resize(length + 1);
        status = function(arguments..., items.data(), items.size(), &length);
    }
    check(status);
    items.resize(length);
}

template <class T, class Function, class... Arguments>
std::vector<T> list(Function function, Arguments... arguments) {
    std::vector<T> items;
    fill(items, function, arguments...);
    return items;
}

template <class Function, class... Arguments>
std::string string(Function function, Arguments... arguments) {
    const std::vector<char> characters = list<char>(function, arguments...);
    return std::string(characters.begin(), characters.end());
}

template <class Function, class... Arguments>
std::string text(Function function, Arguments... arguments) {
    const Handle<boardcount_text, boardcount_text_free> made(read<boardcount_text *>(function, arguments...));
    return boardcount_text_get(made.get());
}

inline std::string or_empty(const char *text) { return text ? text : ""; }

/// C would end the text at a NUL.
inline const char *c_str(const std::string &text) {
    if (text.find('\0') != std::string::npos) throw Error(BOARDCOUNT_PARSE_ERROR, "the text has a NUL character");
    return text.c_str();
}

inline std::vector<boardcount_mines_cell> cells(const boardcount_mines_cells *lent) {
    const boardcount_mines_cell *first = boardcount_mines_cells_get(lent);
    return std::vector<boardcount_mines_cell>(first, first + boardcount_mines_cells_length(lent));
}

/// Copies the texts that a function lends for each index, up to the first NULL.
template <class T>
std::vector<std::string> strings(const char *(*function)(const T *, size_t), const T *handle) {
    std::vector<std::string> copies;
    while (const char *next = function(handle, copies.size())) copies.emplace_back(next);
    return copies;
}

/// A Handle that can be copied.
template <class T, void (*Free)(T *), boardcount_status (*Clone)(const T *, T **)>
class Copyable : public Handle<T, Free> {
public:
    explicit Copyable(T *handle) noexcept : Handle<T, Free>(handle) {}
    Copyable(const Copyable &other) : Handle<T, Free>(read<T *>(Clone, other.get())) {}
    Copyable(Copyable &&) = default;
    Copyable &operator=(const Copyable &other) { return *this = Copyable(other); }
    Copyable &operator=(Copyable &&) = default;
};

}  // namespace detail

/// An exact count of any size.
class Count {
public:
    /// Copies a count that the C API lends.
    explicit Count(const boardcount_count *count) : decimal_(boardcount_count_decimal(count)) {}
    const std::string &decimal() const noexcept { return decimal_; }
    /// Throws std::out_of_range if it does not fit.
    uint64_t u64() const { return std::stoull(decimal_); }
    friend bool operator==(const Count &a, const Count &b) { return a.decimal_ == b.decimal_; }
    friend bool operator!=(const Count &a, const Count &b) { return !(a == b); }
    friend std::ostream &operator<<(std::ostream &out, const Count &count) { return out << count.decimal_; }

private:
    std::string decimal_;
};

/// A flag with which any thread can stop running jobs.
class CancelToken : public Handle<boardcount_cancel, boardcount_cancel_free> {
public:
    CancelToken() : Handle(detail::read<boardcount_cancel *>(boardcount_cancel_new)) {}
    void request() const noexcept { boardcount_cancel_request(get()); }
    void reset() const noexcept { boardcount_cancel_reset(get()); }
};

/// Options that every long job takes, as in boardcount_control. Zero means the default.
struct Control {
    uint32_t threads = 0;
    uint64_t memory = 0;
    double time_limit = 0;
    uint32_t simd = BOARDCOUNT_SIMD_BEST;
    const CancelToken *cancel = nullptr;
    /// To stop the job, throw, or use the cancel token.
    std::function<void(const boardcount_progress &)> on_progress;
};

namespace detail {

/// One long call: its boardcount_control, and any exception on its way out of a callback.
class Job {
public:
    explicit Job(const Control &control) : given_(control), control_(options<boardcount_control>()) {
        control_.threads = control.threads;
        control_.memory = control.memory;
        control_.time_limit = control.time_limit;
        control_.simd = control.simd;
        control_.cancel = control.cancel ? control.cancel->get() : nullptr;
        control_.progress_user = this;
        if (!control.on_progress) return;
        control_.on_progress = [](void *user, const boardcount_progress *progress) {
            Job &job = *static_cast<Job *>(user);
            return job.guard([&] { job.given_.on_progress(*progress); });
        };
    }
    Job(const Job &) = delete;
    Job &operator=(const Job &) = delete;

    template <class Body>
    int32_t guard(Body body) noexcept {
        try {
            body();
            return 0;
        } catch (...) {
            thrown_ = std::current_exception();
            return 1;
        }
    }

    /// Calls a function that ends in (control, output), and gives the output to a new Result.
    template <class Result, class Output = typename Result::pointer, class Function, class... Arguments>
    Result run(Function function, Arguments... arguments) {
        Output output = Output();
        const boardcount_status status = function(arguments..., &control_, &output);
        // A search succeeds even when a callback throws, so its output needs an owner first.
        Result result(output);
        if (thrown_) std::rethrow_exception(thrown_);
        check(status);
        return result;
    }

    template <class Function, class... Arguments>
    Count count(Function function, Arguments... arguments) {
        return Count(run<Handle<boardcount_count, boardcount_count_free>>(function, arguments...).get());
    }

private:
    const Control &given_;
    boardcount_control control_;
    std::exception_ptr thrown_;
};

/// What a C callback's user pointer leads to.
template <class Function>
struct Listener {
    Job &job;
    const Function &function;

    template <class Body>
    static int32_t call(void *user, Body body) {
        const Listener &self = *static_cast<Listener *>(user);
        return self.job.guard([&] { body(self.function); });
    }
};

/// Calls a function that ends in (control, memory, seconds, fits).
template <class DryRun, class Function, class... Arguments>
DryRun dry_run(const Control &control, Function function, Arguments... arguments) {
    const auto with_outputs = [&](const boardcount_control *settings, DryRun *found) {
        return function(arguments..., settings, &found->memory, &found->seconds, &found->fits);
    };
    return Job(control).run<DryRun, DryRun>(with_outputs);
}

}  // namespace detail

namespace draughts {

using Move = boardcount_draughts_move;
/// A position and a move as plain values, for boards of up to 64 played squares.
using Position = boardcount_draughts_position;
using CompactMove = boardcount_draughts_compact_move;

inline uint64_t key(const Position &position) { return boardcount_draughts_position_key(&position); }
inline uint64_t key_change(const Position &position, const Position &next) {
    return boardcount_draughts_position_key_change(&position, &next);
}
inline Move expand(const CompactMove &move) {
    return detail::read<Move>(boardcount_draughts_compact_move_expand, &move);
}

/// A text of the move that any board reads back. Board::move_text gives its PDN.
inline std::string move_text(const Move &move) { return detail::string(boardcount_draughts_move_text, &move); }

/// A kind of draughts: rules, a board and a notation.
class Variant : public detail::Copyable<boardcount_draughts_variant, boardcount_draughts_variant_free,
                                        boardcount_draughts_variant_clone> {
public:
    explicit Variant(const std::string &name = "international")
        : Copyable(detail::read<boardcount_draughts_variant *>(boardcount_draughts_variant_new, detail::c_str(name))) {}
    explicit Variant(boardcount_draughts_variant *handle) noexcept : Copyable(handle) {}
    std::string name() const { return detail::string(boardcount_draughts_variant_name, get()); }
    uint32_t trait(uint32_t which) const {
        return detail::read<uint32_t>(boardcount_draughts_variant_get, get(), which);
    }
    Variant &set(uint32_t which, uint32_t value) {
        check(boardcount_draughts_variant_set(get(), which, value));
        return *this;
    }
    Variant &set_size(uint32_t width, uint32_t height) {
        return set(BOARDCOUNT_DRAUGHTS_TRAIT_WIDTH, width).set(BOARDCOUNT_DRAUGHTS_TRAIT_HEIGHT, height);
    }
};

class Board;

/// As boardcount_draughts_perft_options.
struct PerftOptions {
    uint32_t duplicates = BOARDCOUNT_DRAUGHTS_DROP_DUPLICATES;
    uint64_t table_size = 0;
    std::string checkpoint;
    std::function<void(const Move &first, const char *text, const char *leaves)> on_root_move;
    std::function<void(const Board &leaf)> on_leaf;
};

/// What comparing a generator with the library's found. The texts about a disagreement are empty if there is none.
struct Verdict {
    bool agrees;
    uint64_t positions;
    std::string report, fen, moves, missing, extra;
};

/// A position with the moves that led to it.
class Board : public detail::Copyable<boardcount_draughts_board, boardcount_draughts_board_free,
                                      boardcount_draughts_board_clone> {
public:
    using Generator = std::function<std::vector<Move>(const Board &)>;

    explicit Board(const Variant &variant = Variant())
        : Copyable(detail::read<boardcount_draughts_board *>(boardcount_draughts_board_new, variant.get(), nullptr)) {}
    Board(const Variant &variant, const std::string &fen) : Board(variant) { set_fen(fen); }
    explicit Board(boardcount_draughts_board *handle) noexcept : Copyable(handle) {}
    friend bool operator==(const Board &a, const Board &b) {
        return boardcount_draughts_board_equals(a.get(), b.get());
    }
    friend bool operator!=(const Board &a, const Board &b) { return !(a == b); }

    Variant variant() const {
        return Variant(detail::read<boardcount_draughts_variant *>(boardcount_draughts_board_variant, get()));
    }
    std::string fen() const { return detail::string(boardcount_draughts_board_fen, get()); }
    std::string plain_fen() const { return detail::string(boardcount_draughts_board_plain_fen, get()); }
    void set_fen(const std::string &fen) { check(boardcount_draughts_board_set_fen(get(), detail::c_str(fen))); }
    Position position() const { return detail::read<Position>(boardcount_draughts_board_position, get()); }
    void set_position(const Position &position) { check(boardcount_draughts_board_set_position(get(), &position)); }
    uint32_t square_at(uint32_t x, uint32_t y) const { return boardcount_draughts_board_square_at(get(), x, y); }
    uint8_t piece(uint32_t square) const { return boardcount_draughts_board_piece(get(), square); }
    void set_piece(uint32_t square, uint8_t piece) { check(boardcount_draughts_board_set_piece(get(), square, piece)); }
    uint32_t mover() const { return boardcount_draughts_board_mover(get()); }
    void set_mover(uint32_t mover) { check(boardcount_draughts_board_set_mover(get(), mover)); }
    uint64_t key() const { return boardcount_draughts_board_key(get()); }
    uint32_t outcome() const { return boardcount_draughts_board_outcome(get()); }
    std::string diagram(bool with_names = false) const {
        return detail::text(boardcount_draughts_board_diagram, get(), with_names);
    }
    std::string svg(bool with_names = false) const {
        return detail::text(boardcount_draughts_board_svg, get(), with_names);
    }
    std::string picture(const boardcount_draughts_picture_options &settings) const {
        return detail::text(boardcount_draughts_board_picture, get(), &settings);
    }

    std::vector<Move> moves(uint32_t duplicates = BOARDCOUNT_DRAUGHTS_DROP_DUPLICATES) const {
        return detail::list<Move>(boardcount_draughts_board_moves, get(), duplicates);
    }
    /// Reuses the memory of `into`, for an inner loop.
    void moves(std::vector<Move> &into, uint32_t duplicates = BOARDCOUNT_DRAUGHTS_DROP_DUPLICATES) const {
        detail::fill(into, boardcount_draughts_board_moves, get(), duplicates);
    }
    void play(const Move &move) { check(boardcount_draughts_board_play(get(), &move)); }
    void play(const std::string &moves) { check(boardcount_draughts_board_play_text(get(), detail::c_str(moves))); }
    void undo() { check(boardcount_draughts_board_undo(get())); }
    std::vector<Move> history() const { return detail::list<Move>(boardcount_draughts_board_history, get()); }
    std::string history_text() const { return detail::text(boardcount_draughts_board_history_text, get()); }
    Move parse_move(const std::string &name) const {
        return detail::read<Move>(boardcount_draughts_board_parse_move, get(), detail::c_str(name));
    }
    std::string move_text(const Move &move) const {
        return detail::string(boardcount_draughts_board_move_text, get(), &move);
    }

    Count perft(uint32_t depth, const PerftOptions &given = PerftOptions(), const Control &control = Control()) const {
        using Listener = detail::Listener<PerftOptions>;
        detail::Job job(control);
        Listener listener{job, given};
        auto settings = options<boardcount_draughts_perft_options>();
        settings.duplicates = given.duplicates;
        settings.table_size = given.table_size;
        settings.checkpoint = given.checkpoint.empty() ? nullptr : detail::c_str(given.checkpoint);
        settings.root_move_user = settings.leaf_user = &listener;
        if (given.on_root_move) {
            settings.on_root_move = [](void *user, const Move *first, const char *text, const char *leaves) {
                return Listener::call(user, [&](const PerftOptions &to) { to.on_root_move(*first, text, leaves); });
            };
        }
        if (given.on_leaf) {
            settings.on_leaf = [](void *user, const boardcount_draughts_board *leaf) {
                return Listener::call(user, [&](const PerftOptions &to) { with_lent(leaf, std::cref(to.on_leaf)); });
            };
        }
        return job.count(boardcount_draughts_board_perft, get(), depth, &settings);
    }

    Verdict verify(uint32_t depth, const Generator &generator,
                   const boardcount_draughts_verify_options &settings = options<boardcount_draughts_verify_options>(),
                   const Control &control = Control()) const {
        using Listener = detail::Listener<Generator>;
        detail::Job job(control);
        Listener listener{job, generator};
        const boardcount_draughts_generator ask = [](void *user, const boardcount_draughts_board *board, Move *buffer,
                                                     size_t capacity, size_t *length) {
            return Listener::call(user, [&](const Generator &generate) {
                std::vector<Move> found;
                with_lent(board, [&](const Board &position) { found = generate(position); });
                std::copy_n(found.begin(), std::min(capacity, found.size()), buffer);
                *length = found.size();
            });
        };
        using Made = Handle<boardcount_draughts_verdict, boardcount_draughts_verdict_free>;
        const Made made = job.run<Made>(boardcount_draughts_board_verify, get(), depth, ask, &listener, &settings);
        return Verdict{boardcount_draughts_verdict_agrees(made.get()),
                       boardcount_draughts_verdict_positions(made.get()),
                       boardcount_draughts_verdict_report(made.get()),
                       detail::or_empty(boardcount_draughts_verdict_fen(made.get())),
                       detail::or_empty(boardcount_draughts_verdict_moves(made.get())),
                       detail::or_empty(boardcount_draughts_verdict_missing(made.get())),
                       detail::or_empty(boardcount_draughts_verdict_extra(made.get()))};
    }

private:
    /// Runs `visit` on a Board that stands for a lent handle, and does not free it.
    template <class Visit>
    static void with_lent(const boardcount_draughts_board *lent, Visit visit) {
        struct Borrowed {
            Board board;
            ~Borrowed() { board.release(); }
        } borrowed{Board(const_cast<boardcount_draughts_board *>(lent))};
        visit(borrowed.board);
    }
};

/// The moves of one variant, for positions that are plain values.
class Movegen : public Handle<boardcount_draughts_movegen, boardcount_draughts_movegen_free> {
public:
    explicit Movegen(const Variant &variant = Variant(), uint32_t duplicates = BOARDCOUNT_DRAUGHTS_DROP_DUPLICATES)
        : Handle(detail::read<pointer>(boardcount_draughts_movegen_new, variant.get(), duplicates)) {}

    Position start() const { return detail::read<Position>(boardcount_draughts_movegen_start, get()); }
    size_t count(const Position &position) const {
        return detail::read<size_t>(boardcount_draughts_movegen_count, get(), &position);
    }
    bool has_capture(const Position &position) const {
        return detail::read<bool>(boardcount_draughts_movegen_has_capture, get(), &position);
    }
    std::vector<CompactMove> moves(const Position &position) const {
        return detail::list<CompactMove>(boardcount_draughts_movegen_moves, get(), &position);
    }
    /// Reuses the memory of `into`.
    void moves(const Position &position, std::vector<CompactMove> &into) const {
        detail::fill(into, boardcount_draughts_movegen_moves, get(), &position);
    }
    /// The fastest form. It returns the number of moves, and throws if they do not fit.
    size_t moves(const Position &position, CompactMove *buffer, size_t capacity) const {
        return detail::read<size_t>(boardcount_draughts_movegen_moves, get(), &position, buffer, capacity);
    }
    Position play(const Position &position, const CompactMove &move) const {
        return detail::read<Position>(boardcount_draughts_movegen_play, get(), &position, &move);
    }
};

using PlayOptions = boardcount_draughts_play_options;
using Playouts = boardcount_draughts_playouts;
using Observation = boardcount_draughts_observation;

inline Playouts playouts(const Board &board, uint64_t games, const PlayOptions &settings = options<PlayOptions>(),
                         const Control &control = Control()) {
    return detail::Job(control).run<Playouts, Playouts>(boardcount_draughts_board_playouts, board.get(), games,
                                                        &settings);
}

/// Games that each make one move in a step.
class Batch : public Handle<boardcount_draughts_batch, boardcount_draughts_batch_free> {
public:
    Batch(const Board &start, size_t games, const PlayOptions &settings = options<PlayOptions>(),
          const Control &control = Control())
        : Handle(detail::Job(control).run<Handle>(boardcount_draughts_batch_new, start.get(), games, &settings)) {}

    size_t games() const { return boardcount_draughts_batch_games(get()); }
    size_t actions() const { return boardcount_draughts_batch_actions(get()); }
    void observe(const Observation &observation) const {
        check(boardcount_draughts_batch_observe(get(), &observation));
    }
    /// rewards and ends have an item for each game.
    void step(const std::vector<int64_t> &chosen, float *rewards = nullptr, bool *ends = nullptr,
              const Observation *observation = nullptr) {
        check(boardcount_draughts_batch_step(get(), chosen.data(), chosen.size(), rewards, ends, observation));
    }
    std::vector<int64_t> random_actions() {
        return detail::list<int64_t>(boardcount_draughts_batch_random_actions, get());
    }
    void reset() { check(boardcount_draughts_batch_reset(get())); }
    Move move(size_t index, int64_t action) const {
        return detail::read<Move>(boardcount_draughts_batch_move, get(), index, action);
    }
    int64_t action(size_t index, const Move &move) const {
        return detail::read<int64_t>(boardcount_draughts_batch_action, get(), index, &move);
    }
    Board board(size_t index) const {
        return Board(detail::read<boardcount_draughts_board *>(boardcount_draughts_batch_board, get(), index));
    }
};

/// One part of a game's moves, as boardcount_draughts_item.
struct Item {
    uint32_t kind, number;
    Move played;
    std::string text;
};

/// A game of a PDN collection, good or bad. Its strings are bytes in the file's own encoding.
class Record : public detail::Copyable<boardcount_draughts_record, boardcount_draughts_record_free,
                                       boardcount_draughts_record_clone> {
public:
    /// The game that the board has had.
    explicit Record(const Board &board)
        : Copyable(detail::read<boardcount_draughts_record *>(boardcount_draughts_record_new, board.get())) {}
    explicit Record(boardcount_draughts_record *handle = nullptr) noexcept : Copyable(handle) {}

    /// What is wrong with the game. It is empty for a good one.
    std::string error() const {
        return boardcount_draughts_record_check(get()) == BOARDCOUNT_OK ? "" : boardcount_last_error();
    }
    size_t number() const { return boardcount_draughts_record_number(get()); }
    size_t line() const { return boardcount_draughts_record_line(get()); }
    size_t plies() const { return boardcount_draughts_record_plies(get()); }
    Variant variant() const {
        return Variant(detail::read<boardcount_draughts_variant *>(boardcount_draughts_record_variant, get()));
    }
    std::vector<std::pair<std::string, std::string>> tags() const {
        std::vector<std::pair<std::string, std::string>> copies;
        for (const auto &tag : detail::list<boardcount_draughts_tag>(boardcount_draughts_record_tags, get())) {
            copies.emplace_back(copy(tag.name), copy(tag.value));
        }
        return copies;
    }
    std::vector<Item> items() const {
        std::vector<Item> copies;
        for (const auto &item : detail::list<boardcount_draughts_item>(boardcount_draughts_record_items, get())) {
            copies.push_back(Item{item.kind, item.number, item.played, copy(item.text)});
        }
        return copies;
    }
    std::string move_text(size_t index) const {
        return detail::string(boardcount_draughts_record_move_text, get(), index);
    }
    std::string result() const {
        return copy(detail::read<boardcount_bytes>(boardcount_draughts_record_result, get()));
    }
    std::vector<Move> moves() const { return detail::list<Move>(boardcount_draughts_record_moves, get()); }
    std::vector<double> clocks() const { return detail::list<double>(boardcount_draughts_record_clocks, get()); }
    std::string fen() const { return detail::string(boardcount_draughts_record_fen, get()); }
    Board board(size_t ply) const {
        return Board(detail::read<boardcount_draughts_board *>(boardcount_draughts_record_board, get(), ply));
    }
    Board board() const { return board(plies()); }

    void set_tag(const std::string &name, const std::string &value) {
        check(boardcount_draughts_record_set_tag(get(), detail::c_str(name), bytes(value), value.size()));
    }
    void add_comment(size_t ply, const std::string &text) {
        check(boardcount_draughts_record_add_comment(get(), ply, bytes(text), text.size()));
    }
    void add_variation(size_t ply, const std::vector<Move> &line) {
        check(boardcount_draughts_record_add_variation(get(), ply, line.data(), line.size()));
    }
    std::string pdn() const {
        const std::vector<uint8_t> written = detail::list<uint8_t>(boardcount_draughts_record_pdn, get());
        return std::string(written.begin(), written.end());
    }

private:
    static std::string copy(boardcount_bytes lent) { return std::string(lent.data, lent.data + lent.length); }
    static const uint8_t *bytes(const std::string &text) { return reinterpret_cast<const uint8_t *>(text.data()); }
};

/// Streams the games of a PDN collection. With no variant, each game's tags choose one.
class Reader : public Handle<boardcount_draughts_reader, boardcount_draughts_reader_free> {
public:
    explicit Reader(const std::string &path, const Variant *variant = nullptr)
        : Handle(detail::read<pointer>(boardcount_draughts_reader_open, detail::c_str(path),
                                       variant ? variant->get() : nullptr, nullptr)) {}
    /// The stream must last as long as the reader. If it fails, next() throws.
    explicit Reader(std::istream &input, const Variant *variant = nullptr)
        : Handle(detail::read<pointer>(boardcount_draughts_reader_new, supply, &input,
                                       variant ? variant->get() : nullptr, nullptr)) {}

    /// Puts the next game into record, and tells whether there was one.
    bool next(Record &record) {
        record = Record(detail::read<boardcount_draughts_record *>(boardcount_draughts_reader_next, get()));
        return record.get() != nullptr;
    }

private:
    static int32_t supply(void *user, uint8_t *buffer, size_t capacity, size_t *length) {
        std::istream &input = *static_cast<std::istream *>(user);
        try {
            input.read(reinterpret_cast<char *>(buffer), static_cast<std::streamsize>(capacity));
        } catch (...) {
            // A stream may be set to throw at its end too. Its state tells which it was.
        }
        *length = static_cast<size_t>(input.gcount());
        return input.bad() || (input.fail() && !input.eof());
    }
};

/// All that the tables say about one position.
struct Analysis {
    boardcount_draughts_value value;
    std::vector<boardcount_draughts_valued_move> moves;
    std::vector<Move> line;
    std::string line_text;
    boardcount_draughts_value without_draw_rules;
};

/// The results of one or more materials. The texts of what at() returns last as long as the Reports.
class Reports : public Handle<boardcount_draughts_reports, boardcount_draughts_reports_free> {
public:
    using Handle::Handle;
    size_t size() const { return boardcount_draughts_reports_length(get()); }
    boardcount_draughts_statistics at(size_t index, uint32_t mover = BOARDCOUNT_DRAUGHTS_WHITE) const {
        return detail::read<boardcount_draughts_statistics>(boardcount_draughts_reports_get, get(), index, mover);
    }
    boardcount_draughts_rule_statistics rules_at(size_t index, uint32_t mover = BOARDCOUNT_DRAUGHTS_WHITE) const {
        return detail::read<boardcount_draughts_rule_statistics>(boardcount_draughts_reports_get_rules, get(), index,
                                                                 mover);
    }
};

/// Endgame tables, in memory or in a folder.
class Tables : public Handle<boardcount_draughts_tables, boardcount_draughts_tables_free> {
public:
    Tables() : Handle(detail::read<boardcount_draughts_tables *>(boardcount_draughts_tables_new, nullptr)) {}
    explicit Tables(const std::string &folder)
        : Handle(detail::read<boardcount_draughts_tables *>(boardcount_draughts_tables_new, detail::c_str(folder))) {}

    Reports build(const Variant &variant, const std::string &material, const Control &control = Control()) const {
        return detail::Job(control).run<Reports>(boardcount_draughts_tables_build, get(), variant.get(),
                                                 detail::c_str(material));
    }
    boardcount_draughts_value value(const Board &board) const {
        return detail::read<boardcount_draughts_value>(boardcount_draughts_tables_value, get(), board.get());
    }
    /// materials is one such as "KMvMM", or a number such as "6" for all of up to so many pieces.
    Reports build(const Variant &variant, const std::string &materials, uint32_t kind,
                  const Control &control = Control()) const {
        return detail::Job(control).run<Reports>(boardcount_draughts_tables_build_kind, get(), variant.get(),
                                                 detail::c_str(materials), kind);
    }
    /// The result under the draw rules, from the tables at hand.
    uint32_t result(const Board &board) const {
        return detail::read<uint32_t>(boardcount_draughts_tables_result, get(), board.get());
    }
    /// Without draw rules.
    Analysis probe(const Board &board, const Control &control = Control()) const {
        return analysis(detail::Job(control).run<Made>(boardcount_draughts_tables_probe, get(), board.get()));
    }
    /// Under the draw rules, with the board's counters.
    Analysis adjudicate(const Board &board, const Control &control = Control()) const {
        return analysis(detail::Job(control).run<Made>(boardcount_draughts_tables_adjudicate, get(), board.get()));
    }

private:
    using Made = Handle<boardcount_draughts_analysis, boardcount_draughts_analysis_free>;

    static Analysis analysis(const Made &made) {
        return Analysis{detail::read<boardcount_draughts_value>(boardcount_draughts_analysis_value, made.get()),
                        detail::list<boardcount_draughts_valued_move>(boardcount_draughts_analysis_moves, made.get()),
                        detail::list<Move>(boardcount_draughts_analysis_line, made.get()),
                        boardcount_draughts_analysis_line_text(made.get()),
                        detail::read<boardcount_draughts_value>(boardcount_draughts_analysis_value_without_draw_rules,
                                                                made.get())};
    }
};

/// The tables of results and conversion distances of one variant, for lookups by bitboards.
class Database : public Handle<boardcount_draughts_database, boardcount_draughts_database_free> {
public:
    Database(const Tables &tables, const Variant &variant)
        : Handle(detail::read<pointer>(boardcount_draughts_database_new, tables.get(), variant.get())) {}

    uint32_t pieces() const { return boardcount_draughts_database_pieces(get()); }
    uint32_t wdl(const boardcount_draughts_position &position) const {
        return detail::read<uint32_t>(boardcount_draughts_database_wdl, get(), &position);
    }
    uint32_t conversion(const boardcount_draughts_position &position) const {
        return detail::read<uint32_t>(boardcount_draughts_database_conversion, get(), &position);
    }
};

/// The result of a search, read like a pointer: result->score.
class SearchResult : public Handle<boardcount_draughts_search_result, boardcount_draughts_search_result_free> {
public:
    using Handle::Handle;
    const boardcount_draughts_search_info *operator->() const { return boardcount_draughts_search_result_info(get()); }
    /// The lines, the best first. They point into this result.
    std::vector<boardcount_draughts_search_info> lines() const {
        std::vector<boardcount_draughts_search_info> all;
        while (const auto *line = boardcount_draughts_search_result_line(get(), all.size())) all.push_back(*line);
        return all;
    }
};

/// Every first move that forces a win within so many plies, each as a line.
inline SearchResult solve(const Board &board, uint32_t plies, const Control &control = Control()) {
    return detail::Job(control).run<SearchResult>(boardcount_draughts_board_solve, board.get(), plies);
}

/// A copy of the game with scores, and with a mark and a better line on each mistake.
inline Record annotate(const Record &record,
                       const boardcount_draughts_annotate_options &settings =
                           options<boardcount_draughts_annotate_options>(),
                       const Control &control = Control()) {
    return detail::Job(control).run<Record>(boardcount_draughts_record_annotate, record.get(), &settings);
}

/// A player for every variant and board.
class Engine : public Handle<boardcount_draughts_engine, boardcount_draughts_engine_free> {
public:
    using OnIteration = std::function<void(const boardcount_draughts_search_info &)>;

    explicit Engine(const boardcount_draughts_engine_options &settings = options<boardcount_draughts_engine_options>())
        : Handle(detail::read<boardcount_draughts_engine *>(boardcount_draughts_engine_new, &settings)) {}
    void new_game() { check(boardcount_draughts_engine_new_game(get())); }

    SearchResult search(const Board &board,
                        boardcount_draughts_search_options limits = options<boardcount_draughts_search_options>(),
                        const OnIteration &on_iteration = nullptr, const Control &control = Control()) {
        using Listener = detail::Listener<OnIteration>;
        detail::Job job(control);
        Listener listener{job, on_iteration};
        if (on_iteration) {
            limits.iteration_user = &listener;
            limits.on_iteration = [](void *user, const boardcount_draughts_search_info *info) {
                return Listener::call(user, [&](const OnIteration &function) { function(*info); });
            };
        }
        return job.run<SearchResult>(boardcount_draughts_engine_search, get(), board.get(), &limits);
    }
};

}  // namespace draughts

namespace go {

/// The positions of a board.
struct Totals {
    Count legal, illegal;
    std::string fraction;
};

/// What a count would take. If it does not fit, the figures are for the least budget that keeps all threads busy.
struct DryRun {
    uint64_t memory;
    double seconds;
    bool fits;
};

/// The legal positions that have so many black and white stones.
struct ColourCount {
    uint32_t black, white;
    Count legal;
};

/// The shortest linear recurrence for the counts L(n) of one width. All its numbers are in decimal digits.
struct Recurrence {
    /// The factors of L(n - 1), L(n - 2), ... in L(n).
    std::vector<std::string> coefficients;
    /// The limit of L(n) / L(n - 1), and its root whose degree is the width.
    std::string growth, growth_per_point;
};

/// Connected stones of one colour.
struct Group {
    /// BOARDCOUNT_GO_BLACK or BOARDCOUNT_GO_WHITE.
    uint8_t colour;
    /// Each as (x, y), row by row.
    std::vector<std::pair<uint32_t, uint32_t>> stones;
};

/// A set of Go positions: a grid whose points are free or fixed.
class Board : public detail::Copyable<boardcount_go_board, boardcount_go_board_free, boardcount_go_board_clone> {
public:
    Board(uint32_t width, uint32_t height)
        : Copyable(detail::read<boardcount_go_board *>(boardcount_go_board_new, width, height)) {}
    explicit Board(const std::string &diagram)
        : Copyable(detail::read<boardcount_go_board *>(boardcount_go_board_parse, detail::c_str(diagram))) {}
    explicit Board(boardcount_go_board *handle) noexcept : Copyable(handle) {}
    friend bool operator==(const Board &a, const Board &b) { return boardcount_go_board_equals(a.get(), b.get()); }
    friend bool operator!=(const Board &a, const Board &b) { return !(a == b); }
    /// Reads the bytes of a file: a diagram, SGF, or any other format that the options can name.
    static Board read(const std::string &bytes,
                      const boardcount_go_read_options &settings = options<boardcount_go_read_options>()) {
        const uint8_t *start = reinterpret_cast<const uint8_t *>(bytes.data());
        return Board(detail::read<boardcount_go_board *>(boardcount_go_board_read, start, bytes.size(), &settings));
    }

    uint32_t width() const { return boardcount_go_board_width(get()); }
    uint32_t height() const { return boardcount_go_board_height(get()); }
    uint8_t at(uint32_t x, uint32_t y) const { return detail::read<uint8_t>(boardcount_go_board_get, get(), x, y); }
    void set(uint32_t x, uint32_t y, uint8_t point) { check(boardcount_go_board_set(get(), x, y, point)); }
    bool is_legal() const { return detail::read<bool>(boardcount_go_board_is_legal, get()); }
    /// The groups that have no liberty, in the order of their first stones.
    std::vector<Group> dead_groups() const {
        const std::vector<uint32_t> numbers = detail::list<uint32_t>(boardcount_go_board_dead_groups, get());
        std::vector<Group> groups;
        for (uint32_t index = 0; index < numbers.size(); index++) {
            const uint32_t x = index % width(), y = index / width();
            if (numbers[index] > groups.size()) groups.push_back(Group{at(x, y), {}});
            if (numbers[index] != 0) groups[numbers[index] - 1].stones.emplace_back(x, y);
        }
        return groups;
    }
    /// The Go coordinates of a point, such as "Q16".
    std::string point_name(uint32_t x, uint32_t y) const {
        return detail::string(boardcount_go_board_point_name, get(), x, y);
    }
    std::string diagram() const { return detail::text(boardcount_go_board_diagram, get()); }
    std::string svg() const { return detail::text(boardcount_go_board_svg, get()); }
    std::string sgf() const { return detail::text(boardcount_go_board_sgf, get()); }

    Totals count(const boardcount_go_count_options &settings = options<boardcount_go_count_options>(),
                 const Control &control = Control()) const {
        using Made = Handle<boardcount_go_totals, boardcount_go_totals_free>;
        const Made made = detail::Job(control).run<Made>(boardcount_go_count, get(), &settings);
        return Totals{Count(boardcount_go_totals_legal(made.get())), Count(boardcount_go_totals_illegal(made.get())),
                      boardcount_go_totals_fraction(made.get())};
    }
    DryRun dry_run(const boardcount_go_count_options &settings = options<boardcount_go_count_options>(),
                   const Control &control = Control()) const {
        return detail::dry_run<DryRun>(control, boardcount_go_dry_run, get(), &settings);
    }
    /// The legal positions with 0, 1, 2, ... stones.
    std::vector<Count> stones(const Control &control = Control()) const {
        using Made = Handle<boardcount_go_stones, boardcount_go_stones_free>;
        const Made made = detail::Job(control).run<Made>(boardcount_go_stones_new, get());
        std::vector<Count> counts;
        while (const boardcount_count *next = boardcount_go_stones_get(made.get(), counts.size()))
            counts.emplace_back(next);
        return counts;
    }
    /// The counts that are not 0, by black stones and then by white ones.
    std::vector<ColourCount> stones_by_colour(const Control &control = Control()) const {
        using Made = Handle<boardcount_go_colours, boardcount_go_colours_free>;
        const Made made = detail::Job(control).run<Made>(boardcount_go_colours_new, get());
        std::vector<ColourCount> counts;
        uint32_t black = 0, white = 0;
        while (const boardcount_count *next = boardcount_go_colours_get(made.get(), counts.size(), &black, &white))
            counts.push_back(ColourCount{black, white, Count(next)});
        return counts;
    }
    /// Each point's chances of being empty, black and white, from index 3 * (y * width + x).
    std::vector<double> occupancy(const Control &control = Control()) const {
        using Made = Handle<boardcount_go_occupancy, boardcount_go_occupancy_free>;
        // A callback may replace this board, so its size is read first.
        const size_t length = size_t{3} * width() * height();
        const Made made = detail::Job(control).run<Made>(boardcount_go_occupancy_new, get());
        const double *first = boardcount_go_occupancy_probabilities(made.get());
        return std::vector<double>(first, first + length);
    }
};

/// A seeded source of legal positions, each exactly as likely as any other.
class Sampler : public Handle<boardcount_go_sampler, boardcount_go_sampler_free> {
public:
    Sampler(const Board &board, uint64_t seed)
        : Handle(detail::read<boardcount_go_sampler *>(boardcount_go_sampler_new, board.get(), seed)) {}
    Board draw(const Control &control = Control()) {
        return detail::Job(control).run<Board>(boardcount_go_sampler_draw, get());
    }
};

/// The legal positions of an empty board.
inline Count count(uint32_t width, uint32_t height, const Control &control = Control()) {
    return Board(width, height).count(options<boardcount_go_count_options>(), control).legal;
}

/// The legal positions of each empty board whose sides are from the first to the last, by width and then by height.
inline std::vector<Count> count_table(
    uint32_t first_width, uint32_t last_width, uint32_t first_height, uint32_t last_height,
    const boardcount_go_count_options &settings = options<boardcount_go_count_options>(),
    const Control &control = Control()) {
    using Made = Handle<boardcount_go_table, boardcount_go_table_free>;
    const Made made = detail::Job(control).run<Made>(boardcount_go_table_new, first_width, last_width, first_height,
                                                     last_height, &settings);
    std::vector<Count> counts;
    while (const boardcount_count *next = boardcount_go_table_get(made.get(), counts.size())) counts.emplace_back(next);
    return counts;
}

/// What count_table would take.
inline DryRun dry_run_table(uint32_t first_width, uint32_t last_width, uint32_t first_height, uint32_t last_height,
                            const boardcount_go_count_options &settings = options<boardcount_go_count_options>(),
                            const Control &control = Control()) {
    return detail::dry_run<DryRun>(control, boardcount_go_table_dry_run, first_width, last_width, first_height, last_height,
                        &settings);
}

/// The recurrence of the boards that have width, with its growth constant to so many digits after the point.
inline Recurrence recurrence(uint32_t width, uint32_t digits = 30, const Control &control = Control()) {
    using Made = Handle<boardcount_go_recurrence, boardcount_go_recurrence_free>;
    const Made made = detail::Job(control).run<Made>(boardcount_go_recurrence_new, width, digits);
    Recurrence found{{}, boardcount_go_recurrence_growth(made.get()), boardcount_go_recurrence_growth_per_point(made.get())};
    while (const char *next = boardcount_go_recurrence_coefficient(made.get(), found.coefficients.size()))
        found.coefficients.emplace_back(next);
    return found;
}

}  // namespace go

namespace mines {

using Cell = boardcount_mines_cell;
using Claim = boardcount_mines_claim;
using Point = boardcount_mines_point;

using GenerateOptions = boardcount_mines_generate_options;
using HintOptions = boardcount_mines_hint_options;
using ReadOptions = boardcount_mines_read_options;

/// A position as the player sees it.
class Board
    : public detail::Copyable<boardcount_mines_board, boardcount_mines_board_free, boardcount_mines_board_clone> {
public:
    Board(uint32_t width, uint32_t height, uint32_t mines)
        : Copyable(detail::read<boardcount_mines_board *>(boardcount_mines_board_new, width, height, mines)) {}
    /// With negative `mines`, the text's header gives the mine total.
    explicit Board(const std::string &text, int32_t mines = -1)
        : Copyable(detail::read<boardcount_mines_board *>(boardcount_mines_board_parse, detail::c_str(text), mines)) {}
    explicit Board(boardcount_mines_board *handle) noexcept : Copyable(handle) {}
    friend bool operator==(const Board &a, const Board &b) { return boardcount_mines_board_equals(a.get(), b.get()); }
    friend bool operator!=(const Board &a, const Board &b) { return !(a == b); }
    /// Reads a position that may have no mine total. The size of `options` need not be set.
    static Board read(const std::string &text, ReadOptions options = ReadOptions()) {
        options.size = sizeof options;
        const char *position = detail::c_str(text);
        return Board(detail::read<boardcount_mines_board *>(boardcount_mines_board_read, position, &options));
    }

    uint32_t width() const { return boardcount_mines_board_width(get()); }
    uint32_t height() const { return boardcount_mines_board_height(get()); }
    bool has_total() const { return boardcount_mines_board_has_total(get()); }
    uint32_t mines() const { return boardcount_mines_board_mines(get()); }
    uint8_t at(uint32_t x, uint32_t y) const { return detail::read<uint8_t>(boardcount_mines_board_get, get(), x, y); }
    void set(uint32_t x, uint32_t y, uint8_t cell) { check(boardcount_mines_board_set(get(), x, y, cell)); }
    std::string svg() const { return detail::text(boardcount_mines_board_svg, get()); }
    void trust_flags() { check(boardcount_mines_board_trust_flags(get())); }
    std::string text() const { return detail::text(boardcount_mines_board_text, get()); }
};

/// The odds of a position.
class Solution : public Handle<boardcount_mines_solution, boardcount_mines_solution_free> {
public:
    using Handle::Handle;
    /// The chance of a mine at index y * width + x, or NaN where revealed. It lasts as long as the Solution.
    const double *probabilities() const { return boardcount_mines_solution_probabilities(get()); }
    Count layouts(const Control &control = Control()) const {
        return detail::Job(control).count(boardcount_mines_solution_layouts, get());
    }
    double chance(const std::vector<Claim> &claims, const std::vector<Claim> &given = {},
                  const Control &control = Control()) {
        return detail::Job(control).run<double, double>(boardcount_mines_solution_chance, get(), claims.data(),
                                                        claims.size(), given.data(), given.size());
    }
    Solution assume(const std::vector<Claim> &claims, const Control &control = Control()) const {
        return detail::Job(control).run<Solution>(boardcount_mines_solution_assume, get(), claims.data(),
                                                  claims.size());
    }
    std::vector<Cell> find(uint32_t kind, const Control &control = Control()) {
        using Made = Handle<boardcount_mines_cells, boardcount_mines_cells_free>;
        return detail::cells(detail::Job(control).run<Made>(boardcount_mines_solution_find, get(), kind).get());
    }
    std::string svg() const { return detail::text(boardcount_mines_solution_svg, get()); }
};

inline Solution solve(const Board &board, const Control &control = Control()) {
    return detail::Job(control).run<Solution>(boardcount_mines_solve, board.get());
}

/// What the numbers prove for every mine total, whatever lies beyond the open edges.
class Deduction : public Handle<boardcount_mines_deduction, boardcount_mines_deduction_free> {
public:
    using Handle::Handle;
    std::vector<Cell> find(uint32_t kind) const { return cells(boardcount_mines_deduction_find, kind); }
    /// The further cells that are certain only if no edge is open.
    std::vector<Cell> find_if_whole_board(uint32_t kind) const {
        return cells(boardcount_mines_deduction_find_if_whole_board, kind);
    }
    bool can_be_whole_board() const { return boardcount_mines_deduction_can_be_whole_board(get()); }
    /// As Solution::probabilities, or null if no density was given.
    const double *probabilities() const { return boardcount_mines_deduction_probabilities(get()); }
    std::string svg() const { return detail::text(boardcount_mines_deduction_svg, get()); }

private:
    std::vector<Cell> cells(decltype(&boardcount_mines_deduction_find) function, uint32_t kind) const {
        using Made = Handle<boardcount_mines_cells, boardcount_mines_cells_free>;
        return detail::cells(Made(detail::read<boardcount_mines_cells *>(function, get(), kind)).get());
    }
};

/// `edges` is "open", "closed", a list like "left,top", or empty if it is unknown. A `density` gives probabilities.
inline Deduction deduce(const Board &board, const std::string &edges = "", double density = 0,
                        const Control &control = Control()) {
    const boardcount_mines_deduce_options options = {sizeof options, 0, density,
                                                     edges.empty() ? nullptr : detail::c_str(edges)};
    return detail::Job(control).run<Deduction>(boardcount_mines_deduce, board.get(), &options);
}

/// The best move in a position.
struct Advice {
    boardcount_mines_point cell;
    double safety, win_chance;
    uint32_t ground;
    std::string reason;
    std::vector<Cell> safe_cells;
};

/// Copies advice that the C API lends.
inline Advice copy_of(const boardcount_mines_advice *lent) {
    return Advice{boardcount_mines_advice_cell(lent),       boardcount_mines_advice_safety(lent),
                  boardcount_mines_advice_win_chance(lent), boardcount_mines_advice_ground(lent),
                  boardcount_mines_advice_reason(lent),     detail::cells(boardcount_mines_advice_safe_cells(lent))};
}

/// Copies a board that the C API lends.
inline Board copy_of(const boardcount_mines_board *lent) {
    return Board(detail::read<boardcount_mines_board *>(boardcount_mines_board_clone, lent));
}

inline Advice advise(const Board &board, const Control &control = Control()) {
    using Made = Handle<boardcount_mines_advice, boardcount_mines_advice_free>;
    return copy_of(detail::Job(control).run<Made>(boardcount_mines_advise, board.get()).get());
}

/// The best move, and how other moves compare with it.
class Ranking : public Handle<boardcount_mines_ranking, boardcount_mines_ranking_free> {
public:
    using Handle::Handle;
    Advice advice() const { return copy_of(boardcount_mines_ranking_advice(get())); }
    std::vector<boardcount_mines_candidate> candidates() const {
        return detail::list<boardcount_mines_candidate>(boardcount_mines_ranking_candidates, get());
    }
    std::string svg() const { return detail::text(boardcount_mines_ranking_svg, get()); }
};

inline Ranking rank(const Board &board, const std::vector<Point> &cells = {}, const Control &control = Control()) {
    return detail::Job(control).run<Ranking>(boardcount_mines_rank, board.get(), cells.data(), cells.size());
}

/// Why a cell is certain, or that it is not.
class Proof : public Handle<boardcount_mines_proof, boardcount_mines_proof_free> {
public:
    using Handle::Handle;
    bool is_found() const { return boardcount_mines_proof_is_found(get()); }
    Point cell() const { return boardcount_mines_proof_cell(get()); }
    bool is_mine() const { return boardcount_mines_proof_is_mine(get()); }
    uint32_t difficulty() const { return boardcount_mines_proof_difficulty(get()); }
    std::vector<Cell> numbers() const { return detail::cells(boardcount_mines_proof_numbers(get())); }
    std::vector<Cell> wrong_flags() const { return detail::cells(boardcount_mines_proof_wrong_flags(get())); }
    std::vector<std::string> steps() const { return detail::strings(boardcount_mines_proof_step, get()); }
    std::string svg() const { return detail::text(boardcount_mines_proof_svg, get()); }
};

/// The size of `options` need not be set.
inline Proof hint(const Board &board, HintOptions options = HintOptions(), const Control &control = Control()) {
    options.size = sizeof options;
    return detail::Job(control).run<Proof>(boardcount_mines_hint, board.get(), &options);
}

/// The odds of some constraints. With no exact count, `layouts` is empty.
struct Odds {
    std::vector<double> probabilities;
    std::string layouts;
};

/// Covered cells, and constraints on how many mines some of them hold.
class Constraints : public Handle<boardcount_mines_constraints, boardcount_mines_constraints_free> {
public:
    /// With negative `mines`, the total is unknown.
    explicit Constraints(uint32_t cells, int32_t mines = -1)
        : Handle(detail::read<pointer>(boardcount_mines_constraints_new, cells, mines)), cells_(cells) {}
    void add(const std::vector<uint32_t> &cells, uint32_t mines) {
        check(boardcount_mines_constraints_add(get(), cells.data(), cells.size(), mines));
    }
    void name_cell(uint32_t index, const std::string &name) {
        check(boardcount_mines_constraints_name_cell(get(), index, detail::c_str(name)));
    }
    void name_constraint(uint32_t index, const std::string &name) {
        check(boardcount_mines_constraints_name_constraint(get(), index, detail::c_str(name)));
    }
    Odds solve(double density = 0, const Control &control = Control()) const {
        using Made = Handle<boardcount_mines_odds, boardcount_mines_odds_free>;
        // A callback may replace these constraints, so their size is read first.
        const size_t length = cells_;
        const Made made = detail::Job(control).run<Made>(boardcount_mines_constraints_solve, get(), density);
        const double *first = boardcount_mines_odds_probabilities(made.get());
        return Odds{std::vector<double>(first, first + length),
                    detail::or_empty(boardcount_count_decimal(boardcount_mines_odds_layouts(made.get())))};
    }
    Proof hint(int32_t cell = -1, const Control &control = Control()) const {
        return detail::Job(control).run<Proof>(boardcount_mines_constraints_hint, get(), cell);
    }

private:
    uint32_t cells_;
};

/// The size of a game, its mines, and its BOARDCOUNT_MINES_START rule.
struct Game {
    uint32_t width, height, mines, start;
};

inline Point first_click(const Game &game) {
    return detail::read<Point>(boardcount_mines_first_click, game.width, game.height, game.mines, game.start);
}

/// A game for a person or a bot to play.
class Minefield
    : public detail::Copyable<boardcount_mines_field, boardcount_mines_field_free, boardcount_mines_field_clone> {
public:
    Minefield(const Game &game, uint64_t seed, uint64_t index = 0)
        : Copyable(detail::read<pointer>(boardcount_mines_field_new, game.width, game.height, game.mines, game.start,
                                         seed, index)) {}
    explicit Minefield(const Board &layout)
        : Copyable(detail::read<pointer>(boardcount_mines_field_from_layout, layout.get())) {}
    void open(Point cell) { check(boardcount_mines_field_open(get(), cell.x, cell.y)); }
    void chord(Point cell) { check(boardcount_mines_field_chord(get(), cell.x, cell.y)); }
    void flag(Point cell) { check(boardcount_mines_field_flag(get(), cell.x, cell.y)); }
    uint32_t state() const { return boardcount_mines_field_state(get()); }
    Point exploded() const { return boardcount_mines_field_exploded(get()); }
    Board board() const { return Board(detail::read<Board::pointer>(boardcount_mines_field_board, get())); }
    Board layout() const { return Board(detail::read<Board::pointer>(boardcount_mines_field_layout, get())); }
};

/// How a layout plays by logic, read like a pointer: grade->needs_guess.
class Grade : public Handle<boardcount_mines_grade, boardcount_mines_grade_free> {
public:
    using Handle::Handle;
    const boardcount_mines_grade_summary *operator->() const { return boardcount_mines_grade_get(get()); }
    /// Where logic ends. It throws if no guess is needed.
    Board position() const { return copy_of(boardcount_mines_grade_position(get())); }
};

inline Grade grade(const Board &layout, Point first, const Control &control = Control()) {
    return detail::Job(control).run<Grade>(boardcount_mines_grade_new, layout.get(), first);
}

/// A layout that needs no guess.
struct Puzzle {
    Board layout;
    Point first;
    uint64_t seed;
    uint32_t difficulty;
};

/// The size of `options` need not be set.
inline std::vector<Puzzle> generate_series(const Game &game, GenerateOptions options = GenerateOptions(),
                                           const Control &control = Control()) {
    using Made = Handle<boardcount_mines_puzzles, boardcount_mines_puzzles_free>;
    options.size = sizeof options;
    const Made made = detail::Job(control).run<Made>(boardcount_mines_generate_series, game.width, game.height,
                                                     game.mines, game.start, &options);
    std::vector<Puzzle> puzzles;
    while (const boardcount_mines_puzzle *next = boardcount_mines_puzzles_get(made.get(), puzzles.size())) {
        const boardcount_mines_board *layout = boardcount_mines_puzzles_layout(made.get(), puzzles.size());
        puzzles.push_back(Puzzle{copy_of(layout), next->first, next->seed, next->difficulty});
    }
    return puzzles;
}

/// The bytes of a file in the format "hill", "jsminesweeper", "mbf" or "tatham".
inline std::string write_layout(const Board &layout, Point first, const std::string &format) {
    const auto bytes = detail::list<uint8_t>(boardcount_mines_layout_write, layout.get(), first, detail::c_str(format));
    return std::string(bytes.begin(), bytes.end());
}

/// The clicks of a game, each with its risk.
struct Review {
    uint32_t state;
    size_t bbbv;
    double luck;
    std::vector<boardcount_mines_click> clicks;
    std::string text;
};

/// A layout, and the moves that were made on it if its file has any.
class Replay : public Handle<boardcount_mines_replay, boardcount_mines_replay_free> {
public:
    /// Reads the bytes of a file.
    explicit Replay(const std::string &bytes)
        : Handle(detail::read<pointer>(boardcount_mines_replay_read, reinterpret_cast<const uint8_t *>(bytes.data()),
                                       bytes.size())) {}
    size_t clicks() const { return boardcount_mines_replay_clicks(get()); }
    Point first_click() const { return boardcount_mines_replay_first_click(get()); }
    std::vector<std::string> warnings() const { return detail::strings(boardcount_mines_replay_warning, get()); }
    Board layout() const { return Board(detail::read<Board::pointer>(boardcount_mines_replay_layout, get())); }
    Board position(size_t click = 0) const {
        return Board(detail::read<Board::pointer>(boardcount_mines_replay_position, get(), click));
    }
    Review review(bool with_advice = false, const Control &control = Control()) const {
        using Made = Handle<boardcount_mines_review, boardcount_mines_review_free>;
        const Made made = detail::Job(control).run<Made>(boardcount_mines_replay_review, get(), with_advice);
        return Review{boardcount_mines_review_state(made.get()), boardcount_mines_review_bbbv(made.get()),
                      boardcount_mines_review_luck(made.get()),
                      detail::list<boardcount_mines_click>(boardcount_mines_review_clicks, made.get()),
                      detail::text(boardcount_mines_review_text, made.get())};
    }
};

}  // namespace mines

}  // namespace boardcount

#endif
