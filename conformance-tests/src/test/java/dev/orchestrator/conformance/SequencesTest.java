package dev.orchestrator.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orchestrator.Application;
import dev.orchestrator.Control;
import dev.orchestrator.conformance.harness.Answer;
import dev.orchestrator.conformance.harness.Answer.Row;
import dev.orchestrator.conformance.harness.Client;
import dev.orchestrator.conformance.harness.Fixture;
import dev.orchestrator.conformance.harness.Log;
import dev.orchestrator.conformance.harness.Processes;
import dev.orchestrator.conformance.harness.Stage;
import dev.orchestrator.contract.element.Ref;
import dev.orchestrator.contract.element.Role;
import dev.orchestrator.contract.result.ActionResult;
import dev.orchestrator.contract.result.ActionResult.Retry;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SequencesTest {
    private final Stage stage = new Stage();

    @AfterEach
    void endTheDesktop() throws Exception {
        stage.close();
    }

    @Test
    void actsOnceForAnIdempotencyKey() throws IOException {
        Client desk = stage.open(Fixture.GTK3);
        desk.on("Refund", "click", "idempotencyKey: 'k', timeoutMs: 0").isRefused("not_actionable");
        Answer first = desk.on("Book", "click", "idempotencyKey: 'k'").is(Row.UNPROVED);
        assertThat(desk.on("Book", "click", "idempotencyKey: 'k'")).isEqualTo(first);
        desk.on("Idle", "click", "idempotencyKey: 'k'").isRefused("invalid_argument");
        desk.log().awaitAll("Book", true);
    }

    @Test
    void stopsABatchAtItsFirstFailure() throws IOException {
        Client desk = stage.open(Fixture.GTK3);
        JsonNode write = desk.request("setValue", "locator: {name: 'Traveller'}, value: 'Ada'");
        JsonNode refused = desk.request("click", "locator: {name: 'Refund'}");
        JsonNode book = desk.request("click", "locator: {name: 'Book'}");
        Answer partial = desk.ask("batch", "steps: %s, timeoutMs: 300", List.of(write, refused, book))
                .fails("not_actionable", Row.PARTIAL)
                .has("/sent", 1);
        assertThat(partial.json()
                        .at("/result/steps")
                        .valueStream()
                        .map(step -> step.at("/error/code").asText()))
                .containsExactly("", "not_actionable", "skipped");
        desk.ask("batch", "steps: %s, timeoutMs: 300", List.of(write, refused)).isRefused("not_actionable");
        desk.ask("batch", "steps: %s, expect: {locator: {name: 'Booked'}}", List.of(write, book))
                .is(Row.PROVED);
        desk.log().awaitAll("Book", true);
    }

    @Test
    void observesAndWaits() throws IOException {
        Client desk = stage.open(Fixture.GTK3);
        desk.on("Book", "click", "observe: 'changes'").has("/state/changes", "~ text \"Booked\"");
        assertThat(desk.ask("waitFor", "condition: {locator: {name: 'Refund'}, state: 'enabled'}, timeoutMs: 100")
                        .isRefused("timeout")
                        .text("/message"))
                .contains("Last seen", "disabled");
        desk.on("Allow refund", "click", "settleMs: 0").isSent();
        desk.ask("waitFor", "condition: {locator: {name: 'Refund'}, state: 'enabled'}")
                .has("/element/name", "Refund");
        desk.on("Confirm", "click", "observe: 'som'")
                .has("/state/window/title", "Confirm booking")
                .has("/state/screenshot/mimeType", "image/png");
    }

    @Test
    void tellsTwoApplicationsOfOneNameApart() throws IOException {
        Client first = stage.start(Fixture.GTK3, Map.of());
        Client second = stage.open(Fixture.GTK3);
        List<String> ids = stage.client()
                .ask("getAppState", "app: 'gtk3-desk'")
                .isRefused("ambiguous_target")
                .each("/candidates", "/id");
        String idOfSecond = second.ask("listWindows", "").text("/windows/0/id");
        assertThat(ids).hasSize(2).contains(idOfSecond);
        second.on("Traveller", "setValue", "windowId: %s, value: 'Ada'", idOfSecond)
                .is(Row.PROVED);
        first.ask(
                        "click",
                        "elementIndex: %s",
                        Ref.parse(second.refOf("{name: 'Idle'}")).number())
                .isRefused("stale_ref");
        assertThat(first.log().entries()).isEmpty();
    }

    @Test
    void neverInterleavesTheInputOfSeveralThreads() throws Exception {
        Client desk = stage.open(Fixture.GTK3);
        Control notes = stage.desktop()
                .window("pid:" + desk.pid())
                .withTimeout(Duration.ofMinutes(1))
                .getByName("Notes");
        ExecutorService threads = Executors.newFixedThreadPool(4);
        List<Callable<ActionResult>> words = IntStream.range(0, 20)
                .<Callable<ActionResult>>mapToObj(
                        number -> () -> notes.type("<" + number + ">").requireVerified())
                .toList();
        for (Future<ActionResult> typed : threads.invokeAll(words)) {
            assertThat(typed.get().retry()).isEqualTo(Retry.UNSAFE);
        }
        threads.shutdown();
        List<String> texts = desk.log().of("Notes");
        assertThat(texts).hasSize(20);
        assertThat(texts.get(19).split("(?<=>)", 0))
                .containsExactlyInAnyOrder(IntStream.range(0, 20)
                        .mapToObj(number -> "<" + number + ">")
                        .toArray(String[]::new));
    }

    @Test
    void waitsInAssertionsAndClosesWhatItLaunched() throws IOException {
        Log log = new Log(Files.createFile(stage.file("log")));
        int pid;
        try (Application desk = stage.desktop().launch(Fixture.python("gtk3_desk.py", log.file()))) {
            pid = desk.pid();
            desk.getByName("Allow refund").click();
            desk.getByName("Refund").should().beEnabled();
            desk.getByRole(Role.GROUP, "Return")
                    .getByRole(Role.BUTTON, "Remove")
                    .click();
            desk.getByRole(Role.BUTTON, "Book")
                    .expecting(desk.getByName("Booked"))
                    .click()
                    .requireVerified();
            assertThatThrownBy(() -> desk.withTimeout(Duration.ofMillis(100))
                            .getByName("Reference")
                            .should()
                            .haveValue("R-2"))
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContainingAll("R-1", "R-2");
            assertThatThrownBy(() -> desk.getByName("Idle").click().requireVerified())
                    .hasMessageContaining("suspected_noop");
            desk.getByName("Confirm").click();
        }
        assertThat(Processes.isRunning(pid)).isFalse();
        assertThat(log.entries())
                .extracting(Log.Entry::widget)
                .startsWith("Allow refund", "Remove Return", "Book", "Idle");
    }
}
