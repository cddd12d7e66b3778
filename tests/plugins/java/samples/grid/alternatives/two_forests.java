// Right: only one of its two forests has a node below the grid, so no water flows back up.

import sets.DisjointSets;

public class Percolation {
    private final int side, top, bottom;
    private final boolean[][] open;
    private final DisjointSets through, fromTop;

    public Percolation(int side) {
        this.side = side;
        top = side * side;
        bottom = top + 1;
        open = new boolean[side][side];
        through = new DisjointSets(bottom + 1);
        fromTop = new DisjointSets(bottom + 1);
    }

    public void open(int row, int col) {
        if (row >= side || col >= side) throw new IllegalArgumentException("outside the grid");
        open[row][col] = true;
        int cell = row * side + col;
        if (row == 0) join(cell, top);
        if (row == side - 1) through.union(cell, bottom);
        if (row > 0 && open[row - 1][col]) join(cell, cell - side);
        if (row < side - 1 && open[row + 1][col]) join(cell, cell + side);
        if (col > 0 && open[row][col - 1]) join(cell, cell - 1);
        if (col < side - 1 && open[row][col + 1]) join(cell, cell + 1);
    }

    private void join(int one, int other) {
        through.union(one, other);
        fromTop.union(one, other);
    }

    public boolean isFull(int row, int col) {
        return fromTop.find(row * side + col) == fromTop.find(top);
    }

    public boolean percolates() {
        return through.find(top) == through.find(bottom);
    }
}
