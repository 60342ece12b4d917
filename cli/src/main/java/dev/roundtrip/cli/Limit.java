package dev.roundtrip.cli;

import dev.roundtrip.api.Page;
import dev.roundtrip.base.BadInputException;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** How much of a list to print, as a picocli mixin. */
public final class Limit {
  @Option(names = "--limit", paramLabel = "N", description = "How many to list (100).")
  int limit = 100;

  @Option(names = "--all", description = "List them all.")
  boolean all;

  public int pageSize() {
    if (limit < 1) {
      throw new BadInputException("--limit must be 1 or more.");
    }
    return all || limit >= Page.MAX_ITEMS ? Page.MAX_ITEMS : limit + 1;
  }

  /** All the items as they come; or the first, with a word on {@code err} if there are more. */
  public <T> Stream<T> take(Stream<T> items, PrintWriter err) {
    if (all) {
      return items;
    }
    List<T> found = items.limit(limit + 1L).toList();
    if (found.size() > limit) {
      err.println(
          "These are the first " + Words.number(limit) + ". Give --limit or --all for more.");
    }
    return found.stream().limit(limit);
  }
}
