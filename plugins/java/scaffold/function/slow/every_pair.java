// Right, but it tries every pair.

public class Pairs {
    public static long countPairs(int[] numbers, int target) {
        long pairs = 0;
        for (int i = 0; i < numbers.length; i++) {
            for (int j = i + 1; j < numbers.length; j++) {
                if (numbers[i] + numbers[j] == target) pairs++;
            }
        }
        return pairs;
    }
}
