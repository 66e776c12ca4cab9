package dev.orchestrator.action;

import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.OperationException;
import org.jspecify.annotations.Nullable;

/** Which windows are known to ignore or mistake events that are sent to them. docs/toolkits.md has the evidence. */
public final class BackgroundInput {
    private BackgroundInput() {}

    public static boolean takesPointer(Attempt attempt) {
        return whyNoPointer(attempt) == null;
    }

    /** Refuses, before anything is sent, where keys would be lost. */
    public static void requireKeys(Attempt attempt) {
        require(attempt, whyNoKeys(attempt));
    }

    /** The same for the pointer. */
    public static void requirePointer(Attempt attempt) {
        require(attempt, whyNoPointer(attempt));
    }

    /** The same for the wheel. */
    public static void requireWheel(Attempt attempt) {
        boolean deaf = !attempt.isForeground() && attempt.toolkit().equals("qt");
        require(
                attempt,
                deaf
                        ? "Qt ignores a wheel that is sent to it, and shows no scroll bar here that can be set"
                        : whyNoKeys(attempt));
    }

    public static boolean takesKeys(Attempt attempt) {
        return whyNoKeys(attempt) == null;
    }

    /** The error for a request that only the foreground can carry out. */
    public static OperationException unavailable(String why) {
        return ErrorCode.BACKGROUND_UNAVAILABLE.refuse("There is no background route: " + why + ".");
    }

    private static void require(Attempt attempt, @Nullable String why) {
        if (!attempt.isForeground() && attempt.window().minimized()) {
            throw ErrorCode.NOT_ACTIONABLE.refuse(
                    "The window is minimised.", "Restore it with setWindow and the state normal.");
        }
        if (why != null) {
            throw unavailable(why);
        }
    }

    private static @Nullable String whyNoKeys(Attempt attempt) {
        if (attempt.isForeground()) {
            return null;
        }
        if (attempt.toolkit().equals("gtk4")) {
            return "GTK 4 ignores events that are sent to its windows";
        }
        if (attempt.toolkit().equals("swing")
                || (attempt.toolkit().isEmpty() && attempt.window().aliases().contains("java"))) {
            return "Swing answers events that are sent to it by taking the user's focus";
        }
        return attempt.window().aliases().stream().anyMatch(alias -> alias.matches("(?i)u?xterm"))
                ? "xterm ignores events that are sent to its window"
                : null;
    }

    private static @Nullable String whyNoPointer(Attempt attempt) {
        return attempt.isForeground()
                ? null
                : switch (attempt.toolkit()) {
                    case "libreoffice" -> "LibreOffice follows the real pointer during a click, and selects a range";
                    default -> whyNoKeys(attempt);
                };
    }
}
