package dev.roundtrip.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaFormatter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReleasedSchemasTest {
  static List<Topic<?>> topics() {
    return Topics.ALL;
  }

  @ParameterizedTest
  @MethodSource("topics")
  void theSchemaWrittenNowIsTheLastOneReleased(Topic<?> topic) throws IOException {
    Schema current = topic.codec().schema();
    Path draft = Path.of("target", topic.name() + ".avsc");
    Files.writeString(draft, SchemaFormatter.format("json/pretty", current) + "\n");

    assertThat(releasesOf(topic).reduce((older, newer) -> newer))
        .withFailMessage(
            "%s has changed. Copy %s into released/ under the next id, and add that id to released/ids.",
            topic.name(), draft)
        .contains(current);
  }

  @ParameterizedTest
  @MethodSource("topics")
  void everyReleasedSchemaCanStillBeRead(Topic<?> topic) {
    assertThat(releasesOf(topic))
        .allSatisfy(
            old ->
                assertThat(
                        SchemaCompatibility.checkReaderWriterCompatibility(
                                topic.codec().schema(), old)
                            .getResult()
                            .getIncompatibilities())
                    .isEmpty());
  }

  @Test
  void idsCountUpFromOne() {
    assertThat(ReleasedSchemas.ALL.stream().map(ReleasedSchemas.Entry::id))
        .containsExactlyElementsOf(
            IntStream.rangeClosed(1, ReleasedSchemas.ALL.size()).boxed().toList());
  }

  private static Stream<Schema> releasesOf(Topic<?> topic) {
    return ReleasedSchemas.ALL.stream()
        .filter(entry -> entry.topic().equals(topic.name()))
        .map(ReleasedSchemas.Entry::schema);
  }
}
