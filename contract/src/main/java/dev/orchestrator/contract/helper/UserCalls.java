package dev.orchestrator.contract.helper;

import org.jspecify.annotations.Nullable;

/** The primitives that protect or borrow what is the user's. None of them is input to an application. */
public final class UserCalls {
    private UserCalls() {}

    /** Makes a window behave as if it had the focus, while the user keeps it. */
    public record PretendFocus(String window) implements HelperCall<HelperCall.Done> {
        @Override
        public Class<HelperCall.Done> answer() {
            return HelperCall.Done.class;
        }
    }

    /** For this long, a focus that a new window of the process takes is handed back. The pid 0 is any process. */
    public record GuardFocus(int pid, long ms) implements HelperCall<HelperCall.Done> {
        @Override
        public Class<HelperCall.Done> answer() {
            return HelperCall.Done.class;
        }
    }

    /** Takes the real pointer and keyboard, and activates the window. With {@code keep} it stays active afterwards. */
    public record BorrowForeground(@Nullable String window, boolean keep) implements HelperCall<Loan> {
        @Override
        public Class<Loan> answer() {
            return Loan.class;
        }
    }

    /** Sets the clipboard aside, in all its formats, for text that the process {@code readerPid} is to paste. */
    public record BorrowClipboard(String text, int readerPid) implements HelperCall<Loan> {
        @Override
        public Class<Loan> answer() {
            return Loan.class;
        }
    }

    /** Something borrowed. The helper gives it back by itself when its input ends. */
    public record Loan(long loan) {}

    /** Ends a loan; one that is unknown is ignored. */
    public record GiveBack(long loan) implements HelperCall<HelperCall.Done> {
        @Override
        public Class<HelperCall.Done> answer() {
            return HelperCall.Done.class;
        }
    }
}
