package dev.orchestrator;

import dev.orchestrator.contract.request.ActionOptions;
import dev.orchestrator.contract.request.AppActions.SetWindow;
import dev.orchestrator.contract.request.AppActions.WindowState;
import dev.orchestrator.contract.request.Request;
import dev.orchestrator.contract.request.WindowSelector;
import dev.orchestrator.contract.result.ActionResult.Launched;
import dev.orchestrator.provider.Deadline;
import dev.orchestrator.resolve.Call;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** An application that was launched. As a {@link Window} it is its modal dialog, else its most recently active window. */
public final class Application extends Window implements AutoCloseable {
    private static final Duration TIME_TO_EXIT = Duration.ofSeconds(2);

    private final Launched launched;
    private final Optional<ProcessHandle> process;

    Application(Desktop desktop, Launched launched) {
        // A process that was already running has the user's other windows too.
        super(
                desktop,
                launched.newProcess()
                        ? WindowSelector.ofApp(WindowSelector.PID_PREFIX + launched.pid())
                        : WindowSelector.ofId(launched.window().id()),
                ActionOptions.DEFAULTS);
        this.launched = launched;
        this.process = launched.newProcess() ? ProcessHandle.of(launched.pid()) : Optional.empty();
    }

    /** The process that shows its window. */
    public int pid() {
        return launched.pid();
    }

    /**
     * Asks its window to close. A process that the launch started is then ended, and loses what it has not saved. One
     * that was running before is left alone, and so is a window that it already had.
     */
    @Override
    public void close() {
        if (launched.newWindow()) {
            desktop.execute(new Request(
                    new SetWindow(WindowSelector.ofId(launched.window().id()), null, WindowState.CLOSED, options)));
        }
        process.ifPresent(running -> {
            // The helper is its parent, so only polling tells of its end without a long delay.
            BooleanSupplier ended = () -> !running.isAlive();
            if (!Call.poll(Deadline.in(TIME_TO_EXIT.dividedBy(4)), ended)
                    && running.destroy()
                    && !Call.poll(Deadline.in(TIME_TO_EXIT), ended)) {
                running.destroyForcibly();
                Call.poll(Deadline.in(TIME_TO_EXIT), ended);
            }
        });
    }
}
