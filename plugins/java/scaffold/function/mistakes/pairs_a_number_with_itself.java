// You pair a number with itself. Where should the second position start?

public class Pairs {
    public static long countPairs(int[] numbers, int target) {
        long pairs = 0;
        for (int i = 0; i < numbers.length; i++) {
            for (int j = i; j < numbers.length; j++) {
                if (numbers[i] + numbers[j] == target) pairs++;
            }
        }
        return pairs;
    }
}
