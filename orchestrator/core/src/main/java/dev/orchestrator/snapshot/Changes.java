package dev.orchestrator.snapshot;

import static java.util.stream.Collectors.joining;

import dev.orchestrator.snapshot.Outline.Line;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The difference between two snapshots, in the tree's own line format: {@code +} new, {@code ~} changed, {@code -} gone. */
public final class Changes {
    private Changes() {}

    /** Empty where nothing changed. */
    public static String between(List<Line> before, List<Line> after) {
        Map<String, Line> earlier = new LinkedHashMap<>();
        before.forEach(line -> earlier.put(line.key(), line));
        List<Line> changed = new ArrayList<>();
        Set<String> kept = new HashSet<>();
        for (Line line : after) {
            Line old = earlier.remove(line.key());
            if (old != null) {
                kept.add(line.key());
            }
            if (old == null || !old.text().equals(line.text())) {
                changed.add(line);
            }
        }
        return Stream.concat(
                        earlier.values().stream().map(line -> "- " + line.text()),
                        changed.stream().map(line -> (kept.contains(line.key()) ? "~ " : "+ ") + line.text()))
                .collect(joining("\n"));
    }
}
