package dev.roundtrip.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.roundtrip.avro.OrderPlaced;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.importer.orders.OrderFile;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.CorruptRecordException;
import dev.roundtrip.schemas.Event;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.ReleasedSchemas;
import dev.roundtrip.schemas.Route;
import dev.roundtrip.schemas.Signal;
import dev.roundtrip.schemas.Standing;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.schemas.UnknownSchemaException;
import dev.roundtrip.schemas.WireFormat;
import dev.roundtrip.tables.Column;
import dev.roundtrip.tables.ReadOptions;
import dev.roundtrip.tables.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/**
 * Whatever the bytes, a reader gives a result or a clear error. The tests here make a few thousand
 * seeded changes to sound input. For a long run, give Jazzer a nested class as its target_class.
 */
class FuzzTest {
  static final List<String> FILES =
      List.of(
          "orderId,sku,quantity,unitPrice,goods,country,time\nA,MUG,2,\"1,234.50\",true,JP,1/13/2024 9:30 AM\nA,POST,1,-£5,no,JP,45376.5\n",
          "Name;Financial Status;Currency;Total;Lineitem quantity;Lineitem sku\n#1;pending;EUR;1.234,5;1;MUG\n#1;;;;1.000;CUP\n",
          "注文番号\t支払合計\t対応状況(ID)\t商品コード\t個数\t明細区分(ID)\n1\t￥1,200\t1\tMUG\t1\t1\n",
          "{\"orderId\":1,\"sku\":\"MUG\",\"quantity\":1e2,\"total\":5.5,\"x\":[{}],\"time\":\"2024-03-25T09:30:00+09:00\"}\n");

  @Test
  void aDamagedFileIsReadOrClearlyRefused() {
    FILES.forEach(file -> mutate(file.getBytes(UTF_8), 200, Readers::fuzzerTestOneInput));
  }

  @Test
  void aDamagedRecordIsDecodedOrCalledCorrupt() {
    mutate(Records.sound(), 5000, Records::fuzzerTestOneInput);
  }

  private static void mutate(byte[] sound, int times, Consumer<byte[]> target) {
    Random random = new Random(times);
    for (int i = 0; i < times; i++) {
      byte[] bytes =
          Arrays.copyOf(
              sound, random.nextInt(8) == 0 ? 1 + random.nextInt(sound.length) : sound.length);
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        bytes[random.nextInt(bytes.length)] =
            random.nextBoolean() ? (byte) random.nextInt() : sound[random.nextInt(sound.length)];
      }
      assertThatCode(() -> target.accept(bytes))
          .as(HexFormat.of().formatHex(bytes))
          .doesNotThrowAnyException();
    }
  }

  /** Order files, and through them every format and every kind of cell. */
  public static final class Readers {
    private static final Column TIME = Column.named("time");
    private static final OrderFileOptions OPTIONS =
        CommandLine.populateCommand(new OrderFileOptions(), "--currency=GBP");

    private Readers() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
      try {
        Path file = Files.write(Files.createTempFile("fuzz", ""), bytes);
        try {
          read(() -> OrderFile.read(file, OPTIONS.format(), true).close());
          read(
              () ->
                  Table.open(file, ReadOptions.DEFAULT, TIME)
                      .forEach(row -> assertThat(row.time(TIME, ZoneOffset.UTC)).isNotNull()));
        } finally {
          Files.delete(file);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private static void read(Runnable reader) {
      try {
        reader.run();
      } catch (BadInputException refusal) {
        assertThat(refusal).hasMessageContaining("fuzz");
      }
    }
  }

  /** The wire format. */
  public static final class Records {
    private static final WireFormat<Event> ORDERS =
        new WireFormat<>(Topics.ORDERS, new ReleasedSchemas());

    private Records() {}

    static byte[] sound() {
      Context context = new Context(5000, "JPY", "main", Instant.EPOCH, null, Map.of("a", "b"));
      OrderPlaced body = new OrderPlaced(Line.toAvro(List.of(Line.of("MUG", 2))), "shop");
      return ORDERS.encode(
          new Event(
              "A",
              "order",
              1,
              null,
              Instant.EPOCH,
              "OrderPlaced",
              Signal.DONE,
              Standing.WORKING,
              null,
              null,
              Route.STANDARD,
              null,
              context,
              body));
    }

    public static void fuzzerTestOneInput(byte[] bytes) {
      try {
        assertThat(ORDERS.decode(bytes).orderId()).isNotNull();
      } catch (CorruptRecordException | UnknownSchemaException refusal) {
        assertThat(refusal.getMessage()).isNotBlank();
      }
    }
  }
}
