package dev.orchestrator.session;

import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.OperationException;
import dev.orchestrator.snapshot.Node;
import dev.orchestrator.snapshot.Tree;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Gives elements their numbers. One that is forgotten is stale, and is never given out again. */
public final class Numbers {
    private static final int MOST_REMEMBERED = 100_000;

    private final Map<Integer, Known> byNumber = Recent.map(MOST_REMEMBERED);
    private final Map<Place, Integer> byPlace = Recent.map(MOST_REMEMBERED);
    private final Set<String> numberedWindows = new HashSet<>();
    private int last;

    private record Place(String windowId, String handle) {}

    /** The number that the element already has, if it is still the same element, or else a new one. */
    public synchronized int numberOf(String windowId, Node node, Tree tree) {
        Place place = new Place(windowId, node.handle());
        Integer number = byPlace.get(place);
        Known known = number == null ? null : byNumber.get(number);
        if (number != null && known != null && known.identity().describes(node)) {
            Known now = Known.of(windowId, node, tree);
            // What tells it from a look-alike stays on record, even while none is in sight.
            if (now.identity().itemTexts().size()
                    >= known.identity().itemTexts().size()) {
                byNumber.put(number, now);
            }
            return number;
        }
        byNumber.put(++last, Known.of(windowId, node, tree));
        byPlace.put(place, last);
        numberedWindows.add(windowId);
        if (number != null) {
            byNumber.remove(number);
        }
        return last;
    }

    /**
     * The element with this number.
     *
     * @throws OperationException {@code stale_ref} if there is none
     */
    public synchronized Known known(int number) {
        Known known = byNumber.get(number);
        if (known == null) {
            throw ErrorCode.STALE_REF.refuse(
                    number < 1 || number > last
                            ? "This session has given no element the number " + number + "."
                            : "The element e" + number + " has changed or no longer exists.");
        }
        return known;
    }

    /** Drops the elements of windows that have closed. */
    public synchronized void keepOnly(Set<String> windowIds) {
        if (!numberedWindows.retainAll(windowIds)) {
            return;
        }
        byNumber.values().removeIf(known -> !windowIds.contains(known.windowId()));
        byPlace.keySet().removeIf(place -> !windowIds.contains(place.windowId()));
    }
}
