package dev.orchestrator.contract.helper;

/**
 * A line to the helper.
 *
 * @param deadline in milliseconds since 1970; input must not be sent after it
 */
public record HelperRequest(long id, Primitive op, long deadline, HelperCall<?> args) {}
