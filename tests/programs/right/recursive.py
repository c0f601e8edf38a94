"""Marks what stands by recursion."""
import sys

sys.setrecursionlimit(10**5)
words = iter(sys.stdin.read().split())
rows, cols = int(next(words)), int(next(words))
cave = [list(next(words)) for _ in range(rows)]
heights = [int(next(words)) for _ in range(int(next(words)))]


def mark(stands, r, c):
    stands[r][c] = True
    for y, x in (r, c + 1), (r, c - 1), (r - 1, c), (r + 1, c):
        if 0 <= y < rows and 0 <= x < cols and cave[y][x] == "x" and not stands[y][x]:
            mark(stands, y, x)


def settle():
    stands = [[False] * cols for _ in range(rows)]
    for c in range(cols):
        if cave[-1][c] == "x" and not stands[-1][c]:
            mark(stands, rows - 1, c)
    loose = [(r, c) for r in range(rows) for c in range(cols) if cave[r][c] == "x" and not stands[r][c]]
    fall = 0
    while loose and all(r + fall + 1 < rows and not stands[r + fall + 1][c] for r, c in loose):
        fall += 1
    for r, c in reversed(loose):
        cave[r][c], cave[r + fall][c] = ".", "x"


for turn, height in enumerate(heights):
    row = cave[rows - height]
    if "x" in row:
        line = "".join(row)
        row[line.rindex("x") if turn % 2 else line.index("x")] = "."
        settle()
print("\n".join(map("".join, cave)))
