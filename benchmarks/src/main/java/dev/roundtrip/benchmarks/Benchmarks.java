package dev.roundtrip.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.cli.Roundtrip;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code benchmarks/run} command. */
@Command(
    name = "benchmarks/run",
    description =
        "Measure Roundtrip, or kill its processes under load. Every run's books are checked.",
    subcommands = {
      OrdersBenchmark.class,
      LivesBenchmark.class,
      FloorBenchmark.class,
      QuestionsBenchmark.class,
      FirstWordBenchmark.class,
      BackupBenchmark.class,
      SearchBenchmark.class,
      PlotCommand.class,
      ChaosCommand.class
    })
public final class Benchmarks {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        run(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            arguments));
  }

  /** Runs one command, and returns its exit status. */
  public static int run(PrintWriter out, PrintWriter err, String... arguments) {
    return Roundtrip.execute(new Benchmarks(), out, err, arguments);
  }

  static int atLeast(int least, String option, int value) {
    if (value < least) {
      throw new BadInputException("%s is %d. Use %d or more.".formatted(option, value, least));
    }
    return value;
  }
}
