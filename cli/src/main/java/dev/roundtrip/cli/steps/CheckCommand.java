package dev.roundtrip.cli.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roundtrip.api.UnreachableException;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Settings;
import dev.roundtrip.cli.CommonOptions;
import dev.roundtrip.cli.ExitStatus;
import dev.roundtrip.cli.TextTable;
import dev.roundtrip.order.http.OrderForm;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.provider.Trouble;
import dev.roundtrip.runtime.remote.check.ProtocolCheck;
import dev.roundtrip.runtime.remote.check.ProtocolCheck.Finding;
import dev.roundtrip.runtime.remote.check.ProtocolCheck.Verdict;
import dev.roundtrip.runtime.remote.check.StepTrials;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code roundtrip steps check}. */
@Command(
    name = "check",
    description = {
      "Try a step's endpoint with repeats, an undo before its action and a lost answer.",
      "It really executes and undoes a few trial orders, so point it at a test copy."
    })
final class CheckCommand implements Callable<Integer> {
  private static final String TRIAL_ORDER =
      """
      {"orderId": "trial", "lines": [{"sku": "ITEM-A", "quantity": 1}],
       "amount": 5000, "currency": "JPY", "paymentMethod": "pm_card_visa", "customer": "trial",
       "shippingAddress": {"name": "Test Customer", "line1": "1-1 Test", "city": "Tokyo",
                           "postalCode": "100-0001", "country": "JP"}}
      """;

  @Mixin CommonOptions common = new CommonOptions();

  @Parameters(paramLabel = "URL", description = "The endpoint, without /execute.")
  String url = "";

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "The endpoint's key (the step's key setting).")
  @Nullable String key;

  @Option(
      names = "--step",
      paramLabel = "NAME",
      description = "The step to call it as, such as payment (${DEFAULT-VALUE}).")
  String step = "trial";

  @Option(
      names = "--order",
      paramLabel = "FILE",
      description = "An order that it accepts, as POST /orders takes it.")
  @Nullable Path order;

  @Override
  public Integer call() {
    String prefix = Route.STANDARD.steps().contains(step) ? step : "steps." + step;
    Settings settings = common.settings().with(prefix + ".url", url);
    settings = key == null ? settings : settings.with(prefix + ".key", key);
    if (!settings.isSet(prefix + ".key")) {
      throw new BadInputException("Give the endpoint's key with --key.");
    }
    List<Finding> findings;
    try (StepTrials trials = new StepTrials(settings, prefix, step, trialOrder())) {
      findings = new ProtocolCheck(trials).check();
    } catch (Trouble unreachable) {
      throw new UnreachableException(
          "Nothing answers at %s. Start the endpoint, or check its address."
              .formatted(settings.url(prefix + ".url")));
    }
    print(findings);
    Set<Verdict> verdicts = findings.stream().map(Finding::verdict).collect(Collectors.toSet());
    if (verdicts.contains(Verdict.BROKEN)) {
      return ExitStatus.FAULT_FOUND;
    }
    return verdicts.contains(Verdict.UNPROVED) ? ExitStatus.UNPROVED : ExitStatus.FINE;
  }

  private Order trialOrder() {
    try {
      return OrderForm.read(
          order == null ? TRIAL_ORDER.getBytes(UTF_8) : Files.readAllBytes(order));
    } catch (IOException e) {
      throw new BadInputException(
          "%s cannot be read (%s).".formatted(order, e.getClass().getSimpleName()));
    } catch (Problem notAnOrder) {
      throw new BadInputException(
          "%s is not an order. %s".formatted(order, notAnOrder.getMessage()));
    }
  }

  private void print(List<Finding> findings) {
    if (common.json()) {
      common.printJson(Map.of("promises", findings));
      return;
    }
    TextTable table = new TextTable();
    for (Finding finding : findings) {
      table.row(finding.verdict(), finding.promise());
      if (finding.detail() != null) {
        table.row("", "  " + finding.detail());
      }
    }
    table.print(common.out());
  }
}
