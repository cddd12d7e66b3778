package algograder;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Serves the grader's requests, one a line: to load the student's classes afresh, or to answer a
 * batch of cases. It is sent arguments, and never an expected answer.
 */
public final class Worker implements Runnable {
    static final Charset UTF_8 = StandardCharsets.UTF_8;

    private static final int BROKE_DOWN = 70, LARGE_INPUT = 1_000_000;
    private static final int SAMPLES = 24, SETTLING_MILLIS = 100, SAMPLING_MILLIS = 4;
    private static final OutputStream CHANNEL = new FileOutputStream(FileDescriptor.out);
    private static final Screen SCREEN = new Screen();

    private final Caller caller;
    private final List<Arguments> cases = new ArrayList<>();

    private Worker(Map<?, ?> batch, String inputs, ClassLoader loader)
            throws ClassNotFoundException {
        caller = new Caller(batch, Class.forName((String) batch.get("owner"), false, loader));
        for (String input : inputs.split("\t")) cases.add(new Arguments(input, loader));
    }

    public static void main(String[] arguments) {
        try {
            FileInputStream requests = new FileInputStream(FileDescriptor.in);
            serve(new BufferedReader(new InputStreamReader(requests, UTF_8)));
            Runtime.getRuntime().halt(0);
        } finally {
            Runtime.getRuntime().halt(BROKE_DOWN);
        }
    }

    private static void serve(BufferedReader requests) {
        ClassLoader loader = null;
        try {
            for (String line; (line = requests.readLine()) != null; ) {
                Map<?, ?> request = (Map<?, ?>) new Json(line).read();
                if (request.containsKey("owner")) answer(request, requests.readLine(), loader);
                else if (Thread.activeCount() == 1) loader = load(request);
                else return; // A thread of the earlier classes lives on.
            }
        } catch (IOException | ClassNotFoundException | InterruptedException error) {
            throw new IllegalStateException(error);
        }
    }

    /** Each loader has static fields of its own. The reply lists the names that mean nothing. */
    private static ClassLoader load(Map<?, ?> request) throws IOException {
        List<URL> path = new ArrayList<>();
        for (Object part : (List<?>) request.get("path")) {
            path.add(new File((String) part).toURI().toURL());
        }
        ClassLoader library = ClassLoader.getPlatformClassLoader();
        ClassLoader loader = new URLClassLoader(path.toArray(new URL[0]), library);
        loader.setDefaultAssertionStatus((Boolean) request.get("asserts"));
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(SCREEN);
        System.setErr(SCREEN);
        List<Object> unknown = new ArrayList<>();
        for (Object name : (List<?>) request.get("names")) {
            if (!exists((String) name, loader)) unknown.add(name);
        }
        send("R" + Json.write(unknown));
        return loader;
    }

    private static void answer(Map<?, ?> batch, String inputs, ClassLoader loader)
            throws ClassNotFoundException, InterruptedException {
        Worker worker = new Worker(batch, inputs, loader);
        Thread thread = new Thread(null, worker, "main", (Long) batch.get("stack"));
        thread.setContextClassLoader(loader);
        if (inputs.length() > LARGE_INPUT) System.gc(); // Or the student would pay for moving it.
        send("R");
        thread.start();
        if (batch.get("is_sampled").equals(true)) send("S" + Json.write(samplesOf(thread)));
        thread.join();
    }

    @Override
    public void run() {
        try {
            for (int n = 0; n < cases.size(); n++) {
                Map<String, Object> effects = new HashMap<>();
                String answer = caller.answer(cases.set(n, null), effects), printed = SCREEN.take();
                if (!printed.isEmpty()) effects.put("printed", printed);
                String before = effects.isEmpty() ? "" : "E" + Json.write(effects) + "\n";
                send(before + "A" + (answer == null ? "" : answer));
            }
        } catch (Throwable error) {
            Runtime.getRuntime().halt(BROKE_DOWN);
        }
    }

    private static String samplesOf(Thread thread) throws InterruptedException {
        StringBuilder samples = new StringBuilder();
        thread.join(SETTLING_MILLIS);
        for (int n = 0; n < SAMPLES && thread.isAlive(); n++) {
            List<StackTraceElement> frames = ownAmong(thread.getStackTrace());
            samples.append(frames.isEmpty() ? "" : "\nSampled stack:\n");
            for (StackTraceElement frame : frames) {
                samples.append(" at " + frame.getFileName() + ":" + frame.getLineNumber() + "\n");
            }
            thread.join(SAMPLING_MILLIS);
        }
        return samples.toString();
    }

    /** Leaves out the library's frames, which have modules, and ours, whose loader has a name. */
    static List<StackTraceElement> ownAmong(StackTraceElement[] frames) {
        List<StackTraceElement> own = new ArrayList<>();
        for (StackTraceElement frame : frames) {
            boolean isNamed = frame.getModuleName() != null || frame.getClassLoaderName() != null;
            if (!isNamed && !frame.getClassName().startsWith("jdk.")) own.add(frame);
        }
        return own;
    }

    /** Says whether this is the name of a class, of a class's method, or of a package. */
    private static boolean exists(String name, ClassLoader loader) {
        int dot = name.lastIndexOf('.');
        Class<?> owner = dot < 0 ? null : classNamed(name.substring(0, dot), loader);
        for (Method method : owner == null ? new Method[0] : owner.getMethods()) {
            if (method.getName().equals(name.substring(dot + 1))) return true;
        }
        for (Module module : ModuleLayer.boot().modules()) {
            if (module.getPackages().contains(name)) return true;
        }
        return classNamed(name, loader) != null;
    }

    private static Class<?> classNamed(String name, ClassLoader loader) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | LinkageError absent) {
            return null;
        }
    }

    private static void send(String line) {
        try {
            CHANNEL.write((line + "\n").getBytes(UTF_8));
        } catch (IOException gone) {
            Runtime.getRuntime().halt(0);
        }
    }
}
