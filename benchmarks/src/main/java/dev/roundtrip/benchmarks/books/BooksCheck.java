package dev.roundtrip.benchmarks.books;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.api.orders.OrderMoney;
import dev.roundtrip.base.Json;
import dev.roundtrip.benchmarks.books.Verdict.Fault;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sets what Roundtrip says of a run's orders and stock against what the sandbox really did. */
final class BooksCheck {
  private static final int EXAMPLES_OF_EACH = 5;
  private static final Set<String> LABELLED = Set.of("READY", Verdict.DISPATCHED);
  private static final Set<String> CHANGE_ENDED = Set.of("DONE", "FAILED");

  /** One order, from both sides. */
  private static final class Account {
    @Nullable String outcome;
    @Nullable String promised;
    OrderMoney shown = OrderMoney.NONE;
    boolean open;
    int charges;
    long charged;
    long kept;
    long authorised;
    int labels;
    int liveLabels;

    /** The labels that the view has as bought and not voided, a return's among them. */
    int labelsShown;

    long unitsDispatched;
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
    account.shown =
        view.has("money")
            ? Json.MAPPER.convertValue(view.get("money"), OrderMoney.class)
            : OrderMoney.NONE;
    account.open =
        !Verdict.ENDED.contains(status)
            || !view.path("outstanding").isEmpty()
            || view.path("needsAttention").asBoolean();
    if (workload.purchase(Workload.numberOf(view.path("orderId").asText())).hasLife()) {
      life(view, account);
    }
  }

  /** A life goes on until its order is undone, or until its return has been received. */
  private static void life(JsonNode view, Account account) {
    for (JsonNode parcel : view.path("parcels")) {
      String status = parcel.path("status").asText();
      account.labelsShown += LABELLED.contains(status) ? 1 : 0;
      for (JsonNode line : parcel.path("lines")) {
        account.unitsDispatched +=
            status.equals(Verdict.DISPATCHED) ? line.path("quantity").asLong() : 0;
      }
    }
    boolean returned = false;
    for (JsonNode change : view.path("changes")) {
      account.labelsShown += LABELLED.contains(change.at("/label/status").asText()) ? 1 : 0;
      account.open |= !CHANGE_ENDED.contains(change.path("status").asText());
      returned |= change.path("kind").asText().equals("RETURN");
    }
    account.open |= completed(account) && !returned;
  }

  private static boolean completed(Account account) {
    return Verdict.COMPLETED.equals(account.outcome) || Verdict.DISPATCHED.equals(account.outcome);
  }

  /** The outcome that an accepted dispatch or cancellation has promised. */
  void promised(int order, String outcome) {
    accountOf(order).promised = outcome;
  }

  void level(JsonNode level) {
    levels.put(Workload.numberOf(level.path("sku").asText()), level);
  }

  /** An entry of one of the ledger's lists. */
  void ledger(String list, JsonNode entry) {
    if (!entry.path("orderId").asText().startsWith(workload.prefix())) {
      return;
    }
    Account account = accountOf(entry);
    long amount = entry.path("amount").asLong();
    switch (list) {
      case "charges" -> {
        account.charges++;
        account.charged += amount;
        account.kept += amount;
      }
      case "authorisations" ->
          account.authorised += entry.path("status").asText().equals("open") ? amount : 0;
      case "disputes" -> account.kept -= entry.path("status").asText().equals("won") ? 0 : amount;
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
    long[] sold = new long[workload.skus() + 1];
    long[] left = new long[workload.skus() + 1];
    accounts.forEach(
        (order, account) -> {
          outcomes.merge(requireNonNullElse(account.outcome, "UNKNOWN"), 1, Integer::sum);
          judgeOrder(order, account, calm);
          int gone = Verdict.DISPATCHED.equals(account.outcome) ? 1 : 0;
          boolean hasLife = workload.purchase(order).hasLife();
          for (int sku : hasLife ? keptBy(order) : workload.lines(order)) {
            sold[sku] += hasLife ? gone : account.liveLabels;
            left[sku] += gone;
          }
        });
    for (int sku = 0; sku < workload.skus(); sku++) {
      judgeStock(sku, onHand[sku], sold[sku], left[sku]);
    }
    if (workload.usesAnnex()) {
      judgeStock(workload.skus(), Workload.IN_ANNEX, sold[workload.skus()], left[workload.skus()]);
    }
    return new Verdict(outcomes, faults, examples);
  }

  /** The SKUs of which the buyer has one unit at the end of the order's life. */
  private int[] keptBy(int order) {
    int own = workload.lines(order)[0];
    return workload.inAnnexToo(order) ? new int[] {own, workload.skus()} : new int[] {own};
  }

  private void judgeOrder(int order, Account account, boolean calm) {
    boolean completed = completed(account);
    Supplier<String> facts =
        () ->
            "%s (%s) is %s, with %d charges, %d kept, %d authorised, and %d live labels of %d. It shows %s"
                .formatted(
                    workload.orderId(order),
                    workload.purchase(order),
                    requireNonNullElse(account.outcome, "unknown"),
                    account.charges,
                    account.kept,
                    account.authorised,
                    account.liveLabels,
                    account.labels,
                    account.shown);
    check(account.charges <= 1, Fault.CHARGED_TWICE, facts);
    check(account.outcome != null, Fault.LOST, facts);
    check(!account.open, Fault.STUCK, facts);
    if (account.outcome != null && !account.open) {
      check(moneyIsRight(workload.purchase(order), account, completed), Fault.WRONG_MONEY, facts);
      if (workload.purchase(order).hasLife()) {
        int parcels = completed ? keptBy(order).length : 0;
        check(
            account.liveLabels == (completed ? account.labelsShown : 0)
                && account.liveLabels >= parcels,
            Fault.WRONG_LABELS,
            facts);
        // The unit that came back had left too.
        check(
            account.unitsDispatched == (completed ? parcels + 1 : 0),
            Fault.WRONG_STOCK,
            () -> facts.get() + ", and " + account.unitsDispatched + " units dispatched");
      } else {
        check(
            account.labels <= 1 && account.liveLabels == (completed ? 1 : 0),
            Fault.WRONG_LABELS,
            facts);
      }
      check(
          workload.mustFail(order) ? !completed : (completed || !calm || account.promised != null),
          Fault.WRONG_OUTCOME,
          facts);
      check(
          account.promised == null || account.promised.equals(account.outcome),
          Fault.WRONG_OUTCOME,
          () -> facts.get() + ", after it was accepted as " + account.promised);
    }
  }

  private static boolean moneyIsRight(Purchase purchase, Account account, boolean completed) {
    long price = !completed ? 0 : purchase.hasLife() ? Life.KEPT : Workload.AMOUNT;
    if (purchase.manual()) {
      // Every such order is recorded as paid, and one that fails is settled.
      return account.charges == 0
          && account.authorised == 0
          && account.shown.equals(
              new OrderMoney(0, Workload.AMOUNT, Workload.AMOUNT - price, 0, 0));
    }
    boolean mayBeHeld =
        purchase == Purchase.AUTHORISED && Verdict.COMPLETED.equals(account.outcome);
    return account.kept + account.authorised == price
        && (mayBeHeld || account.authorised == 0)
        && account.shown.equals(
            new OrderMoney(
                account.authorised, account.charged, account.charged - account.kept, 0, 0));
  }

  private void judgeStock(int sku, long onHand, long sold, long left) {
    JsonNode level = levels.get(sku);
    Supplier<String> facts =
        () ->
            "%s had %d, and %d have labels; it reads %s"
                .formatted(workload.sku(sku), onHand, sold, level);
    check(sold <= onHand, Fault.OVERSOLD, facts);
    check(
        level != null
            && level.path("onHand").asLong() == onHand - left
            && level.path("confirming").asLong() == 0
            && level.path("confirmed").asLong() == sold - left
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
