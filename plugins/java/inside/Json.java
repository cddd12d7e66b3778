package algograder;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the grader's own compact JSON, which needs no checking, and writes plain JSON. */
final class Json {
    /** Whether any number read so far is too large for an int. */
    boolean hasLongs;

    private final String text;
    private int at;

    Json(String text) {
        this.text = text;
    }

    /** Gives null, a Boolean, Long, BigInteger, Double, String, List or Map. A tuple is a List. */
    Object read() {
        switch (text.charAt(at)) {
            case '[':
                List<Object> items = new ArrayList<>(3);
                while (goesOn(']')) items.add(read());
                return items;
            case '{':
                return text.startsWith("{\"t\":[", at) ? tuple() : object();
            case '"':
                return string();
            default:
                return word();
        }
    }

    private boolean goesOn(char closing) {
        if (text.charAt(at++) == closing) return false;
        if (text.charAt(at) != closing) return true;
        at++;
        return false;
    }

    private Object tuple() {
        at += "{\"t\":".length();
        Object items = read();
        at++;
        return items;
    }

    private Object object() {
        Map<String, Object> entries = new LinkedHashMap<>();
        while (goesOn('}')) {
            String key = string();
            at++;
            entries.put(key, read());
        }
        return entries;
    }

    private String string() {
        StringBuilder read = new StringBuilder();
        for (char next = text.charAt(++at); next != '"'; next = text.charAt(++at)) {
            if (next != '\\') {
                read.append(next);
            } else if (text.charAt(++at) == 'u') {
                read.append((char) Integer.parseInt(text, at + 1, at + 5, 16));
                at += 4;
            } else {
                read.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at))));
            }
        }
        at++;
        return read.toString();
    }

    private Object word() {
        int start = at;
        boolean isWhole = true;
        for (char next; (next = text.charAt(at)) != ',' && next != ']' && next != '}'; at++) {
            isWhole &= next == '-' || (next >= '0' && next <= '9');
        }
        if (isWhole && at - start <= 18) {
            long number = Long.parseLong(text, start, at, 10);
            hasLongs |= number != (int) number;
            return number;
        }
        String word = text.substring(start, at);
        if (isWhole) {
            hasLongs = true;
            BigInteger number = new BigInteger(word);
            return number.bitLength() < 64 ? (Object) number.longValue() : number;
        }
        if (word.equals("null")) return null;
        if (word.equals("true") || word.equals("false")) return Boolean.valueOf(word);
        return Double.valueOf(word);
    }

    /** Writes null, Booleans, numbers and strings, and lists and maps of those. */
    static String write(Object value) {
        if (value instanceof String) return quote(new StringBuilder(), (String) value).toString();
        List<String> parts = new ArrayList<>();
        if (value instanceof List) {
            for (Object item : (List<?>) value) parts.add(write(item));
            return "[" + String.join(",", parts) + "]";
        }
        if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                parts.add(write(entry.getKey().toString()) + ":" + write(entry.getValue()));
            }
            return "{" + String.join(",", parts) + "}";
        }
        return String.valueOf(value);
    }

    static StringBuilder quote(StringBuilder out, String text) {
        out.append('"');
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            if (next == '"' || next == '\\') out.append('\\').append(next);
            else if (next >= ' ' && next <= '~') out.append(next);
            else out.append("\\u").append(Integer.toHexString(0x10000 | next), 1, 5);
        }
        return out.append('"');
    }

    /** Drops half of a pair of surrogates, which the grader refuses in anything but an answer. */
    static String excerpt(String text, int most) {
        String start = text.substring(0, Math.min(text.length(), most));
        return new String(start.getBytes(Worker.UTF_8), Worker.UTF_8);
    }
}
