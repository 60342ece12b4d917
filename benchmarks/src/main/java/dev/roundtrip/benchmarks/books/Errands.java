package dev.roundtrip.benchmarks.books;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.RefusedException;
import dev.roundtrip.api.UnreachableException;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderStatus;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.orders.PaymentRecord;
import dev.roundtrip.api.orders.Settlement;
import dev.roundtrip.api.payments.PaymentApi;
import dev.roundtrip.api.server.BuyerApi;
import dev.roundtrip.base.Settings;
import dev.roundtrip.schemas.Route;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What buyers, the warehouse and the shop's staff do about a workload's orders. Each errand is safe
 * to repeat, and is tried until it is done, on any instance and through any outage.
 */
public final class Errands implements AutoCloseable {
  private static final int AT_ONCE = 32;
  private static final long BETWEEN_TRIES_MS = 500;
  private static final long BETWEEN_LOOKS_MS = 50;

  /** Longer than a dispatch waits for its capture. */
  private static final Duration MAX_SILENCE = Duration.ofSeconds(8);

  private static final Duration MAX_STANDSTILL = Duration.ofMinutes(3);

  private final Workload workload;
  private final List<Client> orders;
  private final List<Client> payments;
  private final Client sandbox;
  private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(AT_ONCE);
  private final AtomicInteger underWay = new AtomicInteger();
  private final Queue<Integer> paidByHand = new ConcurrentLinkedQueue<>();
  private final Map<Integer, String> promised = new ConcurrentHashMap<>();
  private volatile @Nullable RuntimeException failure;

  /** Takes the addresses of the order service's instances, and of payment's. */
  public Errands(Workload workload, Settings settings, List<URI> orders, List<URI> payments) {
    String token = settings.optional("token").orElse(null);
    this.workload = workload;
    this.orders = orders.stream().map(url -> Client.at(url, token).once(MAX_SILENCE)).toList();
    this.payments = payments.stream().map(url -> Client.at(url, token).once(MAX_SILENCE)).toList();
    this.sandbox = Client.of(settings, "sandbox").once(MAX_SILENCE);
  }

  /** Call it as the order is sent. Its errands wait until it has been placed. */
  public void begin(int order) {
    Purchase purchase = workload.purchase(order);
    if (purchase.manual()) {
      paidByHand.add(order);
    }
    switch (purchase) {
      case BUYER -> watch(order, this::pay);
      case BUYER_DISPATCHED -> watch(order, view -> pay(view) && dispatch(order));
      case DISPATCHED -> watch(order, view -> view.status().ended() && dispatch(order));
      case DISPATCHED_AND_CANCELLED ->
          watch(order, view -> view.status().ended() && race(order, view));
      case TRANSFER -> watch(order, this::recordPayment);
      case LATE_TRANSFER -> watch(order, view -> view.status().ended() && recordPayment(view));
      case ON_DELIVERY ->
          watch(order, view -> view.status().ended() && dispatch(order) && recordPayment(view));
      case LIFE, LIFE_IN_TWO_WAREHOUSES -> live(order);
      case PLAIN, BUYER_NEVER_PAYS, AUTHORISED, PAID -> {}
    }
  }

  /**
   * Once every order and cancellation has been answered, waits for the errands, and pays back what
   * is owed by hand. After a standstill it returns, and the books say which orders are stuck.
   *
   * @return the status that an accepted dispatch or cancellation has promised, by order
   */
  public Map<Integer, String> finish() throws InterruptedException {
    awaitAll();
    paidByHand.forEach(order -> watch(order, this::settle));
    awaitAll();
    return Map.copyOf(promised);
  }

  private boolean pay(OrderView view) {
    if (view.awaiting() != null) {
      for (String card : List.of("pm_card_chargeDeclined", "pm_card_visa")) {
        accepted(
            sandbox,
            BuyerApi.PAY.with(new BuyerApi.Attempt(card), requireNonNull(view.paymentId())));
        accepted(any(payments), PaymentApi.CHECK.of(view.orderId()));
      }
    }
    return view.status().ended();
  }

  private void live(int order) {
    // A part that one instance has shown may be unknown to the next, and is then asked for again.
    Life life =
        new Life(
            call -> RefusedException.caught(() -> any(orders).call(call), 404, 409).isEmpty(),
            outcome -> promise(order, outcome));
    watch(order, view -> pay(view) && life.advance(view));
  }

  private boolean dispatch(int order) {
    return command(order, OrderApi.DISPATCH.of(workload.orderId(order)), OrderStatus.DISPATCHED);
  }

  private boolean race(int order, OrderView view) {
    if (view.status() == OrderStatus.COMPLETED) {
      run(() -> dispatch(order));
      run(() -> command(order, OrderApi.CANCEL.of(view.orderId()), OrderStatus.CANCELLED));
    }
    return true;
  }

  private boolean command(int order, Call<OrderView> call, OrderStatus outcome) {
    if (accepted(any(orders), call)) {
      promise(order, outcome.name());
    }
    return true;
  }

  /** If two commands that promise different outcomes are accepted, no status can keep both. */
  private void promise(int order, String outcome) {
    promised.merge(order, outcome, (one, other) -> one.equals(other) ? one : one + " and " + other);
  }

  private boolean recordPayment(OrderView view) {
    any(orders).call(OrderApi.PAID.with(new PaymentRecord("bank"), view.orderId()));
    return true;
  }

  private boolean settle(OrderView view) {
    if (view.stuck().stream().anyMatch(step -> step.step().equals(Route.PAYMENT))) {
      accepted(
          any(orders),
          OrderApi.SETTLE.with(new Settlement(Route.PAYMENT, "paid-back", null), view.orderId()));
    }
    return view.status().ended() && view.outstanding().isEmpty();
  }

  private static boolean accepted(Client client, Call<?> call) {
    return RefusedException.caught(() -> client.call(call), 409).isEmpty();
  }

  private static Client any(List<Client> instances) {
    return instances.get(ThreadLocalRandom.current().nextInt(instances.size()));
  }

  /** Shows the errand the order as it stands, again and again, until it says that it is done. */
  private void watch(int order, Predicate<OrderView> errand) {
    run(
        () ->
            any(orders).find(OrderApi.READ.of(workload.orderId(order))).filter(errand).isPresent());
  }

  private void run(BooleanSupplier errand) {
    underWay.incrementAndGet();
    threads.execute(() -> attempt(errand));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // An attempt keeps its own failure.
  private void attempt(BooleanSupplier errand) {
    try {
      if (errand.getAsBoolean()) {
        underWay.decrementAndGet();
        return;
      }
    } catch (UnreachableException passing) {
      // A server is down, or the capture is still open.
    } catch (RuntimeException e) {
      failure = e;
      return;
    }
    threads.schedule(() -> attempt(errand), BETWEEN_TRIES_MS, TimeUnit.MILLISECONDS);
  }

  private void awaitAll() throws InterruptedException {
    long moved = System.nanoTime();
    int left = underWay.get();
    while (left > 0 && System.nanoTime() - moved < MAX_STANDSTILL.toNanos()) {
      RuntimeException failed = failure;
      if (failed != null) {
        throw failed;
      }
      Thread.sleep(BETWEEN_LOOKS_MS);
      int before = left;
      left = underWay.get();
      moved = left == before ? moved : System.nanoTime();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
