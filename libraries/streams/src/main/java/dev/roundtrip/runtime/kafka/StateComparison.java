package dev.roundtrip.runtime.kafka;

import static dev.roundtrip.runtime.kafka.ScratchStore.LAST_KEY;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds where a stage's derived state differs from its changelog, in more than is harmless. */
final class StateComparison {

  private final Derivation<?> derivation;
  private final Map<String, Long> counts = new TreeMap<>();
  private final Map<String, String> examples = new LinkedHashMap<>();

  StateComparison(Derivation<?> derivation) {
    this.derivation = derivation;
  }

  void compare(TableStore live, TableStore derived) {
    try (var entries = live.range("", LAST_KEY)) {
      entries.forEachRemaining(entry -> compare(entry.key, entry.value, derived.get(entry.key)));
    }
    try (var entries = derived.range("", LAST_KEY)) {
      entries.forEachRemaining(
          entry -> {
            if (live.get(entry.key) == null) {
              compare(entry.key, null, entry.value);
            }
          });
    }
    if (!derivation.compared.containsKey(OpenIds.TABLE)) {
      Set<String> open = OpenIds.in(live);
      Set<String> derivedOpen = OpenIds.in(derived);
      Set<String> either = new TreeSet<>(open);
      either.addAll(derivedOpen);
      either.removeIf(id -> open.contains(id) && derivedOpen.contains(id));
      either.forEach(id -> note(OpenIds.TABLE, id));
    }
  }

  private void compare(String key, byte @Nullable [] live, byte @Nullable [] derived) {
    int slash = key.indexOf('/');
    if (slash < 0 || Arrays.equals(live, derived)) {
      return;
    }
    String table = key.substring(0, slash);
    Function<byte[], ? extends @Nullable Object> meaning =
        derivation.compared.getOrDefault(table, StateComparison::tree);
    // How the open ids are paged depends on when their workers were started.
    if (!table.equals(OpenIds.TABLE)
        && !Objects.equals(
            live == null ? null : meaning.apply(live),
            derived == null ? null : meaning.apply(derived))) {
      note(table, key.substring(slash + 1));
    }
  }

  /** A map's entries are written in no certain order. */
  private static Object tree(byte[] stored) {
    return StoredType.of("", Object.class).read(stored);
  }

  private void note(String table, String key) {
    counts.merge(table, 1L, Long::sum);
    examples.putIfAbsent(table, key);
  }

  /** One for each table. */
  List<Rebuild.Difference> differences(String application) {
    return counts.entrySet().stream()
        .map(
            table ->
                new Rebuild.Difference(
                    application,
                    table.getKey(),
                    table.getValue(),
                    examples.getOrDefault(table.getKey(), "")))
        .toList();
  }
}
