package dev.orchestrator.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineReaderTest {
    @Test
    void readsLinesUpToTheLimit() throws IOException {
        LineReader lines = reader("1234\n\n5\n", 4);

        assertThat(lines.next()).asString(UTF_8).isEqualTo("1234");
        assertThat(lines.next()).isEmpty();
        assertThat(lines.next()).asString(UTF_8).isEqualTo("5");
        assertThat(lines.next()).isNull();
    }

    @Test
    void joinsALineThatTakesSeveralReads() throws IOException {
        String line = "é".repeat(100_000);

        assertThat(reader(line + "\n", 200_000).next()).asString(UTF_8).isEqualTo(line);
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 100_000})
    void refusesALinePastTheLimitWithoutWaitingForItsEnd(int limit) {
        assertThatThrownBy(reader("x".repeat(limit + 1), limit)::next)
                .isInstanceOf(IOException.class)
                .hasMessageContaining("more than " + limit + " bytes");
    }

    @Test
    void dropsALineThatWasCutOff() throws IOException {
        assertThat(reader("{\"id\":", 100).next()).isNull();
    }

    private static LineReader reader(String text, int limit) {
        return new LineReader(new ByteArrayInputStream(text.getBytes(UTF_8)), limit);
    }
}
