package dev.orchestrator.contract;

/** The sizes past which input is refused. */
public final class Limits {
    public static final int TEXT_BYTES = 16 << 20;
    /** Room for the longest text with every character escaped. */
    public static final int LINE_BYTES = 128 << 20;

    public static final int NESTING = 64;
    public static final int TIMEOUT_MS = 600_000;
    public static final int SETTLE_MS = 60_000;
    public static final int BATCH_STEPS = 1_000;
    public static final int TABLE_CELLS = 10_000;

    private Limits() {}
}
