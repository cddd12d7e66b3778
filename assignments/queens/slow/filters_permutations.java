// The third attempt: enough for the first check of speed, and no further.

import java.util.function.Predicate;
import java.util.stream.IntStream;

public class Queens {
    public static int[] solve(int n) {
        int[] columns = IntStream.range(0, n).toArray();
        return any(columns, 0, Queens::isPeaceful) ? columns : null;
    }

    public static int countCompletions(int n, int[][] queens) {
        int[] count = {0};
        any(IntStream.range(0, n).toArray(), 0, columns -> {
            if (isPeaceful(columns) && hasAll(columns, queens)) count[0]++;
            return false;
        });
        return count[0];
    }

    private static boolean any(int[] columns, int row, Predicate<int[]> test) {
        if (row == columns.length) return test.test(columns);
        for (int other = row; other < columns.length; other++) {
            swap(columns, row, other);
            if (any(columns, row + 1, test)) return true;
            swap(columns, row, other);
        }
        return false;
    }

    private static void swap(int[] columns, int one, int other) {
        int held = columns[one];
        columns[one] = columns[other];
        columns[other] = held;
    }

    private static boolean hasAll(int[] columns, int[][] queens) {
        for (int[] queen : queens) if (columns[queen[0]] != queen[1]) return false;
        return true;
    }

    private static boolean isPeaceful(int[] columns) {
        for (int lower = 0; lower < columns.length; lower++) {
            for (int upper = 0; upper < lower; upper++) {
                if (Math.abs(columns[upper] - columns[lower]) == lower - upper) return false;
            }
        }
        return true;
    }
}
