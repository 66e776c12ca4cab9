package dev.orchestrator.action;

import static java.util.Objects.requireNonNull;

import dev.orchestrator.contract.element.Condition;
import dev.orchestrator.contract.helper.RawWindow;
import dev.orchestrator.contract.result.ActionResult.Launched;
import dev.orchestrator.provider.Deadline;
import dev.orchestrator.read.Conditions;
import dev.orchestrator.resolve.Call;
import dev.orchestrator.resolve.WindowSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;

/** An action's {@code expect}. It is proof only if it did not hold beforehand. */
final class Expectation {
    private static final String PROPERTY = "expect";

    private final Call call;
    private final Condition condition;
    private final Conditions conditions;
    private final WindowSet before;
    private final Set<String> family;
    private boolean heldBefore;

    Expectation(Call call, Condition condition, Target target) {
        this.call = call;
        this.condition = condition;
        this.conditions = new Conditions(call, condition);
        this.before = target.windows();
        List<RawWindow> within = target.window() == null ? List.of() : before.familyOf(target.window());
        this.family = within.stream().map(RawWindow::id).collect(Collectors.toSet());
        this.heldBefore = mayHold(conditions.look(before, within));
    }

    /** Looks once more, just before the first input. */
    void sampleAgain() {
        heldBefore = heldBefore
                || mayHold(conditions.look(
                        before,
                        before.all().stream()
                                .filter(window -> family.contains(window.id()))
                                .toList()));
    }

    private static boolean mayHold(Conditions.Sight sight) {
        return sight.verdict() != Conditions.Verdict.FAILS;
    }

    boolean canProve() {
        return !heldBefore;
    }

    /** Weighs the condition together with the action's own outcome. What the read-back contradicted stays failed. */
    Outcome judge(Attempt attempt, Outcome own, int pid) {
        if (own.failure() != null || own instanceof Outcome.AlreadySo) {
            return own;
        }
        return attempt.prove(() -> {
            AtomicReference<Conditions.Sight> last = new AtomicReference<>();
            boolean holds = Call.poll(
                    call.deadline().orLater(Deadline.in(attempt.settle())),
                    () -> last.updateAndGet(earlier -> look(attempt, pid)).holds());
            Evidence evidence = new Evidence(
                    PROPERTY, condition.toString(), requireNonNull(last.get()).seen());
            if (holds) {
                return heldBefore || own instanceof Outcome.Proved ? own : new Outcome.Proved(evidence);
            }
            if (requireNonNull(last.get()).verdict() == Conditions.Verdict.UNKNOWN) {
                return own;
            }
            Watch watch = attempt.lastWatch();
            return new Outcome.Contradicted(
                    watch == null || watch.hasChanged(),
                    evidence,
                    "The action was sent, but it was expected for " + condition + ". Last seen: " + evidence.actual());
        });
    }

    /** In the windows that were looked at beforehand, and in those that have opened since. */
    private Conditions.Sight look(Attempt attempt, int pid) {
        WindowSet now = call.windows();
        Launched launched = attempt.launched();
        return conditions.look(
                now,
                now.all().stream()
                        .filter(window -> family.contains(window.id())
                                || (launched != null && launched.window().id().equals(window.id()))
                                || (before.byId(window.id()).isEmpty()
                                        && (window.pid() == pid || family.contains(window.owner()))))
                        .toList());
    }
}
