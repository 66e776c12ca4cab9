package dev.orchestrator;

import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.OperationException;
import dev.orchestrator.contract.element.Condition;
import dev.orchestrator.contract.element.Condition.Wanted;
import dev.orchestrator.contract.element.Locator;
import dev.orchestrator.contract.request.Reads.WaitFor;
import dev.orchestrator.contract.result.Results.Match;

/** Assertions that wait for the window's timeout, and then throw an {@link AssertionError} that says what they last saw. */
public final class Should {
    private final Window window;
    private final Locator locator;

    Should(Window window, Locator locator) {
        this.window = window;
        this.locator = locator;
    }

    /** It is in the window, even if scrolled out of view. */
    public void beVisible() {
        be(Wanted.VISIBLE);
    }

    /** Nothing matches. */
    public void beGone() {
        be(Wanted.GONE);
    }

    /** It is there, and not disabled. */
    public void beEnabled() {
        be(Wanted.ENABLED);
    }

    /** It is there, and disabled. */
    public void beDisabled() {
        be(Wanted.DISABLED);
    }

    /** It is checked, or for a toggle button pressed. */
    public void beChecked() {
        be(Wanted.CHECKED);
    }

    /** It is neither checked nor mixed. */
    public void beUnchecked() {
        be(Wanted.UNCHECKED);
    }

    /** It has its window's focus. */
    public void beFocused() {
        be(Wanted.FOCUSED);
    }

    /** Its value is exactly this; numbers compare as numbers. */
    public void haveValue(String value) {
        meet(new Condition(locator, null, null, value, null));
    }

    /** Its value contains this. */
    public void containValue(String part) {
        meet(new Condition(locator, null, null, null, part));
    }

    private void be(Wanted state) {
        meet(new Condition(locator, null, state, null, null));
    }

    private void meet(Condition condition) {
        try {
            window.desktop.run(new WaitFor(window.selector, condition, window.options.timeoutMs()), Match.class);
        } catch (OperationException failure) {
            if (failure.code() == ErrorCode.TIMEOUT) {
                throw new AssertionError(failure.error().message(), failure);
            }
            throw failure;
        }
    }
}
