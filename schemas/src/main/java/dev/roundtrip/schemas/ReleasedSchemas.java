package dev.roundtrip.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.avro.Schema;

/**
 * Every schema that a release has written, with its fixed id. The list in {@code released/ids} only
 * grows: stored records name these ids for ever.
 */
public final class ReleasedSchemas implements SchemaRegistry {
  /** One version of one topic's schema. */
  public record Entry(int id, String topic, String json) {
    public Schema schema() {
      return new Schema.Parser().parse(json);
    }
  }

  /** In order of id, so a topic's last entry is the one written now. */
  public static final List<Entry> ALL =
      read("ids")
          .lines()
          .map(line -> line.split(" ", 2))
          .map(
              row ->
                  new Entry(
                      Integer.parseInt(row[0]), row[1], read(row[0] + "-" + row[1] + ".avsc")))
          .toList();

  @Override
  public int idOf(Topic<?> topic) {
    return ALL.stream()
        .filter(entry -> entry.topic().equals(topic.name()))
        .mapToInt(Entry::id)
        .max()
        .orElseThrow(() -> new IllegalStateException(topic.name() + " has no released schema"));
  }

  @Override
  public Schema schemaOf(int id) {
    return ALL.stream()
        .filter(entry -> entry.id() == id)
        .findFirst()
        .orElseThrow(() -> new UnknownSchemaException(id, "is not one that this release knows"))
        .schema();
  }

  private static String read(String file) {
    try (InputStream in = ReleasedSchemas.class.getResourceAsStream("released/" + file)) {
      return new String(requireNonNull(in, file).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
