// Marks what stands by recursion. Like most contest programs, it frees nothing.
#include <algorithm>
#include <cstdio>
#include <utility>
#include <vector>

int rows, cols;
char** cave;
bool stands[100][100];

void mark(int r, int c) {
    if (r < 0 || r >= rows || c < 0 || c >= cols || cave[r][c] != 'x' || stands[r][c]) return;
    stands[r][c] = true;
    mark(r, c + 1);
    mark(r, c - 1);
    mark(r - 1, c);
    mark(r + 1, c);
}

void settle() {
    for (auto& row : stands) std::fill(row, row + cols, false);
    for (int c = 0; c < cols; c++) mark(rows - 1, c);
    auto& loose = *new std::vector<std::pair<int, int>>;
    int fall = rows;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            if (cave[r][c] != 'x' || stands[r][c]) continue;
            loose.emplace_back(r, c);
            cave[r][c] = '.';
            int below = r + 1;
            while (below < rows && !stands[below][c]) below++;
            fall = std::min(fall, below - r - 1);
        }
    }
    for (auto [r, c] : loose) cave[r + fall][c] = 'x';
}

int main() {
    int throws, height;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    cave = new char*[rows];
    for (int r = 0; r < rows; r++) {
        if (scanf("%s", cave[r] = new char[cols + 1]) != 1) return 1;
    }
    if (scanf("%d", &throws) != 1) return 1;
    for (int turn = 0; turn < throws && scanf("%d", &height) == 1; turn++) {
        for (int step = 0; step < cols; step++) {
            char& cell = cave[rows - height][turn % 2 ? cols - 1 - step : step];
            if (std::exchange(cell, '.') == 'x') break;
        }
        settle();
    }
    for (int r = 0; r < rows; r++) puts(cave[r]);
}
