package dev.orchestrator.action;

import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.provider.Deadline;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Lets one action at a time into each application, so that the input of two threads never interleaves. */
public final class Leases {
    private final Set<Integer> taken = new HashSet<>();

    /** The right to act on an application. Closing it twice does no harm. */
    final class Lease implements AutoCloseable {
        private final int pid;
        private final boolean awaited;
        private boolean open = true;

        private Lease(int pid, boolean awaited) {
            this.pid = pid;
            this.awaited = awaited;
        }

        boolean wasAwaited() {
            return awaited;
        }

        @Override
        public void close() {
            if (open) {
                open = false;
                release(pid);
            }
        }
    }

    /** For an action on no application. */
    Lease none() {
        Lease lease = new Lease(0, false);
        lease.open = false;
        return lease;
    }

    synchronized Lease acquire(int pid, Deadline deadline) {
        boolean awaited = taken.contains(pid);
        while (!taken.add(pid)) {
            if (deadline.hasPassed()) {
                throw ErrorCode.TIMEOUT.refuse("Another action on this application has not finished.");
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, deadline.remaining().toNanos());
            } catch (InterruptedException e) {
                throw Deadline.interrupted();
            }
        }
        return new Lease(pid, awaited);
    }

    private synchronized void release(int pid) {
        taken.remove(pid);
        notifyAll();
    }
}
