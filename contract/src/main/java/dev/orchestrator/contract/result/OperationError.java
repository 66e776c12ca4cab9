package dev.orchestrator.contract.result;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.element.Candidate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why an operation failed, and what it had done by then.
 *
 * @param hint what to do next
 * @param candidates what an ambiguous request could mean
 * @param sent how many characters, keys or steps were sent before an action stopped part-way
 */
public record OperationError(
        ErrorCode code,
        String message,
        String hint,
        @Nullable List<Candidate> candidates,
        @Nullable Integer sent,
        @JsonUnwrapped ActionResult report) {}
