package dev.roundtrip.shipping.provider;

import static dev.roundtrip.schemas.Context.SHIPMENT_ID;
import static dev.roundtrip.schemas.Context.TRACKING_CODE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.runtime.step.Feed;
import dev.roundtrip.runtime.step.Listing;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Outcome.Done;
import dev.roundtrip.runtime.step.Outcome.Irreversible;
import dev.roundtrip.runtime.step.Outcome.Open;
import dev.roundtrip.runtime.step.Outcome.Refused;
import dev.roundtrip.runtime.step.Outcome.Skipped;
import dev.roundtrip.runtime.step.Outcome.Undone;
import dev.roundtrip.runtime.step.Outcome.Unknown;
import dev.roundtrip.sandbox.Sandbox;
import dev.roundtrip.sandbox.rig.Contract;
import dev.roundtrip.sandbox.rig.Job;
import dev.roundtrip.sandbox.rig.Rig;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Part;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What every shipping step must do. {@code EASYPOST_TEST_KEY} adds EasyPost's test mode. */
@ParameterizedClass
@MethodSource("targets")
class ShippingContractTest extends Contract {
  private static final String ZIP = "94105";
  private static final Part SECOND = new Part(3, "p2", Part.Kind.PARCEL);
  private static final Order.Customs MUG = new Order.Customs("Mug", 1250, 300, "JP", "691200");

  @Parameter Target where;

  static List<Target> targets() {
    return targets("EASYPOST");
  }

  @BeforeParameterizedClassInvocation
  static void connect(Target to) {
    connect(
        to,
        Sandbox::shipping,
        EasyPostShipping::from,
        rig ->
            to == Target.TEST_MODE
                ? testMode("shipping", "EASYPOST", "EZTK.+", EasyPostShippingTest.SENDER_AND_WEIGHT)
                : Rig.settings("shipping", rig.url()));
  }

  @Test
  void anOrderWithoutGoodsNeedsNoLabel() {
    assertThat(Job.withoutGoods(step).prepare()).isEqualTo(new Skipped());
  }

  @Test
  void preparingBuysNothingAndCannotBeBarred() {
    Job job = Job.shipping(step, ZIP).prepared();

    assertThat(List.of(job.lookUp(), job.abandon())).hasOnlyElementsOfType(Open.class);
    assertThat(job.compensate()).isEqualTo(new Undone(Map.of()));
    assertThat(labels(job)).isEmpty();
  }

  @Test
  void buyingAgainGivesTheSameLabel() {
    Job job = Job.shipping(step, ZIP).done();
    Outcome label = new Done(label(job));

    assertThat(List.of(job.execute(), job.lookUp(), job.abandon())).containsOnly(label);
    assertThat(labels(job)).containsExactly("standing");
  }

  @Test
  void aLabelIsVoidedOnce() {
    Job job = Job.shipping(step, ZIP).done();

    assertThat(List.of(job.compensate(), job.compensate(), job.lookUp()))
        .containsOnly(new Undone(label(job)));
    assertThat(labels(job)).containsExactly("voided");
  }

  @Test
  void aScannedParcelCannotBeCalledBack() {
    Rig sandbox = sandbox();
    Job job = Job.shipping(step, ZIP).done();
    sandbox.ok("POST", "/sandbox/labels/" + job.reference(SHIPMENT_ID) + "/scan", "");

    assertThat(List.of(job.lookUp(), job.compensate())).containsOnly(new Irreversible(label(job)));
    assertThat(job.execute()).isEqualTo(new Done(label(job)));
    assertThat(labels(job)).containsExactly("standing");
  }

  @Test
  void theCarrierRefusesOnePostalCode() {
    sandbox();
    Job job = Job.shipping(step, "000-0000").prepared();

    assertThat(job.execute()).isEqualTo(new Refused(Failure.REFUSED, "SHIPMENT.POSTAGE.FAILURE"));
    assertThat(job.compensate()).isEqualTo(new Undone(Map.of()));
    assertThat(labels(job)).isEmpty();
  }

  @Test
  void aRefusalOutlastsItsFault() {
    sandbox().faults("{'label': {'mode': 'refuse'}}");
    Job job = Job.shipping(step, ZIP).prepared();

    assertThat(job.execute()).isInstanceOf(Refused.class);
    sandbox().faults("{}");
    assertThat(job.execute()).isInstanceOf(Refused.class);
  }

  @Test
  void aLabelWhoseAnswerIsLostIsKeptByTheRetry() {
    sandbox().faults("{'label': {'mode': 'loseAnswer'}}");
    Job job = Job.shipping(step, ZIP).prepared();
    var unused = job.startExecuting();
    patiently().until(() -> !labels(job).isEmpty());
    sandbox().faults("{}");

    assertThat(job.execute().references()).containsKey(TRACKING_CODE);
    assertThat(labels(job)).containsExactly("standing");
  }

  @Test
  void aLabelBoughtLateIsFoundAndVoided() {
    sandbox().faults("{'label': {'mode': 'loseAnswer', 'latencyMs': 100}}");
    Job job = Job.shipping(step, ZIP).prepared();
    var unused = job.startExecuting();

    patiently().until(job::abandon, Done.class::isInstance);
    assertThat(job.compensate()).isInstanceOf(Undone.class);
    assertThat(labels(job)).containsExactly("voided");
  }

  @Test
  void anOutageIsNoRefusal() {
    sandbox().faults("{'label': {'mode': 'down'}, 'lookup': {'mode': 'down'}}");
    Job job = Job.shipping(step, ZIP).prepared();

    assertThat(List.of(job.execute(), job.lookUp(), job.compensate()))
        .hasOnlyElementsOfType(Unknown.class);
    sandbox().faults("{}");
    assertThat(job.execute()).isInstanceOf(Done.class);
  }

  @Test
  void aRefusedVoidLeavesTheLabelAndANewAttemptCanSucceed() {
    sandbox().faults("{'void': {'mode': 'refuse'}}");
    Job job = Job.shipping(step, ZIP).done();

    assertThat(job.compensate()).isEqualTo(new Refused(Failure.REFUSED, "SHIPMENT.REFUND.FAILURE"));
    assertThat(job.lookUp()).isInstanceOf(Done.class);
    sandbox().faults("{}");
    assertThat(job.retried().compensate()).isInstanceOf(Undone.class);
  }

  @Test
  void aLabelIsPrintedInEachFormatUntilItIsVoided() throws IOException {
    Job job = Job.shipping(step, ZIP).prepared();
    assertThat(job.label(LabelFormat.PDF)).isEmpty();
    job.execute();

    assertThat(job.label(LabelFormat.PDF).orElseThrow()).asString(ISO_8859_1).startsWith("%PDF-");
    assertThat(job.label(LabelFormat.ZPL).orElseThrow()).asString(ISO_8859_1).contains("^XA");
    byte[] png = job.label(LabelFormat.PNG).orElseThrow();
    assertThat(ImageIO.read(new ByteArrayInputStream(png)).getWidth()).isGreaterThan(800);
    job.compensate();
    assertThat(job.label(LabelFormat.PDF)).isEmpty();
  }

  @Test
  void theListingHasEachLabelAndItsVoid() {
    Instant from = SteadyClock.now();
    Job job = Job.shipping(step, ZIP).done();
    String id = job.reference(Context.SHIPMENT_ID);
    assertThat(listed(from, job).effects()).map(Listing.Effect::id).containsExactly(id);
    assertThat(listed(from, job).changes()).isEmpty();

    job.compensate();

    assertThat(listed(from, job).effects())
        .map(Listing.Effect::state)
        .containsExactly(Listing.State.UNDONE);
    assertThat(listed(from, job).changes()).map(Listing.Change::effectId).containsExactly(id);
  }

  @Test
  void theListingHasANewVoidOfAnOlderLabel() {
    Job job = Job.shipping(step, ZIP).done();
    Instant from = SteadyClock.now().plusMillis(1);
    patiently().until(() -> SteadyClock.now().isAfter(from));

    job.compensate();

    assertThat(listed(from, job).changes()).hasSize(1);
  }

  @Test
  void theFeedNamesAScanAndWithinADayARejectedVoid() {
    Rig sandbox = sandbox();
    Job scanned = Job.shipping(step, ZIP).done();
    Job rejected = Job.shipping(step, ZIP).done();
    Job refunded = Job.shipping(step, ZIP).done();
    Job waiting = Job.shipping(step, ZIP).done();
    rejected.compensate();
    refunded.compensate();
    Feed.Page before = feedSince("another feed's cursor");
    sandbox.advance("20h");

    sandbox.carrier(scanned, "scan", "delivered");
    Feed.Page afterScan = feedSince(before.cursor());
    sandbox.carrier(rejected, "void", "rejected");
    sandbox.carrier(refunded, "void", "refunded");
    sandbox.advance("5h");

    assertThat(afterScan.orderIds()).contains(scanned.orderId());
    assertThat(feedSince(afterScan.cursor()).orderIds())
        .contains(rejected.orderId())
        .doesNotContain(refunded.orderId(), waiting.orderId());
    assertThat(rejected.lookUp()).isInstanceOf(Done.class);
    assertThat(refunded.lookUp()).isInstanceOf(Undone.class);
    assertThat(rejected.retried().compensate()).isInstanceOf(Undone.class);
  }

  @Test
  void aShipmentIsTracedToItsOrder() {
    Job job = Job.shipping(step, ZIP).done();
    List<String> found = new CopyOnWriteArrayList<>();

    assertThat(List.of(job.reference(SHIPMENT_ID), "shp_0"))
        .map(id -> step.findOrder(id, found::add).toCompletableFuture().join())
        .containsOnly(new Skipped());
    assertThat(found).containsExactly(job.orderId());
  }

  @Test
  void eachParcelAndReturnHasALabelOfItsOwnWithItsServiceAndCustoms() {
    Job first = Job.shipping(step, ZIP).done();
    Order.Shipping declared = new Order.Shipping(null, "USPS:Priority", Map.of(0, MUG));
    Job second = first.another(SECOND, declared, Line.of("MUG", 2)).done();
    first
        .another(new Part(4, "back", Part.Kind.RETURN), Order.Shipping.USUAL, Line.of("MUG", 1))
        .done();

    assertThat(second.reference(Context.CARRIER)).isEqualTo("USPS");
    assertThat(second.compensate()).isInstanceOf(Undone.class);
    assertThat(sandbox().ledger("labels", first))
        .map(
            label ->
                Stream.of("part", "service", "isReturn", "customsItems", "voided")
                    .map(field -> label.path(field).asText("-"))
                    .collect(joining(" ")))
        .containsExactly(
            "- Sandbox:Ground false 0 false",
            "p2 USPS:Priority false 1 true",
            "back Sandbox:Ground true 0 false");
  }

  @Test
  void aServiceThatIsNotOfferedIsRefusedAndNoOtherIsBought() {
    Order.Shipping byPigeon = new Order.Shipping(null, "USPS:Pigeon", Map.of());

    assertThat(Job.shipping(step, ZIP).another(SECOND, byPigeon, Line.of("MUG", 1)).prepare())
        .isEqualTo(new Refused(Failure.REFUSED, "service_not_offered"));
  }

  @Test
  void whereCustomsAreNeededEveryLineMustBeDeclared() {
    sandbox();
    Job abroad = Job.shipping(step, "000-0003");
    Order.Shipping oneLine = new Order.Shipping(null, null, Map.of(0, MUG));

    assertThat(abroad.another(SECOND, oneLine, Line.of("MUG", 1), Line.of("POT", 1)).prepare())
        .isEqualTo(new Refused(Failure.REFUSED, "SHIPMENT.CUSTOMS_INFO.REQUIRED"));
    abroad.another(SECOND, oneLine, Line.of("MUG", 1)).done();
  }

  @Test
  void aReviewFindsTheLatestScan() {
    Job job = Job.shipping(step, ZIP).done();
    assertThat(job.review()).isEqualTo(new Done(label(job)));

    for (String status : List.of(Facts.IN_TRANSIT, Facts.RETURN_TO_SENDER, Facts.DELIVERED)) {
      sandbox().carrier(job, "scan", status);
      assertThat(job.facts()).isEqualTo(Facts.ofScan(status));
    }
  }

  private static Feed.Page feedSince(String cursor) {
    return step.feed().orElseThrow().since(cursor).toCompletableFuture().join();
  }

  private static Map<String, String> label(Job job) {
    Map<String, String> label = new HashMap<>(job.references());
    label.remove("rateId");
    assertThat(label).containsKeys(SHIPMENT_ID, TRACKING_CODE);
    return label;
  }

  private static List<String> labels(Job job) {
    return sandbox().ledger("labels", job).stream()
        .map(label -> label.path("voided").asBoolean() ? "voided" : "standing")
        .toList();
  }
}
