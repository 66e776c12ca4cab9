package dev.orchestrator.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orchestrator.Desktop;
import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.Json;
import dev.orchestrator.contract.OperationException;
import dev.orchestrator.contract.result.Reply;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code orchestrator run-op}. */
@Command(
        name = "run-op",
        description = "Run requests, and print one reply a line.",
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {"0:all ok", "1:an operation failed", "2:bad usage or unreadable input"})
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class RunOp implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    DesktopChoice choice;

    @Parameters(paramLabel = "FILE", description = "One request, JSON Lines, or an array; - is standard input.")
    String file;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Write images to files there, and give path in place of data.")
    @Nullable
    Path imageFolder;

    private int status;

    @Override
    public Integer call() {
        try (InputStream in = file.equals("-") ? System.in : new FileInputStream(file)) {
            ImageFiles images = imageFolder == null ? null : new ImageFiles(imageFolder);
            RequestReader requests = new RequestReader(in);
            choice.use(desktop -> runAll(requests, desktop, images));
        } catch (IOException failure) {
            report(
                    ErrorCode.INVALID_ARGUMENT.refuse(
                            "Cannot use " + failure.getMessage() + ".", "Check the path and its permissions."),
                    Main.BAD_USAGE);
        } catch (OperationException noDesktop) {
            report(noDesktop, Main.FAILED);
        }
        return status;
    }

    private boolean runAll(RequestReader requests, Desktop desktop, @Nullable ImageFiles images) throws IOException {
        // Once nobody reads the replies, nobody would learn what further actions did.
        while (!spec.commandLine().getOut().checkError()) {
            try {
                List<JsonNode> values = requests.next();
                if (values.isEmpty()) {
                    return true;
                }
                values.forEach(json -> desktop.execute(
                        json,
                        reply -> print(
                                images == null ? reply : images.replaceData(reply), reply.ok() ? 0 : Main.FAILED)));
            } catch (OperationException unreadable) {
                report(unreadable, Main.BAD_USAGE);
            }
        }
        status = Math.max(status, Main.FAILED);
        return false;
    }

    private void report(OperationException failure, int exitStatus) {
        print(Reply.failed(null, failure), exitStatus);
    }

    private void print(Object reply, int exitStatus) {
        spec.commandLine().getOut().println(Json.write(reply));
        status = Math.max(status, exitStatus);
    }
}
