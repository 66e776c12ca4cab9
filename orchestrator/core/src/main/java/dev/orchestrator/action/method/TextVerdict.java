package dev.orchestrator.action.method;

import dev.orchestrator.action.Evidence;
import dev.orchestrator.action.Outcome;
import dev.orchestrator.contract.result.Verification.Reason;

/** Judges text that was read back against the text that should be there. */
final class TextVerdict {
    private TextVerdict() {}

    static boolean same(String expected, String actual) {
        return expected.equals(actual) || plain(expected).equals(plain(actual));
    }

    /** Text that was cut or dropped has failed. Text that was evaluated or reformatted may be just what was meant. */
    static Outcome judge(String field, String before, String expected, String actual) {
        Evidence evidence = Evidence.of("value", expected, actual);
        if (same(expected, actual)) {
            return new Outcome.Proved(evidence);
        }
        if (actual.equals(before)) {
            return new Outcome.Contradicted(false, evidence, "The " + field + " still has its old value.");
        }
        // A formula's result may happen to be a part of it.
        if (expected.startsWith("=") ? expected.startsWith(actual) : isPartOf(plain(actual), plain(expected))) {
            return new Outcome.Contradicted(
                    true,
                    evidence,
                    "The " + field + " cut or dropped text: it holds " + actual.codePointCount(0, actual.length())
                            + " of " + expected.codePointCount(0, expected.length()) + " characters.");
        }
        return new Outcome.Unproved(Reason.VALUE_MISMATCH, evidence);
    }

    /** Toolkits keep one kind of line break, whichever they are given. */
    private static String plain(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n');
    }

    /** Whether leaving out characters, and changing case, makes {@code part} of {@code whole}. */
    private static boolean isPartOf(String part, String whole) {
        int matched = 0;
        for (int index = 0; index < whole.length() && matched < part.length(); index++) {
            matched +=
                    Character.toUpperCase(whole.charAt(index)) == Character.toUpperCase(part.charAt(matched)) ? 1 : 0;
        }
        return matched == part.length() && part.length() < whole.length();
    }
}
