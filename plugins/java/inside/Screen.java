package algograder;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Locale;

/** Keeps the start of what a case prints. Printing more costs next to no time. */
final class Screen extends PrintStream {
    private static final int KEPT_BYTES = 600;

    private final ByteArrayOutputStream kept;

    Screen() {
        super(new ByteArrayOutputStream(), false, Worker.UTF_8);
        kept = (ByteArrayOutputStream) out;
    }

    String take() {
        if (kept.size() == 0) return "";
        String text = kept.toString(Worker.UTF_8).replace("\r\n", "\n") + (isFull() ? "…" : "");
        kept.reset();
        return text;
    }

    private boolean isFull() {
        return kept.size() >= KEPT_BYTES;
    }

    @Override
    public void write(int oneByte) {
        if (!isFull()) kept.write(oneByte);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
        if (!isFull()) kept.write(bytes, start, Math.min(length, KEPT_BYTES - kept.size()));
    }

    @Override
    public void print(String text) {
        if (!isFull()) super.print(text);
    }

    @Override
    public void println(String text) {
        if (!isFull()) super.println(text);
    }

    @Override
    public PrintStream format(String format, Object... values) {
        return isFull() ? this : super.format(Locale.US, format, values);
    }

    @Override
    public void close() {}
}
