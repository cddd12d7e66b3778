import java.util.TreeMap;

public class SearchTree<Key extends Comparable<Key>, Value> {
    private final TreeMap<Key, Value> map = new TreeMap<>();

    public void put(Key key, Value value) { map.put(key, value); }
    public Value get(Key key) { return map.get(key); }
    public void delete(Key key) { map.remove(key); }
    public Key floor(Key key) { return map.floorKey(key); }
    public Key min() { return map.firstKey(); }
    public Iterable<Key> keys() { return map.keySet(); }
}
