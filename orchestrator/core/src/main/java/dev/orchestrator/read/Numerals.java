package dev.orchestrator.read;

import java.math.BigDecimal;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** Numbers that are written as text. */
public final class Numerals {
    private static final Pattern DECIMAL =
            Pattern.compile("[+-]?(\\d{1,40}\\.?\\d{0,40}|\\.\\d{1,40})([eE][+-]?\\d{1,2})?");

    private Numerals() {}

    public static OptionalDouble parse(String text) {
        return DECIMAL.matcher(text.strip()).matches()
                ? OptionalDouble.of(Double.parseDouble(text.strip()))
                : OptionalDouble.empty();
    }

    public static boolean areEqual(String first, String second) {
        return parse(first).isPresent()
                && parse(second).isPresent()
                && new BigDecimal(first.strip()).compareTo(new BigDecimal(second.strip())) == 0;
    }
}
