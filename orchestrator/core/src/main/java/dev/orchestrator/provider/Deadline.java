package dev.orchestrator.provider;

import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.OperationException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A moment on the monotonic clock. */
public record Deadline(long nanos) {
    public static Deadline in(Duration duration) {
        return new Deadline(System.nanoTime() + duration.toNanos());
    }

    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, nanos - System.nanoTime()));
    }

    public boolean hasPassed() {
        return remaining().isZero();
    }

    public Deadline plus(Duration duration) {
        return new Deadline(nanos + duration.toNanos());
    }

    public Deadline orLater(Deadline other) {
        return nanos - other.nanos >= 0 ? this : other;
    }

    public Deadline orEarlier(Deadline other) {
        return nanos - other.nanos <= 0 ? this : other;
    }

    /** Sleeps until it has passed. */
    public void await() {
        try {
            TimeUnit.NANOSECONDS.sleep(remaining().toNanos());
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    /** Keeps the thread's flag set, and gives the error for a call that was cancelled in this way. */
    public static OperationException interrupted() {
        Thread.currentThread().interrupt();
        return ErrorCode.TIMEOUT.refuse("The call was interrupted.", "Send it again when the thread may wait.");
    }
}
