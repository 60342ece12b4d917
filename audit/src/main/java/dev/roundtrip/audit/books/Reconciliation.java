package dev.roundtrip.audit.books;

import static dev.roundtrip.audit.books.Finding.Kind.CHARGE_NOT_AT_PROVIDER;
import static dev.roundtrip.audit.books.Finding.Kind.PROVIDER_DISAGREES;
import static dev.roundtrip.audit.books.Finding.Kind.UNRECORDED_CHARGE;
import static java.util.Objects.requireNonNull;

import dev.roundtrip.audit.words.Phrase;
import dev.roundtrip.avro.AuthorisationReleased;
import dev.roundtrip.avro.ChargeStarted;
import dev.roundtrip.avro.PaymentAwaited;
import dev.roundtrip.base.Money;
import dev.roundtrip.base.Period;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Standing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ticks the orders' charges off the provider's own list, and says what is left on either side. */
public final class Reconciliation {
  private final Period period;
  private final Map<String, ProviderCharge> unticked = new ConcurrentHashMap<>();
  private final Map<String, List<String>> idsByOrder = new HashMap<>();

  public Reconciliation(List<ProviderCharge> listed, Period period) {
    this.period = period;
    for (ProviderCharge charge : listed) {
      unticked.put(charge.id(), charge);
      if (charge.orderId() != null && !charge.namesPayment()) {
        idsByOrder.computeIfAbsent(charge.orderId(), order -> new ArrayList<>(1)).add(charge.id());
      }
    }
  }

  /** Takes every order, in the period or not. Safe to call from several threads. */
  public List<Finding> tickOff(OrderAccount order) {
    if (order.context.mode().manual()) {
      return List.of();
    }
    List<Finding> findings = new ArrayList<>();
    AuditedEvent started = order.payments.started;
    if (started != null && order.payments.charges.isEmpty()) {
      passOverUncharged(order, started);
    }
    for (Charge ours : Checks.chargesOf(order)) {
      ProviderCharge theirs = take(ours.paymentId(), ours.orderId());
      if (!period.contains(ours.time())) {
        continue;
      }
      if (theirs != null) {
        difference(order, ours, theirs)
            .ifPresent(
                detail ->
                    findings.add(
                        new Finding(PROVIDER_DISAGREES, ours.orderId(), detail, ours.position())));
      } else if (ours.amount() > 0 && (started == null || period.contains(started.time()))) {
        // One that began before the period may be on the provider's list for the period before.
        findings.add(
            new Finding(
                CHARGE_NOT_AT_PROVIDER,
                ours.orderId(),
                Phrase.of("notListed", ours.paymentId(), order.money(ours.amount())),
                ours.position()));
      }
    }
    return findings;
  }

  private void passOverUncharged(OrderAccount order, AuditedEvent started) {
    Object body = started.event().body();
    String paymentId =
        body instanceof PaymentAwaited awaited
            ? awaited.getPaymentId()
            : ((ChargeStarted) requireNonNull(body)).getPaymentId();
    ProviderCharge theirs = take(paymentId, order.orderId);
    if (theirs == null || mayBeCharged(order)) {
      return;
    }
    // Stripe can list a released authorisation as a payment that was refunded in full.
    boolean released =
        order.saw(AuthorisationReleased.class)
            && Objects.equals(theirs.refunded(), theirs.amount());
    if (!released) {
      unticked.put(theirs.id(), theirs);
    }
  }

  /** While payment waits or is at work, the provider may know of a charge before the events do. */
  private static boolean mayBeCharged(OrderAccount order) {
    if (order.payments.authorised() > 0 && !order.payments.givenUp) {
      return !order.lapsed();
    }
    return !order.overdue()
        && Stream.of(Standing.WORKING, Standing.AWAITING, Standing.IN_DOUBT)
            .anyMatch(standing -> order.stands(Route.PAYMENT, standing));
  }

  private @Nullable ProviderCharge take(String paymentId, String orderId) {
    ProviderCharge found = unticked.remove(paymentId);
    for (Iterator<String> ids = idsByOrder.getOrDefault(orderId, List.of()).iterator();
        found == null && ids.hasNext(); ) {
      found = unticked.remove(ids.next());
    }
    return found;
  }

  private static Optional<Phrase> difference(
      OrderAccount order, Charge ours, ProviderCharge theirs) {
    // Stripe's export has the amount that was authorised, and may count the rest as refunded.
    long uncaptured =
        !theirs.exact()
                && theirs.amount() == order.context.amount()
                && ours.amount() == order.payments.toCharge()
            ? theirs.amount() - ours.amount()
            : 0;
    if (theirs.amount() - uncaptured != ours.amount()
        || !theirs.currency().equals(ours.currency())) {
      return Optional.of(
          Phrase.of(
              "amountDiffers",
              ours.paymentId(),
              order.money(ours.amount()),
              Money.text(theirs.amount(), theirs.currency())));
    }
    Long disputed = theirs.disputed();
    if (disputed != null && disputed != order.payments.disputed()) {
      return Optional.of(
          Phrase.of(
              "disputeDiffers",
              ours.paymentId(),
              order.money(order.payments.disputed()),
              order.money(disputed)));
    }
    Long refunded = theirs.refunded();
    // While payment is at work, the provider may know of a refund before the events do.
    if (refunded == null
        || refunded == ours.refunded()
        || refunded == ours.refunded() + uncaptured
        || (refunded > ours.refunded()
            && order.waitingOn().contains(Route.PAYMENT)
            && !order.overdue())) {
      return Optional.empty();
    }
    return Optional.of(
        Phrase.of(
            "refundDiffers",
            ours.paymentId(),
            order.money(ours.refunded()),
            order.money(refunded)));
  }

  /** The provider's charges in the period that no order has claimed. */
  public Stream<Finding> unrecorded() {
    return unticked.values().stream()
        .filter(charge -> charge.time() == null || period.contains(charge.time()))
        .sorted(Comparator.comparing(ProviderCharge::id))
        .map(
            charge ->
                new Finding(
                    UNRECORDED_CHARGE,
                    charge.orderId(),
                    Phrase.of(
                        "unrecorded", Money.text(charge.amount(), charge.currency()), charge.id()),
                    null));
  }
}
