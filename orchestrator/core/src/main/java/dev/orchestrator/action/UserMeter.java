package dev.orchestrator.action;

import dev.orchestrator.contract.helper.RawWindow;
import dev.orchestrator.contract.helper.ReadCalls.AskUser;
import dev.orchestrator.contract.helper.ReadCalls.UserState;
import dev.orchestrator.contract.helper.UserCalls.GuardFocus;
import dev.orchestrator.contract.result.ActionResult.Disturbance;
import dev.orchestrator.provider.Deadline;
import dev.orchestrator.resolve.Call;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Measures what an action changes for the user, and has a focus that its dialog takes handed back. */
final class UserMeter {
    // A dialog may open after the reply.
    private static final Duration GUARD_AFTERWARDS = Duration.ofMillis(1500);
    private static final Duration TIME_TO_HAND_BACK = Duration.ofMillis(250);

    private final Call call;
    private final UserState before;
    private final Set<Disturbance> disturbed = EnumSet.noneOf(Disturbance.class);
    private UserState latest;
    private final Set<Integer> guarded = new HashSet<>();

    UserMeter(Call call) {
        this.call = call;
        this.before = call.ask(new AskUser());
        this.latest = before;
    }

    void guardAgainst(int pid, Duration duration) {
        call.ask(new GuardFocus(pid, duration.toMillis()));
        guarded.add(pid);
    }

    void sample() {
        latest = call.ask(new AskUser());
        note(Disturbance.FOCUS, !latest.focus().equals(before.focus()) || latest.focusLosses() != before.focusLosses());
        note(Disturbance.POINTER, !latest.pointer().equals(before.pointer()));
        note(Disturbance.CLIPBOARD, !latest.clipboard().equals(before.clipboard()));
        note(Disturbance.STACKING, !order(before, latest).equals(order(latest, before)) || isCovered());
    }

    /** Takes the last measurement, once a new window has had its turn with the focus. */
    List<Disturbance> finish() {
        sample();
        if (!guarded.isEmpty()) {
            boolean usersWindowLives = before.windows().stream()
                    .anyMatch(window -> window.active() && !guarded.contains(window.pid()) && has(latest, window));
            boolean restored = before.windows().stream()
                    .anyMatch(old -> old.minimized()
                            && latest.windows().stream()
                                    .anyMatch(now -> now.id().equals(old.id()) && !now.minimized()));
            if (usersWindowLives
                    && (restored || !opened(0).isEmpty() || !latest.focus().equals(before.focus()))) {
                Call.poll(Deadline.in(TIME_TO_HAND_BACK), () -> {
                    sample();
                    return disturbed.contains(Disturbance.FOCUS)
                            && latest.focus().equals(before.focus());
                });
            }
            List.copyOf(guarded).forEach(pid -> guardAgainst(pid, GUARD_AFTERWARDS));
        }
        return List.copyOf(disturbed);
    }

    /** The new windows of a process, or with the pid 0 of any, and the dialogs that others show for it. */
    List<RawWindow> opened(int pid) {
        Set<String> own = latest.windows().stream()
                .filter(window -> window.pid() == pid)
                .map(RawWindow::id)
                .collect(Collectors.toSet());
        return latest.windows().stream()
                .filter(window -> !has(before, window))
                .filter(window -> pid == 0 || window.pid() == pid || own.contains(window.owner()))
                .toList();
    }

    private void note(Disturbance what, boolean changed) {
        if (changed) {
            disturbed.add(what);
        }
    }

    /** Whether a new window has come up over the one that the user was in. */
    private boolean isCovered() {
        List<String> now = latest.windows().stream().map(RawWindow::id).toList();
        return before.windows().stream()
                .filter(RawWindow::active)
                .anyMatch(users -> latest.windows().stream()
                        .limit(Math.max(0, now.indexOf(users.id())))
                        .anyMatch(above -> !has(before, above)));
    }

    private static List<String> order(UserState state, UserState other) {
        return state.windows().stream()
                .filter(window -> has(other, window))
                .map(RawWindow::id)
                .toList();
    }

    private static boolean has(UserState state, RawWindow window) {
        return state.windows().stream().anyMatch(other -> other.id().equals(window.id()));
    }
}
