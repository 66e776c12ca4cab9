package dev.orchestrator.cli;

import dev.orchestrator.Desktop;
import dev.orchestrator.PrivateDesktop;
import dev.orchestrator.PrivateDesktop.Screen;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.lang3.function.FailableFunction;
import picocli.CommandLine.Option;

/** Which desktop a command works on. */
final class DesktopChoice {
    private static final String REPLACED_LOCALE = "ORCHESTRATOR_CALLER_LC_ALL";

    @Option(names = "--private-desktop", description = "Work on a desktop of its own, which ends with this command.")
    boolean isPrivate;

    /** Opens the desktop for the length of the work. */
    <T> T use(FailableFunction<Desktop, T, IOException> work) throws IOException {
        try (PrivateDesktop own = isPrivate ? PrivateDesktop.start(Screen.DEFAULT, callersEnvironment()) : null;
                Desktop desktop = Desktop.open(own == null ? callersEnvironment() : own.environment())) {
            return work.apply(desktop);
        }
    }

    /** The start script gives the JVM a locale in which it can name any file. Other programs keep the caller's. */
    static Map<String, String> callersEnvironment() {
        Map<String, String> environment = new HashMap<>(System.getenv());
        String original = environment.remove(REPLACED_LOCALE);
        if (original != null) {
            environment.compute("LC_ALL", (name, ours) -> original.isEmpty() ? null : original);
        }
        return environment;
    }
}
