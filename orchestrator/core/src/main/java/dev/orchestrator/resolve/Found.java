package dev.orchestrator.resolve;

import dev.orchestrator.contract.helper.InputCalls.Recipient;
import dev.orchestrator.contract.helper.RawWindow;
import dev.orchestrator.session.Known;
import dev.orchestrator.snapshot.Node;
import dev.orchestrator.snapshot.Tree;

/** An element in the live application, with the reading that found it. */
public record Found(RawWindow window, Tree tree, Node node) {
    public Recipient recipient() {
        return recipient(node);
    }

    /** Another element of the same reading, as input is addressed to it. */
    public Recipient recipient(Node other) {
        return new Recipient(window.id(), other.handle(), other.raw().name());
    }

    public Found at(Node other) {
        return new Found(window, tree, other);
    }

    public Known known() {
        return Known.of(window.id(), node, tree);
    }
}
