package dev.orchestrator.session;

import dev.orchestrator.snapshot.Identity;
import dev.orchestrator.snapshot.Node;
import dev.orchestrator.snapshot.Tree;
import java.util.List;

/**
 * An element that a session has given a number.
 *
 * @param path the handles from below the window down to what must be read to recognise it
 * @param description how messages name it
 */
public record Known(String windowId, Identity identity, List<String> path, String description) {
    public static Known of(String windowId, Node node, Tree tree) {
        Identity identity = Identity.of(node, tree);
        return new Known(windowId, identity, identity.anchor(node).path(), node.toString());
    }
}
