package dev.orchestrator.contract.helper;

/** The arguments of one primitive, whose answer is an {@code R}. */
public interface HelperCall<R> {
    int PROTOCOL_VERSION = 1;

    /** The type of the answer. */
    Class<R> answer();

    /** Whether losing its answer leaves the delivery uncertain. Such a call is sent once and never again. */
    default boolean changesSomething() {
        return false;
    }

    /** Input to an application. */
    interface Input extends HelperCall<Done> {
        @Override
        default boolean changesSomething() {
            return true;
        }

        @Override
        default Class<Done> answer() {
            return Done.class;
        }
    }

    /** The answer of a call that returns nothing. */
    record Done() {}
}
