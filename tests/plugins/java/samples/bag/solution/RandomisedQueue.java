import java.util.*;

public class RandomisedQueue<Item> implements Iterable<Item> {
    private final List<Item> items = new ArrayList<>();

    public void enqueue(Item item) { items.add(item); }

    public Item dequeue() {
        if (items.isEmpty()) throw new NoSuchElementException();
        return items.remove(new Random().nextInt(items.size()));
    }

    public Iterator<Item> iterator() {
        List<Item> copy = new ArrayList<>(items);
        Collections.shuffle(copy);
        return copy.iterator();
    }
}
