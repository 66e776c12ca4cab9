package dev.orchestrator.contract.helper;

import static java.util.Objects.requireNonNull;

import dev.orchestrator.contract.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * A helper's failure.
 *
 * @param sent whether input may have reached the application
 */
public record HelperError(
        ErrorCode code, String message, @Nullable String hint, boolean sent) {
    public HelperError {
        requireNonNull(code);
        requireNonNull(message);
    }
}
