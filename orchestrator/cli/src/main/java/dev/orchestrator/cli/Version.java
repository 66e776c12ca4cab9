package dev.orchestrator.cli;

import dev.orchestrator.contract.helper.HelperCall;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code orchestrator version}. */
@Command(name = "version", description = "Print this build's version.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class Version implements Runnable {
    @Spec
    CommandSpec spec;

    @Override
    public void run() {
        spec.commandLine()
                .getOut()
                .println("orchestrator " + Version.class.getPackage().getImplementationVersion() + " (helper protocol "
                        + HelperCall.PROTOCOL_VERSION + ")");
    }
}
