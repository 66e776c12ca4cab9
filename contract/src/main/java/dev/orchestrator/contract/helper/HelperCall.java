package dev.orchestrator.contract.helper;

/** The arguments of one primitive, whose answer is an {@code R}. */
public interface HelperCall<R> {
    int PROTOCOL_VERSION = 1;

    /** The type of the answer. */
    Class<R> answer();

    /** A call that changes something. It is sent once and never again. */
    interface Input extends HelperCall<Done> {
        @Override
        default Class<Done> answer() {
            return Done.class;
        }
    }

    /** The answer of a call that returns nothing. */
    record Done() {}
}
