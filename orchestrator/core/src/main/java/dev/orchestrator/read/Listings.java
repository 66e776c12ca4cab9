package dev.orchestrator.read;

import dev.orchestrator.contract.helper.RawWindow;
import dev.orchestrator.contract.request.Reads.ListWindows;
import dev.orchestrator.contract.result.Results.App;
import dev.orchestrator.contract.result.Results.Apps;
import dev.orchestrator.contract.result.Results.Windows;
import dev.orchestrator.resolve.Call;
import dev.orchestrator.resolve.WindowSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code listApps} and {@code listWindows}. */
public final class Listings {
    private Listings() {}

    public static Apps apps(Call call) {
        Map<Object, App> apps = new LinkedHashMap<>();
        call.windows().all().stream()
                .sorted(WindowSet.LISTED)
                .forEach(window -> apps.putIfAbsent(
                        window.pid() == 0 ? window.app() : window.pid(), new App(window.app(), window.pid())));
        return new Apps(List.copyOf(apps.values()));
    }

    public static Windows windows(Call call, ListWindows request) {
        WindowSet windows = call.windows();
        Stream<RawWindow> listed = request.app() == null
                ? windows.all().stream()
                : windows.requireMatching(request.app()).stream()
                        .flatMap(match -> windows.applicationOf(match).stream())
                        .distinct();
        return new Windows(listed.sorted(WindowSet.LISTED).map(RawWindow::info).toList());
    }
}
