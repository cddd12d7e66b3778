// Tries every column in every row, and looks for attacks only once the board is full.

public class Queens {
    public static int[] solve(int n) {
        int[] columns = new int[n];
        do {
            if (isPeaceful(columns)) return columns;
        } while (advance(columns));
        return null;
    }

    public static int countSolutions(int n) {
        return countCompletions(n, new int[0][]);
    }

    public static int countCompletions(int n, int[][] queens) {
        int[] columns = new int[n];
        int count = 0;
        do {
            boolean fits = isPeaceful(columns);
            for (int[] queen : queens) fits = fits && columns[queen[0]] == queen[1];
            if (fits) count++;
        } while (advance(columns));
        return count;
    }

    private static boolean advance(int[] columns) {
        for (int row = columns.length - 1; row >= 0; row--) {
            if (++columns[row] < columns.length) return true;
            columns[row] = 0;
        }
        return false;
    }

    private static boolean isPeaceful(int[] columns) {
        for (int lower = 0; lower < columns.length; lower++) {
            for (int upper = 0; upper < lower; upper++) {
                int apart = Math.abs(columns[upper] - columns[lower]);
                if (apart == 0 || apart == lower - upper) return false;
            }
        }
        return true;
    }
}
