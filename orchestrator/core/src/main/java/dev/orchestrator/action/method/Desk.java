package dev.orchestrator.action.method;

import static java.util.Objects.requireNonNull;

import dev.orchestrator.action.Attempt;
import dev.orchestrator.action.Evidence;
import dev.orchestrator.action.Outcome;
import dev.orchestrator.contract.Json;
import dev.orchestrator.contract.helper.InputCalls.ChangeWindow;
import dev.orchestrator.contract.helper.InputCalls.WriteClipboard;
import dev.orchestrator.contract.helper.RawWindow;
import dev.orchestrator.contract.helper.ReadCalls.AskClipboard;
import dev.orchestrator.contract.helper.UserCalls.BorrowForeground;
import dev.orchestrator.contract.helper.UserCalls.Loan;
import dev.orchestrator.contract.request.AppActions.ClipboardWrite;
import dev.orchestrator.contract.request.AppActions.FocusApp;
import dev.orchestrator.contract.request.AppActions.SetWindow;
import dev.orchestrator.contract.request.AppActions.WindowState;
import dev.orchestrator.contract.result.ActionResult.Route;
import dev.orchestrator.provider.Deadline;
import dev.orchestrator.resolve.Call;
import dev.orchestrator.resolve.WindowSet;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Predicate;

/** {@code focusApp}, {@code setWindow} and {@code clipboardWrite}: the actions on the desktop itself. */
public final class Desk {
    // An application may save its state before it closes, and a window manager may animate.
    private static final Duration TIME_TO_OBEY = Duration.ofSeconds(2);

    private Desk() {}

    public static Outcome focus(Attempt attempt, FocusApp request) {
        RawWindow window = attempt.window();
        attempt.call().session().makeCurrent(window);
        if (!Boolean.TRUE.equals(request.raise())) {
            return new Outcome.AlreadySo(Evidence.of("currentWindow", window.id(), window.id()));
        }
        if (window.active()) {
            return new Outcome.AlreadySo(Evidence.of("active", true, true));
        }
        Loan loan = Loan.random();
        attempt.adopt(loan);
        attempt.send(Route.FOREGROUND, new BorrowForeground(loan, window.id(), true));
        return attempt.prove(() -> attempt.call()
                        .windows()
                        .byId(window.id())
                        .filter(RawWindow::active)
                        .isPresent()
                ? new Outcome.Proved(Evidence.of("active", true, true))
                : new Outcome.Contradicted(false, Evidence.of("active", true, false), "Another window has the focus."));
    }

    public static Outcome setWindow(Attempt attempt, SetWindow request) {
        RawWindow window = attempt.window();
        String property = request.bounds() == null ? "state" : "bounds";
        String wanted =
                request.bounds() == null ? requireNonNull(request.state()).wire() : Json.write(request.bounds());
        Function<WindowSet, String> reading = windows -> windows.byId(window.id())
                .map(now -> request.bounds() != null
                        ? Json.write(now.bounds())
                        : stateOf(now).wire())
                .orElse(WindowState.CLOSED.wire());
        WindowSet earlier = attempt.target().windows();
        String before = reading.apply(earlier);
        if (before.equals(wanted)) {
            return new Outcome.AlreadySo(Evidence.of(property, wanted, before));
        }
        attempt.send(Route.WINDOW_EVENTS, new ChangeWindow(window.id(), request.bounds(), request.state()));
        return attempt.prove(() -> {
            Predicate<WindowSet> asks = windows -> windows.blockerOf(window).isPresent()
                    && earlier.blockerOf(window).isEmpty();
            Call.poll(Deadline.in(TIME_TO_OBEY).orLater(Deadline.in(attempt.settle())), () -> {
                WindowSet windows = attempt.call().windows();
                return reading.apply(windows).equals(wanted) || asks.test(windows);
            });
            WindowSet windows = attempt.call().windows();
            String now = reading.apply(windows);
            Evidence evidence = Evidence.of(property, wanted, now);
            return now.equals(wanted)
                    ? new Outcome.Proved(evidence)
                    : new Outcome.Contradicted(
                            !now.equals(before) || asks.test(windows),
                            evidence,
                            asks.test(windows)
                                    ? "The application opened a dialog instead."
                                    : "The window manager or the application left it at " + now + ".");
        });
    }

    public static Outcome writeClipboard(Attempt attempt, ClipboardWrite request) {
        attempt.send(Route.CLIPBOARD, new WriteClipboard(request.text()));
        // The text may be a password, and another program's is the user's: neither is quoted.
        return attempt.prove(() -> request.text()
                        .equals(attempt.call().ask(new AskClipboard()).text())
                ? new Outcome.Proved(Evidence.of("clipboard"))
                : new Outcome.Contradicted(true, Evidence.of("clipboard"), "Another program has taken the clipboard."));
    }

    private static WindowState stateOf(RawWindow window) {
        return window.minimized()
                ? WindowState.MINIMIZED
                : window.maximized() ? WindowState.MAXIMIZED : WindowState.NORMAL;
    }
}
