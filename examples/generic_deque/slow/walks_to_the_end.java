// Finds the last node by walking from the first.

import java.util.Iterator;
import java.util.NoSuchElementException;

public class Deque<Item> implements Iterable<Item> {
    private class Node {
        Item item;
        Node previous, next;
    }

    private Node first, last;
    private int size;

    public boolean isEmpty() {
        return size == 0;
    }

    public int size() {
        return size;
    }

    public void addFirst(Item item) {
        link(null, item, first);
    }

    public void addLast(Item item) {
        link(last, item, null);
    }

    public Item removeFirst() {
        return unlink(first);
    }

    public Item removeLast() {
        Node node = first;
        while (node != null && node.next != null) node = node.next;
        return unlink(node);
    }

    private void link(Node previous, Item item, Node next) {
        if (item == null) throw new IllegalArgumentException();
        Node node = new Node();
        node.item = item;
        node.previous = previous;
        node.next = next;
        if (previous == null) first = node;
        else previous.next = node;
        if (next == null) last = node;
        else next.previous = node;
        size++;
    }

    private Item unlink(Node node) {
        if (node == null) throw new NoSuchElementException();
        if (node == first) first = node.next;
        else node.previous.next = node.next;
        if (node == last) last = node.previous;
        else node.next.previous = node.previous;
        size--;
        return node.item;
    }

    public Iterator<Item> iterator() {
        return new Iterator<Item>() {
            private Node coming = first;

            public boolean hasNext() {
                return coming != null;
            }

            public Item next() {
                if (coming == null) throw new NoSuchElementException();
                Item item = coming.item;
                coming = coming.next;
                return item;
            }
        };
    }
}
