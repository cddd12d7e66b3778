// Lists all 2^n subsets as quickly as can be, changing one item at a time.

import java.util.stream.IntStream;

public class Knapsack {
    public static long bestValue(long[] values, long[] weights, long capacity) {
        return IntStream.of(bestItems(values, weights, capacity)).mapToLong(i -> values[i]).sum();
    }

    public static int[] bestItems(long[] values, long[] weights, long capacity) {
        long subset = 0, value = 0, weight = 0, best = 0, bestValue = 0;
        for (long count = 1; count < 1L << values.length; count++) {
            int item = Long.numberOfTrailingZeros(count);
            subset ^= 1L << item;
            long sign = (subset >> item & 1) * 2 - 1;
            value += sign * values[item];
            weight += sign * weights[item];
            if (weight <= capacity && value > bestValue) {
                best = subset;
                bestValue = value;
            }
        }
        long chosen = best;
        return IntStream.range(0, values.length).filter(i -> (chosen >> i & 1) == 1).toArray();
    }
}
