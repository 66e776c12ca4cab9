package dev.orchestrator.contract.result;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.JsonNode;
import dev.orchestrator.contract.Json;
import dev.orchestrator.contract.OperationException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The answer to one request. Only a batch that stopped early has both an error and a result. */
@JsonPropertyOrder({"id", "ok"})
public record Reply(
        @Nullable JsonNode id,
        @Nullable Result result,
        @Nullable OperationError error) {
    public static Reply of(@Nullable JsonNode id, Result result) {
        return new Reply(id, result, null);
    }

    public static Reply failed(@Nullable JsonNode id, OperationException failure) {
        return new Reply(id, null, failure.error());
    }

    @JsonProperty
    public boolean ok() {
        return error == null;
    }

    /**
     * The result, as the type that its method returns.
     *
     * @throws OperationException if the operation failed
     */
    public <R extends Result> R get(Class<R> type) {
        if (error != null) {
            throw new OperationException(error);
        }
        return type.cast(requireNonNull(result));
    }

    /** What was sent and proved; empty for a read that succeeded. */
    public Optional<ActionResult> report() {
        return error != null
                ? Optional.of(error.report())
                : result instanceof ActionResult action ? Optional.of(action) : Optional.empty();
    }

    @Override
    public String toString() {
        return Json.write(this);
    }
}
