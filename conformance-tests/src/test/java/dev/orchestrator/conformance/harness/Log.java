package dev.orchestrator.conformance.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orchestrator.contract.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What a fixture says that it really received. This, and never the product's reply, judges a test. */
public record Log(Path file) {
    /** One event. A page logs with a delay, and so says {@code at} which millisecond it happened. */
    public record Entry(
            String widget, JsonNode value, @Nullable Long at) {
        public String text() {
            return value.isNumber()
                    ? value.decimalValue().stripTrailingZeros().toPlainString()
                    : value.isValueNode() ? value.asText() : value.toString();
        }
    }

    public List<Entry> entries() {
        try {
            // The last line may still be on its way.
            String whole = StringUtils.substringBeforeLast("\n" + new String(Files.readAllBytes(file), UTF_8), "\n");
            return Json.MAPPER.readerFor(Entry.class).<Entry>readValues(whole).readAll();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A moment, from which {@link #since} counts. */
    public record Mark(int entries, long millis) {}

    public Mark mark() {
        return new Mark(entries().size(), System.currentTimeMillis());
    }

    public List<Entry> since(Mark mark) {
        return entries().stream()
                .skip(mark.entries())
                .filter(entry -> entry.at() == null || entry.at() > mark.millis())
                .toList();
    }

    public List<String> of(String widget) {
        return entries().stream()
                .filter(entry -> entry.widget().equals(widget))
                .map(Entry::text)
                .toList();
    }

    /** Waits until this is the last thing that the widget logged. */
    public void awaitLast(String widget, Object value) {
        Stage.eventually(() -> assertThat(of(widget)).as(widget).endsWith(value.toString()));
    }

    /** Waits until the widget has logged exactly these. */
    public void awaitAll(String widget, Object... values) {
        Stage.eventually(() -> assertThat(of(widget))
                .as(widget)
                .isEqualTo(Stream.of(values).map(Object::toString).toList()));
    }

    /** Waits until the canvas has logged this kind of event with this button, and returns the latest. */
    public JsonNode awaitPointer(String kind, String button) {
        Supplier<List<JsonNode>> events = () -> entries().stream()
                .filter(entry -> entry.widget().equals("Canvas " + kind)
                        && entry.value().path("button").asText().equals(button))
                .map(Entry::value)
                .toList();
        Stage.eventually(() -> assertThat(events.get())
                .as("%s %s among %s", button, kind, entries())
                .isNotEmpty());
        return events.get().get(events.get().size() - 1);
    }
}
