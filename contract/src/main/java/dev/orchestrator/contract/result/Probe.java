package dev.orchestrator.contract.result;

import dev.orchestrator.contract.WireName;

/** One finding of {@code doctor}. Unless it is {@code ok}, its message names the fix. */
public record Probe(String label, Status status, String message) {
    /** How well the probed part works. */
    public enum Status implements WireName {
        OK,
        WARN,
        FAIL
    }
}
