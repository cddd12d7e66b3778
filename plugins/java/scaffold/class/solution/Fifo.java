// The model. It answers every step, and students get its public methods without their code.

import java.util.ArrayDeque;

/** A first-in, first-out queue. */
public class Fifo<Item> {
    private final ArrayDeque<Item> items = new ArrayDeque<>();

    /** Puts an item at the back. */
    public void add(Item item) {
        items.addLast(item);
    }

    /** Takes the item at the front. Throws NoSuchElementException if there is none. */
    public Item remove() {
        return items.removeFirst();
    }

    public int size() {
        return items.size();
    }
}
