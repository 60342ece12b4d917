package dev.roundtrip.benchmarks.books;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.benchmarks.books.Verdict.Fault;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sets what Roundtrip says of a run's orders and stock against what the sandbox really did. */
final class BooksCheck {
  private static final int EXAMPLES_OF_EACH = 5;

  /** One order, from both sides. */
  private static final class Account {
    @Nullable String outcome;
    boolean open;
    int charges;
    long kept;
    int labels;
    int liveLabels;
  }

  private final Workload workload;
  private final Map<Integer, Account> accounts = new TreeMap<>();
  private final Map<Integer, JsonNode> levels = new HashMap<>();
  private final Map<Fault, Integer> faults = new EnumMap<>(Fault.class);
  private final List<String> examples = new ArrayList<>();

  BooksCheck(Workload workload) {
    this.workload = workload;
  }

  void order(JsonNode view) {
    Account account = accountOf(view);
    String status = view.path("status").asText();
    String reason = view.path("reason").asText(status);
    account.outcome = (reason.equals(status) ? status : status + " " + reason).intern();
    account.open =
        !Verdict.ENDED.contains(status)
            || !view.path("outstanding").isEmpty()
            || view.path("needsAttention").asBoolean();
  }

  void level(JsonNode level) {
    levels.put(Workload.numberOf(level.path("sku").asText()), level);
  }

  /** An entry of the ledger's {@code charges}, {@code refunds} or {@code labels}. */
  void ledger(String list, JsonNode entry) {
    if (!entry.path("orderId").asText().startsWith(workload.prefix())) {
      return;
    }
    Account account = accountOf(entry);
    long amount = entry.path("amount").asLong();
    switch (list) {
      case "charges" -> {
        account.charges++;
        account.kept += amount;
      }
      case "refunds" ->
          account.kept -= entry.path("status").asText().equals("succeeded") ? amount : 0;
      case "labels" -> {
        account.labels++;
        account.liveLabels += entry.path("voided").asBoolean() ? 0 : 1;
      }
      default -> throw new IllegalStateException("the ledger has a new list: " + list);
    }
  }

  private Account accountOf(JsonNode entry) {
    return accountOf(Workload.numberOf(entry.path("orderId").asText()));
  }

  private Account accountOf(int order) {
    return accounts.computeIfAbsent(order, first -> new Account());
  }

  /**
   * Judges what has been entered.
   *
   * @param calm whether nothing in the run gave a good order cause to fail
   */
  Verdict judge(BitSet accepted, long[] onHand, boolean calm) {
    accepted.stream().forEach(this::accountOf);
    Map<String, Integer> outcomes = new TreeMap<>();
    long[] sold = new long[workload.skus()];
    accounts.forEach(
        (order, account) -> {
          outcomes.merge(requireNonNullElse(account.outcome, "UNKNOWN"), 1, Integer::sum);
          judgeOrder(order, account, calm);
          for (int sku : workload.lines(order)) {
            sold[sku] += account.liveLabels;
          }
        });
    for (int sku = 0; sku < sold.length; sku++) {
      judgeStock(sku, onHand[sku], sold[sku]);
    }
    return new Verdict(outcomes, faults, examples);
  }

  private void judgeOrder(int order, Account account, boolean calm) {
    boolean completed = Verdict.COMPLETED.equals(account.outcome);
    Supplier<String> facts =
        () ->
            "%s is %s, with %d charges, %d kept, and %d live labels of %d"
                .formatted(
                    workload.orderId(order),
                    requireNonNullElse(account.outcome, "unknown"),
                    account.charges,
                    account.kept,
                    account.liveLabels,
                    account.labels);
    check(account.charges <= 1, Fault.CHARGED_TWICE, facts);
    check(account.outcome != null, Fault.LOST, facts);
    check(!account.open, Fault.STUCK, facts);
    if (account.outcome != null && !account.open) {
      check(account.kept == (completed ? Workload.AMOUNT : 0), Fault.WRONG_MONEY, facts);
      check(
          account.labels <= 1 && account.liveLabels == (completed ? 1 : 0),
          Fault.WRONG_LABELS,
          facts);
      check(
          Workload.mustFail(order) ? !completed : (completed || !calm), Fault.WRONG_OUTCOME, facts);
    }
  }

  private void judgeStock(int sku, long onHand, long sold) {
    JsonNode level = levels.get(sku);
    Supplier<String> facts =
        () ->
            "%s had %d, and %d have labels; it reads %s"
                .formatted(workload.sku(sku), onHand, sold, level);
    check(sold <= onHand, Fault.OVERSOLD, facts);
    check(
        level != null
            && level.path("onHand").asLong() == onHand
            && level.path("confirming").asLong() == 0
            && level.path("confirmed").asLong() == sold
            && level.path("available").asLong() == onHand - sold,
        Fault.WRONG_STOCK,
        facts);
  }

  private void check(boolean holds, Fault fault, Supplier<String> facts) {
    if (!holds && faults.merge(fault, 1, Integer::sum) <= EXAMPLES_OF_EACH) {
      examples.add(fault + ": " + facts.get());
    }
  }
}
