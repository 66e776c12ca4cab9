package dev.orchestrator.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.OperationException;
import dev.orchestrator.contract.helper.InputCalls.WriteClipboard;
import dev.orchestrator.contract.helper.ReadCalls.AskText;
import dev.orchestrator.contract.helper.ReadCalls.AskWindows;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
@Timeout(60)
class ProviderTest {
    private static final Duration AMPLE = Duration.ofSeconds(30);

    @TempDir
    Path folder;

    private Provider provider;

    private record Source(
            @Override List<List<String>> commands, @Override String remedy) implements HelperSource {}

    @AfterEach
    void closeProvider() {
        provider.close();
    }

    @Test
    void startsOneHelperOnFirstUse() throws IOException {
        supervise(fake("sound"));
        assertThat(log()).isEmpty();

        assertThat(List.of(read("one"), read("two"))).containsExactly("one", "two");
        assertThat(pids()).hasSize(1);
    }

    @Test
    void matchesAnswersThatComeOutOfOrder() throws IOException {
        supervise(fake("sound"));
        CompletableFuture<String> earlier = CompletableFuture.supplyAsync(() -> read("hold"));
        await().atMost(AMPLE).until(() -> log().contains("hold"));

        assertThat(read("later")).isEqualTo("later");
        assertThat(earlier).isNotDone();
        assertThat(read("release")).isEqualTo("release");
        assertThat(earlier.join()).isEqualTo("hold");
    }

    @ParameterizedTest
    @ValueSource(strings = {"garbage", "neither"})
    void replacesAHelperThatBreaksTheProtocol(String order) throws IOException {
        supervise(fake("sound"));

        assertThatThrownBy(() -> read(order))
                .hasMessageStartingWith("provider_failed")
                .hasMessageContaining("not the protocol");
        awaitEndOf(pids().get(0));
        assertThat(read("next")).isEqualTo("next");
    }

    @Test
    void quotesTheLastWordsOfAHelperThatExitsAtOnce() throws IOException {
        supervise(fake("broken"));

        assertThatThrownBy(provider::handshake)
                .hasMessageStartingWith("provider_failed")
                .hasMessageContainingAll("No module named 'dbus'", "Install it.")
                .hasMessageNotContaining("Traceback");
    }

    @Test
    void refusesAndEndsAHelperOfAnotherProtocolVersion() throws IOException {
        supervise(fake("newer"));

        assertThatThrownBy(() -> read("one"))
                .hasMessageStartingWith("provider_incompatible")
                .hasMessageContaining("99");
        awaitEndOf(pids().get(0));
        assertThat(log()).doesNotContain("one");
    }

    @Test
    void doesNotSendAPrimitiveThatTheHelperLacks() throws IOException {
        supervise(fake("sound"));

        assertThatThrownBy(() -> provider.ask(new AskWindows(), Deadline.in(AMPLE)))
                .hasMessageStartingWith("unsupported_capability");
        assertThat(read("next")).isEqualTo("next");
        assertThat(log()).doesNotContain("windows");
    }

    @Test
    void repeatsAReadAfterACrash() throws IOException {
        supervise(fake("sound"));

        assertThat(read("crash once")).isEqualTo("crash once");
        assertThat(pids()).hasSize(2);
    }

    @Test
    void repeatsAReadOnlyOnce() throws IOException {
        supervise(fake("sound"));

        assertThatThrownBy(() -> read("crash")).hasMessageStartingWith("provider_failed");
        assertThat(log()).filteredOn("crash"::equals).hasSize(2);
    }

    @Test
    void neverRepeatsInputAfterACrash() throws IOException {
        supervise(fake("sound"));

        MaybeSentException lost = assertThrows(MaybeSentException.class, () -> write("crash once"));

        assertThat(lost.failure().code()).isEqualTo(ErrorCode.PROVIDER_FAILED);
        assertThat(read("next")).isEqualTo("next");
        assertThat(log()).containsOnlyOnce("crash once");
    }

    @Test
    void takesTheHelpersWordOnWhetherFailedInputWasSent() throws IOException {
        supervise(fake("sound"));

        assertThatThrownBy(() -> write("fail unsent"))
                .isInstanceOf(OperationException.class)
                .hasMessageStartingWith("stale_ref");
        assertThatThrownBy(() -> write("fail sent")).isInstanceOf(MaybeSentException.class);
    }

    @Test
    void killsAHelperThatMissesAPing() throws IOException {
        supervise(fake("sound"));

        assertThatThrownBy(() -> write("hang"))
                .isInstanceOf(MaybeSentException.class)
                .hasMessageContaining("stopped answering");
        awaitEndOf(pids().get(0));
        assertThat(read("next")).isEqualTo("next");
    }

    @Test
    void keepsAHelperThatOnlyMissesADeadline() throws IOException {
        supervise(fake("sound"));
        assertThat(read("first")).isEqualTo("first");

        OperationException late = assertThrows(
                OperationException.class,
                () -> provider.ask(new AskText("w", "hold"), Deadline.in(Duration.ofSeconds(1))));

        assertThat(late.code()).isIn(ErrorCode.APP_UNRESPONSIVE, ErrorCode.TIMEOUT);
        assertThat(read("release")).isEqualTo("release");
        assertThat(pids()).hasSize(1);
    }

    @Test
    void reportsUnansweredInputAsMaybeSent() throws IOException {
        supervise(fake("sound"));

        assertThatThrownBy(() -> provider.ask(new WriteClipboard("hold"), Deadline.in(Duration.ZERO)))
                .isInstanceOf(MaybeSentException.class);
    }

    @Test
    void pausesBeforeStartingAHelperThatKeepsFailing() {
        supervise(List.of(folder.resolve("absent").toString()));
        CompletableFuture<OperationException> outcome = new CompletableFuture<>();
        // A program that is absent fails without any waiting, so only a pause can leave this thread asleep.
        Thread caller = new Thread(() -> {
            OperationException failure;
            do {
                failure = assertThrows(OperationException.class, provider::handshake);
            } while (!Thread.currentThread().isInterrupted());
            outcome.complete(failure);
        });
        caller.start();
        try {
            await().atMost(AMPLE).until(() -> caller.getState() == Thread.State.TIMED_WAITING);
        } finally {
            caller.interrupt();
        }

        assertThat(outcome.join().code()).isIn(ErrorCode.TIMEOUT, ErrorCode.PROVIDER_FAILED);
    }

    @Test
    void usesTheFirstCommandThatSaysHello() throws IOException {
        List<List<String>> commands =
                List.of(List.of(folder.resolve("absent").toString()), fake("broken"), fake("sound"), fake("spare"));
        provider = new Provider(() -> new Source(commands, "Install it."), Map.of());

        assertThat(provider.handshake().provider()).isEqualTo("sound");
        assertThat(pids()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sound", "stubborn"})
    void endsTheHelpersInputAndThenTheHelperOnClose(String manner) throws IOException {
        supervise(fake(manner));
        assertThat(read("one")).isEqualTo("one");

        provider.close();

        awaitEndOf(pids().get(0));
        assertThat(log()).endsWith("end of input");
        assertThatThrownBy(() -> read("two")).hasMessageStartingWith("desktop_unavailable");
    }

    @Test
    void namesAnOsThatHasNoHelper() {
        provider = new Provider(() -> HelperSource.forSystem("Plan 9", Map.of()), Map.of());

        assertThatThrownBy(provider::handshake)
                .hasMessageStartingWith("unsupported_capability")
                .hasMessageContaining("Plan 9");
    }

    private void supervise(List<String> command) {
        provider = new Provider(() -> new Source(List.of(command), "Install it."), Map.of());
    }

    private List<String> fake(String manner) throws IOException {
        Path script = folder.resolve(manner + ".py");
        try (InputStream in = ProviderTest.class.getResourceAsStream("fake_helper.py")) {
            Files.copy(in, script);
        }
        return List.of(
                "/usr/bin/python3",
                "-I",
                script.toString(),
                folder.resolve("log").toString(),
                manner);
    }

    private String read(String order) {
        return provider.ask(new AskText("w", order), Deadline.in(AMPLE)).text();
    }

    private void write(String order) {
        provider.ask(new WriteClipboard(order), Deadline.in(AMPLE));
    }

    private List<String> log() throws IOException {
        Path log = folder.resolve("log");
        return Files.exists(log) ? Files.readAllLines(log) : List.of();
    }

    private List<Long> pids() throws IOException {
        return log().stream()
                .filter(line -> line.startsWith("start "))
                .map(line -> Long.valueOf(line.substring("start ".length())))
                .toList();
    }

    private static void awaitEndOf(long pid) {
        await().atMost(AMPLE).until(() -> ProcessHandle.of(pid).isEmpty());
    }
}
