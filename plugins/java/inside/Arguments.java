package algograder;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import sun.reflect.ReflectionFactory;

/** Gives one case's values the types that a method declares. Nothing is ever narrowed. */
final class Arguments {
    private static final List<Class<?>> COLLECTIONS = List.of(
        ArrayList.class, LinkedHashSet.class, LinkedList.class, ArrayDeque.class, TreeSet.class,
        Stack.class, PriorityQueue.class);
    private static final List<Class<?>> MAPS = List.of(LinkedHashMap.class, TreeMap.class);

    final List<?> values;
    /** The objects that a script has kept, by name. */
    final Map<String, Object> kept = new HashMap<>();
    /** The row that each given object came from. */
    final Map<Object, Long> origins = new IdentityHashMap<>();

    private final boolean hasLongs;
    private final ClassLoader loader;
    private final List<?> table;
    private final Map<Long, Object> objects = new HashMap<>();
    private final Queue<Object> unfilled = new ArrayDeque<>();

    Arguments(String text, ClassLoader loader) {
        Json json = new Json(text);
        Object read = json.read();
        List<?> parts = read instanceof Map ? (List<?>) ((Map<?, ?>) read).get("g") : null;
        this.table = parts == null ? List.of() : (List<?>) parts.get(0);
        this.values = (List<?>) (parts == null ? read : parts.get(1));
        this.hasLongs = json.hasLongs;
        this.loader = loader;
    }

    Object[] converted(List<?> given, Type[] types) throws ReflectiveOperationException {
        Object[] converted = new Object[types.length];
        for (int n = 0; n < types.length; n++) converted[n] = convert(given.get(n), types[n]);
        while (!unfilled.isEmpty()) fill(unfilled.remove()); // In turn, as a chain may be long.
        return converted;
    }

    Object kept(String name) {
        if (kept.get(name) == null) throw new NullPointerException(name + " is null");
        return kept.get(name);
    }

    private Object convert(Object value, Type type) throws ReflectiveOperationException {
        Class<?> raw = rawOf(type);
        if (value == null && !raw.isPrimitive()) return null;
        Object made = value;
        if (value instanceof Long) made = whole((Long) value, raw);
        else if (value instanceof Double) made = fraction((Double) value, raw);
        else if (value instanceof String) made = text((String) value, raw);
        else if (value instanceof List) made = sequence((List<?>) value, type);
        else if (value instanceof Map) made = tagged((Map<?, ?>) value, type);
        if (boxed(raw).isInstance(made)) return made;
        throw Refusal.misfit(value, raw);
    }

    private Object whole(long number, Class<?> raw) {
        Class<?> type = boxed(raw);
        if (type == Long.class) return number;
        if (type == BigInteger.class) return BigInteger.valueOf(number);
        if (type == Short.class && number == (short) number) return (short) number;
        if (type == Byte.class && number == (byte) number) return (byte) number;
        if (type == Double.class && number == (long) (double) number) return (double) number;
        if (type == Float.class && number == (long) (float) number) return (float) number;
        // A generic class must get all its keys in one type, or it could not compare them.
        boolean isInt = type == Integer.class ? number == (int) number : !hasLongs;
        return isInt ? (Object) (int) number : (Object) number;
    }

    private static Object fraction(double number, Class<?> raw) {
        boolean isFloat = boxed(raw) == Float.class && number == (float) number;
        return isFloat ? (Object) (float) number : (Object) number;
    }

    private static Object text(String text, Class<?> raw) {
        if (boxed(raw) == Character.class && text.length() == 1) return text.charAt(0);
        return raw == char[].class ? text.toCharArray() : text;
    }

    private Object sequence(List<?> items, Type type) throws ReflectiveOperationException {
        Class<?> raw = rawOf(type);
        if (!raw.isArray()) return collection(items, type, COLLECTIONS);
        Type part = type instanceof GenericArrayType
            ? ((GenericArrayType) type).getGenericComponentType() : raw.getComponentType();
        Object array = Array.newInstance(raw.getComponentType(), items.size());
        for (int n = 0; n < items.size(); n++) Array.set(array, n, convert(items.get(n), part));
        return array;
    }

    @SuppressWarnings("unchecked")
    private Object collection(List<?> items, Type type, List<Class<?>> choices)
            throws ReflectiveOperationException {
        Collection<Object> made = (Collection<Object>) firstFitting(choices, type);
        if (made != null) for (Object item : items) made.add(convert(item, argument(type, 0)));
        return made;
    }

    @SuppressWarnings("unchecked")
    private Object map(List<?> pairs, Type type) throws ReflectiveOperationException {
        Map<Object, Object> made = (Map<Object, Object>) firstFitting(MAPS, type);
        for (Object each : made == null ? List.of() : pairs) {
            List<?> pair = (List<?>) each;
            Object key = convert(pair.get(0), argument(type, 0));
            made.put(key, convert(pair.get(1), argument(type, 1)));
        }
        return made;
    }

    private Object tagged(Map<?, ?> value, Type type) throws ReflectiveOperationException {
        Map.Entry<?, ?> entry = value.entrySet().iterator().next();
        Object content = entry.getValue();
        switch ((String) entry.getKey()) {
            case "v":
                return kept((String) content);
            case "o":
                return object((Long) content, rawOf(type));
            case "i":
                return new BigInteger(((String) content).replace("0x", ""), 16);
            case "d":
                return map((List<?>) content, type);
            case "n":
                return sequence((List<?>) ((List<?>) content).get(1), type);
            default: // A set.
                Object set = collection((List<?>) content, type, List.of(LinkedHashSet.class));
                return set == null ? sequence((List<?>) content, type) : set;
        }
    }

    /** Runs no constructor, whose parameters could mean anything. */
    private Object object(Long row, Class<?> raw) throws ReflectiveOperationException {
        if (!objects.containsKey(row)) {
            String name = (String) ((List<?>) table.get(row.intValue())).get(0);
            Class<?> type = raw.getSimpleName().equals(name) ? raw : loader.loadClass(name);
            Object made = ReflectionFactory.getReflectionFactory()
                .newConstructorForSerialization(type, Object.class.getConstructor()).newInstance();
            objects.put(row, made);
            origins.put(made, row);
            unfilled.add(made);
        }
        return objects.get(row);
    }

    private void fill(Object made) throws ReflectiveOperationException {
        List<?> row = (List<?>) table.get(origins.get(made).intValue());
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) row.get(1)).entrySet()) {
            Field field = Members.field(made.getClass(), (String) entry.getKey());
            field.set(made, convert(entry.getValue(), field.getGenericType()));
        }
    }

    private static Object firstFitting(List<Class<?>> choices, Type type)
            throws ReflectiveOperationException {
        for (Class<?> choice : choices) {
            if (rawOf(type).isAssignableFrom(choice)) return choice.getConstructor().newInstance();
        }
        return null;
    }

    private static Type argument(Type type, int index) {
        if (!(type instanceof ParameterizedType)) return Object.class;
        Type found = ((ParameterizedType) type).getActualTypeArguments()[index];
        return found instanceof WildcardType ? ((WildcardType) found).getUpperBounds()[0] : found;
    }

    private static Class<?> rawOf(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) {
            return rawOf(((ParameterizedType) type).getRawType());
        }
        if (type instanceof TypeVariable) return rawOf(((TypeVariable<?>) type).getBounds()[0]);
        Class<?> part = rawOf(((GenericArrayType) type).getGenericComponentType());
        return Array.newInstance(part, 0).getClass();
    }

    private static Class<?> boxed(Class<?> type) {
        if (!type.isPrimitive()) return type;
        if (type == int.class) return Integer.class;
        if (type == long.class) return Long.class;
        return Array.get(Array.newInstance(type, 1), 0).getClass();
    }
}
