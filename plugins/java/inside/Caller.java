package algograder;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Answers one case at a time: a call of a function, or a script on a class. */
final class Caller {
    private static final String MAIN = "self";
    private static final int WATCHED_STEPS = 200; // A longer script is looked at only at its end.
    private static final int MOST_FRAMES = 60, LONGEST_MESSAGE = 300;

    private final Map<?, ?> batch;
    private final Class<?> owner;
    private final long room;
    private final Map<String, Action> actions = new HashMap<>();
    private Map<String, Object> effects;
    private Arguments given;

    Caller(Map<?, ?> batch, Class<?> owner) {
        this.batch = batch;
        this.owner = owner;
        this.room = (Long) batch.get("room");
    }

    /** Gives the encoded answer or null, and notes in `effects` whatever else there is to tell. */
    String answer(Arguments given, Map<String, Object> effects) {
        this.given = given;
        this.effects = effects;
        try {
            return batch.get("function") == null ? script((List<?>) given.values.get(0)) : call();
        } catch (Refusal refusal) {
            effects.put("refusal", refusal.reply);
        } catch (Throwable thrown) {
            Throwable cause = causeOf(thrown);
            effects.put("thrown", List.of(namesOf(cause), messageOf(cause), traceOf(cause)));
        }
        return null;
    }

    private String call() throws ReflectiveOperationException {
        Call call = action((String) batch.get("function")).on(owner, given.values);
        boolean isStatic = Modifier.isStatic(call.callable.getModifiers());
        Object target = isStatic ? null : action(Members.NEW).on(owner, List.of()).make(null);
        List<String> before = batch.get("watch_arguments").equals(true) ? each(call) : List.of();
        Object answer;
        try {
            answer = call.make(target);
        } finally {
            if (!before.isEmpty()) noteChanges(before, each(call));
        }
        Map<Object, Long> origins = batch.get("origins").equals(true) ? given.origins : null;
        if (batch.get("in_place") == null) return writer(room).of(answer, call.returns(), origins);
        answer = call.arguments[((Long) batch.get("in_place")).intValue()];
        return writer(room).of(answer, Object.class, origins);
    }

    private List<String> each(Call call) throws IllegalAccessException {
        List<String> written = new ArrayList<>();
        for (Object argument : call.arguments) {
            try {
                written.add(writer(room).of(argument, Object.class, null));
            } catch (Refusal refusal) {
                written.add("");
            }
        }
        return written;
    }

    private void noteChanges(List<String> before, List<String> after) {
        Map<Integer, String> changed = new LinkedHashMap<>();
        for (int n = 0; n < before.size(); n++) {
            if (!before.get(n).equals(after.get(n))) changed.put(n, after.get(n));
        }
        if (!changed.isEmpty()) effects.put("arguments", changed);
    }

    private String script(List<?> steps) throws Throwable {
        StringBuilder results = new StringBuilder("[");
        int number = 0;
        try {
            boolean startsItself = !steps.isEmpty() && actionOf(steps.get(0)).makesTheMain();
            if (!startsItself) take(List.of(Members.NEW), room);
            for (; number < steps.size(); number++) {
                String result = resultOf((List<?>) steps.get(number), room - results.length());
                if (steps.size() <= WATCHED_STEPS || number == steps.size() - 1) noteState(number);
                results.append(number == 0 ? "" : ",").append(result);
            }
        } catch (Throwable thrown) {
            effects.put("so_far", List.of(number, results + "]"));
            throw thrown;
        }
        return results + "]";
    }

    /** An exception that a step may throw is a result, named by its class and its superclasses. */
    private String resultOf(List<?> step, long left) throws Throwable {
        try {
            return take(step, left);
        } catch (Refusal refusal) {
            throw refusal;
        } catch (Throwable thrown) {
            Throwable cause = causeOf(thrown);
            List<String> names = namesOf(cause);
            for (Object name : (List<?>) batch.get("catches")) {
                if (!names.contains(name)) continue;
                return Json.write(Map.of("x", String.join(" ", names) + ": " + messageOf(cause)));
            }
            throw thrown;
        }
    }

    private String take(List<?> step, long left) throws ReflectiveOperationException {
        Action action = actionOf(step);
        Object target = action.method.equals(Members.NEW) ? null : given.kept(action.target);
        Class<?> type = target == null ? owner : target.getClass();
        Call call = action.on(type, step.subList(1, step.size()));
        Object value = call.make(target);
        if (!action.keptAs.isEmpty()) given.kept.put(action.keptAs, value);
        if (value == null || !action.hasResult) return "null";
        return writer(left).of(value, call.returns(), null);
    }

    @SuppressWarnings("unchecked")
    private void noteState(int number) throws IllegalAccessException {
        List<?> names = (List<?>) batch.get("looks_at");
        Object main = names.isEmpty() ? null : given.kept.get(MAIN);
        if (main == null) return;
        List<Object> values = new ArrayList<>();
        for (Object name : names) values.add(Members.field(owner, (String) name).get(main));
        String state = writer(room).of(values, List.class, null);
        effects.putIfAbsent("states", new ArrayList<>());
        List<List<?>> states = (List<List<?>>) effects.get("states");
        boolean isNew = states.isEmpty() || !states.get(states.size() - 1).get(1).equals(state);
        if (isNew) states.add(List.of(number, state));
    }

    private Answer writer(long left) {
        return new Answer(left, (Map<?, ?>) batch.get("given_fields"));
    }

    private Action actionOf(Object step) {
        return action((String) ((List<?>) step).get(0));
    }

    private Action action(String name) {
        Action action = actions.get(name);
        if (action == null) actions.put(name, action = new Action(name));
        return action;
    }

    /** What a step's name means: "push", "other.push" or "other = __init__". */
    private final class Action {
        final String keptAs, target, method;
        final boolean hasResult;
        private Class<?> latest;
        private List<Executable> overloads;
        private final List<Type[]> types = new ArrayList<>();

        Action(String name) {
            int equals = name.lastIndexOf('='), dot = name.lastIndexOf('.');
            method = name.substring(Math.max(equals, dot) + 1).trim();
            target = dot < 0 ? MAIN : name.substring(equals + 1, dot).trim();
            String unnamed = method.equals(Members.NEW) ? MAIN : "";
            keptAs = equals < 0 ? unnamed : name.substring(0, equals).trim();
            boolean isVoid = ((List<?>) batch.get("voids")).contains(method);
            hasResult = keptAs.isEmpty() && !isVoid;
        }

        boolean makesTheMain() {
            return method.equals(Members.NEW) && keptAs.equals(MAIN);
        }

        /** Chooses the first overload that can take these values. */
        Call on(Class<?> type, List<?> values) throws ReflectiveOperationException {
            if (type != latest || types.get(0).length != values.size()) {
                List<?> names = (List<?>) ((Map<?, ?>) batch.get("spellings")).get(method);
                if (names == null) names = List.of(method);
                overloads = Members.callable(type, names, values.size());
                latest = type;
                types.clear();
                for (Executable each : overloads) types.add(each.getGenericParameterTypes());
            }
            for (int n = 0; ; n++) {
                try {
                    return new Call(overloads.get(n), given.converted(values, types.get(n)));
                } catch (Refusal misfit) {
                    if (n == overloads.size() - 1) throw misfit;
                }
            }
        }
    }

    private static final class Call {
        final Executable callable;
        final Object[] arguments;

        Call(Executable callable, Object[] arguments) {
            this.callable = callable;
            this.arguments = arguments;
        }

        Object make(Object target) throws ReflectiveOperationException {
            if (callable instanceof Method) return ((Method) callable).invoke(target, arguments);
            return ((Constructor<?>) callable).newInstance(arguments);
        }

        Class<?> returns() {
            return ((Method) callable).getReturnType();
        }
    }

    private static Throwable causeOf(Throwable thrown) {
        Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
        boolean isWrapped = cause instanceof ExceptionInInitializerError;
        return isWrapped && cause.getCause() != null ? cause.getCause() : cause;
    }

    private static List<String> namesOf(Throwable thrown) {
        List<String> names = new ArrayList<>();
        for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
            if (!type.isAnonymousClass()) names.add(type.getSimpleName());
        }
        return names;
    }

    private static String messageOf(Throwable thrown) {
        String message = thrown.getMessage();
        return message == null ? "" : Json.excerpt(message, LONGEST_MESSAGE);
    }

    /** Writes the student's own frames as Java prints them, innermost first. */
    private static String traceOf(Throwable thrown) {
        StringBuilder trace = new StringBuilder();
        List<StackTraceElement> frames = Worker.ownAmong(thrown.getStackTrace());
        for (StackTraceElement frame : frames.subList(0, Math.min(frames.size(), MOST_FRAMES))) {
            trace.append("\n\tat ").append(frame);
        }
        return trace.toString();
    }
}
