package dev.orchestrator.contract.request;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.orchestrator.contract.Check;
import dev.orchestrator.contract.Limits;
import dev.orchestrator.contract.WireName;
import dev.orchestrator.contract.element.Bounds;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parameters of the actions on applications, windows and the desktop. */
public final class AppActions {
    private AppActions() {}

    /** Makes a window the session's current one; only {@code raise} shows it to the user. */
    public record FocusApp(
            @JsonUnwrapped WindowSelector window,
            @Nullable Boolean raise,
            @JsonUnwrapped ActionOptions options) implements Params.Aimed {
        public FocusApp {
            Check.that(window.namesWindow(), "focusApp needs app or windowId.");
        }
    }

    /** Starts an installed application or a command, and waits until its window can be read. */
    public record LaunchApp(
            @Nullable String app,
            @Nullable List<String> command,
            @Nullable List<String> args,
            @Nullable Map<String, String> env,
            @Nullable String cwd,
            @JsonUnwrapped ActionOptions options)
            implements Params.Action {
        public LaunchApp {
            Check.that((app == null) != (command == null), "launchApp needs either app or command.");
            Check.that(app == null || !app.isBlank(), "app must not be empty.");
            Check.that(
                    command == null || (!command.isEmpty() && !command.get(0).isEmpty()),
                    "command must start with a program.");
            Check.notEmpty("cwd", cwd);
            Stream.ofNullable(app).forEach(name -> Check.text("app", name));
            Stream.ofNullable(cwd).forEach(folder -> Check.text("cwd", folder));
            Stream.ofNullable(command).flatMap(List::stream).forEach(word -> Check.text("command", word));
            Stream.ofNullable(args).flatMap(List::stream).forEach(word -> Check.text("args", word));
            if (env != null) {
                env.forEach((name, value) -> {
                    Check.that(
                            !name.isEmpty() && !name.contains("="), "A name in env must not be empty or hold \"=\".");
                    Check.text("env", name + value);
                });
            }
        }

        /** Large applications take longer to start than an element takes to appear. */
        @Override
        public Integer timeoutMs() {
            return requireNonNullElse(options.timeoutMs(), 30_000);
        }
    }

    /** What a window can be asked to become. */
    public enum WindowState implements WireName {
        NORMAL,
        MINIMIZED,
        MAXIMIZED,
        CLOSED
    }

    /** Moves and resizes a window, in screen pixels, or changes its state. */
    public record SetWindow(
            @JsonUnwrapped WindowSelector window,
            @Nullable Bounds bounds,
            @Nullable WindowState state,
            @JsonUnwrapped ActionOptions options)
            implements Params.Aimed {
        public SetWindow {
            Check.that((bounds == null) != (state == null), "setWindow needs either bounds or state.");
            Check.that(!window.isScreen(), "setWindow needs a window, not the screen.");
            if (bounds != null) {
                Check.between("bounds.x", bounds.x(), Short.MIN_VALUE, Short.MAX_VALUE);
                Check.between("bounds.y", bounds.y(), Short.MIN_VALUE, Short.MAX_VALUE);
                Check.between("bounds.width", bounds.width(), 1, Short.MAX_VALUE);
                Check.between("bounds.height", bounds.height(), 1, Short.MAX_VALUE);
            }
        }
    }

    /** Replaces the user's clipboard. */
    public record ClipboardWrite(String text, @JsonUnwrapped ActionOptions options) implements Params.Action {
        public ClipboardWrite {
            Check.text("text", text);
        }
    }

    /** Runs requests in order until one fails. */
    public record Batch(List<Request> steps, @JsonUnwrapped ActionOptions options) implements Params.Action {
        public Batch {
            Check.given("steps", steps);
            Check.between("The number of steps", steps.size(), 1, Limits.BATCH_STEPS);
            Check.that(
                    steps.stream().noneMatch(step -> step.params() instanceof Batch), "A batch cannot hold a batch.");
            Params last = steps.stream()
                    .map(Request::params)
                    .filter(Params.Action.class::isInstance)
                    .reduce((earlier, later) -> later)
                    .orElse(null);
            Check.that(
                    options.expect() == null
                            || (last instanceof Params.Action action
                                    && action.options().expect() == null),
                    "A batch's expect goes to its last action, so it needs one that has no expect of its own.");
            steps = List.copyOf(steps);
        }
    }
}
