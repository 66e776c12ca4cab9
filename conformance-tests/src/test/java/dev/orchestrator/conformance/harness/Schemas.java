package dev.orchestrator.conformance.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.orchestrator.contract.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Holds replies to the schema that the build generated. */
final class Schemas {
    private static final Map<String, Schema> BY_NAME = new ConcurrentHashMap<>();

    private Schemas() {}

    static void check(String method, Answer answer) {
        String name = answer.json().has("error") ? "error" : method + ".result";
        assertThat(BY_NAME.computeIfAbsent(name, Schemas::load).validate(answer.body()))
                .as("%s", answer)
                .isEmpty();
    }

    private static Schema load(String name) {
        try (InputStream in = Json.class.getResourceAsStream("operations.schema.json")) {
            ObjectNode requests = (ObjectNode) Json.MAPPER.readValue(
                    Json.MAPPER.readTree(in).toString().replace("\"$ref\":\"#\"", "\"$ref\":\"#/$defs/request\""),
                    JsonNode.class);
            requests.withObjectProperty("$defs").putObject("request").set("oneOf", requests.remove("oneOf"));
            return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                    .getSchema(requests.put("$ref", "#/$defs/" + name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
