package dev.orchestrator.conformance.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Timings of one thing, in milliseconds. */
final class Samples {
    private final List<Double> millis = new ArrayList<>();

    void add(double value) {
        millis.add(value);
    }

    <T> T time(Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        add((System.nanoTime() - start) / 1e6);
        return result;
    }

    double median() {
        return percentile(0.5);
    }

    private double percentile(double part) {
        return millis.stream()
                .sorted()
                .skip((long) Math.ceil(part * millis.size()) - 1)
                .findFirst()
                .orElseThrow();
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.1f (%.1f)", median(), percentile(0.95));
    }
}
