package dev.roundtrip.system.stored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.roundtrip.base.Formats;
import dev.roundtrip.base.Json;
import dev.roundtrip.runtime.kafka.StoredType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds every stored type to the shapes and values in {@code resources/stored}. Shops' disks hold
 * these very bytes, so the files of a released format never change. docs/stored.md says how to
 * change a type.
 */
class StoredStateTest {
  /** What is stored in a folder, which has one format as a whole. */
  private static final Map<String, String> IN_FOLDERS =
      Map.of(
          "archive-manifest",
          "dev.roundtrip.audit.log.Manifest",
          "sandbox-payment",
          "dev.roundtrip.sandbox.core.Payment",
          "sandbox-refund",
          "dev.roundtrip.sandbox.core.Bank$RefundOf",
          "sandbox-refund-failure",
          "dev.roundtrip.sandbox.core.BankEvent",
          "sandbox-shipment",
          "dev.roundtrip.sandbox.core.Shipment",
          "sandbox-carrier-event",
          "dev.roundtrip.sandbox.core.CarrierEvent",
          "sandbox-void",
          "dev.roundtrip.sandbox.core.Carrier$VoidRequest",
          "sandbox-answer",
          "dev.roundtrip.sandbox.stripe.IdempotentRequests$Stored");

  private static final Map<String, StoredType<?>> DECLARED = new TreeMap<>();

  @BeforeAll
  static void findDeclarations() throws ReflectiveOperationException {
    List<Field> constants =
        new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages("dev.roundtrip")
                .stream()
                .filter(type -> !type.getName().matches(".*Test(\\$.*)?"))
                .flatMap(type -> type.getFields().stream())
                .filter(field -> field.getRawType().isEquivalentTo(StoredType.class))
                .filter(field -> field.getModifiers().contains(JavaModifier.STATIC))
                .map(field -> field.reflect())
                .toList();
    for (Field constant : constants) {
      constant.setAccessible(true);
      StoredType<?> type = (StoredType<?>) constant.get(null);
      assertThat(DECLARED.put(type.name(), type)).as("another table named " + type.name()).isNull();
    }
    for (var each : IN_FOLDERS.entrySet()) {
      DECLARED.put(each.getKey(), StoredType.of(each.getKey(), Class.forName(each.getValue())));
    }
  }

  static Stream<String> names() {
    return DECLARED.keySet().stream();
  }

  @Test
  void nothingThatWasStoredIsForgotten() {
    assertThat(DECLARED.keySet())
        .containsAll(
            formatsFrom(Formats.FIRST)
                .boxed()
                .flatMap(format -> lines(format, "shapes"))
                .map(StoredStateTest::nameIn)
                .toList());
  }

  @ParameterizedTest
  @MethodSource("names")
  void aTypeChangesOnlyWithANewFormatAndAValueOfIt(String name) {
    StoredType<?> type = DECLARED.get(name);
    // A new table begins in the format that first lists it.
    int first =
        formatsFrom(type.lastReshapedIn())
            .filter(format -> !lines(format, "shapes", name).isEmpty())
            .findFirst()
            .orElse(Formats.CURRENT);
    Map<String, Integer> shape = Shapes.of(name, type.type());
    assertThat(shape.values()).allMatch(since -> since <= Formats.CURRENT);
    for (int format : formatsFrom(first).toArray()) {
      List<String> added =
          shape.keySet().stream()
              .filter(line -> Math.max(first, shape.get(line)) == format)
              .toList();
      assertThat(lines(format, "shapes", name))
          .as(
              "stored/format-%d/shapes.txt (see \"Changing a stored type\" in docs/stored.md)",
              format)
          .containsExactlyInAnyOrderElementsOf(added);
      if (!added.isEmpty() && !IN_FOLDERS.containsKey(name)) {
        String start = format == first && format > type.lastReshapedIn() ? "" : mark(format);
        assertThat(lines(format, "values", name))
            .as("a value of %s in stored/format-%d/values.txt", name, format)
            .anyMatch(line -> line.startsWith(name + " " + start));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void whatWasStoredOpensWholeAndIsStoredAgainInItsOwnFormat(String name) {
    for (int format : formatsFrom(Formats.FIRST).toArray()) {
      for (String line : lines(format, "values", name)) {
        String stored = line.substring(name.length() + 1);
        StoredType<?> type = DECLARED.get(name);
        assertSame(storeAgain(type, stored, format), stored);
        if (type.lastReshapedIn() <= format) {
          assertSame(storeAgain(type, stored, Formats.CURRENT), stored);
        }
      }
    }
  }

  private static <V> String storeAgain(StoredType<V> type, String stored, int finished) {
    return new String(type.write(type.read(stored.getBytes(UTF_8)), finished), UTF_8);
  }

  private static void assertSame(String again, String stored) {
    String mark = stored.startsWith("v") ? stored.substring(0, stored.indexOf(' ') + 1) : "";
    assertThat(again).startsWith(mark);
    assertThat(tree(again.substring(mark.length())))
        .isEqualTo(tree(stored.substring(mark.length())));
  }

  private static JsonNode tree(String json) {
    JsonNode tree = Json.read(json.getBytes(UTF_8), JsonNode.class);
    dropTrailingNulls(tree);
    return tree;
  }

  /**
   * A record that is stored as an array ends in a null for each newer field, which readers skip.
   */
  private static void dropTrailingNulls(JsonNode node) {
    while (node instanceof ArrayNode array && array.path(array.size() - 1).isNull()) {
      array.remove(array.size() - 1);
    }
    node.forEach(StoredStateTest::dropTrailingNulls);
  }

  private static String mark(int format) {
    return format == Formats.FIRST ? "" : "v" + format + " ";
  }

  private static IntStream formatsFrom(int first) {
    return IntStream.rangeClosed(first, Formats.CURRENT);
  }

  private static String nameIn(String line) {
    return line.split("[. ]", 2)[0];
  }

  private static List<String> lines(int format, String file, String name) {
    return lines(format, file).filter(line -> nameIn(line).equals(name)).toList();
  }

  private static Stream<String> lines(int format, String file) {
    try (InputStream in =
        StoredStateTest.class.getResourceAsStream(
            "/stored/format-%d/%s.txt".formatted(format, file))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
