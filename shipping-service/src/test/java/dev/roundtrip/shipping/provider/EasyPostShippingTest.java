package dev.roundtrip.shipping.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.LabelFormat;
import dev.roundtrip.base.Settings;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.Outcome.Blocked;
import dev.roundtrip.runtime.step.Outcome.Done;
import dev.roundtrip.runtime.step.Outcome.Refused;
import dev.roundtrip.runtime.step.Outcome.Unknown;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.sandbox.rig.Job;
import dev.roundtrip.sandbox.rig.OnOneSandbox;
import dev.roundtrip.sandbox.rig.Rig;
import dev.roundtrip.sandbox.rig.Script;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Failure;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Order;
import dev.roundtrip.schemas.Part;
import dev.roundtrip.shipping.ShippingService;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is particular to EasyPost, beyond {@link ShippingContractTest}. */
class EasyPostShippingTest extends OnOneSandbox {
  static final String[] SENDER_AND_WEIGHT = {
    "shipping.from.name", "Test Shop",
    "shipping.from.line1", "1 Broadway",
    "shipping.from.city", "New York",
    "shipping.from.state", "NY",
    "shipping.from.postcode", "10004",
    "shipping.from.country", "US",
    "shipping.from.phone", "2125550100",
    "shipping.parcel-grams", "500"
  };

  private static final String ZIP = "94105";
  private static final String CREATE = "POST /v2/shipments";
  private static final String READ = "GET /v2/shipments/shp_1";
  private static final String BUY = "POST /v2/shipments/shp_1/buy";
  private static final String VOID = "POST /v2/shipments/shp_1/refund";
  private static final String RATED = "{'id': 'shp_1', 'rates': [{'id': 'rate_1', 'rate': '5'}]}";
  private static final String BOUGHT = "{'id': 'shp_1', 'tracking_code': 'T1'}";

  @AutoClose final Script easyPost = new Script();

  @ParameterizedTest
  @CsvSource({
    "'', Ground",
    "'UPS, sandbox', Ground",
    "UPS, 3DaySelect",
    "'Sandbox:Express,Sandbox:Priority', Priority"
  })
  void theCheapestAllowedRateIsBought(String allowed, String service) {
    Job job = Job.shipping(onSandbox("shipping.services", allowed), ZIP).done();

    assertThat(job.reference("rateId")).contains(service);
  }

  @Test
  void aWrongKeyOrARateLimitMakesTheOrderWait() {
    Outcome wrongKey = Job.shipping(onSandbox("shipping.key", "wrong"), ZIP).prepare();
    rig.ok("PUT", "/sandbox/limit", "{'requestsPerSecond': 0}");

    assertThat(wrongKey).isEqualTo(new Blocked("wrong_key", Duration.ofSeconds(5)));
    assertThat(Job.shipping(onSandbox(), ZIP).prepare())
        .isEqualTo(new Blocked("rate_limited", Duration.ofSeconds(1)));
  }

  @Test
  void buyingWhileAPurchaseIsUnderWayIsInDoubt() {
    rig.faults("{'label': {'latencyMs': 3600000}}");
    Job job = Job.shipping(onSandbox(), ZIP).prepared();

    assertThat(CompletableFuture.anyOf(job.startExecuting(), job.startExecuting()).join())
        .isEqualTo(new Unknown("SHIPMENT.PURCHASE.IN_PROGRESS"));
  }

  @Test
  void sizesTravelInOuncesAndInchesRoundedUpFromTheOrdersOwnWarehouse() {
    Step step =
        scripted(
            "shipping.from.kobe.name", "Kobe",
            "shipping.from.kobe.line1", "1-1",
            "shipping.from.kobe.city", "Kobe",
            "shipping.from.kobe.postcode", "650-0001",
            "shipping.from.kobe.country", "JP");
    easyPost.on(CREATE, 201, RATED).on(CREATE, 201, RATED);

    Job.shipping(step, ZIP).prepared();
    assertThat(sent("/parcel")).isEqualTo("{'weight':17.7}");
    assertThat(sent("/from_address/zip")).isEqualTo("'10004'");

    Job.shipping(step, ZIP, "kobe", new Order.Parcel(1, 254L, 255L, 1L)).prepared();
    assertThat(Stream.of("weight", "length", "width", "height").map(it -> sent("/parcel/" + it)))
        .map(Double::valueOf)
        .containsExactly(0.1, 10.0, 10.1, 0.1);
    assertThat(sent("/from_address/zip")).isEqualTo("'650-0001'");
  }

  @Test
  void aMissingSenderIsNeverARefusalOfTheOrder() {
    Job job = Job.shipping(EasyPostShipping.from(easyPost.host("shipping")), ZIP);
    easyPost.on(CREATE, 422, error("PARAMETER.REQUIRED")).on(CREATE, 201, unrated("No origin"));

    assertThat(List.of(job.prepare(), job.prepare()))
        .containsOnly(waiting("shipping.from_not_set"));
  }

  @Test
  void easyPostItselfIsNotStartedOnWithoutASender() {
    Settings settings = Settings.of(Map.of("shipping.key", "EZTKx"));

    assertThatThrownBy(() -> EasyPostShipping.from(easyPost.host(settings)))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("shipping.from.name is not set");
  }

  @Test
  void aMisspeltAddressFieldIsAnError() {
    assertThatThrownBy(() -> scripted("shipping.from.zip", "1"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("shipping.from.zip");
  }

  @Test
  void onlyWhatIsWrongWithTheOrderRefusesIt() {
    Job job = Job.shipping(scripted(), ZIP);
    easyPost
        .on(CREATE, 422, error("ADDRESS.VERIFY.FAILURE"))
        .on(CREATE, 201, unrated("The destination is not served"))
        .on(CREATE, 201, unrated("Words that no carrier has used before"))
        .on(CREATE, 201, "{'id': 'shp_1', 'rates': [], 'messages': []}")
        .on(CREATE, 402, error("PAYMENT_REQUIRED"))
        .on(CREATE, 422, error("ADDRESS.VERIFY.INTL_NOT_ENABLED"))
        .on(
            CREATE,
            422,
            "{'error': {'code': 'PARAMETER.REQUIRED', 'errors': [{'field': 'from_address'}]}}");

    assertThat(Stream.generate(job::prepare).limit(7))
        .containsExactly(
            new Refused(Failure.REFUSED, "ADDRESS.VERIFY.FAILURE"),
            new Refused(Failure.REFUSED, "no_rates"),
            waiting("carrier_unavailable"),
            waiting("no_rates"),
            waiting("account_unfunded"),
            waiting("ADDRESS.VERIFY.INTL_NOT_ENABLED"),
            waiting("shipping.from_invalid"));
  }

  @ParameterizedTest
  @CsvSource({
    "000-0429, carrier_unavailable",
    "000-0504, carrier_unavailable",
    "000-0401, carrier_account_invalid",
    "000-0002, shipping.currency_not_set"
  })
  void anOrderWaitsForRatesThatItCanChooseFrom(String postalCode, String code) {
    assertThat(Job.shipping(onSandbox(SENDER_AND_WEIGHT), postalCode).prepare())
        .isEqualTo(waiting(code));
  }

  @ParameterizedTest
  @CsvSource({"USD, Ground", "GBP, 3DaySelect"})
  void ratesInSeveralCurrenciesAreComparedInTheOneThatIsSet(String currency, String service) {
    Job job = Job.shipping(onSandbox("shipping.currency", currency), "000-0002").done();

    assertThat(job.reference("rateId")).contains(service);
  }

  @ParameterizedTest
  @CsvSource({"UPS, UPSDAP", "UPSDAP, UPSDAP", "fedex:ground, FedExDefault"})
  void aCarriersNameMatchesEasyPostsOwnAccountWithIt(String allowed, String account) {
    easyPost.on(CREATE, 201, ratedBy(account, ""));

    assertThat(Job.shipping(scripted("shipping.services", allowed), ZIP).prepare())
        .isInstanceOf(Outcome.Open.class);
  }

  @Test
  void aServiceThatIsNotOfferedRefusesOnlyOnceItsNameIsKnownToBeRight() {
    Job job = Job.shipping(scripted("shipping.services", "UPS"), ZIP);
    easyPost
        .on(CREATE, 201, ratedBy("UPSMailInnovations", ""))
        .on(CREATE, 201, ratedBy("UPS", ""))
        .on(CREATE, 201, ratedBy("USPS", "{'carrier': 'UPS', 'message': 'Too Many Requests'}"))
        .on(CREATE, 201, ratedBy("USPS", "{'carrier': 'DHL', 'message': 'Too Many Requests'}"));

    assertThat(job.prepare()).isEqualTo(waiting("shipping.services_unmatched"));
    job.prepared();
    assertThat(job.prepare()).isEqualTo(waiting("carrier_unavailable"));
    assertThat(job.prepare()).isEqualTo(new Refused(Failure.REFUSED, "no_allowed_rate"));
  }

  @ParameterizedTest
  @CsvSource({
    "SHIPMENT.POSTAGE.ASCII, , Refused",
    "SHIPMENT.POSTAGE.FAILURE, The parcel is too long, Refused",
    "SHIPMENT.POSTAGE.FAILURE, Too Many Requests, Blocked",
    "SHIPMENT.POSTAGE.FAILURE, Invalid Access License number, Blocked",
    "SHIPMENT.POSTAGE.FAILURE, The carrier timed out, Unknown",
    "SHIPMENT.RATE.CARRIER_ACCOUNT_INVALID, , Blocked",
    "ADDRESS.SOMETHING.NEW, , Unknown"
  })
  void aPurchaseIsRefusedOnlyForWhatIsKnownToBeFinal(String code, String words, String outcome) {
    Job job = prepared();
    easyPost.on(BUY, 422, "{'error': {'code': '%s', 'message': '%s'}}".formatted(code, words));

    assertThat(job.execute().getClass().getSimpleName()).isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource({"SHIPMENT.POSTAGE.TIMED_OUT", "SHIPMENT.POSTAGE.NO_RESPONSE", "SOMETHING.NEW"})
  void aPurchaseThatMayHaveHappenedIsInDoubt(String code) {
    Job job = prepared();
    easyPost.on(BUY, 422, error(code));

    assertThat(job.execute()).isEqualTo(new Unknown(code));
  }

  @Test
  void aStaleRateIsRenewed() {
    Job job = prepared();
    easyPost
        .on(BUY, 422, error("SHIPMENT.MISSING_RATE"))
        .on(READ, 200, RATED)
        .on("POST /v2/shipments/shp_1/rerate", 200, "{'rates': [{'id': 'rate_2', 'rate': '6'}]}")
        .on(BUY, 200, BOUGHT);

    assertThat(job.execute()).isInstanceOf(Done.class);
    assertThat(easyPost.lastBody()).contains("rate_2");
  }

  @ParameterizedTest
  @CsvSource({
    "submitted, 0, Undone",
    "refunded, 0, Undone",
    "not_applicable, 0, Undone",
    "rejected, 1, Unknown",
    "rejected, 60, Refused"
  })
  void aVoidsStatusDecides(String status, int labelMinutesOld, String outcome) {
    Job job = prepared();
    Instant bought = Instant.now().minus(Duration.ofMinutes(labelMinutesOld));
    String label =
        "{'id': 'shp_1', 'refund_status': '%s', 'postage_label': {'created_at': '%s'}}"
            .formatted(status, bought);
    easyPost.on(READ, 200, BOUGHT).on(VOID, 200, label);

    assertThat(job.compensate().getClass().getSimpleName()).isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource({"The parcel has been shipped., Irreversible", "The label is too old., Refused"})
  void aVoidThatIsUnavailableIsIrreversibleOnlyIfTheParcelHasLeft(String why, String outcome) {
    Job job = prepared();
    easyPost
        .on(READ, 200, BOUGHT)
        .on(
            VOID,
            422,
            "{'error': {'code': 'SHIPMENT.REFUND.UNAVAILABLE', 'message': '" + why + "'}}")
        .on(READ, 200, BOUGHT);

    assertThat(job.compensate().getClass().getSimpleName()).isEqualTo(outcome);
  }

  @Test
  void aShipmentThatHasNoRateYetIsRatedAndBought() {
    Job inProcess = Job.shipping(rig.sandbox.shipping(), ZIP).prepared();
    String path = "/v2/shipments/" + inProcess.reference(Context.SHIPMENT_ID);
    easyPost
        .on("GET " + path, 200, RATED)
        .on("POST " + path + "/rerate", 200, RATED)
        .on("POST " + path + "/buy", 200, BOUGHT);

    assertThat(inProcess.movedTo(scripted()).execute()).isInstanceOf(Done.class);
  }

  @Test
  void aLabelIsNotFetchedOverPlainHttpFromAnotherServer() {
    Job elsewhere = Job.shipping(onSandbox(), ZIP).done();
    String file = "/sandbox/label-files/" + elsewhere.reference(Context.SHIPMENT_ID) + "/label.pdf";
    Job job = prepared();
    easyPost.on(
        READ,
        200,
        "{'id': 'shp_1', 'postage_label': {'label_pdf_url': '" + rig.url() + file + "'}}");

    assertThat(rig.send("GET", file, "").statusCode()).isEqualTo(200);
    assertThat(job.label(LabelFormat.PDF)).isEmpty();
  }

  @Test
  void customsTravelAsLineTotalsAndAReturnKeepsItsAddresses() {
    Order.Shipping mugs =
        new Order.Shipping(null, null, Map.of(0, new Order.Customs("Mug", 1250, 300, "JP", null)));
    Part back = new Part(3, "r1", Part.Kind.RETURN);
    Job job = Job.shipping(scripted("shipping.from.country", "CA"), ZIP);
    easyPost.on(CREATE, 201, RATED);

    job.another(back, mugs, Line.of("MUG", 3)).prepared();

    assertThat(Stream.of("quantity", "value", "weight"))
        .map(field -> Double.valueOf(sent("/customs_info/customs_items/0/" + field)))
        .containsExactly(3.0, 37.5, 31.8);
    assertThat(
            Stream.of(
                "/customs_info/contents_type", "/parcel/weight", "/is_return", "/to_address/zip"))
        .map(this::sent)
        .containsExactly("'returned_goods'", "31.8", "true", "'94105'");
    assertThat(job.another(back, mugs, Line.of("MUG", 3), Line.of("POT", 1)).prepare())
        .isEqualTo(new Refused(Failure.REFUSED, "customs_incomplete"));
  }

  @Test
  void aShopWithItsOwnLabelsNeedsNoKeyAndBuysNothing() {
    Settings manual = Settings.of(Map.of("shipping.protocol", "manual"));

    assertThat(Job.shipping(ShippingService.provider(easyPost.host(manual)), ZIP).prepare())
        .isEqualTo(new Outcome.Skipped());
  }

  private Step onSandbox(String... settings) {
    return EasyPostShipping.from(easyPost.host(Rig.settings("shipping", rig.url(), settings)));
  }

  private Step scripted(String... more) {
    String[] all = Stream.of(SENDER_AND_WEIGHT, more).flatMap(Stream::of).toArray(String[]::new);
    return EasyPostShipping.from(easyPost.host("shipping", all));
  }

  private Job prepared() {
    easyPost.on(CREATE, 201, RATED);
    return Job.shipping(scripted(), ZIP).prepared();
  }

  private String sent(String pointer) {
    JsonNode body = Json.read(easyPost.lastBody().getBytes(UTF_8), JsonNode.class);
    return body.at("/shipment" + pointer).toString().replace('"', '\'');
  }

  private static Outcome waiting(String code) {
    return new Blocked(code, Duration.ZERO);
  }

  private static String ratedBy(String carrier, String message) {
    String rate =
        "{'id': 'rate_1', 'rate': '5', 'service': 'Ground', 'carrier': '" + carrier + "'}";
    return "{'id': 'shp_1', 'rates': [" + rate + "], 'messages': [" + message + "]}";
  }

  private static String unrated(String message) {
    return "{'id': 'shp_1', 'rates': [], 'messages': [{'message': '" + message + "'}]}";
  }

  private static String error(String code) {
    return "{'error': {'code': '" + code + "'}}";
  }
}
