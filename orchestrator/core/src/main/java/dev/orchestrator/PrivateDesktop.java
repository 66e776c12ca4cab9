package dev.orchestrator;

import dev.orchestrator.contract.Check;
import dev.orchestrator.provider.DesktopKeeper;
import java.util.List;
import java.util.Map;

/**
 * A desktop of its own, with its own display, buses, home and XDG folders, so that nothing opens on the user's screen.
 * Several can run at once. When it is closed, or this process dies, everything on it ends and its files are removed.
 */
public final class PrivateDesktop implements AutoCloseable {
    private final DesktopKeeper keeper;

    private PrivateDesktop(DesktopKeeper keeper) {
        this.keeper = keeper;
    }

    /** Starts one with a screen of 1920 by 1080. */
    public static PrivateDesktop start() {
        return start(Screen.DEFAULT, System.getenv());
    }

    /** Starts one whose programs inherit {@code environment}, less whatever leads back to the user's desktop. */
    public static PrivateDesktop start(Screen screen, Map<String, String> environment) {
        return new PrivateDesktop(DesktopKeeper.start(screen.toString(), environment));
    }

    /** Runs a command on one, with this process's input and output, and returns its exit status. */
    public static int run(Screen screen, Map<String, String> environment, List<String> command) {
        Check.that(!command.isEmpty(), "There is no command to run.");
        return DesktopKeeper.run(screen.toString(), environment, command);
    }

    /** The environment that puts a program, or a {@link Desktop}, on it. */
    public Map<String, String> environment() {
        return keeper.environment();
    }

    @Override
    public void close() {
        keeper.close();
    }

    /** The screen's size in pixels, and its bits of colour: 16, 24 or 30. */
    public record Screen(int width, int height, int depth) {
        public static final Screen DEFAULT = new Screen(1920, 1080, 24);

        public Screen {
            Check.between("The screen's width", width, 100, 16_384);
            Check.between("The screen's height", height, 100, 16_384);
            Check.that(depth == 16 || depth == 24 || depth == 30, "The screen's depth must be 16, 24 or 30.");
        }

        @Override
        public String toString() {
            return width + "x" + height + "x" + depth;
        }
    }
}
