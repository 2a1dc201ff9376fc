package dev.assay.run;

import java.util.concurrent.Executor;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** A run's threads. Of the work that is ready, they take that of the lowest rank, and of that the oldest. */
final class Workers {
    private final ThreadPoolExecutor pool;
    private final AtomicLong submitted = new AtomicLong();

    private record Ready(int rank, long number, Runnable work) implements Runnable, Comparable<Ready> {
        @Override
        public void run() {
            work.run();
        }

        @Override
        public int compareTo(Ready other) {
            return rank == other.rank ? Long.compare(number, other.number) : Integer.compare(rank, other.rank);
        }
    }

    Workers(int count, ThreadFactory threads) {
        this.pool = new ThreadPoolExecutor(count, count, 0, TimeUnit.SECONDS, new PriorityBlockingQueue<>(), threads);
    }

    Executor at(int rank) {
        return work -> pool.execute(new Ready(rank, submitted.incrementAndGet(), work));
    }

    void shutdown() {
        pool.shutdown();
    }
}
