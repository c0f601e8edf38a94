import java.util.*;

/** Marks what stands by recursion, deeper than Java's own stack allows, and makes much garbage. */
public class Recursive {
    static int rows, cols;
    static char[][] cave;
    static boolean[][] stands;

    static void mark(int r, int c) {
        if (r < 0 || r >= rows || c < 0 || c >= cols || cave[r][c] != 'x' || stands[r][c]) return;
        stands[r][c] = true;
        int[][] around = {{r, c + 1}, {r, c - 1}, {r - 1, c}, {r + 1, c}};
        new LinkedList<>(Arrays.asList(around)).forEach(cell -> mark(cell[0], cell[1]));
    }

    static void settle() {
        stands = new boolean[rows][cols];
        for (int c = 0; c < cols; c++) mark(rows - 1, c);
        List<int[]> loose = new ArrayList<>();
        int fall = rows;
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                if (cave[r][c] != 'x' || stands[r][c]) continue;
                loose.add(new int[] {r, c});
                cave[r][c] = '.';
                int below = r + 1;
                while (below < rows && !stands[below][c]) below++;
                fall = Math.min(fall, below - r - 1);
            }
        }
        for (int[] cell : loose) cave[cell[0] + fall][cell[1]] = 'x';
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        rows = in.nextInt();
        cols = in.nextInt();
        cave = new char[rows][];
        for (int r = 0; r < rows; r++) cave[r] = in.next().toCharArray();
        for (int turn = 0, count = in.nextInt(); turn < count; turn++) {
            char[] row = cave[rows - in.nextInt()];
            String line = new String(row);
            int hit = turn % 2 == 0 ? line.indexOf('x') : line.lastIndexOf('x');
            if (hit >= 0) row[hit] = '.';
            settle();
        }
        for (char[] row : cave) System.out.println(row);
    }
}
