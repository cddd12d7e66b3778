// Right, but it copies all the other items to remove one.

import java.util.ArrayList;
import java.util.List;

public class Fifo<Item> {
    private List<Item> items = new ArrayList<>();

    public void add(Item item) {
        items.add(item);
    }

    public Item remove() {
        Item first = items.iterator().next();
        items = new ArrayList<>(items.subList(1, items.size()));
        return first;
    }

    public int size() {
        return items.size();
    }
}
