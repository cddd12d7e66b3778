// Right: it takes a List, counts every number first, and so meets each pair twice.

import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class Pairs {
    public static long countPairs(List<Integer> numbers, int target) {
        Map<Integer, Integer> counts = new HashMap<>();
        for (int number : numbers) counts.merge(number, 1, Integer::sum);
        long twice = 0;
        for (int number : numbers) {
            twice += counts.getOrDefault(target - number, 0) - (2 * number == target ? 1 : 0);
        }
        return twice / 2;
    }
}
