package dev.orchestrator.snapshot;

/** The shared names of the actions that the orchestrator itself chooses. Others keep their toolkit's name. */
public final class Actions {
    public static final String CLICK = "click";
    public static final String ACTIVATE = "activate";
    public static final String TOGGLE = "toggle";
    public static final String TOGGLE_EXPANDED = "toggleExpanded";
    public static final String SELECT = "select";
    public static final String OPEN = "open";
    public static final String FOCUS = "focus";

    private Actions() {}
}
