// Right, and clumsy: lists that are copied and summed at each step, in methods that are not static.

import java.util.*;

class Solution {
    private List<Integer> best;

    long best_value(List<Long> values, List<Long> weights, long capacity) {
        return total(values, found(values, weights, capacity));
    }

    int[] best_items(List<Long> values, List<Long> weights, long capacity) {
        return found(values, weights, capacity).stream().mapToInt(item -> item).toArray();
    }

    List<Integer> found(List<Long> values, List<Long> weights, long capacity) {
        best = new ArrayList<>();
        search(values, weights, capacity, 0, new ArrayList<>());
        return best;
    }

    void search(List<Long> values, List<Long> weights, long capacity, int next, List<Integer> chosen) {
        if (total(weights, chosen) > capacity) return;
        if (total(values, chosen) > total(values, best)) best = chosen;
        if (next == values.size()) return;
        List<Integer> more = new ArrayList<>(chosen);
        more.add(next);
        search(values, weights, capacity, next + 1, more);
        search(values, weights, capacity, next + 1, new ArrayList<>(chosen));
    }

    long total(List<Long> amounts, List<Integer> items) {
        return items.stream().mapToLong(amounts::get).sum();
    }
}
