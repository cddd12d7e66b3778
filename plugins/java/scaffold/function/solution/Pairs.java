// The model. It answers every input, and students get its graded methods without their code.

import java.util.HashMap;
import java.util.Map;

public class Pairs {
    /** Counts the pairs of positions whose numbers add up to the target. */
    public static long countPairs(int[] numbers, int target) {
        Map<Integer, Integer> seen = new HashMap<>();
        long pairs = 0;
        for (int number : numbers) {
            pairs += seen.getOrDefault(target - number, 0);
            seen.merge(number, 1, Integer::sum);
        }
        return pairs;
    }
}
