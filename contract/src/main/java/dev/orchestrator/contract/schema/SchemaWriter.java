package dev.orchestrator.contract.schema;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaBuilder;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import com.github.victools.jsonschema.module.jackson.JacksonModule;
import com.github.victools.jsonschema.module.jackson.JacksonOption;
import dev.orchestrator.contract.Json;
import dev.orchestrator.contract.element.Candidate;
import dev.orchestrator.contract.element.Ref;
import dev.orchestrator.contract.helper.HelperCall;
import dev.orchestrator.contract.helper.HelperError;
import dev.orchestrator.contract.helper.Primitive;
import dev.orchestrator.contract.helper.UserCalls.Loan;
import dev.orchestrator.contract.key.Chord;
import dev.orchestrator.contract.key.Key;
import dev.orchestrator.contract.key.Modifier;
import dev.orchestrator.contract.request.Method;
import dev.orchestrator.contract.request.Request;
import dev.orchestrator.contract.result.ActionResult;
import dev.orchestrator.contract.result.OperationError;
import dev.orchestrator.contract.result.Reply;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Run by the build: writes the JSON Schema of the methods and of the helper protocol into the jar. */
public final class SchemaWriter {
    private SchemaWriter() {}

    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        write(folder.resolve("operations.schema.json"), operations());
        write(folder.resolve("helper.schema.json"), helper());
    }

    /** The document validates a request; its {@code $defs} also hold {@code METHOD.result} and {@code error}. */
    private static ObjectNode operations() {
        SchemaBuilder types = generator().buildMultipleSchemaDefinitions();
        Map<String, ObjectNode> named = new LinkedHashMap<>();
        ObjectNode document = Json.MAPPER.createObjectNode();
        ArrayNode requests = document.putArray("oneOf");
        for (Method method : Method.values()) {
            ObjectNode request = requests.addObject().put("type", "object").put("additionalProperties", false);
            request.putArray("required").add("method");
            ObjectNode members = request.putObject("properties");
            members.putObject("id");
            members.putObject("method").put("const", method.wire());
            members.putObject("params")
                    .put("$ref", "#/$defs/" + method.wire() + ".params")
                    .put("unevaluatedProperties", false);
            named.put(method.wire() + ".params", types.createSchemaReference(method.paramsType()));
            named.put(method.wire() + ".result", types.createSchemaReference(method.resultType()));
        }
        named.put("error", types.createSchemaReference(OperationError.class));
        return document.set("$defs", types.collectDefinitions("$defs").setAll(named));
    }

    private static ObjectNode helper() {
        SchemaBuilder types = generator().buildMultipleSchemaDefinitions();
        Map<String, ObjectNode> named = new LinkedHashMap<>();
        for (Primitive primitive : Primitive.values()) {
            Class<?> arguments = primitive.argumentsType();
            named.put(primitive.wire() + ".args", types.createSchemaReference(arguments));
            named.put(
                    primitive.wire() + ".result",
                    types.createSchemaReference(
                            arguments.getGenericInterfaces()[0] instanceof ParameterizedType call
                                    ? call.getActualTypeArguments()[0]
                                    : HelperCall.Done.class));
        }
        named.put("error", types.createSchemaReference(HelperError.class));
        return Json.MAPPER
                .createObjectNode()
                .set("$defs", types.collectDefinitions("$defs").setAll(named));
    }

    private static SchemaGenerator generator() {
        SchemaGeneratorConfigBuilder config =
                new SchemaGeneratorConfigBuilder(SchemaVersion.DRAFT_2020_12, OptionPreset.PLAIN_JSON);
        config.forTypesInGeneral().withCustomDefinitionProvider((type, context) -> {
            ObjectNode schema = writtenOtherwise(type.getErasedType());
            return schema == null ? null : new CustomDefinition(schema, true);
        });
        config.forFields()
                .withRequiredCheck(
                        field -> !isNullable(field) && !isFromHelperDefault(field) && !isUnwrappedOrNothing(field))
                .withNullableCheck(field -> !field.isFakeContainerItemScope() && isNullable(field));
        config.with(new JacksonModule(JacksonOption.RESPECT_JSONPROPERTY_ORDER))
                .with(Option.MAP_VALUES_AS_ADDITIONAL_PROPERTIES);
        return new SchemaGenerator(config.build());
    }

    /** The types whose JSON form is not an object of their components. */
    private static @Nullable ObjectNode writtenOtherwise(Class<?> type) {
        ObjectNode schema = Json.MAPPER.createObjectNode();
        if (type.isEnum() && type != Modifier.class) {
            return schema.put("type", "string").set("enum", Json.MAPPER.valueToTree(type.getEnumConstants()));
        }
        if (Set.of(Ref.class, Key.class, Chord.class, Modifier.class, Loan.class)
                .contains(type)) {
            return schema.put("type", "string");
        }
        if (type == Request.class) {
            return schema.put("$ref", "#");
        }
        return type == Reply.class || type == Candidate.class ? schema.put("type", "object") : null;
    }

    private static boolean isNullable(FieldScope field) {
        return field.getRawMember().getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    /** A helper leaves out a count of 0 and a flag that is false. */
    private static boolean isFromHelperDefault(FieldScope field) {
        return field.getRawMember().getType().isPrimitive()
                && field.getRawMember().getDeclaringClass().getPackage().equals(Primitive.class.getPackage());
    }

    private static boolean isUnwrappedOrNothing(FieldScope field) {
        return field.getAnnotationConsideringFieldAndGetter(JsonUnwrapped.class) != null
                || field.getRawMember().getDeclaringClass() == ActionResult.Launched.class;
    }

    private static void write(Path file, ObjectNode schema) throws IOException {
        ObjectNode document =
                Json.MAPPER.createObjectNode().put("$schema", SchemaVersion.DRAFT_2020_12.getIdentifier());
        Json.MAPPER.writerWithDefaultPrettyPrinter().writeValue(file.toFile(), document.setAll(schema));
    }
}
