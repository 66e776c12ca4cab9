package dev.orchestrator.cli;

import dev.orchestrator.Desktop;
import dev.orchestrator.contract.Json;
import dev.orchestrator.contract.OperationException;
import dev.orchestrator.contract.result.Probe;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code orchestrator doctor}. */
@Command(
        name = "doctor",
        description = "Try the helper, the display and the bus, and name the fix for each that fails.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class Doctor implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    DesktopChoice desktop;

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    private record Findings(boolean ok, List<Probe> probes) {}

    @Override
    public Integer call() throws IOException {
        List<Probe> probes;
        try {
            probes = desktop.use(Desktop::doctor);
        } catch (OperationException failure) {
            probes = List.of(new Probe(
                    "private desktop",
                    Probe.Status.FAIL,
                    failure.error().message() + " " + failure.error().hint()));
        }
        boolean ok = probes.stream().noneMatch(probe -> probe.status() == Probe.Status.FAIL);
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(Json.write(new Findings(ok, probes)));
        } else {
            probes.forEach(
                    probe -> out.printf("%-4s  %s: %s%n", probe.status().wire(), probe.label(), probe.message()));
        }
        return ok ? 0 : Main.FAILED;
    }
}
