package dev.orchestrator.session;

import dev.orchestrator.contract.helper.InputCalls.Button;
import dev.orchestrator.contract.helper.UserCalls.Loan;
import org.jspecify.annotations.Nullable;

/**
 * A button that is down.
 *
 * @param windowId null for the whole screen
 * @param x with {@code y}, where the pointer last was, in the window's pixels
 * @param loan the foreground, where it is the real button
 */
public record HeldButton(
        @Nullable String windowId,
        Button button,
        int x,
        int y,
        @Nullable Loan loan) {}
