package dev.orchestrator.contract.element;

import dev.orchestrator.contract.WireName;

/** What is true of an element, in the order that a tree prints it. */
public enum State implements WireName {
    FOCUSED,
    SECRET,
    CHECKED,
    MIXED,
    PRESSED,
    SELECTED,
    EXPANDED,
    COLLAPSED,
    DISABLED,
    READONLY,
    REQUIRED,
    INVALID,
    BUSY,
    EDITABLE,
    MULTILINE,
    /** Scrolled out of view, or inside a closed menu. */
    OFFSCREEN
}
