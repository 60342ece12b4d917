package dev.roundtrip.benchmarks;

import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code benchmarks/run plot}. */
@Command(
    name = "plot",
    description = "Print results that were saved with --json as an SVG picture.")
final class PlotCommand implements Callable<Integer> {
  @Mixin CommonOptions common = new CommonOptions();

  @Parameters(paramLabel = "FILE", arity = "1..*")
  List<Path> files = new ArrayList<>();

  @Override
  public Integer call() {
    common.out().print(Plot.of(files.stream().flatMap(PlotCommand::read).toList()));
    common.out().flush();
    return ExitStatus.FINE;
  }

  private static Stream<Result> read(Path file) {
    try {
      return Stream.of(Json.MAPPER.readValue(file.toFile(), Result[].class));
    } catch (IOException e) {
      throw new BadInputException(
          "%s cannot be read as a benchmark's --json output (%s)."
              .formatted(file, e.getClass().getSimpleName()));
    }
  }
}
