import java.util.Iterator;
import java.util.NoSuchElementException;

/** A queue that is open at both ends. */
public class Deque<Item> implements Iterable<Item> {
    private Object[] ring = new Object[4];
    private int first, size;

    public boolean isEmpty() {
        return size == 0;
    }

    public int size() {
        return size;
    }

    /** Throws IllegalArgumentException if the item is null, as does addLast. */
    public void addFirst(Item item) {
        makeRoomFor(item);
        first = place(-1);
        ring[first] = item;
    }

    public void addLast(Item item) {
        makeRoomFor(item);
        ring[place(size - 1)] = item;
    }

    /** Throws NoSuchElementException if there is no item, as does removeLast. */
    public Item removeFirst() {
        Item item = at(0);
        first = place(1);
        size--;
        return item;
    }

    public Item removeLast() {
        Item item = at(size - 1);
        size--;
        return item;
    }

    /** Goes from the first item to the last. */
    public Iterator<Item> iterator() {
        return new Iterator<Item>() {
            private int given;

            public boolean hasNext() {
                return given < size;
            }

            public Item next() {
                Item item = at(given);
                given++;
                return item;
            }
        };
    }

    private int place(int index) {
        return Math.floorMod(first + index, ring.length);
    }

    @SuppressWarnings("unchecked")
    private Item at(int index) {
        if (index < 0 || index >= size) throw new NoSuchElementException();
        return (Item) ring[place(index)];
    }

    private void makeRoomFor(Item item) {
        if (item == null) throw new IllegalArgumentException();
        if (size == ring.length) {
            Object[] larger = new Object[2 * size];
            for (int index = 0; index < size; index++) larger[index] = at(index);
            ring = larger;
            first = 0;
        }
        size++;
    }
}
