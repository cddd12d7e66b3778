package algograder;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;

/** Finds methods and fields, whether they are spelt bestValue or best_value. */
final class Members {
    static final String NEW = "__init__";

    private Members() {}

    /** Lists the overloads of the first name that has any, in the order in which to try them. */
    static List<Executable> callable(Class<?> owner, List<?> names, int count) {
        for (Object name : names) {
            List<Executable> found = new ArrayList<>();
            if (name.equals(NEW)) found.addAll(Arrays.asList(owner.getDeclaredConstructors()));
            else addMethods(owner, plain((String) name), found);
            found = ranked(found, count);
            if (!found.isEmpty()) return found;
        }
        throw Refusal.lacking(owner, (String) names.get(0));
    }

    private static void addMethods(Class<?> owner, String name, List<Executable> found) {
        if (owner == null) return;
        for (Method method : owner.getDeclaredMethods()) {
            if (plain(method.getName()).equals(name)) found.add(method);
        }
        addMethods(owner.getSuperclass(), name, found);
        // The library's own iterators can be called only through their interface.
        for (Class<?> other : owner.getInterfaces()) addMethods(other, name, found);
    }

    /** Keeps the most visible, as a helper often shares its name with the method that it serves. */
    private static List<Executable> ranked(List<Executable> found, int count) {
        TreeMap<String, Executable> ranked = new TreeMap<>();
        int best = 0;
        for (Executable each : found) {
            if (each.getParameterCount() != count || each.isSynthetic()) continue;
            int flags = each.getModifiers();
            int visibility = Modifier.isPublic(flags) ? 2 : Modifier.isPrivate(flags) ? 0 : 1;
            if (visibility < best || !each.trySetAccessible()) continue;
            if (visibility > best) ranked.clear();
            best = visibility;
            ranked.putIfAbsent(order(each), each);
        }
        return new ArrayList<>(ranked.values());
    }

    /** As the compiler would choose for a literal: int, then long, then double, and Object last. */
    private static String order(Executable callable) {
        StringBuilder key = new StringBuilder();
        for (Class<?> type : callable.getParameterTypes()) {
            int place = List.of(int.class, long.class, double.class, String.class).indexOf(type);
            key.append(type == Object.class ? 9 : place < 0 ? 8 : place).append(type.getName());
        }
        return key.append(callable.getName()).toString();
    }

    static Field field(Class<?> owner, String name) {
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                boolean isNamed = plain(field.getName()).equals(plain(name));
                if (isNamed && field.trySetAccessible()) return field;
            }
        }
        throw Refusal.lacking(owner, name);
    }

    private static String plain(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }
}
