package dev.orchestrator.contract.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.Json;
import dev.orchestrator.contract.OperationException;
import dev.orchestrator.contract.result.ActionResult;
import java.io.UncheckedIOException;

/** Requests written with single quotes, which need no escapes in Java. */
final class Requests {
    private Requests() {}

    static JsonNode json(String text) {
        try {
            return Json.MAPPER.readTree(text.replace('\'', '"'));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonNode request(String method, String params) {
        return json("{'method': '" + method + "', 'params': {" + params + "}}");
    }

    /** The message and hint of the refusal that the request must meet. */
    static String refusal(JsonNode request) {
        OperationException failure = assertThrows(OperationException.class, () -> Request.parse(request));
        assertThat(failure.code()).isEqualTo(ErrorCode.INVALID_ARGUMENT);
        assertThat(failure.error().report()).isEqualTo(ActionResult.REFUSED);
        return failure.getMessage();
    }
}
