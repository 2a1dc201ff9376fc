package dev.assay.run.context;

/** Threads with a stack that is deep enough for nested macros and long SQL. They keep no process alive. */
public final class DeepThreads {
    private static final long STACK_BYTES = 16L << 20;

    private DeepThreads() {}

    public static Thread named(String name, Runnable work) {
        Thread thread = new Thread(null, work, name, STACK_BYTES);
        thread.setDaemon(true);
        return thread;
    }
}
