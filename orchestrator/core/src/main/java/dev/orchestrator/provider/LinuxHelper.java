package dev.orchestrator.provider;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;

/** The Python helper, and the interpreters that may run it. */
final class LinuxHelper implements HelperSource {
    private static final String CHOSEN_PYTHON = "ORCHESTRATOR_PYTHON";

    private final Map<String, String> environment;

    LinuxHelper(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public List<List<String>> commands() {
        String folder = HelperFiles.unpack("helper-linux.zip", cache()).toString();
        // -I keeps PYTHONPATH and the current folder from supplying modules.
        return interpreters().stream()
                .map(python -> List.of(python, "-I", "-X", "utf8", folder))
                .toList();
    }

    @Override
    public String remedy() {
        return "Install Python 3.10 or later with dbus-python and python-xlib (on Debian and Ubuntu: python3-dbus "
                + "python3-xlib), or name one that has them in " + CHOSEN_PYTHON + ".";
    }

    /** The distribution's comes first: that of a version manager or virtual environment rarely has the modules. */
    private List<String> interpreters() {
        String chosen = environment.getOrDefault(CHOSEN_PYTHON, "");
        if (!chosen.isEmpty()) {
            return List.of(chosen);
        }
        return Stream.of(("/usr/bin:" + environment.getOrDefault("PATH", "")).split(":", -1))
                .map(folder -> new File(folder, "python3"))
                .filter(file -> file.isAbsolute() && file.canExecute())
                .map(File::getPath)
                .distinct()
                .toList();
    }

    private File cache() {
        File chosen = new File(environment.getOrDefault("XDG_CACHE_HOME", ""));
        return chosen.isAbsolute()
                ? chosen
                : new File(environment.getOrDefault("HOME", SystemUtils.USER_HOME), ".cache");
    }
}
