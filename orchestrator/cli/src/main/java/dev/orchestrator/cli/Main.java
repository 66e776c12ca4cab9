package dev.orchestrator.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orchestrator.contract.ErrorCode;
import dev.orchestrator.contract.OperationException;
import dev.orchestrator.contract.result.Reply;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The command's entry point. */
@Command(
        name = "orchestrator",
        description = "Operates desktop applications, and says what each action proved.",
        subcommands = {RunOp.class, Doctor.class, DesktopCommand.class, Version.class},
        synopsisSubcommandLabel = "COMMAND")
public final class Main {
    static final int FAILED = 1;
    static final int BAD_USAGE = 2;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                // Replies are UTF-8 whatever the locale.
                .setOut(new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8))
                .setErr(new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8))
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((failure, words) -> badUsage(failure))
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    String why = failure instanceof OperationException refusal
                            ? refusal.error().message() + " " + refusal.error().hint()
                            : failure.toString();
                    command.getErr().println("orchestrator: " + why);
                    return FAILED;
                })
                .execute(args));
    }

    private static int badUsage(ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        if (command.getCommand() instanceof RunOp) {
            command.getOut()
                    .println(Reply.failed(
                            null,
                            ErrorCode.INVALID_ARGUMENT.refuse(
                                    failure.getMessage() + ".", "See orchestrator run-op --help.")));
        }
        command.getErr().println(failure.getMessage());
        if (!CommandLine.UnmatchedArgumentException.printSuggestions(failure, command.getErr())) {
            command.usage(command.getErr());
        }
        return BAD_USAGE;
    }
}
