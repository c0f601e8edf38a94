// Leans on the standard library, which makes it many times slower without optimisation, and many
// times larger with sanitizers.
#include <iostream>
#include <queue>
#include <set>
#include <string>
#include <vector>
using namespace std;
using Cell = pair<int, int>;

int rows, cols;
vector<string> cave;

set<Cell> standing() {
    set<Cell> seen;
    queue<Cell> open;
    auto visit = [&](int r, int c) {
        bool inside = r >= 0 && r < rows && c >= 0 && c < cols;
        if (inside && cave[r][c] == 'x' && seen.insert({r, c}).second) open.push({r, c});
    };
    for (int c = 0; c < cols; c++) visit(rows - 1, c);
    for (; !open.empty(); open.pop()) {
        auto [r, c] = open.front();
        vector<Cell> around = {{r - 1, c}, {r + 1, c}, {r, c - 1}, {r, c + 1}};
        for (Cell next : around) visit(next.first, next.second);
    }
    return seen;
}

void settle() {
    vector<string> after(rows, string(cols, '.'));
    for (auto [r, c] : standing()) after[r][c] = 'x';
    vector<Cell> loose;
    int fall = rows;
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            if (cave[r][c] == after[r][c]) continue;
            loose.push_back({r, c});
            int below = r + 1;
            while (below < rows && after[below][c] == '.') below++;
            fall = min(fall, below - r - 1);
        }
    }
    for (auto [r, c] : loose) after[r + fall][c] = 'x';
    cave = after;
}

int main() {
    int throws, height;
    cin >> rows >> cols;
    cave.resize(rows);
    for (string& row : cave) cin >> row;
    cin >> throws;
    for (int turn = 0; turn < throws && cin >> height; turn++) {
        string& row = cave[rows - height];
        size_t hit = turn % 2 ? row.rfind('x') : row.find('x');
        if (hit != string::npos) row[hit] = '.';
        settle();
    }
    for (string& row : cave) cout << row << '\n';
}
