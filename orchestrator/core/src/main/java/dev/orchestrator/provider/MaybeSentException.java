package dev.orchestrator.provider;

import dev.orchestrator.contract.OperationException;

/** A failure after input had left, or may have. An {@link OperationException} from a helper means that none did. */
public final class MaybeSentException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final OperationException failure;

    MaybeSentException(OperationException failure) {
        super(failure);
        this.failure = failure;
    }

    public OperationException failure() {
        return failure;
    }
}
