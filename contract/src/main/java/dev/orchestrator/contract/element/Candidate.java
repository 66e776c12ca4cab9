package dev.orchestrator.contract.element;

/** One of several things that an ambiguous request could mean. */
public sealed interface Candidate permits Element, WindowInfo {}
