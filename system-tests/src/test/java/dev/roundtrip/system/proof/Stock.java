package dev.roundtrip.system.proof;

import dev.roundtrip.inventory.rules.Level;
import dev.roundtrip.inventory.rules.Shelves;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One warehouse.
 *
 * @param received every unit that ever came in, counted apart from the rules
 */
record Stock(Map<String, Level> levels, Map<String, Long> received, @Override long nextSequence)
    implements Shelves {
  static final Stock EMPTY = new Stock(Map.of(), Map.of(), 1);

  @Override
  public Optional<Level> level(String sku) {
    return Optional.ofNullable(levels.get(sku));
  }

  Stock receive(String sku, long units) {
    Level level = level(sku).orElse(Level.NONE);
    Map<String, Long> total = new HashMap<>(received);
    total.merge(sku, units, Long::sum);
    return new Stock(levels, total, nextSequence)
        .change(Map.of(sku, level.withOnHand(level.onHand() + units)));
  }

  Stock change(Map<String, Level> changed) {
    Map<String, Level> all = new HashMap<>(levels);
    all.putAll(changed);
    return new Stock(all, received, nextSequence + 1);
  }
}
