// Prunes as it places, but looks for the given queens only once the board is full.

public class Queens {
    public static int countCompletions(int n, int[][] queens) {
        return count(new int[n], 0, queens);
    }

    private static int count(int[] columns, int row, int[][] queens) {
        if (row == columns.length) {
            for (int[] queen : queens) if (columns[queen[0]] != queen[1]) return 0;
            return 1;
        }
        int total = 0;
        for (int col = 0; col < columns.length; col++) {
            columns[row] = col;
            if (isSafe(columns, row)) total += count(columns, row + 1, queens);
        }
        return total;
    }

    private static boolean isSafe(int[] columns, int row) {
        for (int upper = 0; upper < row; upper++) {
            int apart = Math.abs(columns[upper] - columns[row]);
            if (apart == 0 || apart == row - upper) return false;
        }
        return true;
    }
}
