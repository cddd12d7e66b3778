package algograder;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;

/** Writes one value as the grader's codec does, in a bounded number of characters. */
final class Answer {
    private static final int MOST_DEPTH = 300, MOST_DECIMAL_BITS = 1_990;

    private final StringBuilder out = new StringBuilder();
    private final long room;
    private final Map<?, ?> givenFields;
    private final List<Object> objects = new ArrayList<>(0);
    private Map<Object, Integer> rows;

    /** The fields of each given class are listed under its name. */
    Answer(long room, Map<?, ?> givenFields) {
        this.room = room;
        this.givenFields = givenFields;
    }

    /** A set has no order only if it is declared as one: keys() may well return a TreeSet. */
    String of(Object value, Class<?> declared, Map<Object, Long> origins)
            throws IllegalAccessException {
        boolean isOrdered = !Set.class.isAssignableFrom(declared) && declared != Object.class;
        if (value instanceof Set && (isOrdered || SortedSet.class.isAssignableFrom(declared))) {
            value = ((Set<?>) value).iterator();
        }
        write(value, 0, false);
        if (objects.isEmpty()) return out.toString();
        String written = out.toString();
        out.setLength(0);
        for (int row = 0; row < objects.size(); row++) { // It grows as links are followed.
            out.append(row == 0 ? "" : ",");
            writeRow(objects.get(row), origins);
        }
        return "{\"g\":[[" + out + "]," + written + "]}";
    }

    /** A key of a map, or a member of a set, must not become a list, which Python cannot hash. */
    private void write(Object value, int depth, boolean isKey) throws IllegalAccessException {
        if (value == null || value instanceof Boolean || isNumber(value)) {
            out.append(value);
        } else if (value instanceof BigInteger) {
            BigInteger number = (BigInteger) value;
            if (number.bitLength() <= MOST_DECIMAL_BITS) out.append(number);
            else out.append("{\"i\":\"").append(number.toString(16)).append("\"}");
        } else if (value instanceof CharSequence || value instanceof Character) {
            if (value.toString().length() > room) throw Refusal.tooLarge();
            Json.quote(out, value.toString());
        } else if (depth >= MOST_DEPTH) {
            throw Refusal.tooLarge();
        } else if (givenName(value) != null) {
            if (rows == null) rows = new IdentityHashMap<>();
            if (rows.putIfAbsent(value, objects.size()) == null) objects.add(value);
            out.append("{\"o\":").append(rows.get(value)).append('}');
        } else if (value instanceof Optional) {
            write(((Optional<?>) value).orElse(null), depth + 1, isKey);
        } else if (value instanceof Map) {
            writeMap((Map<?, ?>) value, depth + 1);
        } else {
            boolean isSet = value instanceof Set;
            out.append(isSet ? (isKey ? "{\"f\":" : "{\"s\":") : isKey ? "{\"t\":" : "");
            writeItems(itemsOf(value), depth + 1, isKey || isSet);
            out.append(isSet || isKey ? "}" : "");
        }
        if (out.length() > room) throw Refusal.tooLarge();
    }

    private static boolean isNumber(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Double
            || value instanceof Float || value instanceof Short || value instanceof Byte;
    }

    private static Iterator<?> itemsOf(Object value) {
        if (value instanceof Iterator) return (Iterator<?>) value;
        if (value instanceof Iterable) return ((Iterable<?>) value).iterator();
        List<Object> items = new ArrayList<>();
        if (value instanceof Map.Entry) {
            items.add(((Map.Entry<?, ?>) value).getKey());
            items.add(((Map.Entry<?, ?>) value).getValue());
            return items.iterator();
        }
        if (!value.getClass().isArray()) throw Refusal.notPlain(value);
        return new Iterator<Object>() {
            private int next;

            public boolean hasNext() {
                return next < Array.getLength(value);
            }

            public Object next() {
                return Array.get(value, next++);
            }
        };
    }

    private void writeItems(Iterator<?> items, int depth, boolean areKeys)
            throws IllegalAccessException {
        out.append('[');
        for (String comma = ""; items.hasNext(); comma = ",") {
            out.append(comma);
            write(items.next(), depth, areKeys);
        }
        out.append(']');
    }

    private void writeMap(Map<?, ?> map, int depth) throws IllegalAccessException {
        out.append("{\"d\":[");
        String opening = "[";
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            out.append(opening);
            write(entry.getKey(), depth, true);
            out.append(',');
            write(entry.getValue(), depth, false);
            out.append(']');
            opening = ",[";
        }
        out.append("]}");
    }

    private void writeRow(Object object, Map<Object, Long> origins) throws IllegalAccessException {
        String name = givenName(object), comma = "";
        Json.quote(out.append('['), name).append(",{");
        for (Object field : (List<?>) givenFields.get(name)) {
            Json.quote(out.append(comma), (String) field).append(':');
            write(Members.field(object.getClass(), (String) field).get(object), 1, false);
            comma = ",";
        }
        out.append(origins == null ? "}]" : "}," + origins.get(object) + "]");
    }

    private String givenName(Object value) {
        if (givenFields.isEmpty()) return null;
        for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
            if (givenFields.containsKey(type.getSimpleName())) return type.getSimpleName();
        }
        return null;
    }
}
