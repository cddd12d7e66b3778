// Right: backtracking on the decision graph, as the handout describes it.

import java.util.ArrayList;
import java.util.List;

public class Knapsack {
    public static long bestValue(long[] values, long[] weights, long capacity) {
        return worth(values, bestItems(values, weights, capacity));
    }

    public static List<Integer> bestItems(long[] values, long[] weights, long capacity) {
        return best(values, weights, 0, capacity);
    }

    private static List<Integer> best(long[] values, long[] weights, int item, long room) {
        if (item == values.length) return new ArrayList<>();
        List<Integer> left = best(values, weights, item + 1, room);
        if (weights[item] > room) return left;
        List<Integer> taken = best(values, weights, item + 1, room - weights[item]);
        taken.add(item);
        return worth(values, taken) > worth(values, left) ? taken : left;
    }

    private static long worth(long[] values, List<Integer> items) {
        long total = 0;
        for (int item : items) total += values[item];
        return total;
    }

    public static int decisionNodes(int[] weights, int capacity) {
        return nodes(weights, 0, capacity, 1);
    }

    public static int subsetNodes(int[] weights, int capacity) {
        return nodes(weights, 0, capacity, 0);
    }

    private static int nodes(int[] weights, int item, int room, int inner) {
        if (item == weights.length) return 1;
        int taken = weights[item] <= room ? nodes(weights, item + 1, room - weights[item], inner) : 0;
        return inner + taken + nodes(weights, item + 1, room, inner);
    }
}
