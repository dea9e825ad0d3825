package dev.skep.launcher;

import dev.skep.launcher.cluster.Relaunch;
import dev.skep.runtime.session.DeepStack;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import picocli.CommandLine;

/** The entry point of {@code bin/skep} and of the spark-submit application. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws Exception {
        quietLogs();
        Relaunch.followParent();
        int status = execute(args);
        if (Submission.isUnderway()) {
            Submission.end(status);
        } else {
            System.exit(status);
        }
    }

    /** Returns the exit code. */
    static int execute(String[] args) throws InterruptedException {
        AtomicInteger status = new AtomicInteger(CommandLine.ExitCode.SOFTWARE);
        Thread thread =
                DeepStack.thread("skep", () -> status.set(commandLine(args).execute(args)));
        thread.start();
        thread.join();
        return status.get();
    }

    static void quietLogs() {
        System.getProperties().putIfAbsent("log4j2.configurationFile", "classpath:dev/skep/launcher/log4j2.properties");
        // The default selector walks the stack for each logger, and Spark makes one for many a node of a plan.
        System.getProperties()
                .putIfAbsent("log4j2.contextSelector", "org.apache.logging.log4j.core.selector.BasicContextSelector");
    }

    private static CommandLine commandLine(String[] args) {
        CommandLine command = new CommandLine(new RunCommand());
        // A plain run has no use for the subcommands, and does not wait for their classes.
        if (args.length > 0 && (!args[0].startsWith("-") || Arrays.stream(args).anyMatch(RunCommand.HELP::contains))) {
            command.addSubcommand(new CheckCommand())
                    .addSubcommand(new ShadowCommand())
                    .addSubcommand(new CompareCommand())
                    .addSubcommand(new TranslateCommand())
                    .addSubcommand(new BeelineCommand())
                    .addSubcommand(new ServeCommand())
                    .addSubcommand(new PasswordCommand())
                    .addSubcommand(new CompletionCommand());
        }
        return command.setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true);
    }
}
