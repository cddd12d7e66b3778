public class Percolation {
    private final int side;
    private final Islands open;

    public Percolation(int side) {
        this.side = side;
        open = new Islands(side);
    }

    public void open(int row, int col) {
        open.add(row, col);
    }

    public boolean isFull(int row, int col) {
        for (int top = 0; top < side; top++) if (open.joins(0, top, row, col)) return true;
        return false;
    }

    public boolean percolates() {
        for (int col = 0; col < side; col++) if (isFull(side - 1, col)) return true;
        return false;
    }
}
