package dev.orchestrator.contract.result;

/** What a method returns when it succeeds. */
public interface Result {}
