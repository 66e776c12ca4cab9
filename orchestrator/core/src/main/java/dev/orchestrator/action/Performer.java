package dev.orchestrator.action;

import dev.orchestrator.contract.request.Params;

/** Carries out one method once its target is ready, and says what became of it. */
@FunctionalInterface
public interface Performer<P extends Params.Action> {
    Outcome perform(Attempt attempt, P request);
}
