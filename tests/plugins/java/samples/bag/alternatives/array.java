// Right: it moves the last item into the gap, and shuffles a copy for each iterator.

import java.util.*;

public class RandomisedQueue<Item> implements Iterable<Item> {
    private final Random random = new Random();
    private Item[] items = (Item[]) new Object[1];
    private int size;

    public void enqueue(Item item) {
        if (size == items.length) items = Arrays.copyOf(items, 2 * size);
        items[size++] = item;
    }

    public Item dequeue() {
        if (size == 0) throw new NoSuchElementException();
        int place = random.nextInt(size);
        Item item = items[place];
        items[place] = items[--size];
        return item;
    }

    public Iterator<Item> iterator() {
        List<Item> copy = Arrays.asList(Arrays.copyOf(items, size));
        for (int n = 0; n < size; n++) Collections.swap(copy, n, random.nextInt(n + 1));
        return copy.iterator();
    }
}
