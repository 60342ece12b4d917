package dev.roundtrip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.audit.log.UnreadableLogException;
import dev.roundtrip.cli.audit.AuditCommand;
import dev.roundtrip.cli.audit.TopicsCommand;
import dev.roundtrip.cli.questions.ProductsCommand;
import dev.roundtrip.cli.questions.QuestionsCommand;
import dev.roundtrip.cli.server.DevCommand;
import dev.roundtrip.cli.server.KafkaCommand;
import dev.roundtrip.cli.server.SandboxCommand;
import dev.roundtrip.cli.server.ServeCommand;
import dev.roundtrip.runtime.BadInputException;
import java.io.PrintWriter;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code roundtrip} command. Results go to standard output, all else to standard error. */
@Command(
    name = "roundtrip",
    description = "The order backbone of an online shop, on Apache Kafka.",
    subcommands = {
      // One line each, in the order of the help.
      DevCommand.class,
      ServeCommand.class,
      KafkaCommand.class,
      SandboxCommand.class,
      AuditCommand.class,
      TopicsCommand.class,
      QuestionsCommand.class,
      ProductsCommand.class,
    })
public final class Roundtrip {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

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
    return execute(new Roundtrip(), out, err, arguments);
  }

  /** Runs any picocli command with these manners: its errors, and its exit statuses. */
  public static int execute(Object command, PrintWriter out, PrintWriter err, String... arguments) {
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
