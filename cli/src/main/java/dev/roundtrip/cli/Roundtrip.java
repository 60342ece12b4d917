package dev.roundtrip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.roundtrip.api.UnreachableException;
import dev.roundtrip.audit.log.UnreadableLogException;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Formats;
import dev.roundtrip.cli.audit.AuditCommand;
import dev.roundtrip.cli.audit.TopicsCommand;
import dev.roundtrip.cli.backup.BackupCommand;
import dev.roundtrip.cli.backup.RestoreCommand;
import dev.roundtrip.cli.demo.DemoCommand;
import dev.roundtrip.cli.orders.OrdersCommand;
import dev.roundtrip.cli.orders.ParcelsCommand;
import dev.roundtrip.cli.orders.ReturnsCommand;
import dev.roundtrip.cli.questions.ProductsCommand;
import dev.roundtrip.cli.questions.QuestionsCommand;
import dev.roundtrip.cli.server.DevCommand;
import dev.roundtrip.cli.server.KafkaCommand;
import dev.roundtrip.cli.server.RebuildCommand;
import dev.roundtrip.cli.server.SandboxCommand;
import dev.roundtrip.cli.server.ServeCommand;
import dev.roundtrip.cli.status.ForgottenCommand;
import dev.roundtrip.cli.status.StatusCommand;
import dev.roundtrip.cli.status.StepSwitch;
import dev.roundtrip.cli.status.UpgradeCommand;
import dev.roundtrip.cli.status.WebhooksCommand;
import dev.roundtrip.cli.steps.StepsCommand;
import dev.roundtrip.cli.stock.StockCommand;
import dev.roundtrip.importer.ConcurrentCalls;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code roundtrip} command. Results go to standard output, all else to standard error. */
@Command(
    name = "roundtrip",
    description = "The order backbone of an online shop, on Apache Kafka.",
    subcommands = {
      // One line each, in the order of the help.
      DemoCommand.class,
      DevCommand.class,
      ServeCommand.class,
      KafkaCommand.class,
      SandboxCommand.class,
      StatusCommand.class,
      OrdersCommand.class,
      ParcelsCommand.class,
      ReturnsCommand.class,
      StockCommand.class,
      StepSwitch.Pause.class,
      StepSwitch.Resume.class,
      ForgottenCommand.class,
      WebhooksCommand.class,
      BackupCommand.class,
      RestoreCommand.class,
      UpgradeCommand.class,
      RebuildCommand.class,
      AuditCommand.class,
      TopicsCommand.class,
      StepsCommand.class,
      QuestionsCommand.class,
      ProductsCommand.class,
    })
public final class Roundtrip {
  private Roundtrip() {}

  public static void main(String[] arguments) {
    // Kafka changes letter case by the default locale, and so cannot start in a Turkish one.
    Locale.setDefault(Locale.ROOT);
    System.exit(
        run(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            arguments));
  }

  /** Runs one command, and returns its {@link ExitStatus}. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    String[] words = arguments.length == 0 ? new String[] {"--help"} : arguments;
    return execute(commandsFor(words), out, err, words);
  }

  /**
   * Only the command that was named is examined. Reflecting on them all would load every one's
   * libraries, which takes longer than most of them take to run.
   */
  private static CommandSpec commandsFor(String... arguments) {
    Command root = Roundtrip.class.getAnnotation(Command.class);
    CommandSpec commands =
        outline(root)
            .addOption(
                OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .scopeType(ScopeType.INHERIT)
                    .description("Show this help.")
                    .build())
            .addOption(
                OptionSpec.builder("--version")
                    .versionHelp(true)
                    .description("Show the release, and the stored formats that it reads.")
                    .build())
            .version(version());
    for (Class<?> type : root.subcommands()) {
      Command command = type.getAnnotation(Command.class);
      boolean named = List.of(arguments).contains(command.name());
      commands.addSubcommand(command.name(), new CommandLine(named ? type : outline(command)));
    }
    return commands;
  }

  private static String version() {
    String release = Roundtrip.class.getPackage().getImplementationVersion();
    return "Roundtrip "
        + requireNonNullElse(release, "(not packaged)")
        + ", which reads stored formats "
        + Formats.FIRST
        + " to "
        + Formats.CURRENT
        + ".";
  }

  private static CommandSpec outline(Command command) {
    CommandSpec outline = CommandSpec.create().name(command.name());
    outline.usageMessage().description(command.description());
    return outline;
  }

  /** Runs any picocli command with these manners: its errors, and its exit statuses. */
  public static int execute(Object command, PrintWriter out, PrintWriter err, String... arguments) {
    System.setProperty("http.maxConnections", Integer.toString(ConcurrentCalls.AT_ONCE));
    return new CommandLine(command)
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(Roundtrip::misused)
        .setExecutionExceptionHandler(Roundtrip::failed)
        .execute(arguments);
  }

  private static int misused(ParameterException mistake, String[] arguments) {
    CommandLine command = mistake.getCommandLine();
    command.getErr().println(Terminal.safe(requireNonNull(mistake.getMessage())));
    command.getErr().println("See " + command.getCommandSpec().qualifiedName() + " --help.");
    return ExitStatus.BAD_INPUT;
  }

  private static int failed(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (!(failure instanceof BadInputException
        || failure instanceof UnreachableException
        || failure instanceof UnreadableLogException)) {
      throw failure;
    }
    requireNonNull(failure.getMessage())
        .lines()
        .map(Terminal::safe)
        .forEach(command.getErr()::println);
    return failure instanceof BadInputException ? ExitStatus.BAD_INPUT : ExitStatus.UNPROVED;
  }
}
