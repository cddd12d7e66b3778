package sets;

public class DisjointSets {
    private final int[] parent;

    public DisjointSets(int size) {
        parent = new int[size];
        for (int item = 0; item < size; item++) parent[item] = item;
    }

    public int find(int item) {
        while (parent[item] != item) item = parent[item];
        return item;
    }

    /** Says whether they were apart. */
    public boolean union(int one, int other) {
        boolean wereApart = find(one) != find(other);
        parent[find(one)] = find(other);
        return wereApart;
    }
}
