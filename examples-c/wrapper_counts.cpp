// One count for each game, through the C++ wrapper.
#include <boardcount.hpp>
#include <iostream>

int main() {
    using namespace boardcount;
    try {
        draughts::PerftOptions divide;
        divide.on_root_move = [](const draughts::Move &, const char *move, const char *leaves) {
            std::cout << "  " << move << ' ' << leaves << '\n';
        };
        const Count leaves = draughts::Board().perft(6, divide);
        std::cout << "draughts: " << leaves << " sequences of 6 moves\n";
        std::cout << "go: " << go::count(5, 5) << " legal positions\n";
        std::cout << "mines: " << mines::solve(mines::Board("4x2x2\nH2HH\nHHHH")).layouts() << " layouts\n";
    } catch (const Error &error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
