package algograder;

import java.util.List;

/** Why the worker cannot make a call, or pass on its result. The student's code did not throw. */
final class Refusal extends RuntimeException {
    final transient List<Object> reply;

    private Refusal(Object... reply) {
        super(null, null, false, false);
        this.reply = List.of(reply);
    }

    static Refusal lacking(Class<?> owner, String member) {
        return new Refusal("lacking", owner.getSimpleName(), member);
    }

    static Refusal misfit(Object value, Class<?> type) {
        return new Refusal("misfit", type.getSimpleName(), Json.excerpt(Json.write(value), 60));
    }

    static Refusal notPlain(Object value) {
        return new Refusal("not_plain", value.getClass().getSimpleName(), "");
    }

    static Refusal tooLarge() {
        return new Refusal("too_large", "", "");
    }
}
