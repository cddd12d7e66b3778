// Right: the fourth attempt, which compares every pair of queens again at each step.

import java.util.ArrayList;
import java.util.List;

public class Queens {
    public static boolean isSolution(List<Integer> columns) {
        for (int lower = 0; lower < columns.size(); lower++) {
            for (int upper = 0; upper < lower; upper++) {
                int apart = Math.abs(columns.get(upper) - columns.get(lower));
                if (apart == 0 || apart == lower - upper) return false;
            }
        }
        return true;
    }

    public static List<Integer> solve(int n) {
        return first(n, new ArrayList<>());
    }

    private static List<Integer> first(int n, List<Integer> columns) {
        if (!isSolution(columns)) return null;
        if (columns.size() == n) return columns;
        for (int col = 0; col < n; col++) {
            List<Integer> found = first(n, with(columns, col));
            if (found != null) return found;
        }
        return null;
    }

    public static int countSolutions(int n) {
        return countCompletions(n, new int[0][]);
    }

    public static int countCompletions(int n, int[][] queens) {
        return count(n, queens, new ArrayList<>());
    }

    private static int count(int n, int[][] queens, List<Integer> columns) {
        for (int[] queen : queens) {
            if (queen[0] < columns.size() && columns.get(queen[0]) != queen[1]) return 0;
        }
        if (!isSolution(columns)) return 0;
        if (columns.size() == n) return 1;
        int total = 0;
        for (int col = 0; col < n; col++) total += count(n, queens, with(columns, col));
        return total;
    }

    private static List<Integer> with(List<Integer> columns, int col) {
        List<Integer> longer = new ArrayList<>(columns);
        longer.add(col);
        return longer;
    }
}
