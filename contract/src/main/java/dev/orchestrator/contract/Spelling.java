package dev.orchestrator.contract;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Answers an unknown name with the nearest known one. */
public final class Spelling {
    private static final int LONGEST_QUOTED = 60;
    private static final int MOST_LISTED = 30;

    private Spelling() {}

    /** The error for a name that is none of {@code known}; {@code kind} is such as "method". */
    public static OperationException unknown(String kind, String name, Collection<String> known) {
        String shown = StringUtils.abbreviate(name, "…", LONGEST_QUOTED);
        String guess = nearest(shown, known)
                .map(near -> " Did you mean \"" + near + "\"?")
                .orElse("");
        String message = "Unknown " + kind + " " + Json.write(shown) + "." + guess;
        return known.isEmpty() || known.size() > MOST_LISTED
                ? ErrorCode.INVALID_ARGUMENT.refuse(message)
                : ErrorCode.INVALID_ARGUMENT.refuse(message, "Known: " + String.join(", ", known) + ".");
    }

    public static Optional<String> nearest(String name, Collection<String> known) {
        return known.stream().min(Comparator.comparingDouble(candidate -> distance(name, candidate)));
    }

    private static double distance(String typed, String known) {
        String first = typed.toLowerCase(Locale.ROOT);
        String second = known.toLowerCase(Locale.ROOT);
        double edits = new DamerauLevenshteinDistance(null).apply(first, second);
        // "timeout" is nearer to "timeoutMs" than its edits say.
        boolean part =
                Math.min(first.length(), second.length()) > 2 && (first.contains(second) || second.contains(first));
        return edits / Math.max(first.length(), second.length()) - (part ? 0.4 : 0);
    }
}
