package dev.orchestrator.contract.element;

/**
 * A top-level window.
 *
 * @param id opaque; give it as {@code windowId}
 * @param bounds on the screen
 */
public record WindowInfo(
        String id, String title, String app, int pid, Bounds bounds, boolean active, boolean modal, boolean minimized)
        implements Candidate {}
