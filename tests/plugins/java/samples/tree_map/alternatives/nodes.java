// Right: an unbalanced tree, from which a node is deleted by moving up its successor.

import java.util.*;

public class SearchTree<K extends Comparable<K>, V> {
    private class Node {
        K key;
        V value;
        Node left, right;
    }

    private Node root;

    public void put(K key, V value) {
        root = put(root, key, value);
    }

    private Node put(Node node, K key, V value) {
        if (node == null) {
            node = new Node();
            node.key = key;
        }
        int order = key.compareTo(node.key);
        if (order < 0) node.left = put(node.left, key, value);
        else if (order > 0) node.right = put(node.right, key, value);
        else node.value = value;
        return node;
    }

    public V get(K key) {
        Node node = floor(root, key);
        return node != null && node.key.equals(key) ? node.value : null;
    }

    public K floor(K key) {
        Node node = floor(root, key);
        return node == null ? null : node.key;
    }

    private Node floor(Node node, K key) {
        if (node == null) return null;
        if (key.compareTo(node.key) < 0) return floor(node.left, key);
        Node nearer = floor(node.right, key);
        return nearer == null ? node : nearer;
    }

    public K min() {
        if (root == null) throw new NoSuchElementException("the tree is empty");
        return min(root).key;
    }

    private Node min(Node node) {
        return node.left == null ? node : min(node.left);
    }

    public void delete(K key) {
        root = delete(root, key);
    }

    private Node delete(Node node, K key) {
        if (node == null) return null;
        int order = key.compareTo(node.key);
        if (order < 0) node.left = delete(node.left, key);
        else if (order > 0) node.right = delete(node.right, key);
        else if (node.left == null) return node.right;
        else if (node.right == null) return node.left;
        else {
            Node successor = min(node.right);
            node.key = successor.key;
            node.value = successor.value;
            node.right = delete(node.right, successor.key);
        }
        return node;
    }

    public Iterable<K> keys() {
        Queue<K> keys = new LinkedList<>();
        collect(root, keys);
        return keys;
    }

    private void collect(Node node, Queue<K> keys) {
        if (node == null) return;
        collect(node.left, keys);
        keys.add(node.key);
        collect(node.right, keys);
    }
}
