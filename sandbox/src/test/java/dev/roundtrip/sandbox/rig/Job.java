package dev.roundtrip.sandbox.rig;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.schemas.Terms;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One order at one step, with the test in the place of the runtime. */
public final class Job {
  private final Step step;
  private final Order order;
  private Context context;
  private int attempt = 1;
  private @Nullable Facts known;

  public Job(Step step, Order order) {
    this.step = step;
    this.order = order;
    this.context =
        new Context(
            order.amount(), order.currency(), order.warehouse(), Instant.now(), null, Map.of());
  }

  public static Job paying(Step step, String method) {
    return paying(step, method, 500, "USD");
  }

  public static Job paying(Step step, @Nullable String method, long amount, String currency) {
    return new Job(
        step, new Order(newId(), mug(true), amount, currency, "main", method, null, null, null));
  }

  public static Job shipping(Step step, String postalCode) {
    return shipping(step, postalCode, "main", null);
  }

  public static Job shipping(Step step, String postalCode, String warehouse, Order.Parcel parcel) {
    Order.Address to =
        new Order.Address(
            "Test Customer", "1 Market St", null, "San Francisco", "CA", postalCode, "US", null);
    return new Job(
        step, new Order(newId(), mug(true), 0, "USD", warehouse, null, null, to, parcel));
  }

  public static Job withoutGoods(Step step) {
    return new Job(step, new Order(newId(), mug(false), 0, "USD", "main", null, null, null, null));
  }

  /** It holds what would break a form, a path or a header that took it for more than text. */
  public static String newId() {
    return "注文 &amount=1/?#[" + UUID.randomUUID();
  }

  public static List<Line> mug(boolean goods) {
    return List.of(new Line("MUG", 1, goods));
  }

  /** An order of 5,000 yen whose buyer has this long to pay. */
  public static Job awaitingBuyer(Step step, Terms.Capture capture, Duration within) {
    return paying(step, null, 5000, "JPY")
        .under(Terms.of(Terms.Mode.BUYER, capture).payableBy(Instant.now().plus(within)))
        .prepared();
  }

  public Job capturingAtDispatch() {
    return under(Terms.of(Terms.Mode.CHARGE, Terms.Capture.DISPATCH));
  }

  private Job under(Terms terms) {
    context = context.under(terms);
    return this;
  }

  public String orderId() {
    return order.orderId();
  }

  public String reference(String name) {
    return work().reference(name);
  }

  public Job prepared() {
    assertThat(prepare()).isInstanceOf(Outcome.Open.class);
    return this;
  }

  public Job done() {
    assertThat(prepared().execute()).isInstanceOf(Outcome.Done.class);
    return this;
  }

  public Job retried() {
    attempt++;
    return this;
  }

  public Outcome prepare() {
    return await(step.prepare(work(), order));
  }

  public Outcome execute() {
    return await(startExecuting());
  }

  public CompletableFuture<Outcome> startExecuting() {
    return step.execute(work(), order).toCompletableFuture();
  }

  public Outcome lookUp() {
    return await(step.lookUp(work()));
  }

  public String clientSecret() {
    CompletableFuture<String> secret = new CompletableFuture<>();
    await(step.lookUpWithSecret(work(), secret::complete));
    return secret.getNow("");
  }

  /** Nothing unless the label stands. */
  public Optional<byte[]> label(LabelFormat format) {
    CompletableFuture<byte[]> file = new CompletableFuture<>();
    await(step.lookUpWithLabel(work(), format, file::complete));
    return Optional.ofNullable(file.getNow(null));
  }

  /** The same work, after a restart with another adapter. */
  public Job movedTo(Step other) {
    Job moved = new Job(other, order);
    moved.context = context;
    return moved;
  }

  /** A refund of this job's payment, which rests on the facts as they are now. */
  public Job refund(int number, long amount) {
    return reducedTo(amount).asRefund(number).knowing(facts());
  }

  public Job asRefund(int number) {
    context = context.about(new Part(number, "r" + number, Part.Kind.REFUND));
    return this;
  }

  /** The same work, for less. */
  public Job reducedTo(long amount) {
    Job reduced = movedTo(step);
    reduced.context = context.withAmount(amount);
    return reduced;
  }

  public Job knowing(Facts facts) {
    known = facts;
    return this;
  }

  /** One more label for this job's order. */
  public Job another(Part part, Order.Shipping shipping, Line... lines) {
    Job label =
        new Job(
            step,
            new Order(
                order.orderId(),
                List.of(lines),
                0,
                "USD",
                order.warehouse(),
                null,
                null,
                order.shippingAddress(),
                null,
                null,
                Map.of(),
                shipping));
    label.context = context.forPart(part, 0);
    return label;
  }

  /** All that its calls have returned. */
  public Map<String, String> references() {
    return context.references();
  }

  public Outcome review() {
    return await(step.review(work()));
  }

  public Facts facts() {
    return ((Outcome.Found) review()).facts();
  }

  public Outcome capture() {
    return await(startCapturing());
  }

  public CompletableFuture<Outcome> startCapturing() {
    return step.capture(work()).toCompletableFuture();
  }

  public Outcome abandon() {
    return await(step.abandon(work()));
  }

  public Outcome compensate() {
    return await(startCompensating());
  }

  public CompletableFuture<Outcome> startCompensating() {
    return step.compensate(work()).toCompletableFuture();
  }

  private Outcome await(CompletionStage<Outcome> call) {
    Outcome outcome = call.toCompletableFuture().orTimeout(60, TimeUnit.SECONDS).join();
    context = context.with(outcome.references());
    return outcome;
  }

  private Work work() {
    return new Work("step", order.orderId(), context, attempt, known);
  }
}
