package dev.orchestrator.action.input;

import static java.util.Objects.requireNonNull;

import dev.orchestrator.action.Attempt;
import dev.orchestrator.contract.element.Role;
import dev.orchestrator.contract.helper.InputCalls.Recipient;
import dev.orchestrator.contract.helper.InputCalls.SetNumber;
import dev.orchestrator.contract.helper.RawNode;
import dev.orchestrator.snapshot.Node;
import java.util.Optional;
import java.util.stream.Stream;

/** A scroll bar that can be set by the accessibility route. */
public record ScrollBar(Node area, Node bar, double position, double minimum, double maximum) {

    /** The nearest that scrolls the node, or the node's content, along that axis. */
    public static Optional<ScrollBar> around(Node node, boolean vertical) {
        return node.selfAndAncestors()
                .flatMap(area -> of(area, vertical).stream())
                .findFirst();
    }

    /** The one that belongs to this very area. Qt wraps each in a container. */
    public static Optional<ScrollBar> of(Node area, boolean vertical) {
        return area.children().stream()
                .map(child -> child.role() == Role.GENERIC && child.children().size() == 1
                        ? child.children().get(0)
                        : child)
                .filter(bar -> bar.role() == Role.SCROLLBAR && bar.raw().bounds() != null && bar.isShown())
                .filter(bar -> vertical
                        == requireNonNull(bar.raw().bounds()).height()
                                > bar.raw().bounds().width())
                .flatMap(Node::subtree)
                .flatMap(bar -> {
                    RawNode raw = bar.raw();
                    return raw.number() == null
                                    || raw.minimum() == null
                                    || raw.maximum() == null
                                    || raw.maximum() <= raw.minimum()
                            ? Stream.<ScrollBar>of()
                            : Stream.of(new ScrollBar(area, bar, raw.number(), raw.minimum(), raw.maximum()));
                })
                .findFirst();
    }

    /** Whether it was sent. */
    public boolean moveTo(Attempt attempt, double target) {
        return attempt.offer(new SetNumber(new Recipient(attempt.window().id(), bar.handle(), null), target));
    }
}
