package dev.roundtrip.schemas;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.avro.Charged;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WireFormatTest {
  private static final SchemaRegistry RELEASED = new ReleasedSchemas();
  private static final WireFormat<Event> PAYMENTS = new WireFormat<>(Topics.PAYMENTS, RELEASED);
  private static final Event CHARGED = payment(new Charged("pi_1", 5000L));

  private static Event payment(IndexedRecord body) {
    Instant now = Instant.parse("2027-01-01T00:00:00Z");
    return new Event(
        "注文-1",
        "payment",
        2,
        "注文-1/payment/1",
        now,
        body.getSchema().getName(),
        Signal.DONE,
        Standing.DONE,
        null,
        null,
        Route.STANDARD,
        new Failure("shipping", Failure.REFUSED, "no_rates"),
        new Context(5000, "JPY", "main", now, now.plusSeconds(900), Map.of("paymentId", "pi_1")),
        body);
  }

  @Test
  void anEventComesBackAsItWasWritten() {
    assertThat(PAYMENTS.decode(PAYMENTS.encode(CHARGED))).isEqualTo(CHARGED);
  }

  @Test
  void termsComeBackAsTheyWereWritten() {
    Instant now = CHARGED.time();
    Context context =
        CHARGED
            .context()
            .under(
                new Terms(Terms.Mode.BUYER, Terms.Capture.DISPATCH, 5L, now, now.plusSeconds(1)));
    Event awaited =
        new Event(
            "A",
            "payment",
            1,
            null,
            now,
            "Charged",
            Signal.NOTE,
            Standing.AWAITING,
            null,
            null,
            Route.STANDARD,
            null,
            context,
            CHARGED.body());

    assertThat(PAYMENTS.decode(PAYMENTS.encode(awaited))).isEqualTo(awaited);
  }

  @Test
  void anOrderComesBackAsItWasWritten() {
    var details = new WireFormat<>(Topics.ORDER_DETAILS, RELEASED);
    Order order =
        new Order(
            "A",
            List.of(Line.of("MUG", 2), new Line("POST", 1, false)),
            5000,
            "JPY",
            "main",
            "pm_1",
            "cus_1",
            new Order.Address(
                "名前", "1-1", "2F", "Tokyo", "13", "100-0001", "JP", "03", "会社", "a@example.com"),
            new Order.Parcel(500, 1L, 2L, 3L),
            new Order.Payment(true, Terms.Mode.BUYER, Terms.Capture.DISPATCH, 5L, "r"),
            Map.of("cart", "7"));

    Details revised = Details.asPlaced(order).withText(4, "note/4", "振込");

    assertThat(details.decode(details.encode(revised))).isEqualTo(revised);
  }

  @Test
  void plainAvroReadsWhatFollowsThePrefix() throws IOException {
    byte[] bytes = PAYMENTS.encode(CHARGED);

    GenericRecord read =
        new GenericDatumReader<GenericRecord>(RELEASED.schemaOf(16))
            .read(null, DecoderFactory.get().binaryDecoder(bytes, 5, bytes.length - 5, null));

    assertThat(bytes).startsWith(0, 0, 0, 0, 16);
    assertThat(read.get("id")).isEqualTo("注文-1/payment/2");
    assertThat(((GenericRecord) read.get("event")).get("amount")).isEqualTo(5000L);
  }

  @Test
  void anEventOfANewerReleaseIsReadWithAndWithoutItsBody() {
    Schema disputed =
        SchemaBuilder.record("Disputed")
            .namespace("dev.roundtrip.avro")
            .fields()
            .requiredLong("fee")
            .endRecord();
    var newer =
        new Topic<>(
            "payments",
            Retention.FOREVER,
            EventCodec.of("PaymentEvent", disputed, Charged.getClassSchema()));
    SchemaRegistry registry =
        new SchemaRegistry() {
          @Override
          public int idOf(Topic<?> topic) {
            return 99;
          }

          @Override
          public Schema schemaOf(int id) {
            return newer.codec().schema();
          }
        };
    IndexedRecord body = new GenericData.Record(disputed);
    body.put(0, 1500L);
    byte[] bytes = new WireFormat<>(newer, registry).encode(payment(body));

    assertThat(new WireFormat<>(Topics.PAYMENTS, registry).decode(bytes)).isEqualTo(payment(body));
    Event envelope = new WireFormat<>(Topics.envelopesOf(Topics.PAYMENTS), registry).decode(bytes);
    assertThat(envelope.type()).isEqualTo("Disputed");
    assertThat(envelope.body()).isNull();
  }

  @Test
  void aRecordCutShortOrRunOnIsCorrupt() {
    byte[] whole = PAYMENTS.encode(CHARGED);
    IntStream.rangeClosed(0, whole.length + 3)
        .filter(length -> length != whole.length)
        .forEach(
            length ->
                assertThatThrownBy(() -> PAYMENTS.decode(Arrays.copyOf(whole, length)))
                    .isInstanceOf(CorruptRecordException.class));
  }

  @Test
  void anotherTopicsRecordIsCorrupt() {
    assertThatThrownBy(
            () -> new WireFormat<>(Topics.ORDERS, RELEASED).decode(PAYMENTS.encode(CHARGED)))
        .hasMessage("schema 16 does not belong on orders");
  }

  @Test
  void anUnknownSchemaIsNotCorruption() {
    assertThatThrownBy(() -> PAYMENTS.decode(new byte[] {0, 0, 0, 1, 0, 2}))
        .isInstanceOf(UnknownSchemaException.class);
  }

  @ParameterizedTest
  @CsvSource({"DONE,GONE,signal", "inventory,warehouse,route"})
  void anUnknownWordWaitsOnlyUnderANewerId(String ours, String theirs, String field) {
    byte[] bytes =
        new String(PAYMENTS.encode(CHARGED), ISO_8859_1).replace(ours, theirs).getBytes(ISO_8859_1);
    var format =
        new WireFormat<>(
            Topics.PAYMENTS,
            new SchemaRegistry() {
              @Override
              public int idOf(Topic<?> topic) {
                return RELEASED.idOf(topic);
              }

              @Override
              public Schema schemaOf(int id) {
                return Topics.PAYMENTS.codec().schema();
              }
            });

    assertThatThrownBy(() -> format.decode(bytes)).isInstanceOf(CorruptRecordException.class);
    bytes[4] = 99;
    assertThatThrownBy(() -> format.decode(bytes))
        .isInstanceOf(UnknownSchemaException.class)
        .hasMessageContaining(field);
    assertThatThrownBy(() -> format.decode(Arrays.copyOf(bytes, bytes.length - 1)))
        .isInstanceOf(CorruptRecordException.class);
  }

  @Test
  void aLengthBeyondTheRecordIsCorrupt() {
    assertThatThrownBy(() -> PAYMENTS.decode(HexFormat.of().parseHex("0000000003e0ffffff0f")))
        .isInstanceOf(CorruptRecordException.class);
  }

  @Test
  void aNewSignalOrStandingComesWithANewSchema() {
    assertThat(Arrays.toString(Signal.values()) + Arrays.toString(Standing.values()))
        .as("Older releases wait for a new word only under a changed schema. Release one first.")
        .isEqualTo(
            "[DONE, GAVE_UP, NOTE][WORKING, DONE, IN_DOUBT, UNDOING, STUCK, CLOSED, AWAITING]");
  }
}
