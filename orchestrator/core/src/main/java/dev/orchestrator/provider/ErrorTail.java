package dev.orchestrator.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.LoggerFactory;

/** Drains a child's standard error, and keeps its end for error messages to quote. */
final class ErrorTail {
    private static final int KEPT_CHARACTERS = 2000;
    private static final int QUOTED_CHARACTERS = 400;

    @SuppressWarnings("JdkObsolete") // One thread appends while another reads.
    private final StringBuffer tail = new StringBuffer();

    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    ErrorTail(InputStream errors) {
        Children.daemon("helper-errors", () -> drain(errors)).start();
    }

    /** The last line that a child wrote before it ended: the cause, without any stack trace above it. */
    String lastWords() {
        ended.copy().completeOnTimeout(false, 200, TimeUnit.MILLISECONDS).join();
        String last = tail.toString().strip().lines().reduce("", (earlier, later) -> later);
        return StringUtils.abbreviate(last.strip(), QUOTED_CHARACTERS);
    }

    private void drain(InputStream errors) {
        char[] piece = new char[KEPT_CHARACTERS];
        try (Reader reader = new InputStreamReader(errors, UTF_8)) {
            for (int count = reader.read(piece); count >= 0; count = reader.read(piece)) {
                tail.append(piece, 0, count).delete(0, Math.max(0, tail.length() - KEPT_CHARACTERS));
                LoggerFactory.getLogger(ErrorTail.class).debug("helper: {}", new String(piece, 0, count));
            }
        } catch (IOException closed) {
            tail.append('\n');
        } finally {
            ended.complete(true);
        }
    }
}
