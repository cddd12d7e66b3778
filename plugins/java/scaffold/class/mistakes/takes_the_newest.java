// Your queue gives back the newest item. Which end should `remove` take from?

import java.util.ArrayDeque;

public class Fifo<Item> {
    private final ArrayDeque<Item> items = new ArrayDeque<>();

    public void add(Item item) {
        items.addLast(item);
    }

    public Item remove() {
        return items.removeLast();
    }

    public int size() {
        return items.size();
    }
}
