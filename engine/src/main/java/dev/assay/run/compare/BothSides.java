package dev.assay.run.compare;

import dev.assay.run.context.DeepThreads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** What the same work gave for the earlier and for the later side of a comparison. */
public record BothSides<T>(T before, T after) {
    /** Does both to their end, the earlier side on a thread of its own if they may run at once, and throws what either threw. */
    public static <T> BothSides<T> of(boolean atOnce, Supplier<T> before, Supplier<T> after) {
        if (!atOnce) {
            return new BothSides<>(before.get(), after.get());
        }
        CompletableFuture<T> earlier = CompletableFuture.supplyAsync(
                before, work -> DeepThreads.named("assay-compare", work).start());
        T later;
        try {
            later = after.get();
        } finally {
            earlier.exceptionally(failure -> null).join();
        }
        try {
            return new BothSides<>(earlier.join(), later);
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
    }
}
