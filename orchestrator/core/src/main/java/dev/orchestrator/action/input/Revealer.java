package dev.orchestrator.action.input;

import java.util.stream.Stream;
import java.util.function.Supplier;

import dev.orchestrator.action.Quirk;

import dev.orchestrator.action.Attempt;
import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.element.Bounds;
import dev.orchestrator.contract.element.Role;
import dev.orchestrator.contract.helper.InputCalls.Reveal;
import dev.orchestrator.contract.helper.RawNode.Flag;
import dev.orchestrator.contract.helper.ReadCalls.Walk;
import dev.orchestrator.contract.request.Reads.Scope;
import dev.orchestrator.provider.Deadline;
import dev.orchestrator.resolve.Call;
import dev.orchestrator.resolve.Found;
import dev.orchestrator.resolve.Resolver;
import dev.orchestrator.snapshot.Node;
import dev.orchestrator.snapshot.Tree;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/** Scrolls an element into view. */
final class Revealer {
    private static final int MOST_HALVINGS = 20;


    // Until this long after a scroll, a browser still reports the old places.
    private static final Duration BROWSER_SCROLL = Duration.ofMillis(800);

    private final Attempt attempt;
    private final Found element;

    private Revealer(Attempt attempt, Found element) {
        this.attempt = attempt;
        this.element = element;
    }

    /** Returns the part of it that is then in view. */
    static Bounds reveal(Attempt attempt, Found element) {
        if (attempt.has(Quirk.BROWSER)) {
            new Deadline(attempt.call().session().lastScroll().get())
                    .plus(BROWSER_SCROLL)
                    .await();
        }
        Revealer revealer = new Revealer(attempt, element);
        if (element.node().has(Flag.FOLDED) && revealer.inView().isEmpty()) {
            throw ErrorCode.NOT_ACTIONABLE.refuse(
                    "The " + element.node() + " is inside a closed menu or list.", "Use invokeMenu or select.");
        }
        return revealer.inView()
                .or(revealer::askToolkit)
                .or(() -> revealer.search(true))
                .or(() -> revealer.search(false))
                .orElseThrow(() -> ErrorCode.NOT_ACTIONABLE.refuse(
                        "The " + element.node() + " is out of view, and cannot be scrolled to.",
                        "Use scroll, or the keys."));
    }

    private Optional<Bounds> inView() {
        Node node = new Resolver(attempt.call())
                .again(element.window(), element.known())
                .node();
        return (node.isMadeUp() ? node.children().get(0) : node).visibleBounds();
    }

    private Optional<Bounds> askToolkit() {
        if (!attempt.has(Quirk.SCROLLS_INTO_VIEW) || !attempt.offer(new Reveal(element.recipient()))) {
            return Optional.empty();
        }
        // A browser scrolls smoothly, so the place counts once it has stopped changing.
        AtomicReference<Optional<Bounds>> earlier = new AtomicReference<>(Optional.empty());
        return attempt.readBack(
                this::inView, now -> now.isPresent() && earlier.getAndSet(now).equals(now));
    }

    /** Halves a scroll bar's range: GTK 3 tells no place for what is out of view, only its order. */
    private Optional<Bounds> search(boolean vertical) {
        Call call = attempt.call();
        Tree whole = call.walk(element.window(), Scope.ALL);
        Node sought = whole.byHandle(element.node().handle()).orElse(null);
        ScrollBar bar =
                sought == null ? null : ScrollBar.around(sought, vertical).orElse(null);
        if (sought == null || bar == null) {
            return Optional.empty();
        }
        List<String> order = bar.area().descendants().map(Node::handle).toList();
        double low = bar.minimum();
        double high = bar.maximum() + 1;
        for (int halving = 0; halving < MOST_HALVINGS && high - low >= 1; halving++) {
            double middle = (low + high) / 2;
                        Supplier<Tree> area = () -> call.tree(new Walk(element.window().id(), bar.area().path(), Scope.VISIBLE, Call.MOST_NODES, Set.of()));
            List<Bounds> before = places(area.get());
            if (!bar.moveTo(attempt, Math.min(middle, bar.maximum()))) {
                break;
            }
            // The content moves with the next frame, a moment after the bar.
            Tree shown = attempt.readBack(area, now -> !places(now).equals(before));
            Optional<Bounds> bounds = inView();
            if (bounds.isPresent()) {
                return bounds;
            }
            int lastShown = shown.nodes().stream()
                    .filter(node -> node.children().isEmpty() && !node.isSilent() && node.role() != Role.COLUMNHEADER)
                    .mapToInt(node -> order.indexOf(node.handle()))
                    .max()
                    .orElse(0);
            if (order.indexOf(sought.handle()) > lastShown) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return Optional.empty();
    }


    private static List<Bounds> places(Tree tree) {
        return tree.nodes().stream().flatMap(node -> Stream.ofNullable(node.raw().bounds())).toList();
    }
}
