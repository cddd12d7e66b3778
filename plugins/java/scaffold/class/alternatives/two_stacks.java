// Right: items go onto one stack, and are turned over onto another to leave.

import java.util.ArrayDeque;

public class Fifo<Item> {
    private final ArrayDeque<Item> coming = new ArrayDeque<>(), leaving = new ArrayDeque<>();

    public void add(Item item) {
        coming.push(item);
    }

    public Item remove() {
        if (leaving.isEmpty()) {
            while (!coming.isEmpty()) leaving.push(coming.pop());
        }
        return leaving.pop();
    }

    public int size() {
        return coming.size() + leaving.size();
    }
}
