package dev.roundtrip.runtime.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roundtrip.base.Json;
import dev.roundtrip.schemas.Since;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class StoredTypeTest {
  enum Size {
    SMALL,
    @Since(2)
    LARGE
  }

  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record Item(String sku, @Since(2) @Nullable String note) {}

  record Box(List<Item> items, Map<Size, Long> sizes, @Since(2) @Nullable Long grams) {}

  @JsonFormat(shape = JsonFormat.Shape.ARRAY)
  record ItemBefore(String sku) {}

  record BoxBefore(List<ItemBefore> items, Map<String, Long> sizes) {}

  record Count(long units) {}

  record NotOptional(@Since(2) long units) {}

  private final StoredType<Box> boxes = StoredType.of("box", Box.class);
  private final List<Item> mug = List.of(new Item("MUG", null));

  @Test
  void aValueThatUsesNothingNewIsReadWholeByTheReleaseBefore() throws IOException {
    byte[] stored = boxes.write(new Box(mug, Map.of(Size.SMALL, 1L), null), 2);

    assertThat(Json.STORED.readValue(stored, BoxBefore.class))
        .isEqualTo(new BoxBefore(List.of(new ItemBefore("MUG")), Map.of("SMALL", 1L)));
  }

  @Test
  void anythingNewAtAnyDepthIsMarkedAndWaitsForTheUpgrade() {
    for (Box box :
        List.of(
            new Box(mug, Map.of(), 5L),
            new Box(mug, Map.of(Size.LARGE, 1L), null),
            new Box(List.of(new Item("MUG", "chipped")), Map.of(), null))) {
      byte[] stored = boxes.write(box, 2);

      assertThat(stored).asString(UTF_8).startsWith("v2 {");
      assertThat(boxes.read(stored)).isEqualTo(box);
      assertThatThrownBy(() -> Json.STORED.readValue(stored, BoxBefore.class))
          .isInstanceOf(IOException.class);
      assertThatThrownBy(() -> boxes.write(box, 1)).hasMessageContaining("needs format 2");
    }
  }

  @Test
  void aLaterFormatIsNotGuessedAt() {
    assertThatThrownBy(() -> boxes.read("v31 {}".getBytes(UTF_8)))
        .isInstanceOf(NewerFormatException.class)
        .hasMessageContaining("table box is in format 31");
  }

  @Test
  void aRenamedFieldKeepsItsOldNameUntilTheUpgradeIsFinished() {
    StoredType<Count> counts =
        StoredType.of("count", Count.class)
            .reshapedIn(2, rename("n", "units"), rename("units", "n"));

    assertThat(counts.write(new Count(3), 1)).asString(UTF_8).isEqualTo("{\"n\":3}");
    assertThat(counts.write(new Count(3), 2)).asString(UTF_8).isEqualTo("v2 {\"units\":3}");
    assertThat(counts.read(counts.write(new Count(3), 1))).isEqualTo(new Count(3));
    assertThat(counts.read(counts.write(new Count(3), 2))).isEqualTo(new Count(3));
  }

  @Test
  void anAddedFieldMustBeOptional() {
    assertThatThrownBy(() -> StoredType.of("bad", NotOptional.class))
        .hasMessageContaining("units must be nullable");
  }

  private static UnaryOperator<JsonNode> rename(String from, String to) {
    return json -> ((ObjectNode) json).set(to, ((ObjectNode) json).remove(from));
  }
}
