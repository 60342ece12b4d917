package dev.roundtrip.tables;

import dev.roundtrip.base.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the one reading of a file, and the row in it, that has the columns wanted. */
final class HeaderSearch {
  private static final int MAX_ROWS_ABOVE_HEADER = 50;

  /**
   * Where the table is.
   *
   * @param firstLine the first line that may hold data
   */
  record Found(RowSource.Opener opener, Header header, long firstLine, Optional<String> sheet) {}

  private final Path file;
  private final List<List<Column>> layouts;
  private @Nullable Header nearest;
  private List<Column> lacking;
  private int mostMatched;
  private @Nullable BadInputException malformed;

  HeaderSearch(Path file, List<List<Column>> layouts) {
    this.file = file;
    this.layouts = layouts;
    this.lacking = layouts.get(0);
  }

  Found in(List<RowSource.Opener> readings) throws IOException {
    List<Found> found = new ArrayList<>();
    for (RowSource.Opener reading : readings) {
      search(reading).ifPresent(found::add);
      if (!found.isEmpty() && found.get(0).sheet().isEmpty()) {
        break;
      }
    }
    if (found.size() > 1) {
      throw new BadInputException(
          "%s has these columns on several sheets: %s. Choose one with --sheet."
              .formatted(file, join(found.stream().flatMap(it -> it.sheet().stream()).toList())));
    }
    return found.stream().findFirst().orElseThrow(this::notFound);
  }

  private Optional<Found> search(RowSource.Opener reading) throws IOException {
    try (RowSource source = reading.open()) {
      int seen = 0;
      for (var row = source.next(); row != null; row = source.next()) {
        Header own = row.ownHeader();
        Header header = own == null ? Header.of(row.cells()) : own;
        if (header.names().isEmpty()) {
          continue;
        }
        if (fits(header)) {
          return Optional.of(
              new Found(reading, header, own == null ? row.line() + 1 : 0, source.sheet()));
        }
        if (++seen > MAX_ROWS_ABOVE_HEADER) {
          break;
        }
      }
    } catch (BadInputException e) {
      // Under the wrong separator, a sound file's quotation marks look misplaced.
      malformed = malformed == null ? e : malformed;
    }
    return Optional.empty();
  }

  private boolean fits(Header header) {
    for (List<Column> layout : layouts) {
      List<Column> absent = header.lacking(layout);
      if (absent.isEmpty()) {
        return true;
      }
      int matched = layout.size() - absent.size();
      if (nearest == null || matched > mostMatched) {
        nearest = header;
        lacking = absent;
        mostMatched = matched;
      }
    }
    return false;
  }

  private BadInputException notFound() {
    if (nearest == null) {
      return malformed != null ? malformed : new BadInputException(file + " is empty.");
    }
    String names = join(nearest.names());
    if (names.indexOf('\0') >= 0) {
      return new BadInputException(
          file + " is not text, or is UTF-16 without a byte-order mark: try --encoding UTF-16LE.");
    }
    return new MissingColumnsException(
        "%s has no column named %s. Its header seems to be: %s"
            .formatted(file, join(lacking), Row.shortened(names, 300)));
  }

  private static String join(List<?> items) {
    return items.stream().map(Object::toString).collect(Collectors.joining(", "));
  }
}
