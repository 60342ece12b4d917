package dev.roundtrip.cli.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.Colour;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.FileMessages;
import dev.roundtrip.cli.OrderFileOptions;
import dev.roundtrip.cli.Terminal;
import dev.roundtrip.importer.orders.OrderFile;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code roundtrip demo}. */
@Command(name = "demo", description = "Run sample orders, or a file's, and check the books.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class DemoCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "Orders to run in place of the samples.")
  @Nullable Path path;

  @Option(
      names = "--add-stock",
      hidden = true,
      description = "As in orders import; here it is always so.")
  boolean addStock;

  @Mixin OrderFileOptions reading;

  @Option(names = "--set", paramLabel = "KEY=VALUE", description = "One setting. May be repeated.")
  Map<String, String> overrides = new HashMap<>();

  @Option(names = "--json", description = "Print the result as JSON.")
  boolean json;

  @Spec CommandSpec command;

  private static List<Scene> samples() {
    return List.of(
        OneOrder.SUCCESS,
        OneOrder.DECLINED_CARD,
        OneOrder.REFUSED_LABEL,
        new PayingBuyer(),
        new HungProvider(),
        new SharedAnswers(),
        new DemoCheck());
  }

  @Override
  public Integer call() {
    // Not the environment's or a file's settings, which may name a real shop's providers or disk.
    Settings settings = Settings.of(overrides);
    if (path == null) {
      return play(
          settings.orElse("payment.deadline", HungProvider.PAYMENT_DEADLINE), samples(), Map::of);
    }
    try (OrderFile file = OrderFile.read(path, reading.format(), true)) {
      new FileMessages().print(file.notes(), command.commandLine().getErr());
      FileOfOrders orders = new FileOfOrders(path, file);
      return play(settings, List.of(orders, new DemoCheck()), orders::report);
    }
  }

  private int play(Settings settings, List<Scene> scenes, Supplier<Object> result) {
    PrintWriter err = command.commandLine().getErr();
    err.println("Starting Kafka and the services in a temporary folder.");
    PrintWriter out = json ? new PrintWriter(Writer.nullWriter()) : command.commandLine().getOut();
    try (TemporaryDev dev = TemporaryDev.start(settings)) {
      DemoShop shop = new DemoShop(dev.url(), out, err);
      int number = 0;
      for (Scene scene : scenes) {
        out.printf("%n%s%n%n", Colour.BOLD.paint(++number + ". " + scene.title()));
        scene.play(shop);
      }
      boolean balanced = shop.allChecksHeld();
      out.printf(
          "%n%s%n",
          balanced
              ? Colour.BOLD.paint("The books balance.")
                  + " Next: roundtrip dev runs all this until you stop it."
              : Colour.RED.paint("The books do not balance."));
      if (json) {
        ObjectNode summary = Json.MAPPER.valueToTree(result.get());
        summary.put("balanced", balanced);
        command.commandLine().getOut().println(Terminal.safe(summary.toString()));
      }
      return balanced ? ExitStatus.FINE : ExitStatus.FAULT_FOUND;
    }
  }
}
