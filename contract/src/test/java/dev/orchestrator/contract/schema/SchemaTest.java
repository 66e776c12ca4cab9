package dev.orchestrator.contract.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orchestrator.contract.Json;
import dev.orchestrator.contract.helper.Primitive;
import dev.orchestrator.contract.request.Method;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaTest {
    @ParameterizedTest
    @EnumSource(Method.class)
    void describesAMethodWithItsParameterNames(Method method) throws IOException {
        JsonNode schema = read("operations.schema.json");

        assertThat(schema.path("oneOf").findValuesAsText("const")).containsOnlyOnce(method.wire());
        assertThat(members(schema, method.wire() + ".params")).containsExactlyInAnyOrderElementsOf(method.parameters());
        assertThat(members(schema, method.wire() + ".result")).isNotEmpty();
    }

    @ParameterizedTest
    @EnumSource(Primitive.class)
    void describesAPrimitiveWithItsArgumentNames(Primitive primitive) throws IOException {
        JsonNode schema = read("helper.schema.json");

        assertThat(members(schema, primitive.wire() + ".args"))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(primitive.argumentsType().getRecordComponents())
                                .map(RecordComponent::getName)
                                .toList());
        assertThat(schema.path("$defs").has(primitive.wire() + ".result")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"operations.schema.json", "helper.schema.json"})
    void refersOnlyToDefinitionsThatItHolds(String file) throws IOException {
        JsonNode schema = read(file);

        assertThat(schema.findValuesAsText("$ref"))
                .isNotEmpty()
                .allMatch(ref -> schema.at(ref.substring(1)).isObject());
    }

    private static JsonNode read(String file) throws IOException {
        try (InputStream in = SchemaTest.class.getResourceAsStream("/dev/orchestrator/contract/" + file)) {
            return Json.MAPPER.readTree(in);
        }
    }

    private static List<String> members(JsonNode schema, String name) {
        JsonNode type = schema.path("$defs").required(name);
        if (type.has("$ref")) {
            type = schema.requiredAt(type.get("$ref").textValue().substring(1));
        }
        return type.path("properties").propertyStream().map(Map.Entry::getKey).toList();
    }
}
