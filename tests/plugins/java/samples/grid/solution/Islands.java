import sets.DisjointSets;

public class Islands {
    private final int side;
    private final boolean[] land;
    private final DisjointSets sets;
    private int count;

    public Islands(int side) {
        this.side = side;
        land = new boolean[side * side];
        sets = new DisjointSets(side * side);
    }

    public void add(int row, int col) {
        if (!isInside(row, col)) throw new IllegalArgumentException();
        if (land[row * side + col]) return;
        land[row * side + col] = true;
        count++;
        for (int[] next : new int[][] {{row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}}) {
            if (isLand(next[0], next[1]) && sets.union(row * side + col, next[0] * side + next[1])) count--;
        }
    }

    public int count() {
        return count;
    }

    public boolean joins(int row, int col, int otherRow, int otherCol) {
        if (!isLand(row, col) || !isLand(otherRow, otherCol)) return false;
        return sets.find(row * side + col) == sets.find(otherRow * side + otherCol);
    }

    private boolean isLand(int row, int col) {
        return isInside(row, col) && land[row * side + col];
    }

    private boolean isInside(int row, int col) {
        return row >= 0 && row < side && col >= 0 && col < side;
    }
}
