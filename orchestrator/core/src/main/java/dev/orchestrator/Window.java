package dev.orchestrator;

import static java.util.Objects.requireNonNull;

import dev.orchestrator.contract.element.Bounds;
import dev.orchestrator.contract.element.Condition;
import dev.orchestrator.contract.element.Locator;
import dev.orchestrator.contract.element.Ref;
import dev.orchestrator.contract.element.Role;
import dev.orchestrator.contract.request.ActionOptions;
import dev.orchestrator.contract.request.ActionOptions.DeliveryMode;
import dev.orchestrator.contract.request.AppActions.FocusApp;
import dev.orchestrator.contract.request.AppActions.SetWindow;
import dev.orchestrator.contract.request.AppActions.WindowState;
import dev.orchestrator.contract.request.ElementActions.InvokeMenu;
import dev.orchestrator.contract.request.ElementSelector;
import dev.orchestrator.contract.request.Reads.GetAppState;
import dev.orchestrator.contract.request.Reads.Mode;
import dev.orchestrator.contract.request.WindowSelector;
import dev.orchestrator.contract.result.ActionResult;
import dev.orchestrator.contract.result.Results.AppState;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A window, found again at each use. It is immutable: the {@code with} methods return another. */
public sealed class Window permits Application {
    final Desktop desktop;
    final WindowSelector selector;
    final ActionOptions options;

    Window(Desktop desktop, WindowSelector selector, ActionOptions options) {
        this.desktop = desktop;
        this.selector = selector;
        this.options = options;
    }

    /** The same window, waiting this long instead of 5 s for elements and expectations. */
    public Window withTimeout(Duration timeout) {
        return with(millis(timeout), options.deliveryMode(), options.expect());
    }

    /** The same window, acted on with the user's own pointer and keyboard, which are then given back. */
    public Window inForeground() {
        return with(options.timeoutMs(), DeliveryMode.FOREGROUND, options.expect());
    }

    /** The same window, whose actions are proved by a condition that comes to hold. */
    public Window expecting(Condition condition) {
        return with(options.timeoutMs(), options.deliveryMode(), condition);
    }

    /** The element with this role. */
    public Control getByRole(Role role) {
        return locate(Locator.of(role, null));
    }

    /** The element with this role and name. The name ignores case, and a trailing colon or ellipsis. */
    public Control getByRole(Role role, String name) {
        return locate(Locator.of(role, name));
    }

    /** The element with this name, whatever its role. */
    public Control getByName(String name) {
        return locate(Locator.of(null, name));
    }

    /** The element that any locator describes. */
    public Control locate(Locator locator) {
        return new Control(this, ElementSelector.of(locator));
    }

    /** The very element that a snapshot showed, and never a look-alike. */
    public Control get(Ref ref) {
        return new Control(this, ElementSelector.of(ref));
    }

    /** The same, for a ref as text, such as {@code s8f3k2p9:e8}. */
    public Control get(String ref) {
        return get(Ref.parse(ref));
    }

    /** The element with this number in a tree or a marked image. */
    public Control get(int number) {
        return new Control(this, new ElementSelector(null, number, null, null, null));
    }

    /** A pixel of the window's screenshot. */
    public Control at(int x, int y) {
        return new Control(this, ElementSelector.at(x, y));
    }

    /** Whichever element has the window's focus, for text, keys and scrolling. */
    public Control focused() {
        return new Control(this, ElementSelector.NONE);
    }

    /** What is in view, as a text tree. */
    public String tree() {
        return requireNonNull(state(Mode.AX).tree());
    }

    /** A tree, an image, or a marked image with its tree. */
    public AppState state(Mode mode) {
        return desktop.run(
                new GetAppState(selector, mode, null, null, null, null, null, null, null, options.timeoutMs()),
                AppState.class);
    }

    /** Runs the menu item at the end of this path. */
    public ActionResult menu(String... path) {
        return desktop.act(new InvokeMenu(selector, List.of(path), options));
    }

    /** Raises it and gives it the user's focus. */
    public ActionResult raise() {
        return desktop.act(new FocusApp(selector, true, options));
    }

    /** Moves and resizes it, in the screen's pixels. */
    public ActionResult setBounds(Bounds bounds) {
        return desktop.act(new SetWindow(selector, bounds, null, options));
    }

    /** Restores, minimises, maximises or closes it. */
    public ActionResult setState(WindowState state) {
        return desktop.act(new SetWindow(selector, null, state, options));
    }

    static int millis(Duration duration) {
        return (int) Math.min(duration.toMillis(), Integer.MAX_VALUE);
    }

    private Window with(@Nullable Integer timeoutMs, @Nullable DeliveryMode mode, @Nullable Condition expect) {
        return new Window(desktop, selector, new ActionOptions(timeoutMs, mode, null, expect, null, null));
    }
}
