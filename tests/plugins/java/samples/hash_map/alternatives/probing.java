// Right: linear probing, which puts back the rest of a run after a removal.

import java.util.*;

public class Table {
    private Integer[] keys = new Integer[4];
    private String[] values = new String[4];
    private int size;

    private int slot(int key) {
        int slot = Math.floorMod(key, keys.length);
        while (keys[slot] != null && keys[slot] != key) {
            slot = (slot + 1) % keys.length;
        }
        return slot;
    }

    public void put(int key, String value) {
        if (2 * size >= keys.length) grow();
        int slot = slot(key);
        if (keys[slot] == null) size++;
        keys[slot] = key;
        values[slot] = value;
    }

    private void grow() {
        Integer[] oldKeys = keys;
        String[] oldValues = values;
        keys = new Integer[2 * oldKeys.length];
        values = new String[keys.length];
        size = 0;
        for (int n = 0; n < oldKeys.length; n++) if (oldKeys[n] != null) put(oldKeys[n], oldValues[n]);
    }

    public String get(int key) {
        if (!contains(key)) throw new NoSuchElementException();
        return values[slot(key)];
    }

    public String remove(int key) {
        String value = get(key);
        int slot = slot(key);
        keys[slot] = null;
        size--;
        while (keys[slot = (slot + 1) % keys.length] != null) {
            int moved = keys[slot];
            keys[slot] = null;
            values[slot(moved)] = values[slot];
            keys[slot(moved)] = moved;
        }
        return value;
    }

    public boolean contains(int key) {
        return keys[slot(key)] != null;
    }

    public int size() {
        return size;
    }

    public Set<Integer> keySet() {
        Set<Integer> found = new HashSet<>(Arrays.asList(keys));
        found.remove(null);
        return found;
    }
}
